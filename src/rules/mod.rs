//! Seats, options and endings: what the games share.

pub mod options;
