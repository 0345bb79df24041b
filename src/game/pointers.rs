//! A pointer to a game is that game, so that a record can borrow or share its rules.

use alloc::boxed::Box;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use core::str::FromStr;

use super::{
    Army, BoardGame, Game, Markings, Move, MoveError, MoveList, Outcome, ParseMoveError, Path, Reason, Setup,
    SetupError, Side, Turn, WithdrawError,
};
use crate::board::{Board, Cell, CellSet};

macro_rules! forward {
    ($(fn $method:ident($($argument:ident: $type:ty),*) $(-> $output:ty)?;)+) => {$(
        #[inline]
        fn $method(&self, $($argument: $type),*) $(-> $output)? {
            (**self).$method($($argument),*)
        }
    )+};
}

macro_rules! pointers {
    ($($pointer:ty),+) => {$(
        #[deny(clippy::missing_trait_methods, reason = "a default in place of the game's own would change its rules")]
        impl<G: Game + ?Sized> Game for $pointer {
            type Position = G::Position;

            fn from_stored(text: &str) -> Result<Self, <Self as FromStr>::Err>
            where
                Self: FromStr,
            {
                text.parse()
            }

            forward! {
                fn start() -> G::Position;
                fn turn(position: &G::Position) -> Turn;
                fn moves_into(position: &G::Position, moves: &mut MoveList);
                fn play_unchecked(position: &G::Position, mv: Move) -> G::Position;
                fn outcome(position: &G::Position) -> Option<Outcome>;
                fn setup(position: &G::Position) -> Setup;
                fn position(setup: &Setup) -> Result<G::Position, SetupError>;
                fn check_position(position: &G::Position) -> Result<(), SetupError>;
                fn side_count() -> usize;
                fn round(position: &G::Position) -> u32;
                fn moves(position: &G::Position) -> MoveList;
                fn count_moves(position: &G::Position) -> usize;
                fn check_move(position: &G::Position, mv: Move) -> Result<(), MoveError>;
                fn play(position: &G::Position, mv: Move) -> Result<G::Position, MoveError>;
                fn check_path(position: &G::Position, path: &[Cell]) -> Result<Move, MoveError>;
                fn parse_move(position: &G::Position, text: &str) -> Result<Move, ParseMoveError>;
                fn parse_position(text: &str) -> Result<G::Position, SetupError>;
                fn position_hash(position: &G::Position) -> u64;
                fn withdraw(position: &G::Position, side: Side) -> Result<G::Position, WithdrawError>;
                fn repetition_limit() -> Option<u32>;
                fn drawn_outcome(position: &G::Position, reason: Reason) -> Outcome;
            }
        }

        #[deny(clippy::missing_trait_methods, reason = "a default in place of the game's own would change its rules")]
        impl<G: BoardGame + ?Sized> BoardGame for $pointer {
            forward! {
                fn board() -> &Board;
                fn holes() -> CellSet;
                fn markings() -> Markings;
                fn goal(army: Army) -> CellSet;
                fn men(position: &G::Position, army: Army) -> CellSet;
                fn destinations(position: &G::Position, from: Cell) -> CellSet;
                fn path(position: &G::Position, mv: Move) -> Result<Path, MoveError>;
            }
        }
    )+};
}

pointers!(&G, Box<G>);
#[cfg(target_has_atomic = "ptr")]
pointers!(Arc<G>);
