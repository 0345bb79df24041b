//! One army's [`Limits`], turned into masks.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::backend::{Kernel, run_inline};
use super::bits::Bits;
use super::lanes::Lanes;
use super::layout::{Bitboard, Layout};
use super::limits::Limits;
use super::planes::{MAX_ARMIES, Planes, Selector, selector};
use crate::board::{Board, Cell, CellSet, Direction};

/// For each direction, a set of cells.
pub(super) type ByDirection = [Bitboard; 8];

/// The steps and short hops that a bare board has room for: where each may start.
pub(super) struct Links {
    steps: ByDirection,
    hops: ByDirection,
}

impl Links {
    pub fn new(board: &Board, layout: &Layout) -> Self {
        let with_room = |steps| {
            Direction::ALL.map(|direction| match board.directions().contains(direction) {
                true => layout.pack(board.cells_with_room(direction, steps)),
                false => Bitboard::default(),
            })
        };
        Self { steps: with_room(1), hops: with_room(2) }
    }
}

/// The limits on a chain's two ends, which no mask on single hops can express.
pub(super) struct Ends {
    pub no_end: Bitboard,
    pub no_move_out: Bitboard,
    pub no_move_in: Bitboard,
}

/// All that the generator knows of one army.
pub(crate) struct Mover {
    pub(super) selector: Selector,
    /// The armies that may not be hopped over.
    pub(super) unhoppable: Vec<Selector>,
    /// Where a man may move from.
    pub(super) mobile: Bitboard,
    /// Where a step may start.
    pub(super) steps: ByDirection,
    /// Where a short hop may land.
    pub(super) landings: ByDirection,
    /// Where the bare board has room for a short hop to start.
    pub(super) takeoffs: ByDirection,
    /// Where a long hop may land, wherever it starts.
    pub(super) long_landings: ByDirection,
    pub(super) no_hop_out: Bitboard,
    pub(super) ends: Option<Ends>,
    /// For each way that two classes differ, where a step to the same bit of the other class may start.
    sidesteps: [[u64; 4]; 3],
}

impl Mover {
    pub(super) fn new(board: &Board, layout: &Layout, links: &Links, army: usize, limits: &Limits) -> Self {
        // Starts from the bare board's mask, and tries only the links that touch a limited cell.
        let narrow = |bare: &ByDirection, steps: u8, limited: CellSet, refused: &dyn Fn(Cell, Cell) -> Option<Cell>| {
            Direction::ALL.map(|direction| {
                if !limits.directions.contains(direction) {
                    return Bitboard::default();
                }
                let mut mask = bare[direction as usize];
                for cell in limited {
                    let out = board.walk(cell, direction, steps).and_then(|to| refused(cell, to));
                    let into = board.walk(cell, direction.opposite(), steps).and_then(|from| refused(from, cell));
                    out.into_iter().chain(into).for_each(|cell| mask.remove(layout.slot(cell)));
                }
                mask
            })
        };
        let refused_step = |from, to| (!limits.allow_link(from, to) || !limits.allow_ends(from, to)).then_some(from);
        let refused_hop = |from, to| (!limits.allow_link(from, to)).then_some(to);
        let steps = narrow(&links.steps, 1, limits.link_cells() | limits.end_cells(), &refused_step);
        let bare_landings = Direction::ALL.map(|direction| links.hops[direction.opposite() as usize]);
        let open = !layout.pack(limits.no_landing);
        let mobile = !layout.pack(limits.frozen);
        Self {
            selector: selector(army),
            unhoppable: (0..MAX_ARMIES).filter(|&army| !limits.may_hop_over(army)).map(selector).collect(),
            mobile,
            steps,
            landings: narrow(&bare_landings, 2, limits.link_cells(), &refused_hop),
            takeoffs: links.hops,
            long_landings: Direction::ALL
                .map(|way| if limits.directions.contains(way) { open } else { Bitboard::default() }),
            no_hop_out: layout.pack(limits.no_hop_out),
            ends: (!limits.end_cells().is_empty()).then(|| Ends {
                no_end: layout.pack(limits.no_end),
                no_move_out: layout.pack(limits.no_move_out),
                no_move_in: layout.pack(limits.no_move_in),
            }),
            sidesteps: {
                use Direction::*;
                let ways = [
                    [East, West, East, West],
                    [North, North, South, South],
                    [NorthEast, NorthWest, SouthEast, SouthWest],
                ];
                ways.map(|way| core::array::from_fn(|class| (steps[way[class] as usize] & mobile).0[0][class]))
            },
        }
    }

    /// Looks for a step among those that need no shift. Nearly every position has one; `false` proves nothing.
    #[inline(always)]
    pub fn has_obvious_step(&self, planes: &Planes) -> bool {
        run_inline(ObviousStep(self, planes))
    }
}

struct ObviousStep<'a>(&'a Mover, &'a Planes);

impl Kernel for ObviousStep<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let Self(mover, planes) = self;
        let (men, empty) = (Lanes::<S, 1>::army(simd, planes, &mover.selector), !Lanes::occupied(simd, planes));
        let [files, ranks, both] = &mover.sidesteps;
        !(men & Bits([u64x4::simd_from(simd, *files)]) & empty.swap::<1>()).is_empty()
            || !(men & Bits([u64x4::simd_from(simd, *ranks)]) & empty.swap::<2>()).is_empty()
            || !(men & Bits([u64x4::simd_from(simd, *both)]) & empty.swap::<3>()).is_empty()
    }
}
