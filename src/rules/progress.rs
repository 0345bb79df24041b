//! What a move or a withdrawal does: to the men, to who has finished, and to the turn.

use super::position::{Call, MAN_KEYS, Position};
use super::{Play, Seat, Table};
use crate::board::Cell;
use crate::game::hash::man_key;
use crate::game::{Army, Side};
use crate::jump::MAX_ARMIES;

impl Table {
    /// Puts one of an army's like men on an empty cell, or with `arrives` false takes it off.
    #[inline(always)]
    pub fn toggle_man(&self, position: &mut Position, seat: &Seat, cell: Cell, arrives: bool) {
        let army = seat.turn.army().index() % MAX_ARMIES;
        position.men_key ^= MAN_KEYS[army][cell.code()];
        self.toggle_cell(position, seat, cell, arrives);
    }

    /// `toggle_man` for a man that is distinct.
    #[inline(always)]
    pub fn toggle_numbered_man(&self, position: &mut Position, seat: &Seat, number: usize, cell: Cell, arrives: bool) {
        let army = seat.turn.army();
        position.men_key ^= man_key(army, number, cell);
        position.numbered[army.index() % 2].set(number, cell);
        self.toggle_cell(position, seat, cell, arrives);
    }

    #[inline(always)]
    fn toggle_cell(&self, position: &mut Position, seat: &Seat, cell: Cell, arrives: bool) {
        let army = seat.turn.army().index() % MAX_ARMIES;
        position.planes.toggle(army, self.layout().slot(cell));
        // Wrapping, since unchecked play may take a man that is not there.
        let (outside, change) = (&mut position.outside[army], u8::from(!seat.goal.contains(cell)));
        *outside = if arrives { outside.wrapping_add(change) } else { outside.wrapping_sub(change) };
    }

    /// Ends the move of `seat`, whose man arrived on `arrival` if it moved one.
    #[inline(always)]
    pub fn end_move(&self, position: &mut Position, seat: &Seat, arrival: Option<Cell>) {
        let is_uneventful = position.outside[seat.turn.army().index() % MAX_ARMIES] != 0
            && position.out.is_empty()
            && position.round < self.deadline
            && !arrival.is_some_and(|cell| self.watched.contains(cell));
        if is_uneventful {
            position.turn = seat.next;
            position.round += u32::from(seat.next == self.options.first);
        } else {
            self.end_eventful_move(position, seat.turn.army());
        }
    }

    #[inline(never)]
    fn end_eventful_move(&self, position: &mut Position, mover: Army) {
        for army in self.armies().cycle().skip(mover.index()).take(self.seats().len()) {
            if !position.out.contains(army) && self.shows_finished(position, army) {
                position.finished.push(army.index());
                position.out.set(army, true);
            }
        }
        self.pass_turn(position);
        position.verdict = self.verdict(position);
    }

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

    /// Withdraws a side that is still playing.
    pub fn withdraw(&self, position: &mut Position, side: Side) {
        position.withdrawn.push(side.index());
        position.call = Call::None;
        self.armies_of(side).for_each(|army| position.out.set(army, true));
        if self.decisive_reason(position).is_none() {
            self.armies_of(side).for_each(|army| self.lift(position, army));
            if self.seat(position.turn).turn.side() == side {
                self.pass_turn(position);
            }
        }
        position.verdict = self.verdict(position);
    }

    /// Salta's men are never lifted: with two sides, a withdrawal ends the game.
    fn lift(&self, position: &mut Position, army: Army) {
        let men = position.planes.men(army.index());
        self.layout().for_each(men, |cell| self.toggle_man(position, self.seat(army), cell, false));
        position.dropping.set(army, self.has_drops());
        position.finished = position.finished.iter().filter(|&index| index != army.index()).collect();
    }

    pub fn has_drops(&self) -> bool {
        matches!(self.play, Play::Conspirators { .. })
    }
}
