use alloc::vec::Vec;
use core::iter::successors;

use super::Action;
use super::line::Line;
use crate::game::{Game, Move};

/// The position that the call restores does not count, nor does the step before it.
const CALL: Action = Action::Move(Move::SALTA);

/// How often each position of a line has stood. It is empty in a game without `repetition`.
#[derive(Clone, Default)]
pub(super) struct Repetitions {
    /// One for each ply of the line, from 0.
    visits: Vec<Visit>,
    /// A hash table, with the latest ply in each bucket. It has at least as many buckets as there are plies.
    latest: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
struct Visit {
    hash: u64,
    /// The latest ply before this one in the same bucket.
    previous: Option<u32>,
    /// How often the position had stood before, not counting this time.
    times_before: u32,
}

impl Repetitions {
    /// Notes `position`, with which `line` now ends, and says whether it has stood often enough to end the game.
    pub fn visit<G: Game>(&mut self, game: &G, line: &Line<G::Position>, position: &G::Position) -> bool {
        let Some(limit) = game.repetition_limit() else { return false };
        let actions = line.actions();
        let counts = |ply: usize| !actions[ply.saturating_sub(1)..actions.len().min(ply + 1)].contains(&CALL);

        let hash = game.position_hash(position);
        if self.visits.len() == self.latest.len() {
            self.grow();
        }
        let previous = bucket(&mut self.latest, hash).replace(actions.len() as u32);
        // Equal hashes only say where to look.
        let round_aside = |position: &G::Position| game.setup(position).in_round(1);
        let times_before = successors(previous, |&ply| self.visits[ply as usize].previous)
            .map(|ply| ply as usize)
            .find(|&ply| {
                self.visits[ply].hash == hash && round_aside(&line.position(game, ply)) == round_aside(position)
            })
            .map_or(0, |ply| self.visits[ply].times_before + u32::from(counts(ply)));
        self.visits.push(Visit { hash, previous, times_before });
        counts(actions.len()) && times_before + 1 >= limit
    }

    /// Forgets what comes after `ply`.
    #[inline]
    pub fn truncate(&mut self, ply: usize) {
        let kept = self.visits.len().min(ply + 1);
        for visit in self.visits.drain(kept..).rev() {
            *bucket(&mut self.latest, visit.hash) = visit.previous;
        }
    }

    #[inline]
    fn grow(&mut self) {
        self.latest = alloc::vec![None; (2 * self.latest.len()).max(64)];
        for (ply, visit) in (0..).zip(&mut self.visits) {
            visit.previous = bucket(&mut self.latest, visit.hash).replace(ply);
        }
    }
}

/// A user's game may have hashes that differ in only a few bits, so the product spreads them.
#[inline]
fn bucket<T>(buckets: &mut [T], hash: u64) -> &mut T {
    &mut buckets[(hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - buckets.len().ilog2())) as usize]
}
