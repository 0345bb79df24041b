use crate::board::{Cell, CellSet, DirectionSet};

/// What narrows one army's steps and hops.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Limits {
    pub directions: DirectionSet,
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
    pub fn may_hop_over(&self, army: usize) -> bool {
        self.unhoppable >> army & 1 == 0
    }

    /// Whether one step or hop may join two cells.
    pub fn allow_link(&self, from: Cell, to: Cell) -> bool {
        !self.no_landing.contains(to) && !self.no_hop_out.is_left_by(from, to)
    }

    /// Whether a whole move may join two cells.
    pub fn allow_ends(&self, from: Cell, to: Cell) -> bool {
        !self.no_end.contains(to) && !self.no_move_out.is_left_by(from, to) && !self.no_move_in.is_left_by(to, from)
    }

    /// The cells that a link must touch for `allow_link` to refuse it.
    pub(super) fn link_cells(&self) -> CellSet {
        self.no_landing | self.no_hop_out
    }

    /// The cells that a move must touch for `allow_ends` to refuse it.
    pub(super) fn end_cells(&self) -> CellSet {
        self.no_end | self.no_move_out | self.no_move_in
    }
}
