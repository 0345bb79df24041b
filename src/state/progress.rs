//! What a move or a withdrawal does: to the men, to who has finished, and to the turn.

use super::position::{Call, Position};
use super::seat::Seat;
use super::table::Table;
use crate::board::Cell;
use crate::game::{Army, Side, WithdrawError};
use crate::jump::{Isa, dispatch};

impl Table {
    /// Puts one of an army's like men on an empty cell, or with `arrives` false takes it off.
    pub fn toggle_man(&self, position: &mut Position, army: Army, cell: Cell, arrives: bool) {
        position.men_key ^= self.seat(army).keys[cell.code()];
        self.toggle_cell(position, army, cell, arrives);
    }

    /// `toggle_man`, less the change to the hash.
    #[inline(never)]
    pub fn toggle_cell(&self, position: &mut Position, army: Army, cell: Cell, arrives: bool) {
        let seat = self.seat(army);
        let (army, change) = (seat.turn.army(), i64::from(!seat.goal.contains(cell)));
        position.planes.toggle(army.index(), self.layout.slot(cell));
        position.outside = position.outside.plus(army, if arrives { change } else { -change });
    }

    /// The position after one of the mover's like men steps or hops. It runs on the back end, so that the new position
    /// is written in vectors as wide as those that the generator will read.
    #[inline(never)]
    pub fn after_travel(&self, position: &Position, from: Cell, to: Cell) -> Position {
        dispatch!(self.processor, isa => {
            let seat = self.seat(position.turn);
            let moved = seat.with_man_moved(isa, position, from, to, seat.keys[from.code()] ^ seat.keys[to.code()]);
            self.end_move(moved, seat, Some(to))
        })
    }

    #[inline(never)]
    pub fn after_drop(&self, position: &Position, cell: Cell) -> Position {
        let (mut next, seat) = (*position, self.seat(position.turn));
        self.family.put_men(self, &mut next, seat.turn.army(), &[cell]);
        self.end_move(next, seat, Some(cell))
    }

    #[inline(never)]
    pub fn after_pass(&self, position: &Position) -> Position {
        self.end_move(Position { call: Call::None, ..*position }, self.seat(position.turn), None)
    }

    /// Ends the move of `seat`, whose man arrived on `arrival` if it moved one.
    #[inline(always)]
    pub fn end_move(&self, position: Position, seat: &Seat, arrival: Option<Cell>) -> Position {
        // After nearly every move it is sure that nobody finishes and nothing ends.
        let is_uneventful = position.outside.of(seat.turn.army()) != 0
            && position.out.is_empty()
            && position.round < self.deadline
            && !arrival.is_some_and(|cell| self.watched.contains(cell));
        if is_uneventful {
            Position { turn: seat.next, round: position.round + u32::from(seat.next == self.options.first), ..position }
        } else {
            self.end_eventful_move(&Position { ..position }, seat.turn.army())
        }
    }

    #[inline(never)]
    fn end_eventful_move(&self, position: &Position, mover: Army) -> Position {
        let mut position = *position;
        for army in self.armies_from(mover) {
            if !position.out.contains(army) && self.family.shows_finished(self, &position, army) {
                position.finished.push(army.index());
                position.out.set(army, true);
            }
        }
        self.pass_turn(&mut position);
        Position { verdict: self.verdict(&position), ..position }
    }

    #[inline(never)]
    fn pass_turn(&self, position: &mut Position) {
        let skips = !self.options.reply && self.armies().any(|army| !position.out.contains(army));
        loop {
            position.turn = self.seat(position.turn).next;
            position.round = position.round.saturating_add(u32::from(position.turn == self.options.first));
            if !skips || !position.out.contains(position.turn) {
                return;
            }
        }
    }

    pub fn with_turn(&self, position: &Position, turn: Army) -> Position {
        let call = if turn == position.turn { position.call } else { Call::None };
        let next = Position { turn, call, ..*position };
        Position { verdict: self.verdict(&next), ..next }
    }

    pub fn withdraw(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        match self.sides().len() {
            sides if side.index() >= sides => return Err(WithdrawError::NoSuchSide(side)),
            _ if self.outcome(position).is_some() => return Err(WithdrawError::GameOver),
            1 => return Err(WithdrawError::Solitaire),
            _ if !self.is_playing(position, side) => return Err(WithdrawError::NotPlaying(side)),
            _ => {}
        }
        let mut next = Position { call: Call::None, ..*position };
        next.withdrawn.push(side.index());
        self.armies_of(side).for_each(|army| next.out.set(army, true));
        if self.decisive_reason(&next).is_none() {
            self.armies_of(side).for_each(|army| self.lift(&mut next, army));
            if self.seat(next.turn).turn.side() == side {
                self.pass_turn(&mut next);
            }
        }
        Ok(Position { verdict: self.verdict(&next), ..next })
    }

    /// Distinct men are never lifted: their game has two sides, so a withdrawal ends it.
    fn lift(&self, position: &mut Position, army: Army) {
        self.layout.for_each(self.seat(army).men(position), |cell| self.toggle_man(position, army, cell, false));
        self.family.put_men(self, position, army, &[]);
        position.finished = position.finished.iter().filter(|&index| index != army.index()).collect();
    }
}

impl Seat {
    /// The position with one of this army's men moved, and `key` added to its hash. The turn has not yet passed.
    #[inline(always)]
    pub fn with_man_moved<I: Isa>(&self, isa: I, position: &Position, from: Cell, to: Cell, key: u64) -> Position {
        let leaves_goal = i64::from(self.goal.contains(from)) - i64::from(self.goal.contains(to));
        Position {
            men_key: position.men_key ^ key,
            planes: self.mover.after_move(isa, &position.planes, from, to),
            outside: position.outside.plus(self.turn.army(), leaves_goal),
            ..*position
        }
    }
}
