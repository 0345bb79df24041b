//! The Hungarian method, which gives each man a target of its own at the least total cost.

use alloc::vec;
use alloc::vec::Vec;

use super::cost::Cost;

/// For each row, its column. There must be at least as many columns as rows.
#[inline]
pub(super) fn cheapest(rows: usize, columns: usize, cost: &dyn Fn(usize, usize) -> Cost) -> Vec<usize> {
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
