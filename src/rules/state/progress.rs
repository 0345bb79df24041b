//! What a move or a withdrawal does: to the men, to who has finished, and to the turn.

use super::position::{Call, Position};
use super::rulebook::Rulebook;
use crate::board::Cell;
use crate::game::{Army, Move, MoveError, Side, WithdrawError};

impl Rulebook {
    /// Puts one of an army's men on an empty cell, or with `arrives` false takes it off.
    #[inline]
    pub fn toggle_man(&self, position: &mut Position, army: Army, cell: Cell, arrives: bool) {
        let army = self.seat(army).turn.army();
        let (footprint, distance) = (&self.quick_seat(army).footprints[cell.code()], &mut position.distances[army]);
        // It wraps, since unchecked play may take a man that is not there.
        *distance = distance.wrapping_add(if arrives { footprint.distance } else { footprint.distance.wrapping_neg() });
        position.men_key ^= footprint.key;
        position.planes.toggle(army.index(), self.layout.slot(cell));
    }

    #[cfg_attr(release, inline(always))]
    pub fn play(&self, position: &Position, mv: Move) -> Position {
        match self.quick_seat(position.turn).play(position, mv, self.quick_rounds, 0) {
            Some(next) => next,
            None => self.play_fully(position, mv),
        }
    }

    #[cfg_attr(release, inline(always))]
    pub fn check_and_play(&self, position: &Position, mv: Move) -> Result<Position, MoveError> {
        self.check_move(position, mv)?;
        // Not `Ok(self.play(..))`, which would be copied once more.
        match self.quick_seat(position.turn).play(position, mv, self.quick_rounds, 0) {
            Some(next) => Ok(next),
            None => Ok(self.play_fully(position, mv)),
        }
    }

    #[inline(always)]
    pub fn play_fully(&self, position: &Position, mv: Move) -> Position {
        match &self.house_rule {
            None => self.family.play(self, position, mv),
            Some(house_rule) => self.play_amended(house_rule, position, mv, None),
        }
    }

    /// Ends a move whose men have been moved. A man has arrived on `arrival`, and nowhere else.
    #[inline]
    pub fn end_move(&self, position: &mut Position, arrival: Option<Cell>) {
        let is_eventful = position.distance(position.turn) == 0
            || position.round >= self.deadline
            || self.options.reply && !position.out.is_empty()
            || arrival.is_some_and(|cell| self.watched.contains(cell) && self.has_full_goal(position));
        if is_eventful { self.end_eventful_move(position) } else { self.pass_turn(position) }
    }

    #[inline(never)]
    fn has_full_goal(&self, position: &Position) -> bool {
        let empty = !position.planes.occupied();
        self.seats().iter().any(|seat| (seat.goals[0].bits & empty).is_empty())
    }

    #[inline(never)]
    pub(super) fn end_eventful_move(&self, position: &mut Position) {
        for army in self.armies_from(position.turn) {
            if !position.out.contains(army) && self.family.shows_finished(self, position, army) {
                position.finished.push(army.index());
                position.out.set(army, true);
            }
        }
        self.pass_turn(position);
        position.verdict = self.verdict(position);
    }

    #[inline]
    fn pass_turn(&self, position: &mut Position) {
        let skips = |position: &Position| !self.options.reply && self.armies().any(|army| !position.out.contains(army));
        loop {
            position.turn = self.seat(position.turn).next;
            position.round = position.round.saturating_add(u32::from(position.turn == self.options.first));
            if !position.out.contains(position.turn) || !skips(position) {
                return;
            }
        }
    }

    pub fn with_turn(&self, position: &Position, turn: Army) -> Position {
        let call = if turn == position.turn { position.call } else { Call::None };
        let next = Position { turn, call, ..*position };
        Position { verdict: self.verdict(&next), ..next }
    }

    #[inline]
    pub fn withdraw(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        match self.sides().len() {
            sides if side.index() >= sides => return Err(WithdrawError::NoSuchSide(side)),
            _ if self.outcome(position).is_some() => return Err(WithdrawError::GameOver),
            1 => return Err(WithdrawError::Solitaire),
            _ if !self.is_playing(position, side) => return Err(WithdrawError::NotPlaying(side)),
            _ => {}
        }
        let mut next = Position { call: Call::None, ..*position };
        self.retire(&mut next, side);
        if self.decisive_reason(&next).is_none() {
            self.lift(&mut next, side);
            if self.seat(next.turn).turn.side() == side {
                self.pass_turn(&mut next);
            }
        }
        Ok(Position { verdict: self.verdict(&next), ..next })
    }

    pub(super) fn retire(&self, position: &mut Position, side: Side) {
        position.withdrawn.push(side.index());
        self.armies_of(side).for_each(|army| position.out.set(army, true));
    }

    /// Distinct men are never lifted: their game has two sides, so a withdrawal ends it.
    pub(super) fn lift(&self, position: &mut Position, side: Side) {
        for army in self.armies_of(side) {
            self.layout.for_each(self.seat(army).men(position), |cell| self.toggle_man(position, army, cell, false));
            self.family.put_men(self, position, army, &[]);
            position.finished = position.finished.iter().filter(|&index| index != army.index()).collect();
        }
    }
}
