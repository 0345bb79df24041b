//! What the evaluation counts in. An army's cost is the sum of its men's, and falls as they advance.

use super::cell_map::CellMap;

/// In hundredths of a step, roughly. Only whole numbers decide a move, so that all machines agree.
pub(super) type Cost = i32;

/// What a man costs on each cell.
pub(super) type CostMap = CellMap<Cost>;

/// In hundredths of a move.
pub(super) type Lead = i32;

pub(super) const MOVE: Lead = 100;
/// A game of the user's own has a cost for each side, and may have this many.
pub(super) const MOST_ARMIES: usize = crate::Places::MAX_SIDES;
pub(super) const STEP: Cost = 100;
/// No map has a higher cost. A man that cannot reach its target has this one.
pub(super) const MOST_COST: Cost = 300 * STEP;
