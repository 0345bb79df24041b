//! When a game is over, how far each side has come, and the places that follow.

use core::cmp::Reverse;

use super::position::{ArmySet, Position};
use super::rulebook::{Judgement, Rulebook};
use crate::game::{Army, Outcome, Places, Reason, Side};
use crate::options::{Rank, Stuck};

/// What a side is ranked by. The least is best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing<T> {
    /// With its last army's place among the finished.
    Finished(usize),
    Playing(T),
    /// With its place among the withdrawn: the earliest is the worst.
    Withdrawn(Reverse<usize>),
}

impl Rulebook {
    /// Works out what follows from the rest of a position: who is out, who can move, and whether the game is over.
    #[inline(never)]
    pub fn settle(&self, position: &mut Position) {
        position.out = ArmySet::default();
        if !position.finished.is_empty() || !position.withdrawn.is_empty() {
            for (army, seat) in self.armies().zip(self.seats()) {
                let is_out = position.finished.contains(army.index()) || self.has_withdrawn(position, seat.turn.side());
                position.out.set(army, is_out);
            }
        }
        position.cannot_move = !self.can_move(position, position.turn);
        self.set_ending(position, self.judge(position).ending);
    }

    /// Whether an army is still playing, and has a move of its own.
    pub(super) fn can_move(&self, position: &Position, army: Army) -> bool {
        !position.out.contains(army) && self.has_move(position, army)
    }

    /// Sets why the game is over, if it is, and with that whether the quick way holds.
    pub(super) fn set_ending(&self, position: &mut Position, ending: Option<Reason>) {
        position.ending = ending;
        position.quick_until = if position.out.is_empty() && !position.is_over() { self.quick_until } else { 0 };
    }

    #[inline]
    pub fn judge(&self, position: &Position) -> Judgement {
        let ending = self.ending_by_sides(position).or_else(|| self.ending_by_play(position));
        match &self.house_rule {
            Some(house_rule) => house_rule.judge(self, position, ending),
            None => Judgement { ending, ..Judgement::default() },
        }
    }

    /// Whether the men alone say that an army has finished, under the house rule if there is one.
    pub fn shows_finished(&self, position: &Position, army: Army) -> bool {
        let by_rule = self.house_rule.as_ref().and_then(|rule| rule.shows_finished(position, army));
        by_rule.unwrap_or_else(|| self.family.shows_finished(self, position, army))
    }

    pub fn has_withdrawn(&self, position: &Position, side: Side) -> bool {
        position.withdrawn.contains(side.index())
    }

    /// Neither finished nor withdrawn.
    #[inline(never)]
    pub fn is_playing(&self, position: &Position, side: Side) -> bool {
        self.armies_of(side).any(|army| !position.out.contains(army))
    }

    /// The endings that come of sides finishing and withdrawing.
    fn ending_by_sides(&self, position: &Position) -> Option<Reason> {
        if position.out.is_empty() {
            return None;
        }
        let playing = self.sides().filter(|&side| self.is_playing(position, side)).count();
        let any_finished = playing + position.withdrawn.iter().count() < self.sides().len();
        let awaits_reply =
            self.options.reply && position.turn != self.options.first && !position.out.contains(position.turn);
        if any_finished && (!self.options.play_on || playing <= 1) && !awaits_reply {
            Some(Reason::Finished)
        } else if playing == 1 && !position.withdrawn.is_empty() {
            Some(Reason::Withdrawal)
        } else {
            None
        }
    }

    /// Whether one of those holds, and no house rule plays on.
    pub(super) fn is_decided_by_sides(&self, position: &Position) -> bool {
        let plays_on = || self.sides().any(|side| self.is_playing(position, side)) && self.judge(position).plays_on;
        self.ending_by_sides(position).is_some_and(|reason| reason != Reason::Finished || !plays_on())
    }

    /// The first that holds of the other endings.
    pub(super) fn ending_by_play(&self, position: &Position) -> Option<Reason> {
        let is_past = |round: Option<u32>| round.is_some_and(|round| position.round > round);
        if is_past(self.options.leave_home)
            && self.is_round_beginning(position)
            && self.sides().any(|side| self.is_at_home(position, side))
        {
            Some(Reason::LeaveHome)
        } else if is_past(self.options.limit) {
            Some(Reason::Limit)
        } else if self.family.is_blocked(self, position) || self.is_stuck(position) {
            Some(Reason::Stuck)
        } else {
            None
        }
    }

