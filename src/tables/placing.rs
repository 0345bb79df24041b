//! From a placement to a position.

use crate::board::CellSet;
use crate::game::{Army, Setup, SetupError};
use crate::rules::kind::Kind;
use crate::rules::{Position, Rulebook, Rules};

/// # For a table
impl<K: Kind> Rules<K> {
    /// The position in round 1 with these men for each army, and with `turn` to move. It is what a
    /// [`Setup`](crate::Setup) of them gives, but faster, and it fits [`Placements`](crate::Placements).
    ///
    /// # Errors
    ///
    /// Why the position is not valid. In Salta it always fails, because a set does not say which man is which.
    #[inline]
    pub fn position_with_men(&self, men: &[CellSet], turn: Army) -> Result<Position, SetupError> {
        let book: &Rulebook = &self.book;
        if book.has_distinct_men() {
            return Err(SetupError::Other("this game's men are distinct, so sets of cells do not place them".into()));
        }
        let mut position = book.bare(turn, 1);
        if put_plain_men(book, men, &mut position) { Ok(position) } else { by_setup(book, men, turn) }
    }
}

/// Fills a bare position, or says `false` unless the men are valid, and every army has some and is still playing.
#[inline]
fn put_plain_men(book: &Rulebook, men: &[CellSet], position: &mut Position) -> bool {
    if men.len() != book.seats().len() || position.turn.index() >= men.len() {
        return false;
    }
    let mut empty = book.playable;
    for (army, cells) in book.armies().zip(men) {
        let mut count = 0;
        for cell in cells {
            book.toggle_man(position, army, cell, true);
            count += 1;
        }
        if count == 0 || count > book.options.men || !cells.is_subset(&empty) {
            return false;
        }
        book.recount(position, army);
        empty -= *cells;
    }
    book.settle(position);
    let is_playing = |(army, cells): (Army, &CellSet)| {
        book.house_rule.is_none() && cells.is_disjoint(&book.seat(army).goal) || !book.shows_finished(position, army)
    };
    book.armies().zip(men).all(is_playing)
}

#[cold]
#[inline]
fn by_setup(book: &Rulebook, men: &[CellSet], turn: Army) -> Result<Position, SetupError> {
    let mut setup = Setup::new(men);
    setup.set_turn(turn);
    book.position(&setup)
}
