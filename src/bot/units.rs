//! What the evaluation counts in. An army's cost is the sum of its men's, and falls as they advance.

/// In hundredths of a step, roughly. Only whole numbers decide a move, so that all machines agree.
pub(super) type Cost = i32;

/// What a man costs on each cell, at the cell's code.
pub(super) type Map = [Cost; CELLS];

pub(super) const CELLS: usize = 17 * 17;
pub(super) const MOST_ARMIES: usize = 6;
pub(super) const STEP: Cost = 100;
/// No map has a higher cost. A man that cannot reach its target has this one.
pub(super) const MOST_COST: Cost = 300 * STEP;
