//! One game of a batch, and what an action does to it.

use alloc::vec::Vec;

use super::error::BatchError;
use super::history::History;
use crate::game::{Game, Move, MoveError, Outcome, Reason};
use crate::rules::{Perspective, Variant};
use crate::state::Position;

/// A game between two steps.
#[derive(Clone)]
pub(super) struct Slot {
    /// It is never over.
    pub position: Position,
    pub plies: u32,
    /// What the last step played.
    pub played: Move,
    /// Set if the last step ended the game or cut it off, so that `position` is the start of the next.
    pub stop: Option<Stop>,
}

#[derive(Clone)]
pub(super) struct Stop {
    pub position: Position,
    /// `None` if the game was cut off.
    pub outcome: Option<Outcome>,
}

impl Slot {
    pub fn new(start: Position) -> Self {
        Self { position: start, plies: 0, played: Move::PASS, stop: None }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.stop.as_ref()?.outcome
    }
}

/// All that a step reads. The threads of a step share it.
#[derive(Clone)]
pub(super) struct Games {
    pub rules: Variant,
    pub perspective: Perspective,
    pub ply_cap: Option<u32>,
    pub slots: Vec<Slot>,
    pub starts: Vec<Position>,
    pub histories: Vec<History>,
}

impl Games {
    /// Writes to `next` what the actions make of the games from `first` on.
    pub fn play(&self, first: usize, actions: &[u16], next: &mut [Slot]) -> Result<(), BatchError> {
        (first..).zip(actions).zip(next).try_for_each(|((game, &action), next)| {
            self.play_one(game, action, next).map_err(|reason| BatchError::IllegalAction { game, action, reason })
        })
    }

    fn play_one(&self, game: usize, action: u16, next: &mut Slot) -> Result<(), MoveError> {
        let (rules, Slot { position, plies, .. }) = (&self.rules, &self.slots[game]);
        next.played = rules.decode_action(position, self.perspective, action).ok_or(MoveError::NoSuchAction(action))?;
        rules.check_move(position, next.played)?;
        next.position = rules.play_unchecked(position, next.played);
        next.plies = plies.saturating_add(1);
        next.stop = None;
        let outcome = rules.outcome(&next.position).or_else(|| self.repetition(game, next));
        if outcome.is_some() || self.ply_cap.is_some_and(|cap| next.plies >= cap) {
            next.stop = Some(Stop { position: next.position, outcome });
            (next.position, next.plies) = (self.starts[game], 0);
        }
        Ok(())
    }

    fn repetition(&self, game: usize, next: &Slot) -> Option<Outcome> {
        let limit = self.rules.repetition_limit()?;
        let times = self.histories[game].times_after(next.played, self.rules.position_hash(&next.position));
        (times >= limit as usize).then(|| self.rules.drawn_outcome(&next.position, Reason::Repetition))
    }

    /// Makes `next` the present. The old slots are left there, as room for the step after.
    pub fn advance(&mut self, next: &mut Vec<Slot>) {
        core::mem::swap(&mut self.slots, next);
        if self.rules.repetition_limit().is_some() {
            (0..self.slots.len()).for_each(|game| self.remember(game));
        }
    }

    /// It keeps what the last step did, so that a reward is not lost when a game is given a new start.
    pub fn restart(&mut self, game: usize) {
        (self.slots[game].position, self.slots[game].plies) = (self.starts[game], 0);
        if self.rules.repetition_limit().is_some() {
            self.remember(game);
        }
    }

    fn remember(&mut self, game: usize) {
        let (slot, history) = (&self.slots[game], &mut self.histories[game]);
        let hash = self.rules.position_hash(&slot.position);
        if slot.plies == 0 { history.restart(hash) } else { history.note(slot.played, hash) }
    }
}
