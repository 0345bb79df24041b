//! Positions, seats, turns and endings: what the games share. It names no game, but a position has room for what Salta
//! and Conspirators must remember.
//!
//! A [`Rulebook`] is a game that has been set up. Each of the later files gives it one job, and asks its [`Family`]
//! wherever games differ.

mod compact;
mod position;
mod seat;

mod quick;

mod rulebook;

mod check;
mod ending;
mod house;
mod moves;
mod progress;
mod refusal;
mod setups;
mod standing;

pub(crate) use house::{Amend, Amendment};
pub use house::{LegalMoves, Men};
pub(crate) use position::Call;
pub use position::Position;
pub(crate) use rulebook::{Family, Rulebook};
pub(crate) use seat::Seat;
