//! Seats, options and endings: what the games share.

mod ending;
mod play;
mod position;
mod progress;
mod seat;
mod setups;
mod standing;
mod table;

pub(crate) use play::{NumberedMen, Play};
pub use position::Position;
pub(crate) use position::{Call, NUMBERED_MEN};
pub(crate) use seat::Seat;
pub(crate) use table::Table;
