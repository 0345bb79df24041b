//! How a game ends, and how the sides are placed by their men in goal or the distance that they have left.

use core::cmp::Reverse;

use super::state::{Position, Reference};
use crate::board::{Cell, CellSet};
use crate::game::{Outcome, Places, Reason};
use crate::options::{Rank, Shelters, Stuck};

/// What places a side. The least is best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// How many armies finished before its last.
    Finished(usize),
    /// Whether a man at home counts against it, and then its figure.
    Playing(bool, i32),
    /// How many sides withdrew before it.
    Withdrawn(Reverse<usize>),
}

impl Reference {
    /// The four tests, in their order.
    pub(super) fn ending(&self, position: &Position) -> Option<Reason> {
        if self.ends_by_finish(position) {
            Some(Reason::Finished)
        } else if self.ends_by_withdrawal(position) {
            Some(Reason::Withdrawal)
        } else if self.ends_by_staying_home(position) {
            Some(Reason::LeaveHome)
        } else if self.options.limit().is_some_and(|last| position.round > last) {
            Some(Reason::Limit)
        } else if self.is_stuck(position) {
            Some(Reason::Stuck)
        } else {
            None
        }
    }

    fn sides_playing(&self, position: &Position) -> usize {
        (0..self.sides()).filter(|&side| self.side_is_playing(position, side)).count()
    }

    pub(super) fn ends_by_finish(&self, position: &Position) -> bool {
        let reply_is_due =
            self.options.reply() && position.turn != self.opener() && self.army_is_playing(position, position.turn);
        (0..self.sides()).any(|side| self.side_is_finished(position, side))
            && (!self.options.play_on() || self.sides_playing(position) <= 1)
            && !reply_is_due
    }

    pub(super) fn ends_by_withdrawal(&self, position: &Position) -> bool {
        position.withdrawn.iter().next().is_some() && self.sides_playing(position) == 1
    }

    /// Whether one of a side's unfinished armies has a man in that army's own home.
    fn has_man_at_home(&self, position: &Position, side: usize) -> bool {
        let mut unfinished = self.armies_of(side).filter(|&army| !position.finished.contains(army));
        unfinished.any(|army| !position.men[army].is_disjoint(&self.armies[army].home))
    }

    /// Whether the first army that is not skipped, counting from the opener, is to move.
    fn round_is_about_to_begin(&self, position: &Position) -> bool {
        let count = self.armies.len();
        let mut in_order = (0..count).map(|later| (self.opener() + later) % count);
        in_order.find(|&army| !self.is_skipped(position, army)) == Some(position.turn)
    }

    fn ends_by_staying_home(&self, position: &Position) -> bool {
        self.options.leave_home().is_some_and(|last| position.round > last)
            && self.round_is_about_to_begin(position)
            && (self.has_man_at_home(position, 0) || self.has_man_at_home(position, 1))
    }

    fn is_stuck(&self, position: &Position) -> bool {
        let can_play = |army| self.army_is_playing(position, army) && self.has_move(position, army);
        let shelters = self.armies[0].goals[0];
        self.options.stuck() == Stuck::End && self.army_is_playing(position, position.turn) && !can_play(position.turn)
            || !(0..self.armies.len()).any(can_play)
            || self.options.shelters() == Shelters::Hold && shelters.is_subset(&position.occupied())
    }

    /// The outcome of a game that ends here for `reason`.
    pub(super) fn outcome_for(&self, position: &Position, reason: Reason) -> Outcome {
        let at_home = |side| self.has_man_at_home(position, side);
        let figure = |side| self.figure(position, side);
        let playing = |side| match reason {
            Reason::LeaveHome => Standing::Playing(at_home(side), 0),
            Reason::Repetition | Reason::Agreement => Standing::Playing(false, 0),
            _ => Standing::Playing(self.options.rank() == Rank::Progress && at_home(side), figure(side)),
        };
        let standing = |side| {
            if let Some(earlier) = position.withdrawn.place(side) {
                Standing::Withdrawn(Reverse(earlier))
            } else if !self.side_is_finished(position, side) {
                playing(side)
            } else if self.options.reply() {
                // The other army draws by finishing, so the order does not count.
                Standing::Finished(0)
            } else {
                let armies = self.armies_of(side);
                Standing::Finished(armies.filter_map(|army| position.finished.place(army)).max().unwrap_or(0))
            }
        };
        let places = Places::ranking((0..self.sides()).map(standing)).expect("there are from one to six sides");
        let outcome = Outcome::new(places, reason);
        match (places.leader().filter(|_| self.is_salta()), reason) {
            (Some(winner), Reason::Finished) => outcome.with_points(self.distance(position, 1 - winner.index()) as u16),
            (Some(_), Reason::Limit) => outcome.with_points(figure(0).abs_diff(figure(1)) as u16),
            _ => outcome,
        }
    }

    /// What ranks a side that is still playing. The least is best.
    fn figure(&self, position: &Position, side: usize) -> i32 {
        let of_army = |army| match self.options.rank() {
            _ if self.is_salta() => self.distance(position, army) - i32::from(army == self.opener()),
            Rank::Count => -self.men_in_goal(position, army),
            Rank::Distance | Rank::Progress => self.distance(position, army),
            Rank::Equal => 0,
        };
        self.armies_of(side).map(of_army).sum()
    }

    fn men_in_goal(&self, position: &Position, army: usize) -> i32 {
        self.armies[army].goals.iter().map(|&goal| (position.men[army] & goal).len() as i32).max().unwrap_or(0)
    }

    fn distance(&self, position: &Position, army: usize) -> i32 {
        if self.is_salta() {
            let pairs = position.in_order(army).zip(&self.armies[army].targets);
            return pairs.map(|(man, &target)| self.board.distance(&self.options, man, target)).sum();
        }
        let to_goal = |goal| position.men[army].iter().map(|man| self.steps_to_nearest(man, goal)).sum();
        self.armies[army].goals.iter().map(to_goal).min().unwrap_or(0)
    }

    fn steps_to_nearest(&self, man: Cell, goal: &CellSet) -> i32 {
        goal.iter().map(|cell| self.board.distance(&self.options, man, cell)).min().unwrap_or(0)
    }
}
