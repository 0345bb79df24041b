use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::game::Game;
use crate::rules::{Position, Variant};

/// Why something cannot be timed. If a generator gives wrong moves, it names them, the rules and the position.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(super) fn at(game: &Variant, position: &Position, message: impl fmt::Display) -> Self {
        Self(format!("{message}\n  in '{game}' --position '{}'", game.setup(position)))
    }
}

/// The same as `Display`, which is what `unwrap` should show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
