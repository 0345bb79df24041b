//! Seats, options and endings: what the games share.

mod ending;
pub mod options;
mod position;
mod progress;
mod seat;
mod setups;
mod sheet;
mod standing;
mod table;

pub use position::Position;
pub(crate) use position::{Call, NUMBERED_MEN};
pub(crate) use seat::Seat;
pub(crate) use sheet::{MenRule, NumberedMen, Play, Preset, Sheet};
pub(crate) use table::Table;
