//! Random choices. They draw 32-bit numbers, so that a seed gives the same on every machine.

use alloc::vec::Vec;

use fastrand::Rng;

use crate::board::{Cell, CellSet};

/// One of `items`, which is not empty.
pub(crate) fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.u32(..items.len() as u32) as usize]
}

pub(crate) fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    items.sort_by_cached_key(|_| rng.u32(..));
}

pub(crate) fn any_of(rng: &mut Rng, cells: CellSet) -> Option<Cell> {
    cells.iter().nth(rng.u32(..cells.len().max(1) as u32) as usize)
}

/// The square of the distance across files and ranks: near enough on every board to steer by.
pub(crate) fn gap(a: Cell, b: Cell) -> u32 {
    u32::from(a.file().abs_diff(b.file())).pow(2) + u32::from(a.rank().abs_diff(b.rank())).pow(2)
}

/// The cells, the nearest to `focus` first, after up to `scatter` is added to each one's [`gap`].
pub(crate) fn nearest_first(cells: CellSet, focus: Cell, scatter: u32, rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<_> = cells.iter().map(|cell| (gap(cell, focus) + rng.u32(..=scatter), cell)).collect();
    cells.sort_unstable();
    cells.into_iter().map(|(_, cell)| cell).collect()
}
