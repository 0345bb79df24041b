//! When a game is over.

use super::position::Position;
use super::rulebook::Rulebook;
use crate::game::{Army, Outcome, Reason, Side};
use crate::options::Stuck;

impl Rulebook {
    pub fn has_withdrawn(&self, position: &Position, side: Side) -> bool {
        position.withdrawn.contains(side.index())
    }

    /// Neither finished nor withdrawn.
    #[inline(never)]
    pub fn is_playing(&self, position: &Position, side: Side) -> bool {
        self.armies_of(side).any(|army| !position.out.contains(army))
    }

    pub fn has_finished(&self, position: &Position, side: Side) -> bool {
        !self.is_playing(position, side) && !self.has_withdrawn(position, side)
    }

    /// The first of the endings that holds, short of an army having no move.
    #[inline(never)]
    pub fn verdict(&self, position: &Position) -> Option<Reason> {
        let is_past = |round: Option<u32>| round.is_some_and(|round| position.round > round);
        if let Some(reason) = self.decisive_reason(position) {
            Some(reason)
        } else if is_past(self.options.leave_home)
            && self.is_round_beginning(position)
            && self.armies().any(|army| self.is_at_home(position, army))
        {
            Some(Reason::LeaveHome)
        } else if is_past(self.options.limit) {
            Some(Reason::Limit)
        } else if self.family.is_blocked(self, position) {
            Some(Reason::Stuck)
        } else {
            None
        }
    }

    /// The endings that come of sides finishing and withdrawing.
    pub(super) fn decisive_reason(&self, position: &Position) -> Option<Reason> {
        if position.out.is_empty() {
            return None;
        }
        let playing = self.sides().filter(|&side| self.is_playing(position, side)).count();
        let any_finished = self.sides().any(|side| self.has_finished(position, side));
        let awaits_reply =
            self.options.reply && position.turn != self.options.first && !position.out.contains(position.turn);
        if any_finished && (!self.options.play_on || playing <= 1) && !awaits_reply {
            Some(Reason::Finished)
        } else if playing == 1 && position.withdrawn.iter().next().is_some() {
            Some(Reason::Withdrawal)
        } else {
            None
        }
    }

    /// Whether the army to move is the first, from the opener on, that is not skipped.
    fn is_round_beginning(&self, position: &Position) -> bool {
        let is_skipped = |army| !self.options.reply && position.out.contains(army);
        self.armies_from(self.options.first).find(|&army| !is_skipped(army)) == Some(position.turn)
    }

    /// Whether an army that has not finished has a man in its own home.
    pub(super) fn is_at_home(&self, position: &Position, army: Army) -> bool {
        !position.finished.contains(army.index())
            && !(position.planes.men(army.index()) & self.seat(army).home_bits).is_empty()
    }

    #[cfg_attr(release, inline(always))]
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        if self.quick_seat(position.turn).plays_on(position) { None } else { self.ending(position) }
    }

    #[cold]
    fn ending(&self, position: &Position) -> Option<Outcome> {
        if !position.is_decided() && self.has_move(position, position.turn) {
            return None;
        }
        let reason = position.verdict.or_else(|| self.is_stuck(position).then_some(Reason::Stuck))?;
        Some(self.final_outcome(position, reason))
    }

    /// Whether the game ends, given that the army to move has no move.
    pub(super) fn is_stuck(&self, position: &Position) -> bool {
        self.options.stuck == Stuck::End || self.is_deadlocked(position)
    }

    /// Whether no army still playing has a move.
    pub(super) fn is_deadlocked(&self, position: &Position) -> bool {
        self.armies().all(|army| position.out.contains(army) || !self.has_move(position, army))
    }
}
