//! When an army has finished, and when a game is over.

use super::{Play, Position, Table};
use crate::game::{Army, Reason, Side};
use crate::options::{Finish, Shelters};

impl Table {
    /// Whether the men alone say that an army has finished.
    pub fn shows_finished(&self, position: &Position, army: Army) -> bool {
        let seat = self.seat(army);
        let all_in_goal = position.outside.of(army) == 0 && !position.dropping.contains(army);
        if let Play::Salta(_) = self.play {
            return all_in_goal && position.numbered[army.index()] == seat.own_targets;
        }
        let may_fill = self.options.finish == Finish::Full;
        if !all_in_goal && !may_fill {
            return false;
        }
        let men = position.planes.men(army.index());
        seat.targets.iter().any(|target| {
            let is_filled = || may_fill && (target.bits & !position.planes.occupied()).is_empty();
            !(men & target.bits).is_empty() && ((men & !target.bits).is_empty() || is_filled())
        })
    }

    pub fn has_withdrawn(&self, position: &Position, side: Side) -> bool {
        position.withdrawn.contains(side.index())
    }

    /// Neither finished nor withdrawn.
    pub fn is_playing(&self, position: &Position, side: Side) -> bool {
        // Side `n` holds army `n`.
        !position.out.contains_all(self.seat(Army::new(side.index() as u8)).allies)
    }

    pub fn has_finished(&self, position: &Position, side: Side) -> bool {
        !self.is_playing(position, side) && !self.has_withdrawn(position, side)
    }

    /// The first of the endings that holds, short of an army having no move.
    pub fn verdict(&self, position: &Position) -> Option<Reason> {
        let is_past = |round: Option<u32>| round.is_some_and(|round| position.round > round);
        if let Some(reason) = self.decisive_reason(position) {
            Some(reason)
        } else if is_past(self.options.leave_home)
            && position.turn == self.options.first
            && self.armies().any(|army| self.is_at_home(position, army))
        {
            Some(Reason::LeaveHome)
        } else if is_past(self.options.limit) {
            Some(Reason::Limit)
        } else if self.options.shelters == Shelters::Hold && self.shelters_are_full(position) {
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

    /// Whether an army has a man in its own home.
    pub(super) fn is_at_home(&self, position: &Position, army: Army) -> bool {
        !(position.planes.men(army.index()) & self.seat(army).home_bits).is_empty()
    }

    fn shelters_are_full(&self, position: &Position) -> bool {
        (self.seats()[0].targets[0].bits & !position.planes.occupied()).is_empty()
    }
}
