//! The [`Game`] trait and its vocabulary.

mod error;
pub(crate) mod hash;
mod interface;
mod move_list;
pub(crate) mod moves;
mod outcome;
mod perft;
mod seat;
mod setup;

pub use error::{MoveError, ParseMoveError, SetupError, WithdrawError};
pub use interface::{BoardGame, Game};
pub(crate) use interface::{Markings, assert_owns};
pub use move_list::{MoveList, Moves};
pub(crate) use moves::{Hop, Spelling};
pub use moves::{Move, MoveKind, Path};
pub use outcome::{Outcome, Places, Reason};
pub use perft::{perft, perft_divide};
pub use seat::{Army, Player, Side, Turn};
pub use setup::Setup;
