//! How a house rule changes the men after a move.

use alloc::vec::Vec;
use core::fmt;

use super::Amendment;
use crate::board::Cell;
use crate::cell;
use crate::game::{Army, Hop, Move, MoveError, MoveKind};
use crate::rules::{Call, Position, Rulebook};

/// The men just after a move, for a [`HouseRule`](crate::house::HouseRule) to change before the turn ends.
///
/// Whatever you do, the result is a valid position. A change that would spoil it is refused: the method says `false`,
/// and changes nothing. So cells off the board, holes, and the men of an army that has finished stay as they are.
pub struct Men<'a> {
    book: &'a Rulebook,
    before: &'a Position,
    mv: Move,
    /// The path that a player spelt, to be tried in place of the usual one.
    spelt: Option<&'a [Cell]>,
    after: Position,
    /// Whether more has happened than in a move of the usual game.
    is_changed: bool,
}

impl Men<'_> {
    /// Whose man stands on a cell now.
    #[inline]
    pub fn army_at(&self, cell: Cell) -> Option<Army> {
        self.book.army_at(&self.after, cell).filter(|_| self.book.playable.contains(cell))
    }

    /// The hops of the move, along its [`path`](crate::Rules::path). A step and a drop have none.
    #[inline]
    pub fn hops(&self) -> Vec<Hop> {
        let MoveKind::Travel { from, to } = self.mv.kind() else { return Vec::new() };
        let rulings = self.book.rulings(self.before);
        let man = self.book.pick_up(self.before, from).avoiding(&rulings.hops);
        let hop = |link: &[Cell]| man.hops_from(link[0]).find(|hop| hop.to == link[1]);
        self.spelt.unwrap_or(&man.path(to)).windows(2).filter_map(hop).collect()
    }

    /// Exchanges what stands on two cells. If one is empty, that moves a man.
    #[inline]
    pub fn swap(&mut self, one: Cell, other: Cell) -> bool {
        let (book, after) = (self.book, &mut self.after);
        if one == other || !book.is_in_play(after, one) || !book.is_in_play(after, other) {
            return false;
        }
        // Distinct men are known by their cells, so the first waits off the board until the second has moved.
        let aside = if book.has_distinct_men() { cell!("m1") } else { other };
        let [first, second] = [one, other].map(|cell| book.army_at(after, cell));
        for (army, from, to) in [(first, one, aside), (second, other, one), (first, aside, other)] {
            army.into_iter().for_each(|army| book.family.move_man(book, after, army, from, to));
        }
        self.is_changed = true;
        true
    }

    /// Takes the man on a cell off the board.
    ///
    /// A side whose army loses its last man has withdrawn, but the mover's own side cannot lose one so. In Conspirators
    /// the army drops the man again. In Salta no man can be taken.
    #[inline]
    pub fn capture(&mut self, cell: Cell) -> bool {
        let (book, mover) = (self.book, self.book.seat(self.before.turn).turn.side());
        let Some(army) = self.army_at(cell).filter(|_| book.is_in_play(&self.after, cell)) else { return false };
        let is_last = book.starts_with_men() && book.seat(army).men(&self.after).len() == 1;
        if book.has_distinct_men() || is_last && book.seat(army).turn.side() == mover {
            return false;
        }
        book.toggle_man(&mut self.after, army, cell, false);
        book.family.put_men(book, &mut self.after, army, &[]);
        if is_last {
            book.retire(&mut self.after, book.seat(army).turn.side());
            book.lift(&mut self.after, book.seat(army).turn.side());
        }
        self.is_changed = true;
        true
    }
}

impl fmt::Debug for Men<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Men").field(&self.after).finish()
    }
}

impl Rulebook {
    /// A move is its two ends, so a path is refused if the house rule would do otherwise along it than along the usual.
    pub(crate) fn check_effect(&self, position: &Position, mv: Move, path: &[Cell]) -> Result<(), MoveError> {
        let Some(house_rule) = self.house_rule.as_ref().filter(|_| path.len() > 2) else { return Ok(()) };
        let [spelt, usual] = [Some(path), None].map(|path| self.play_amended(house_rule, position, mv, path));
        if spelt == usual {
            Ok(())
        } else {
            Err(MoveError::Other("the man gets there by other hops, which have another effect"))
        }
    }

    #[cold]
    pub(crate) fn play_amended(
        &self,
        house_rule: &Amendment,
        position: &Position,
        mv: Move,
        spelt: Option<&[Cell]>,
    ) -> Position {
        let after = Position { call: Call::None, ..*position };
        let mut men = Men { book: self, before: position, mv, spelt, after, is_changed: false };
        let mover = self.seat(position.turn).turn.army();
        match mv.kind() {
            MoveKind::Travel { from, to } if men.army_at(to).is_some() => _ = men.swap(from, to),
            MoveKind::Travel { from, to } => self.family.move_man(self, &mut men.after, mover, from, to),
            MoveKind::Drop(cell) => self.family.put_men(self, &mut men.after, mover, &[cell]),
            _ => return self.family.play(self, position, mv),
        }
        house_rule.after_move(position, mv, &mut men);
        if !men.is_changed {
            // Only such a move can be called back.
            return self.family.play(self, position, mv);
        }
        self.end_eventful_move(&mut men.after);
        men.after
    }
}
