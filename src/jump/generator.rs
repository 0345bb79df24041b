//! The ways into the flood: each picks a board's shape and a back end once, high up.

use core::marker::PhantomData;

use fearless_simd::Simd;

use super::backend::{Kernel, Processor};
use super::count::Counter;
use super::flood::View;
use super::lanes::Lanes;
use super::layout::{Bitboard, Layout};
use super::limits::Limits;
use super::list::{MoveWriter, Packed};
use super::mover::{Links, Mover};
use super::planes::Planes;
use super::sets::{Gatherer, Reporter};
use super::shape::{Hexagonal, Long, Longest, Shape, Small, Square, Wide};
use crate::board::{Board, Cell, CellSet, Direction, Grid};

/// Which [`Shape`] a board has.
#[derive(Clone, Copy)]
enum ShapeName {
    Hexagonal,
    Long,
    Longest,
    Small,
    Square,
    Wide,
}

/// Something to find out about a position.
trait Task {
    type Output;

    fn run<S: Simd, H: Shape<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) -> Self::Output;
}

/// What every task starts from.
#[derive(Clone, Copy)]
struct ArmyView<'a> {
    layout: &'a Layout,
    mover: &'a Mover,
    planes: &'a Planes,
}

struct Job<'a, T, H, const HALVES: usize>(T, ArmyView<'a>, PhantomData<H>);

impl<T: Task, H: Shape<HALVES>, const HALVES: usize> Kernel for Job<'_, T, H, HALVES> {
    type Output = T::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> T::Output {
        self.0.run::<S, H, HALVES>(simd, self.1)
    }
}

struct Count;

impl Task for Count {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd, H: Shape<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) -> usize {
        let mut counter = Counter::new(simd);
        H::moves(View::new(simd, army.mover, army.planes), &mut counter);
        counter.total()
    }
}

struct List<'a, M>(&'a mut [M]);

impl<M: Packed> Task for List<'_, M> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<S: Simd, H: Shape<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) -> Option<usize> {
        let mut writer = MoveWriter::new(simd, army.layout, self.0);
        H::moves(View::new(simd, army.mover, army.planes), &mut writer)?;
        Some(writer.len())
    }
}

struct Report<'a>(&'a mut dyn FnMut(Cell, CellSet));

impl Task for Report<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, H: Shape<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) {
        let mut reporter = Reporter::new(army.layout, self.0);
        H::moves(View::new(simd, army.mover, army.planes), &mut reporter);
        reporter.finish();
    }
}

struct ChainEnds(Cell);

impl Task for ChainEnds {
    type Output = Bitboard;

    #[inline(always)]
    fn run<S: Simd, H: Shape<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) -> Bitboard {
        let mut view = View::new(simd, army.mover, army.planes);
        view.men = view.men & Lanes::single(simd, army.layout.slot(self.0));
        let mut ends = Gatherer(Bitboard::default());
        H::moves_of_one(view, &mut ends);
        ends.0
    }
}

/// Generates the steps and chains of hops on one board.
pub(crate) struct Generator {
    layout: Layout,
    shape: ShapeName,
    links: Links,
}

impl Generator {
    pub fn new(board: &Board, long_hops: bool) -> Self {
        let layout = Layout::new(board);
        let shape = match board.grid().is_hexagonal() {
            true if long_hops && board.grid() == Grid::Diamond && board.span() > 14 => ShapeName::Longest,
            true if long_hops => ShapeName::Long,
            true => ShapeName::Hexagonal,
            false if layout.halves() == 2 => ShapeName::Wide,
            false if board.span() <= 8 => ShapeName::Small,
            false => ShapeName::Square,
        };
        let links = Links::new(board, &layout);
        Self { layout, shape, links }
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How many cells away the man that a hop goes over may stand.
    pub fn longest_hop(&self) -> u8 {
        match self.shape {
            ShapeName::Long => Long::LONGEST_HOP as u8,
            ShapeName::Longest => Longest::LONGEST_HOP as u8,
            _ => 1,
        }
    }

    pub fn mover(&self, board: &Board, army: usize, limits: &Limits) -> Mover {
        Mover::new(board, &self.layout, &self.links, army, limits)
    }

    #[inline(always)]
    pub fn count(&self, processor: Processor, mover: &Mover, planes: &Planes) -> usize {
        self.run(processor, mover, planes, Count)
    }

    /// Writes the moves to the front of `room`, and says how many they are. `None` if it is too short.
    #[inline(always)]
    pub fn list<M: Packed>(
        &self,
        processor: Processor,
        mover: &Mover,
        planes: &Planes,
        room: &mut [M],
    ) -> Option<usize> {
        self.run(processor, mover, planes, List(room))
    }

    /// Visits each man that has a move, with its destinations.
    pub fn report(&self, processor: Processor, mover: &Mover, planes: &Planes, visit: &mut dyn FnMut(Cell, CellSet)) {
        self.run(processor, mover, planes, Report(visit));
    }

    /// Where the chains of one man may end.
    #[inline(always)]
    pub fn chain_ends(&self, processor: Processor, mover: &Mover, planes: &Planes, from: Cell) -> Bitboard {
        self.run(processor, mover, planes, ChainEnds(from))
    }

    /// Whether the limits let a man step from a cell, if the next one is empty.
    #[inline(always)]
    pub fn may_step(&self, mover: &Mover, from: Cell, direction: Direction) -> bool {
        let slot = self.layout.slot(from);
        mover.mobile.contains(slot) && mover.steps[direction as usize].contains(slot)
    }

    #[inline(always)]
    fn run<T: Task>(&self, processor: Processor, mover: &Mover, planes: &Planes, task: T) -> T::Output {
        let army = ArmyView { layout: &self.layout, mover, planes };
        match self.shape {
            ShapeName::Hexagonal => processor.run(Job::<T, Hexagonal, 1>(task, army, PhantomData)),
            ShapeName::Long => processor.run(Job::<T, Long, 1>(task, army, PhantomData)),
            ShapeName::Longest => processor.run(Job::<T, Longest, 1>(task, army, PhantomData)),
            ShapeName::Small => processor.run(Job::<T, Small, 1>(task, army, PhantomData)),
            ShapeName::Square => processor.run(Job::<T, Square, 1>(task, army, PhantomData)),
            ShapeName::Wide => processor.run(Job::<T, Wide, 2>(task, army, PhantomData)),
        }
    }
}
