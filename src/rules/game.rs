use alloc::string::ToString;
use core::str::FromStr;

use super::definition::Rules;
use super::kind::Kind;
use crate::board::{Board, Cell, CellSet};
use crate::game::{
    Army, BoardGame, Game, Markings, Move, MoveError, MoveList, Outcome, Path, Reason, Setup, SetupError, Side, Turn,
    WithdrawError,
};
use crate::options::GameName;
use crate::rules::Position;

impl<K: Kind> Game for Rules<K> {
    type Position = Position;

    fn start(&self) -> Position {
        self.book.start
    }

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        self.book.quick_seat(position.turn).turn
    }

    #[inline]
    fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        self.book.moves_into(position, moves);
    }

    #[inline(always)]
    fn play_unchecked(&self, position: &Position, mv: Move) -> Position {
        self.book.play(position, mv)
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.book.outcome(position)
    }

    fn setup(&self, position: &Position) -> Setup {
        self.book.setup(position)
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        self.book.position(setup)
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
        position.round
    }

    #[inline]
    fn count_moves(&self, position: &Position) -> usize {
        self.book.count_moves(position)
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
        position.stable_hash()
    }

    fn withdraw(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        self.book.withdraw(position, side)
    }

    fn repetition_limit(&self) -> Option<u32> {
        self.options().repetition
    }

    fn drawn_outcome(&self, position: &Position, reason: Reason) -> Outcome {
        Outcome::new(self.book.rank_sides(position, &|_| 0), reason)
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
