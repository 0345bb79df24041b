//! What the suite returns when a property fails.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::game::Setup;

/// A position in which a property fails. It prints with the rules and the position as `examples/perft` takes them:
/// `perft 'halma' --position 'a1/p16 1 1' 1 --divide` lists the moves there.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}\n  in '{rules}' --position '{position}'")]
pub struct Failure {
    rules: String,
    position: String,
    message: String,
}

impl Failure {
    pub(super) fn new(rules: &str, setup: &Setup, message: String) -> Self {
        Self { rules: rules.into(), position: setup.to_string(), message }
    }

    /// The name of the [`Subject`](crate::strategy::Subject): for this crate's games, the rules as text.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// The position as text.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// The same as `Display`, which is what `unwrap` should show.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Turns a panic in the game under test into a failure, so that the position is not lost.
pub(super) fn guarded<T>(check: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("a panic: {}", text.unwrap_or("with no message")))
    })
}
