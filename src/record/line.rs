//! The positions of a game: replaying them, and counting how often each has stood.

use alloc::vec::Vec;

use hashbrown::HashTable;

use super::action::Action;
use crate::game::{Game, Move};

/// A start and the actions after it. Only a few positions are stored, and the others are replayed from them.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Line<P> {
    actions: Vec<Action>,
    /// The position at every ply that is a multiple of `STRIDE`, from 0.
    checkpoints: Vec<P>,
}

impl<P: Copy> Line<P> {
    /// So far apart that checkpoints take at most four bytes a ply, whatever the game.
    const STRIDE: usize = size_of::<P>() / 4 + 1;

    pub fn new(start: P) -> Self {
        Self { actions: Vec::new(), checkpoints: alloc::vec![start] }
    }

    pub fn start(&self) -> &P {
        &self.checkpoints[0]
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn push(&mut self, action: Action, after: P) {
        self.actions.push(action);
        if self.actions.len().is_multiple_of(Self::STRIDE) {
            self.checkpoints.push(after);
        }
    }

    /// Forgets what comes after `ply`.
    pub fn truncate(&mut self, ply: usize) {
        self.actions.truncate(ply);
        self.checkpoints.truncate(ply / Self::STRIDE + 1);
    }

    /// The position at a ply that the line reaches.
    pub fn position(&self, game: &impl Game<Position = P>, ply: usize) -> P {
        let since_checkpoint = &self.actions[ply - ply % Self::STRIDE..ply];
        let checkpoint = self.checkpoints[ply / Self::STRIDE];
        since_checkpoint.iter().fold(checkpoint, |position, action| action.replay(game, &position))
    }

    /// The start, and the position after each action.
    pub fn positions(&self, game: &impl Game<Position = P>) -> impl ExactSizeIterator<Item = P> {
        let mut position = *self.start();
        (0..self.actions.len() + 1).map(move |ply| {
            if let Some(previous) = ply.checked_sub(1) {
                position = self.actions[previous].replay(game, &position);
            }
            position
        })
    }
}

/// The position that the call restores does not count, nor does the step before it.
const CALL: Action = Action::Move(Move::SALTA);

/// How often each position of a line has stood. It is empty in a game without `repetition`.
#[derive(Clone, Default)]
pub(super) struct Repetitions {
    /// One for each ply of the line, from 0.
    visits: Vec<Visit>,
    /// For each position, the latest ply at which it stood.
    latest: HashTable<u32>,
}

#[derive(Clone, Copy)]
struct Visit {
    hash: u64,
    /// The last ply before this one at which the position stood.
    previous: Option<u32>,
    /// How often the position had stood before, not counting this time.
    times_before: u32,
}

impl Repetitions {
    /// Notes `position`, with which `line` now ends, and says whether it has stood often enough to end the game.
    pub fn visit<G: Game>(&mut self, game: &G, line: &Line<G::Position>, position: &G::Position) -> bool {
        let Some(limit) = game.repetition_limit() else { return false };
        let (Self { visits, latest }, actions) = (self, line.actions());
        let counts = |ply: usize| !actions[ply.saturating_sub(1)..actions.len().min(ply + 1)].contains(&CALL);

        // A user's game may have hashes that differ in only a few bits, so a product spreads them.
        let product = u128::from(game.position_hash(position)) * 0x9e37_79b9_7f4a_7c15;
        let hash = (product >> 64) as u64 ^ product as u64;
        let round_aside = |position: &G::Position| game.setup(position).in_round(1);
        let is_same = |&ply: &u32| {
            visits[ply as usize].hash == hash
                && round_aside(&line.position(game, ply as usize)) == round_aside(position)
        };
        let previous = latest.find_entry(hash, is_same).ok().map(|entry| entry.remove().0);
        let times_before =
            previous.map_or(0, |ply| visits[ply as usize].times_before + u32::from(counts(ply as usize)));
        visits.push(Visit { hash, previous, times_before });
        latest.insert_unique(hash, actions.len() as u32, |&ply| visits[ply as usize].hash);
        counts(actions.len()) && times_before + 1 >= limit
    }

    /// Forgets what comes after `ply`.
    #[inline]
    pub fn truncate(&mut self, ply: usize) {
        for (later, visit) in self.visits.iter().enumerate().skip(ply + 1).rev() {
            let entry = self.latest.find_entry(visit.hash, |&latest| latest as usize == later);
            let entry = entry.expect("the later visits are already forgotten");
            match visit.previous {
                Some(previous) => *entry.into_mut() = previous,
                None => _ = entry.remove(),
            }
        }
        self.visits.truncate(ply + 1);
    }
}
