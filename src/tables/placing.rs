//! From a placement to a position.

use crate::board::CellSet;
use crate::game::{Army, Setup, SetupError};
use crate::state::{Position, Table};

#[inline]
pub(crate) fn position_with_men(table: &Table, men: &[CellSet], turn: Army) -> Result<Position, SetupError> {
    if table.has_distinct_men() {
        return Err(SetupError::Other("this game's men are distinct, so sets of cells do not place them".into()));
    }
    let mut position = Position::bare(table.layout, turn, 1);
    if put_plain_men(table, men, &mut position) { Ok(position) } else { by_setup(table, men, turn) }
}

/// Fills a bare position, or says `false` unless the men are valid, and every army has some and is still playing.
#[inline]
fn put_plain_men(table: &Table, men: &[CellSet], position: &mut Position) -> bool {
    if men.len() != table.seats().len() || position.turn.index() >= men.len() {
        return false;
    }
    let mut empty = table.playable;
    for (army, cells) in table.armies().zip(men) {
        let mut count = 0;
        for cell in cells {
            table.toggle_man(position, army, cell, true);
            count += 1;
        }
        if count == 0 || count > table.options.men || !cells.is_subset(&empty) {
            return false;
        }
        if count < table.options.men {
            // The family notes whether the army has men to drop.
            table.family.put_men(table, position, army, &[]);
        }
        empty -= *cells;
    }
    position.verdict = table.verdict(position);
    let is_playing = |(army, cells): (Army, &CellSet)| {
        cells.is_disjoint(&table.seat(army).goal) || !table.family.shows_finished(table, position, army)
    };
    table.armies().zip(men).all(is_playing)
}

#[cold]
#[inline]
fn by_setup(table: &Table, men: &[CellSet], turn: Army) -> Result<Position, SetupError> {
    let mut setup = Setup::new(men);
    setup.set_turn(turn);
    table.position(&setup)
}
