//! A flat buffer, seen as one row for each game.

use core::slice::ChunksExactMut;

use super::error::BatchError;

/// A buffer that the caller may have left out.
pub(super) struct Rows<'a, T> {
    numbers: Option<&'a mut [T]>,
    /// The length of a row.
    row: usize,
}

impl<T> Default for Rows<'_, T> {
    fn default() -> Self {
        Self { numbers: None, row: 1 }
    }
}

impl<'a, T> Rows<'a, T> {
    pub fn new(numbers: &'a mut [T]) -> Self {
        Self { numbers: Some(numbers), row: 1 }
    }

    /// Sets the length of a row, which must not be 0, and checks that there is a row for each game.
    pub fn shape(&mut self, buffer: &'static str, games: usize, row: usize) -> Result<(), BatchError> {
        self.row = row;
        self.numbers.as_ref().map_or(Ok(()), |numbers| check_length(buffer, numbers.len(), games, row))
    }

    /// Takes off the rows of the first games.
    pub fn take(&mut self, games: usize) -> Self {
        let numbers = self.numbers.as_mut().and_then(|numbers| numbers.split_off_mut(..games * self.row));
        Self { numbers, row: self.row }
    }

    /// The rows. There are none if the buffer was left out.
    pub fn iter(self) -> ChunksExactMut<'a, T> {
        self.numbers.unwrap_or_default().chunks_exact_mut(self.row)
    }
}

pub(super) fn check_length(buffer: &'static str, len: usize, games: usize, row: usize) -> Result<(), BatchError> {
    if games.checked_mul(row) == Some(len) { Ok(()) } else { Err(BatchError::WrongLength { buffer, len, games, row }) }
}
