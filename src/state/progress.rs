//! What a move or a withdrawal does: to the men, to who has finished, and to the turn.

use core::hint::select_unpredictable;

use fearless_simd::Simd;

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
        let (army, change) = (seat.turn.army(), i64::from(!seat.goal.contains(cell)));
        position.planes.toggle(army.index(), self.layout().slot(cell));
        position.outside = position.outside.plus(army, if arrives { change } else { -change });
    }

    /// The position after a move that does nothing but pass the turn, as nearly all do.
    /// It is `toggle_man` twice and `end_move`, but builds the new position in one go.
    #[inline(always)]
    pub fn after_plain_move<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        from: Cell,
        to: Cell,
        otherwise: impl FnOnce() -> Position,
    ) -> Position {
        let seat = self.seat(position.turn);
        let (army, slots) = (seat.turn.army(), (self.layout().slot(from), self.layout().slot(to)));
        let outside =
            position.outside.plus(army, i64::from(seat.goal.contains(from)) - i64::from(seat.goal.contains(to)));
        if slots.0.half() | slots.1.half() != 0 || !self.is_uneventful(position, outside.of(army), Some(to)) {
            return otherwise();
        }
        let (keys, [green, red]) = (&MAN_KEYS[army.index() % MAX_ARMIES], position.numbered);
        let (key, numbered) = if let Play::Salta(_) = self.play {
            let is_green = army.index() == 0;
            let roster = select_unpredictable(is_green, green, red);
            let number = roster.number_on(from);
            let moved = roster.moved(number, to);
            let rosters = [select_unpredictable(is_green, moved, green), select_unpredictable(is_green, red, moved)];
            (man_key(army, number, from) ^ man_key(army, number, to), rosters)
        } else {
            (keys[from.code()] ^ keys[to.code()], [green, red])
        };
        Position {
            turn: seat.next,
            round: position.round + u32::from(seat.next == self.options.first),
            men_key: position.men_key ^ key,
            numbered,
            planes: position.planes.after_move(simd, &seat.mover, slots.0, slots.1),
            outside,
            ..*position
        }
    }

    /// Whether it is sure that nobody finishes and nothing ends, after a move that leaves its army so many men
    /// `outside` its goal.
    #[inline(always)]
    fn is_uneventful(&self, position: &Position, outside: u8, arrival: Option<Cell>) -> bool {
        outside != 0
            && position.out.is_empty()
            && position.round < self.deadline
            && !arrival.is_some_and(|cell| self.watched.contains(cell))
    }

    /// Ends the move of `seat`, whose man arrived on `arrival` if it moved one.
    #[inline(always)]
    pub fn end_move(&self, position: &mut Position, seat: &Seat, arrival: Option<Cell>) {
        if self.is_uneventful(position, position.outside.of(seat.turn.army()), arrival) {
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
