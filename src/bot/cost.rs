//! What the evaluation counts in, and the cheapest way to give men their targets. An army's cost is the sum of its
//! men's, and falls as they advance.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use crate::Cell;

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

/// The cells from `a1` to `q17`.
const CELLS: usize = 17 * 17;

/// A value for each cell.
#[derive(Clone, Copy)]
pub(super) struct CellMap<T>([T; CELLS]);

impl<T: Clone> CellMap<T> {
    #[inline]
    pub fn filled(value: T) -> Self {
        Self(core::array::from_fn(|_| value.clone()))
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.code()]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.code()]
    }
}

/// For each row its column, at the least total cost, by the Hungarian method.
/// There must be at least as many columns as rows.
#[inline]
pub(super) fn assign_cheapest(rows: usize, columns: usize, cost: &dyn Fn(usize, usize) -> Cost) -> Vec<usize> {
    let (mut row_prices, mut column_prices) = (vec![0; rows], vec![0; columns + 1]);
    // Each new row starts in a spare column, and pushes others along the cheapest path to a free one.
    let (spare, mut holders) = (columns, vec![None; columns + 1]);
    let (mut slack, mut came_from, mut is_reached) = (vec![0; columns], vec![0; columns], vec![false; columns + 1]);
    for new_row in 0..rows {
        holders[spare] = Some(new_row);
        slack.fill(Cost::MAX);
        is_reached.fill(false);
        let mut column = spare;
        while let Some(row) = holders[column] {
            is_reached[column] = true;
            let (mut least, mut nearest) = (Cost::MAX, 0);
            for next in (0..columns).filter(|&next| !is_reached[next]) {
                let reduced = cost(row, next) - row_prices[row] - column_prices[next];
                if reduced < slack[next] {
                    (slack[next], came_from[next]) = (reduced, column);
                }
                if slack[next] < least {
                    (least, nearest) = (slack[next], next);
                }
            }
            for other in 0..=columns {
                match holders[other] {
                    Some(holder) if is_reached[other] => {
                        row_prices[holder] += least;
                        column_prices[other] -= least;
                    }
                    _ => slack[other] -= least,
                }
            }
            column = nearest;
        }
        while column != spare {
            holders[column] = holders[came_from[column]];
            column = came_from[column];
        }
    }
    let mut chosen = vec![0; rows];
    for (column, holder) in holders[..columns].iter().enumerate() {
        if let Some(row) = *holder {
            chosen[row] = column;
        }
    }
    chosen
}
