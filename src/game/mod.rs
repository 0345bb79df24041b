//! The [`Game`] trait and its vocabulary.

mod board_game;
mod error;
pub(crate) mod hash;
mod interface;
mod move_list;
mod moves;
mod outcome;
pub(crate) mod path;
mod perft;
mod pointers;
mod rewards;
mod seat;
#[cfg(feature = "serde")]
mod serial;
mod setup;

pub use board_game::BoardGame;
pub(crate) use board_game::Markings;
pub use error::{MoveError, ParseMoveError, SetupError, WithdrawError};
pub use interface::Game;
pub use move_list::{MoveList, Moves};
pub(crate) use moves::Spelling;
pub use moves::{Move, MoveKind};
pub use outcome::{Outcome, Places, Reason};
pub(crate) use path::Hop;
pub use path::Path;
pub use perft::{perft, perft_divide};
pub use seat::{Army, Player, Side, Turn};
pub use setup::Setup;
