//! A move seen from the position after it, and how it is taken back.

use crate::game::{Army, Move, MoveKind};
use crate::rules::{Call, Position, Rulebook};

/// One way into a position: a move, the army that made it, and all else that is needed to take it back.
///
/// The move alone does not always tell what came before, so two unmoves of one position may have the same move. For
/// example, an army may have finished by this move or by an earlier one. See [`Retrograde`](crate::Retrograde).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unmove {
    pub(super) mv: Move,
    // The rest is the state before the move.
    pub(super) army: Army,
    /// How many armies had finished.
    pub(super) finished: u8,
    pub(super) call: Call,
    pub(super) round: u32,
}

impl Unmove {
    /// The move as it was played: its man stands on [`to`](Move::to).
    #[inline]
    pub fn mv(self) -> Move {
        self.mv
    }

    /// The army that made the move. It need not be the one before the army to move, since finished armies are skipped.
    #[inline]
    pub fn army(self) -> Army {
        self.army
    }

    /// The position that the move was made in.
    #[inline]
    pub(super) fn take_back(self, book: &Rulebook, position: &Position) -> Position {
        let mut before = *position;
        match (self.mv.kind(), self.call) {
            (MoveKind::Travel { from, to }, _) => book.family.move_man(book, &mut before, self.army, to, from),
            (MoveKind::Salta, Call::Open(from, to)) => book.family.move_man(book, &mut before, position.turn, from, to),
            (MoveKind::Drop(cell), _) => {
                book.toggle_man(&mut before, self.army, cell, false);
                book.family.put_men(book, &mut before, self.army, &[]);
            }
            _ => {}
        }
        if !position.out.is_empty() {
            before.finished = Default::default();
            for (place, army) in position.finished.iter().enumerate() {
                if place < self.finished.into() {
                    before.finished.push(army);
                } else {
                    before.out.set(Army::new(army as u8), false);
                }
            }
        }
        (before.turn, before.round, before.call, before.verdict) = (self.army, self.round, self.call, None);
        before
    }
}
