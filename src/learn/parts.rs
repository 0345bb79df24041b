//! A step in pieces, for the caller's threads.

use core::fmt;
use core::iter::FusedIterator;

use super::buffers::Buffers;
use super::error::BatchError;
use super::history::Kept;
use super::report::Report;
use super::slot::{Games, Slot};

/// The parts of one step, in the order of their games. See [`Batch::step_in_parts`](super::Batch::step_in_parts).
#[must_use = "each part must be run"]
pub struct Parts<'a, T> {
    pub(super) games: &'a Games,
    /// The number of the first game that no part has yet. The other fields begin with that game.
    pub(super) first: usize,
    pub(super) actions: &'a [u16],
    pub(super) next: &'a mut [Slot],
    pub(super) histories: &'a mut [Kept],
    pub(super) buffers: Buffers<'a, T>,
    /// One for each part that is left.
    pub(super) results: &'a mut [Result<(), BatchError>],
}

/// Some games of a step, with their actions and their rows of the buffers. Send it to a thread, and [`run`](Self::run)
/// it there.
#[must_use = "each part must be run"]
pub struct Part<'a, T> {
    games: &'a Games,
    first: usize,
    actions: &'a [u16],
    next: &'a mut [Slot],
    histories: &'a mut [Kept],
    buffers: Buffers<'a, T>,
    result: &'a mut Result<(), BatchError>,
}

impl<T: Copy + From<bool>> Part<'_, T> {
    /// Plays this part's actions, and writes its rows. An error is kept for
    /// [`step_in_parts`](super::Batch::step_in_parts) to return.
    pub fn run(self) {
        let Self { games, first, actions, next, histories, buffers, result } = self;
        let played = games.play(first, actions, next, histories);
        *result = played.and_then(|()| Report { games, first, slots: next }.write(buffers));
    }
}

/// How many of the games that are left the next part takes.
pub(super) fn share(games: usize, parts: usize) -> usize {
    games.div_ceil(parts)
}

impl<'a, T> Iterator for Parts<'a, T> {
    type Item = Part<'a, T>;

    fn next(&mut self) -> Option<Part<'a, T>> {
        let result = self.results.split_off_first_mut()?;
        let (first, count) = (self.first, share(self.actions.len(), self.results.len() + 1));
        self.first += count;
        let (actions, next) = (self.actions.split_off(..count)?, self.next.split_off_mut(..count)?);
        let (histories, buffers) = (self.histories.split_off_mut(..count)?, self.buffers.take(count));
        Some(Part { games: self.games, first, actions, next, histories, buffers, result })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.results.len(), Some(self.results.len()))
    }
}

impl<T> ExactSizeIterator for Parts<'_, T> {}
impl<T> FusedIterator for Parts<'_, T> {}

impl<T> fmt::Debug for Parts<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for Part<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Part").field("games", &(self.first..self.first + self.actions.len())).finish_non_exhaustive()
    }
}
