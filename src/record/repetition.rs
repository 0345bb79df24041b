use alloc::collections::BTreeMap;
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
    /// The latest ply with each hash.
    latest: BTreeMap<u64, u32>,
}

#[derive(Clone, Copy)]
struct Visit {
    hash: u64,
    /// The latest ply before this one with the same hash.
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
        let previous = self.latest.insert(hash, actions.len() as u32);
        // Equal hashes only say where to look.
        let times_before = successors(previous, |&ply| self.visits[ply as usize].previous)
            .map(|ply| ply as usize)
            .find(|&ply| same_but_for_round(game, &line.position(game, ply), position))
            .map_or(0, |ply| self.visits[ply].times_before + u32::from(counts(ply)));
        self.visits.push(Visit { hash, previous, times_before });
        counts(actions.len()) && times_before + 1 >= limit
    }

    /// Forgets what comes after `ply`.
    #[inline]
    pub fn truncate(&mut self, ply: usize) {
        let kept = self.visits.len().min(ply + 1);
        for visit in self.visits.drain(kept..).rev() {
            match visit.previous {
                Some(previous) => self.latest.insert(visit.hash, previous),
                None => self.latest.remove(&visit.hash),
            };
        }
    }
}

fn same_but_for_round<G: Game>(game: &G, a: &G::Position, b: &G::Position) -> bool {
    let (mut a, b) = (game.setup(a), game.setup(b));
    a.set_round(b.round());
    a == b
}