    /// Whether the army to move is the first, from the opener on, that is not skipped.
    fn is_round_beginning(&self, position: &Position) -> bool {
        let is_skipped = |army| !self.options.reply && position.out.contains(army);
        self.armies_from(self.options.first).find(|&army| !is_skipped(army)) == Some(position.turn)
    }

    /// Whether one of a side's unfinished armies has a man in its own home.
    fn is_at_home(&self, position: &Position, side: Side) -> bool {
        let mut unfinished = self.armies_of(side).filter(|army| !position.finished.contains(army.index()));
        unfinished.any(|army| !(self.seat(army).men(position) & self.seat(army).home_bits).is_empty())
    }

    fn is_stuck(&self, position: &Position) -> bool {
        let can_move = |army| self.can_move(position, army);
        let ends_it = self.options.stuck == Stuck::End && !position.out.contains(position.turn);
        position.cannot_move && (ends_it || !self.armies_from(position.turn).skip(1).any(can_move))
    }

    #[cold]
    pub(super) fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.assert_own(position);
        let (reason, judgement) = (position.ending?, self.house_judgement(position));
        let places = match (judgement.decision, reason) {
            (Some((places, _)), _) => places,
            (_, Reason::LeaveHome) => self.rank_sides(position, |side| self.is_at_home(position, side)),
            (_, Reason::Finished)
                if self.options.reply && !judgement.plays_on && position.finished.iter().count() == 2 =>
            {
                Places::ranking([(), ()]).expect("two sides can be ranked")
            }
            _ => judgement.standings.unwrap_or_else(|| self.places_by(position, self.options.rank)),
        };
        let outcome = Outcome::new(places, reason);
        let usual_points = || judgement.standings.is_none().then(|| self.family.score(self, position, &outcome))?;
        let points = judgement.points.filter(|_| places.leader().is_some()).or_else(usual_points);
        Some(points.map_or(outcome, |points| outcome.with_points(points)))
    }

    /// What the house rule says, if there is one.
    pub fn house_judgement(&self, position: &Position) -> Judgement {
        if self.house_rule.is_some() { self.judge(position) } else { Judgement::default() }
    }

    /// The places if the game were to stop here. `rank` holds unless it is over, or a house rule ranks the sides.
    pub(super) fn standings(&self, position: &Position, rank: Rank) -> Places {
        match self.outcome(position) {
            Some(outcome) => *outcome.places(),
            None => self.house_judgement(position).standings.unwrap_or_else(|| self.places_by(position, rank)),
        }
    }

    fn places_by(&self, position: &Position, rank: Rank) -> Places {
        let stays_home = |side| rank == Rank::Progress && self.is_at_home(position, side);
        self.rank_sides(position, |side| (stays_home(side), self.figure(position, side, rank)))
    }

    /// Finished sides first and withdrawn ones last, and between them the rest by `key`.
    pub(super) fn rank_sides<T: Ord>(&self, position: &Position, mut key: impl FnMut(Side) -> T) -> Places {
        let standing = |side: Side| match position.withdrawn.place(side.index()) {
            Some(place) => Standing::Withdrawn(Reverse(place)),
            None if self.is_playing(position, side) => Standing::Playing(key(side)),
            None => Standing::Finished(
                self.armies_of(side).filter_map(|army| position.finished.place(army.index())).max().unwrap_or(0),
            ),
        };
        Places::ranking(self.sides().map(standing)).expect("a game has one to six sides")
    }

    /// How far a side is behind. The least is best.
    pub fn figure(&self, position: &Position, side: Side, rank: Rank) -> i32 {
        let of_army = |army| match rank {
            Rank::Count => -(self.men_in_goal(position, army) as i32),
            Rank::Distance | Rank::Progress => i32::from(position.distance(army)) - self.family.allowance(self, army),
            Rank::Equal => 0,
        };
        self.armies_of(side).map(of_army).sum()
    }

    pub(super) fn men_in_goal(&self, position: &Position, army: Army) -> u32 {
        let seat = self.seat(army);
        if self.has_distinct_men() {
            let men = self.family.men_in_order(self, position, army);
            return men.iter().zip(&seat.targets).filter(|(man, target)| man == target).count() as u32;
        }
        seat.goals.iter().map(|goal| (seat.men(position) & goal.bits).len()).max().unwrap_or(0)
    }
}
