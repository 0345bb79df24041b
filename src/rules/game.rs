//! The seven games as a [`Game`].

use alloc::string::ToString;
use core::str::FromStr;

use super::definition::Rules;
use super::kinds::Kind;
use super::position::Position;
use crate::board::{Board, Cell, CellSet};
use crate::game::{
    Army, BoardGame, Game, Markings, Move, MoveError, MoveList, Outcome, Path, Places, Reason, Setup, SetupError, Side,
    Turn, WithdrawError,
};
use crate::options::{GameName, Rank};

// What a search calls is compiled in the user's crate, perhaps unoptimised, so it only tests flags and calls on.
impl<K: Kind> Game for Rules<K> {
    type Position = Position;

    fn start(&self) -> Position {
        self.book.start
    }

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        self.book.debug_assert_own(position);
        // A search needs only the army, and then the table is not read.
        let seated = self.book.turns[position.turn.index() % 8];
        Turn::new(position.turn, seated.player(), seated.side())
    }

    #[inline]
    fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        let book = &*self.book;
        book.assert_own(position);
        if position.is_over() {
            return moves.clear();
        }
        book.family.list(book, position, position.turn, moves);
        if moves.is_empty() || book.has_further_moves {
            book.add_further_moves(position, moves);
        }
    }

    #[inline(always)]
    fn play_unchecked(&self, position: &Position, mv: Move) -> Position {
        self.book.debug_assert_own(position);
        self.book.play(position, mv)
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.book.debug_assert_own(position);
        if position.is_over() { self.book.outcome(position) } else { None }
    }

    fn setup(&self, position: &Position) -> Setup {
        self.book.assert_own(position);
        self.book.setup(position)
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        self.book.position(setup)
    }

    #[inline]
    fn check_position(&self, position: &Position) -> Result<(), SetupError> {
        if self.book.owns(position) { Ok(()) } else { Err(SetupError::OtherRules) }
    }

    fn from_stored(text: &str) -> Result<Self, <Self as FromStr>::Err>
    where
        Self: FromStr,
    {
        let rules: Self = text.parse()?;
        rules.options().upgrade_stored(text).map_or(Ok(rules), |upgraded| upgraded.parse())
    }

    fn side_count(&self) -> usize {
        self.book.sides().len()
    }

    #[inline]
    fn round(&self, position: &Position) -> u32 {
        self.book.debug_assert_own(position);
        position.round
    }

    #[inline]
    fn count_moves(&self, position: &Position) -> usize {
        let book = &*self.book;
        book.assert_own(position);
        if position.is_over() {
            0
        } else if position.cannot_move || book.has_further_moves {
            book.count_with_further_moves(position)
        } else {
            book.family.count(book, position, position.turn)
        }
    }

    #[inline]
    fn check_move(&self, position: &Position, mv: Move) -> Result<(), MoveError> {
        self.book.check_move(position, mv)
    }

    #[inline]
    fn play(&self, position: &Position, mv: Move) -> Result<Position, MoveError> {
        self.book.check_and_play(position, mv)
    }

    fn check_path(&self, position: &Position, path: &[Cell]) -> Result<Move, MoveError> {
        self.book.check_path(position, path)
    }

    #[inline]
    fn position_hash(&self, position: &Position) -> u64 {
        self.book.debug_assert_own(position);
        position.stable_hash()
    }

    fn withdraw(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        self.book.withdraw(position, side)
    }

    fn repetition_limit(&self) -> Option<u32> {
        self.options().repetition
    }

    fn drawn_outcome(&self, position: &Position, reason: Reason) -> Outcome {
        self.book.assert_own(position);
        Outcome::new(self.book.rank_sides(position, |_| 0), reason)
    }

    /// These are the [`standings`](Rules::standings), but a race with no `limit` is ranked by progress.
    fn cutoff_places(&self, position: &Position) -> Places {
        let is_open_race = self.book.sheet.is_race() && self.options().limit.is_none();
        self.book.standings(position, if is_open_race { Rank::Progress } else { self.options().rank })
    }
}

/// `Rules` also has most of these methods without the trait.
impl<K: Kind> BoardGame for Rules<K> {
    fn board(&self) -> &Board {
        self.board()
    }

    fn goal(&self, army: Army) -> CellSet {
        self.goal(army)
    }

    fn holes(&self) -> CellSet {
        self.options().holes
    }

    fn markings(&self) -> Markings {
        Markings {
            rules: Some(self.to_string()),
            is_chequered: self.options().name() == GameName::Pyramid,
            drop_zone: self.drop_zone(),
            targets: self.armies().map(|army| self.targets(army).map(|(_, cell)| cell).collect()).collect(),
        }
    }

    fn men(&self, position: &Position, army: Army) -> CellSet {
        self.men(position, army)
    }

    fn destinations(&self, position: &Position, from: Cell) -> CellSet {
        self.destinations(position, from)
    }

    fn path(&self, position: &Position, mv: Move) -> Result<Path, MoveError> {
        self.path(position, mv)
    }
}
