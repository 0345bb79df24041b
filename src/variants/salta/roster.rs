//! Keeping track of which man is which.

use core::hint::select_unpredictable;

use crate::board::Cell;
use crate::game::hash::man_key;
use crate::jump::Isa;
use crate::state::{Position, Seat};

/// The position with one of an army's men moved. The turn has not yet passed.
#[inline(always)]
pub(super) fn with_man_moved<I: Isa>(isa: I, position: &Position, seat: &Seat, from: Cell, to: Cell) -> Position {
    let (army, [green, red]) = (seat.turn.army(), position.numbered);
    let is_green = army.index() == 0;
    let roster = select_unpredictable(is_green, green, red);
    let number = roster.number_on(from);
    let (key, moved) = (man_key(army, number, from) ^ man_key(army, number, to), roster.moved(number, to));
    let numbered = [select_unpredictable(is_green, moved, green), select_unpredictable(is_green, red, moved)];
    Position { numbered, ..seat.with_man_moved(isa, position, from, to, key) }
}
