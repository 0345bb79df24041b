//! What a search remembers of the positions that it has met, by their hashes.

use alloc::vec;
use alloc::vec::Vec;

use super::cost::Cost;
use crate::{Game, Move};

/// This bounds the memory of a [`Transpositions`], to 16 MB.
const MOST_ENTRIES: u64 = 1 << 20;

/// The result of searching a position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub best: Move,
    pub score: Cost,
    pub depth: i16,
    /// Whether the true score is at least, or at most, this one.
    pub is_floor: bool,
    pub is_ceiling: bool,
}

/// An entry for each position, until one that was searched as deeply takes its place.
pub(super) struct Transpositions(Vec<Option<(u32, Entry)>>);

impl Transpositions {
    #[inline]
    pub fn new(nodes: u64) -> Self {
        Self(vec![None; (nodes / 2).clamp(1, MOST_ENTRIES).next_power_of_two() as usize])
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        let (slot, check) = split(hash, self.0.len());
        self.0[slot].filter(|found| found.0 == check).map(|found| found.1)
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, entry: Entry) {
        let (slot, check) = split(hash, self.0.len());
        if self.0[slot].is_none_or(|old| old.0 == check || old.1.depth <= entry.depth) {
            self.0[slot] = Some((check, entry));
        }
    }
}

/// A move, and the best play after it as far as that is remembered, up to `most` moves in all.
pub(super) fn remembered_line<G: Game>(
    game: &G,
    root: &G::Position,
    first: Move,
    most: usize,
    best: &dyn Fn(&G::Position) -> Option<Move>,
) -> Vec<Move> {
    let (mut line, mut position) = (vec![first], game.play_unchecked(root, first));
    while let Some(mv) = best(&position).filter(|_| line.len() < most)
        && let Ok(next) = game.play(&position, mv)
    {
        line.push(mv);
        position = next;
    }
    line
}

/// A set of hashes that may forget some.
pub(super) struct Seen(Vec<u32>);

impl Seen {
    #[inline]
    pub fn new(room: usize) -> Self {
        Self(vec![0; room.next_power_of_two()])
    }

    #[inline]
    pub fn contains(&self, hash: u64) -> bool {
        let (slot, check) = split(hash, self.0.len());
        self.0[slot] == check
    }

    /// Says whether it is new.
    #[inline]
    pub fn insert(&mut self, hash: u64) -> bool {
        let (slot, check) = split(hash, self.0.len());
        core::mem::replace(&mut self.0[slot], check) != check
    }
}

/// A hash's slot among a power of two, and the bits that tell it from others there.
fn split(hash: u64, slots: usize) -> (usize, u32) {
    (hash as usize & (slots - 1), (hash >> 32) as u32)
}
