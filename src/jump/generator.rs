//! The ways into the flood: each picks a board's shape and a back end once, high up.

use core::marker::PhantomData;

use fearless_simd::Simd;

use super::backend::{Kernel, Processor};
use super::count::Counter;
use super::flood::{Sink, View};
use super::lanes::Lanes;
use super::layout::{Bitboard, Layout};
use super::limits::Limits;
use super::list::{MoveWriter, Packed};
use super::mover::{Links, Mover};
use super::planes::Planes;
use super::sets::{Gatherer, Reporter};
use crate::board::{Board, Cell, CellSet, Direction, Grid};

/// Which flood suits a board.
#[derive(Clone, Copy)]
enum Shape {
    Hexagonal,
    LongHops,
    Small,
    Square,
    Wide,
}

/// A [`Shape`] as a type, so that each gets code of its own.
trait Flood<const HALVES: usize> {
    const DIRECTIONS_ARE_SIX: bool;

    fn hops<S: Simd>(view: &View<'_, S, HALVES>, sink: &mut impl Sink<S, HALVES>) -> Option<()>;

    /// `hops` for a view of just one man.
    fn hops_of_one<S: Simd>(view: &View<'_, S, HALVES>, sink: &mut impl Sink<S, HALVES>) -> Option<()>;

    #[inline(always)]
    fn moves<S: Simd>(view: &View<'_, S, HALVES>, sink: &mut impl Sink<S, HALVES>) -> Option<()> {
        if Self::DIRECTIONS_ARE_SIX {
            view.steps::<6>(sink)?
        } else {
            view.steps::<8>(sink)?
        }
        Self::hops(view, sink)
    }
}

macro_rules! floods {
    ($($name:ident: $halves:literal, $directions:literal, $all:expr, $one:expr;)+) => {$(
        struct $name;

        impl Flood<$halves> for $name {
            const DIRECTIONS_ARE_SIX: bool = $directions == 6;

            #[inline(always)]
            fn hops<S: Simd>(view: &View<'_, S, $halves>, sink: &mut impl Sink<S, $halves>) -> Option<()> {
                $all(view, sink)
            }

            #[inline(always)]
            fn hops_of_one<S: Simd>(view: &View<'_, S, $halves>, sink: &mut impl Sink<S, $halves>) -> Option<()> {
                $one(view, sink)
            }
        }
    )+};
}

floods! {
    Hexagonal: 1, 6, View::hops::<6, 4>, View::hops::<6, 1>;
    LongHops: 1, 6, View::long_hops, View::long_hops;
    Small: 1, 8, View::tiled_hops, View::hops::<8, 1>;
    Square: 1, 8, View::hops::<8, 4>, View::hops::<8, 1>;
    Wide: 2, 8, View::hops::<8, 2>, View::hops::<8, 1>;
}

/// Something to find out about a position.
trait Task {
    type Output;

    fn run<S: Simd, F: Flood<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) -> Self::Output;
}

/// What every task starts from.
#[derive(Clone, Copy)]
struct ArmyView<'a> {
    layout: &'a Layout,
    mover: &'a Mover,
    planes: &'a Planes,
}

impl<'a> ArmyView<'a> {
    #[inline(always)]
    fn load<S: Simd, const HALVES: usize>(self, simd: S) -> View<'a, S, HALVES> {
        View::new(self.mover, self.planes, Lanes::load(simd, &self.mover.mobile))
    }
}

struct Job<'a, T, F, const HALVES: usize>(T, ArmyView<'a>, PhantomData<F>);

impl<T: Task, F: Flood<HALVES>, const HALVES: usize> Kernel for Job<'_, T, F, HALVES> {
    type Output = T::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> T::Output {
        self.0.run::<S, F, HALVES>(simd, self.1)
    }
}

struct Count;

impl Task for Count {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd, F: Flood<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) -> usize {
        let mut counter = Counter::new(simd);
        F::moves(&army.load(simd), &mut counter);
        counter.total()
    }
}

struct List<'a, M>(&'a mut [M]);

impl<M: Packed> Task for List<'_, M> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<S: Simd, F: Flood<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) -> Option<usize> {
        let mut writer = MoveWriter::new(simd, army.layout, self.0);
        F::moves(&army.load(simd), &mut writer)?;
        Some(writer.len())
    }
}

struct Report<'a>(&'a mut dyn FnMut(Cell, CellSet));

impl Task for Report<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, F: Flood<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) {
        let mut reporter = Reporter::new(army.layout, self.0);
        F::moves(&army.load(simd), &mut reporter);
        reporter.finish();
    }
}

struct ChainEnds(Cell);

impl Task for ChainEnds {
    type Output = Bitboard;

    #[inline(always)]
    fn run<S: Simd, F: Flood<HALVES>, const HALVES: usize>(self, simd: S, army: ArmyView<'_>) -> Bitboard {
        let mut view = army.load(simd);
        view.men = view.men & Lanes::single(simd, army.layout.slot(self.0));
        let mut ends = Gatherer(Bitboard::default());
        F::hops_of_one(&view, &mut ends);
        ends.0
    }
}

/// Generates the steps and chains of hops on one board.
pub(crate) struct Generator {
    layout: Layout,
    shape: Shape,
    links: Links,
}

impl Generator {
    pub fn new(board: &Board, long_hops: bool) -> Self {
        let layout = Layout::new(board);
        let shape = match board.grid().is_hexagonal() {
            true if long_hops => Shape::LongHops,
            true => Shape::Hexagonal,
            false if layout.halves() == 2 => Shape::Wide,
            false if board.span() <= 8 => Shape::Small,
            false => Shape::Square,
        };
        let longest_line = if board.grid() == Grid::Star { board.span() / 4 * 3 + 1 } else { board.span() };
        let links = Links::new(board, &layout, if long_hops { (longest_line - 1) / 2 } else { 1 });
        Self { layout, shape, links }
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How many cells away the man that a hop goes over may stand.
    pub fn longest_hop(&self) -> u8 {
        self.links.landings.len() as u8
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
            Shape::Hexagonal => processor.run(Job::<T, Hexagonal, 1>(task, army, PhantomData)),
            Shape::LongHops => processor.run(Job::<T, LongHops, 1>(task, army, PhantomData)),
            Shape::Small => processor.run(Job::<T, Small, 1>(task, army, PhantomData)),
            Shape::Square => processor.run(Job::<T, Square, 1>(task, army, PhantomData)),
            Shape::Wide => processor.run(Job::<T, Wide, 2>(task, army, PhantomData)),
        }
    }
}
