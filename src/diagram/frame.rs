//! The part of the grid that a diagram shows.

use core::ops::RangeInclusive;

use crate::board::{Cell, CellSet};

/// The first and the last file and rank that have cells. A board need not start at `a1`, nor be square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub left: u8,
    pub right: u8,
    pub bottom: u8,
    pub top: u8,
}

impl Frame {
    #[inline]
    pub fn round(cells: CellSet) -> Self {
        cells.iter().fold(Self { left: u8::MAX, right: 0, bottom: u8::MAX, top: 0 }, |frame, cell| Self {
            left: frame.left.min(cell.file()),
            right: frame.right.max(cell.file()),
            bottom: frame.bottom.min(cell.rank()),
            top: frame.top.max(cell.rank()),
        })
    }

    pub fn files(self) -> RangeInclusive<u8> {
        self.left..=self.right
    }

    pub fn ranks(self) -> RangeInclusive<u8> {
        self.bottom..=self.top
    }

    /// All that lies within it, on the board or not.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.ranks().flat_map(move |rank| self.files().filter_map(move |file| Cell::new(file, rank)))
    }
}
