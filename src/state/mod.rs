//! Positions, seats, turns and endings: what the games share. Knows no game by name.
//!
//! A [`Table`] is a game that has been set up. Each of the later files gives it one job, and asks its [`Family`]
//! wherever games differ.

mod compact;
mod position;
mod seat;

mod quick;

mod table;

mod check;
mod ending;
mod moves;
mod progress;
mod refusal;
mod setups;
mod standing;

pub(crate) use position::Call;
pub use position::Position;
pub(crate) use seat::Seat;
pub(crate) use table::{Family, Table};
