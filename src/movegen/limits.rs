//! What one army's men may do, in terms of cells.

use crate::board::{Cell, CellSet, Direction, DirectionSet};

/// One army's steps and hops, and what narrows them.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The cells that are in play.
    pub cells: CellSet,
    pub steps: DirectionSet,
    pub hops: DirectionSet,
    /// Whether a hop may follow a hop.
    pub chains: bool,
    pub long_hops: bool,
    /// A bit for each army whose men may not be hopped over.
    pub unhoppable: u8,
    /// A man here does not move.
    pub frozen: CellSet,
    /// No step or hop lands here.
    pub no_landing: CellSet,
    /// No step or hop leads out of here.
    pub no_hop_out: CellSet,
    /// No move ends here.
    pub no_end: CellSet,
    /// A move that starts here ends here.
    pub no_move_out: CellSet,
    /// A move that starts elsewhere does not end here.
    pub no_move_in: CellSet,
}

impl Limits {
    /// Steps and chains of short hops, with no house rule.
    pub fn new(cells: CellSet, directions: DirectionSet) -> Self {
        let none = CellSet::new();
        Self {
            cells,
            steps: directions,
            hops: directions,
            chains: true,
            long_hops: false,
            unhoppable: 0,
            frozen: none,
            no_landing: none,
            no_hop_out: none,
            no_end: none,
            no_move_out: none,
            no_move_in: none,
        }
    }

    pub fn may_hop_over(&self, army: usize) -> bool {
        self.unhoppable >> army & 1 == 0
    }

    /// Whether one hop may join two cells.
    pub fn allow_link(&self, from: Cell, to: Cell) -> bool {
        !self.no_landing.contains(to) && !self.no_hop_out.is_left_by(from, to)
    }

    /// The cells from which a man may step this way, if the next one is empty.
    pub(super) fn step_origins(&self, way: Direction) -> CellSet {
        if !self.steps.contains(way) {
            return CellSet::new();
        }
        let before = |cells: CellSet| cells.seen_along(way, 1);
        let leaving = |area: CellSet| area - before(area);
        let entering = before(self.no_move_in) - self.no_move_in;
        let open = (self.cells - self.frozen) & before(self.cells - self.no_landing - self.no_end);
        open - leaving(self.no_hop_out) - leaving(self.no_move_out) - entering
    }

    /// The cells from which the board has room for a short hop this way.
    pub(super) fn takeoffs(&self, way: Direction) -> CellSet {
        self.cells & self.cells.seen_along(way, 1) & self.cells.seen_along(way, 2)
    }

    /// The cells on which a short hop this way may land.
    pub(super) fn landings(&self, way: Direction) -> CellSet {
        if !self.hops.contains(way) {
            return CellSet::new();
        }
        let leaving = self.no_hop_out.seen_along(way.opposite(), 2) - self.no_hop_out;
        self.takeoffs(way.opposite()) - self.no_landing - leaving
    }
}
