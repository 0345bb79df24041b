//! What a move or a withdrawal does: to the men, to who has finished, and to the turn.

use super::position::{Call, Position};
use super::quick::QuickMove;
use super::rulebook::Rulebook;
use crate::board::Cell;
use crate::game::hash::man_key;
use crate::game::{Army, Move, MoveError, Side, WithdrawError};

impl Rulebook {
    /// Puts one of an army's men on an empty cell, or with `arrives` false takes it off. The men must be alike, and
    /// [`recount`](Self::recount) must follow.
    #[inline(always)]
    pub fn toggle_man(&self, position: &mut Position, army: Army, cell: Cell, arrives: bool) {
        let (steps, distance) = (u16::from(self.seat(army).goals[0].distance(cell)), &mut position.distances[army]);
        // It wraps, since unchecked play may take a man that is not there.
        *distance = distance.wrapping_add(if arrives { steps } else { steps.wrapping_neg() });
        position.men_key ^= man_key(army, 0, cell);
        position.planes.toggle(army.index(), self.layout.slot(cell));
    }

    /// Works out what cannot be kept up man by man: the distance to the nearer of two goals, and whether men are short.
    #[inline]
    pub fn recount(&self, position: &mut Position, army: Army) {
        let seat = self.seat(army);
        if seat.goals.len() > 1 {
            let [first, second] = seat.both_distances(position);
            position.distances[army] = first.min(second) as u16;
        } else if self.sheet.has_shelters() {
            position.dropping.set(army, seat.men(position).len() < self.options.men);
        }
    }

    /// Takes a man off the board. The men must be alike.
    pub fn take_man(&self, position: &mut Position, army: Army, cell: Cell) {
        self.toggle_man(position, army, cell, false);
        self.recount(position, army);
    }

    /// It is inlined only in a release build: in a debug build the caller may be unoptimised while this crate is not.
    #[cfg_attr(release, inline(always))]
    pub(super) fn play(&self, position: &Position, mv: Move) -> Position {
        match self.quick_way(position, mv) {
            Some(quick) => quick.play(position),
            None => self.family.play_quickly(self, position, mv),
        }
    }

    #[cfg_attr(release, inline(always))]
    pub(super) fn check_and_play(&self, position: &Position, mv: Move) -> Result<Position, MoveError> {
        self.check_move(position, mv)?;
        // Not `Ok(self.play(..))`, which would be copied once more.
        match self.quick_way(position, mv) {
            Some(quick) => Ok(quick.play(position)),
            None => Ok(self.family.play_quickly(self, position, mv)),
        }
    }

    #[inline(always)]
    fn quick_way(&self, position: &Position, mv: Move) -> Option<QuickMove<'_>> {
        self.quick_seats[position.turn.index() % 8].as_ref()?.accept(position, mv)
    }

    #[inline(never)]
    pub fn play_fully(&self, position: &Position, mv: Move) -> Position {
        self.assert_own(position);
        match &self.house_rule {
            None => self.family.play(self, position, mv),
            Some(house_rule) => house_rule.play(self, position, mv, None),
        }
    }

    /// Ends a move whose men have been moved. Unless there is a house rule, a man has arrived only on `arrival`.
    #[inline]
    pub fn end_move(&self, position: &mut Position, arrival: Option<Cell>) {
        let is_eventful = position.distance(position.turn) == 0
            || position.round >= self.quick_until
            || self.options.reply && !position.out.is_empty()
            || arrival.is_some_and(|cell| self.watched.contains(cell) && self.has_full_goal(position));
        if is_eventful {
            self.note_finishes(position);
        }
        self.pass_turn(position);
        if is_eventful || position.cannot_move || !self.has_move(position, position.turn) {
            self.settle_turn(position);
        }
    }

    #[inline(never)]
    fn has_full_goal(&self, position: &Position) -> bool {
        let empty = !position.planes.occupied();
        self.seats().iter().any(|seat| (seat.goals[0].bits & empty).is_empty())
    }

    #[inline(never)]
    pub(super) fn note_finishes(&self, position: &mut Position) {
        for army in self.armies_from(position.turn) {
            if !position.out.contains(army) && self.shows_finished(position, army) {
                position.finished.push(army.index());
                position.out.set(army, true);
            }
        }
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

    /// Under a house rule, a finished army may have the turn in a game that goes on: at the start, or under `reply`.
    #[inline(never)]
    pub(super) fn settle_turn(&self, position: &mut Position) {
        self.settle(position);
        if !position.is_over() && position.out.contains(position.turn) {
            self.pass_turn(position);
            self.settle(position);
        }
    }

    pub fn with_turn(&self, position: &Position, turn: Army) -> Position {
        let call = if turn == position.turn { position.call } else { Call::None };
        let mut next = Position { turn, call, ..*position };
        self.settle(&mut next);
        next
    }

    #[inline]
    pub fn withdraw(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        match self.sides().len() {
            _ if !self.owns(position) => return Err(WithdrawError::OtherRules),
            sides if side.index() >= sides => return Err(WithdrawError::NoSuchSide(side)),
            _ if position.is_over() => return Err(WithdrawError::GameOver),
            1 => return Err(WithdrawError::Solitaire),
            _ if !self.is_playing(position, side) => return Err(WithdrawError::NotPlaying(side)),
            _ => {}
        }
        let mut next = Position { call: Call::None, ..*position };
        self.retire(&mut next, side);
        if !self.is_decided_by_sides(&next) {
            self.lift(&mut next, side);
            // Only a house rule can finish an army by that.
            self.note_finishes(&mut next);
            if next.out.contains(next.turn) {
                self.pass_turn(&mut next);
            }
        }
        self.settle(&mut next);
        Ok(next)
    }

    pub(super) fn retire(&self, position: &mut Position, side: Side) {
        position.withdrawn.push(side.index());
        self.armies_of(side).for_each(|army| position.out.set(army, true));
    }

    /// Distinct men are never lifted: their game has two sides, so a withdrawal ends it.
    pub(super) fn lift(&self, position: &mut Position, side: Side) {
        for army in self.armies_of(side) {
            position.men(army).iter().for_each(|cell| self.take_man(position, army, cell));
            position.finished = position.finished.iter().filter(|&index| index != army.index()).collect();
        }
    }
}
