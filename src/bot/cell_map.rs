//! A value for each cell.

use core::ops::{Index, IndexMut};

use crate::Cell;

/// The cells from `a1` to `q17`.
const CELLS: usize = 17 * 17;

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
