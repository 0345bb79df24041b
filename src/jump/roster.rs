//! Which man is which, where each has a target of its own.

use crate::board::Cell;

/// The men of an army in which each is distinct.
pub(crate) const NUMBERED_MEN: usize = 15;

/// The cells that an army's distinct men stand on. They are dark, so their codes are even and a half fits a byte.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Roster([u8; NUMBERED_MEN + 1]);

impl Roster {
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..NUMBERED_MEN).map(move |number| self.cell(number))
    }

    #[inline(always)]
    pub fn cell(self, number: usize) -> Cell {
        Cell::from_code(2 * usize::from(self.0[number]))
    }

    /// The number of the man on a cell that has one.
    #[inline(always)]
    pub fn number_on(self, cell: Cell) -> usize {
        // All 16 bytes at once: the lowest byte that the subtraction borrows from is the first that matches.
        const ONES: u128 = u128::MAX / 0xff;
        let differences = u128::from_le_bytes(self.0) ^ (ONES * u128::from((cell.code() / 2) as u8));
        let matches = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        (matches.trailing_zeros() as usize / 8).min(NUMBERED_MEN - 1)
    }

    /// The roster with a man moved, built without writing a single byte.
    #[inline(always)]
    pub fn moved(self, number: usize, to: Cell) -> Self {
        let change = u128::from(self.0[number] ^ (to.code() / 2) as u8) << (8 * number);
        Self((u128::from_le_bytes(self.0) ^ change).to_le_bytes())
    }

    #[inline(always)]
    pub fn set(&mut self, number: usize, cell: Cell) {
        self.0[number] = (cell.code() / 2) as u8;
    }
}
