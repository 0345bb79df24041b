//! One army's [`Limits`], turned into masks.

use alloc::vec::Vec;

use super::layout::{Bitboard, Layout};
use super::limits::Limits;
use super::planes::{MAX_ARMIES, Planes, Selector, selector};
use crate::board::{Board, Cell, CellSet, Direction};

/// For each direction, a set of cells.
pub(super) type ByDirection = [Bitboard; 8];

/// The steps and hops that a bare board has room for.
pub(super) struct Links {
    /// Where a step may start.
    pub steps: ByDirection,
    /// Where a hop may land: first the short one, then each longer one that the rules have.
    pub landings: Vec<ByDirection>,
}

impl Links {
    pub fn new(board: &Board, layout: &Layout, longest_hop: u8) -> Self {
        let reaching = |direction: Direction, steps: u8| match board.directions().contains(direction) {
            true => layout.pack(board.cells_with_room(direction, steps)),
            false => Bitboard::default(),
        };
        let landings = |length| Direction::ALL.map(|direction| reaching(direction.opposite(), 2 * length));
        Self {
            steps: Direction::ALL.map(|direction| reaching(direction, 1)),
            landings: (1..=longest_hop).map(landings).collect(),
        }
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
    pub(super) steps: ByDirection,
    pub(super) landings: ByDirection,
    /// The landings of the hops that are longer than the short one, by length.
    pub(super) long_landings: Vec<ByDirection>,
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
        let mut landings =
            (1..).zip(&links.landings).map(|(n, bare)| narrow(bare, 2 * n, limits.link_cells(), &refused_hop));
        let mobile = !layout.pack(limits.frozen);
        Self {
            selector: selector(army),
            unhoppable: (0..MAX_ARMIES).filter(|&army| !limits.may_hop_over(army)).map(selector).collect(),
            mobile,
            steps,
            landings: landings.next().unwrap_or_default(),
            long_landings: landings.collect(),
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
        let [a, b, c] = [0, 1, 2].map(|plane| planes.words(plane, 0));
        let men = |class: usize| {
            (a[class] ^ self.selector[0]) & (b[class] ^ self.selector[1]) & (c[class] ^ self.selector[2])
        };
        let empty = |class: usize| !(a[class] | b[class] | c[class]);
        (1..4).any(|flip| {
            (0..4).fold(0, |any, class| any | men(class) & self.sidesteps[flip - 1][class] & empty(class ^ flip)) != 0
        })
    }
}
