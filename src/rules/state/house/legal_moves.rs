//! How a house rule forbids and adds moves.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use crate::board::{Cell, CellSet};
use crate::game::{Army, Hop, Move, MoveError, MoveKind, MoveList};
use crate::movegen::Walker;
use crate::rules::{Position, Rulebook};

/// The steps, hops and drops of the army to move, for a [`HouseRule`](crate::house::HouseRule) to change. It derefs to
/// a slice of the moves that are legal so far.
///
/// Each `reason` is a sentence for the player who tries a forbidden move, and becomes a [`MoveError::Other`].
pub struct LegalMoves<'a> {
    book: &'a Rulebook,
    position: &'a Position,
    moves: &'a mut MoveList,
    rulings: Rulings,
}

/// What a house rule has forbidden in one position.
#[derive(Default)]
pub(crate) struct Rulings {
    /// The one move whose reason is wanted, and that reason.
    asked: Option<Move>,
    reason: Option<&'static str>,
    pub hops: Vec<Hop>,
    /// One for each of `hops`.
    reasons: Vec<&'static str>,
}

impl Rulings {
    /// The rule's own reason in place of an error about a hop that it forbids.
    pub fn explain(&self, origin: Cell, error: MoveError) -> MoveError {
        let is_blamed =
            |hop: &Hop| hop.origin == origin && error == MoveError::IllegalHop { from: hop.from, to: hop.to };
        self.hops.iter().position(is_blamed).map_or(error, |index| MoveError::Other(self.reasons[index]))
    }
}

impl LegalMoves<'_> {
    /// Forbids the moves that pass `test`.
    pub fn forbid(&mut self, reason: &'static str, mut test: impl FnMut(Move) -> bool) {
        self.moves.retain(|&mv| {
            let is_forbidden = test(mv);
            if is_forbidden && Some(mv) == self.rulings.asked {
                self.rulings.reason = Some(reason);
            }
            !is_forbidden
        });
    }

    /// If any move passes `test`, forbids all those that do not. Says whether any did.
    pub fn require(&mut self, reason: &'static str, mut test: impl FnMut(Move) -> bool) -> bool {
        let is_due = self.iter().any(|&mv| test(mv));
        self.forbid(reason, |mv| is_due && !test(mv));
        is_due
    }

    /// Every hop that is still allowed on the way of a man that still has a move.
    #[inline]
    pub fn hops(&self) -> Vec<Hop> {
        let mut hops = Vec::new();
        for origin in self.iter().filter_map(|mv| mv.from()).collect::<CellSet>() {
            hops.extend(self.pick_up(origin).all_hops());
        }
        hops
    }

    /// Forbids those of the [`hops`](Self::hops) that pass `test`. A chain stays legal if it can reach its end by other
    /// hops, and its [`path`](crate::Rules::path) then goes that way.
    #[inline]
    pub fn forbid_hops(&mut self, reason: &'static str, mut test: impl FnMut(Hop) -> bool) {
        let forbidden = Vec::from_iter(self.hops().into_iter().filter(|&hop| test(hop)));
        for hops in forbidden.chunk_by(|one, other| one.origin == other.origin) {
            let (origin, reach) = (hops[0].origin, self.pick_up(hops[0].origin).reach());
            self.rulings.hops.extend(hops);
            self.rulings.reasons.resize(self.rulings.hops.len(), reason);
            let lost = reach - self.pick_up(origin).reach();
            self.forbid(reason, |mv| mv.from() == Some(origin) && mv.to().is_some_and(|to| lost.contains(to)));
        }
    }

    fn pick_up(&self, origin: Cell) -> Walker<'_> {
        self.book.pick_up(self.position, origin).avoiding(&self.rulings.hops)
    }

    /// Adds the move of the man on `from` to any other cell. If a man stands there, the two change places.
    ///
    /// It says `false`, and adds nothing, if the move is legal already, if `from` has no man of the army to move, or if
    /// `to` is off the board, is a hole, or holds a man of an army that has finished.
    #[inline]
    pub fn add(&mut self, from: Cell, to: Cell) -> bool {
        let (book, position, mv) = (self.book, self.position, Move::new(from, to));
        let is_own = book.is_in_play(position, from) && book.army_at(position, from) == Some(position.turn);
        let fits = is_own && from != to && book.is_in_play(position, to) && !self.contains(&mv);
        if fits {
            self.moves.push(mv);
        }
        fits
    }
}

impl Deref for LegalMoves<'_> {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        self.moves
    }
}

impl fmt::Debug for LegalMoves<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.fmt(f)
    }
}

impl Rulebook {
    /// Lets the house rule, if there is one, change the list of an army's own moves.
    pub(crate) fn revise(&self, position: &Position, army: Army, moves: &mut MoveList, asked: Option<Move>) -> Rulings {
        let Some(house_rule) = &self.house_rule else { return Rulings::default() };
        let position = &Position { turn: army, verdict: None, ..*position };
        let mut legal = LegalMoves { book: self, position, moves, rulings: Rulings { asked, ..Rulings::default() } };
        house_rule.revise(position, &mut legal);
        legal.rulings
    }

    /// An army's own moves under the house rule, which are all but the pass and the call.
    #[inline(never)]
    pub(crate) fn list_revised(
        &self,
        position: &Position,
        army: Army,
        moves: &mut MoveList,
        asked: Option<Move>,
    ) -> Rulings {
        self.family.list(self, position, army, moves);
        self.revise(position, army, moves, asked)
    }

    /// Asks a question of an army's own moves under the house rule. The list is no part of the caller's frame.
    #[inline(never)]
    pub(crate) fn with_revised<R>(
        &self,
        position: &Position,
        army: Army,
        ask: impl FnOnce(&[Move], Rulings) -> R,
    ) -> R {
        let mut moves = MoveList::new();
        let rulings = self.list_revised(position, army, &mut moves, None);
        ask(&moves, rulings)
    }

    /// The hops that a house rule forbids the army to move.
    pub(crate) fn rulings(&self, position: &Position) -> Rulings {
        match self.house_rule {
            Some(_) => self.with_revised(position, position.turn, |_, rulings| rulings),
            None => Rulings::default(),
        }
    }

    /// What the house rule makes of a step, hop or drop, given what the game without it says.
    #[cold]
    pub(crate) fn check_revised(
        &self,
        position: &Position,
        mv: Move,
        usual: Result<(), MoveError>,
    ) -> Result<(), MoveError> {
        if matches!(mv.kind(), MoveKind::Pass | MoveKind::Salta) {
            return usual;
        }
        let mut moves = MoveList::new();
        match self.list_revised(position, position.turn, &mut moves, Some(mv)).reason {
            _ if moves.contains(&mv) => Ok(()),
            Some(reason) => Err(MoveError::Other(reason)),
            None => usual,
        }
    }

    /// Whether a house rule may put a man on a cell, or take one from it.
    pub(super) fn is_in_play(&self, position: &Position, cell: Cell) -> bool {
        self.playable.contains(cell) && self.army_at(position, cell).is_none_or(|army| !position.out.contains(army))
    }
}
