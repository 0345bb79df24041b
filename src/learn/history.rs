//! What a game remembers for the option `repetition`.

use alloc::vec::Vec;

use crate::game::Move;

/// The hashes of the positions that count towards a repetition. It is empty under rules without one.
#[derive(Clone, Default)]
pub(super) struct History(Vec<u64>);

impl History {
    pub fn restart(&mut self, start: u64) {
        self.0.clear();
        self.0.push(start);
    }

    /// How often a position has stood, once `mv` has led to it.
    pub fn times_after(&self, mv: Move, hash: u64) -> usize {
        if mv == Move::SALTA { 0 } else { 1 + self.0.iter().filter(|&&earlier| earlier == hash).count() }
    }

    /// A step that is called back does not count, nor does the position that the call restores.
    pub fn note(&mut self, mv: Move, hash: u64) {
        if mv == Move::SALTA { _ = self.0.pop() } else { self.0.push(hash) }
    }
}
