//! How hard one position is looked at, and what a check returns.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

use fastrand::Rng;

use super::offers::Offers;
use crate::game::Move;
use crate::strategy::dice::pick;

/// A property that holds, or how it fails.
pub(super) type Verdict = Result<(), String>;

/// Fails with a message unless a condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(alloc::format!($($message)+));
        }
    };
}
pub(super) use ensure;

/// Each depth includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    /// The moves, the outcome, and the position after a few of the moves.
    Quick,
    /// The position after every move, and all the other properties.
    Thorough,
    /// `play` is tried on every pair of cells.
    AllPairs,
}

#[derive(Clone, Debug)]
pub(super) struct Probe {
    pub depth: Depth,
    pub rng: Rng,
    /// Shared by the whole run.
    pub offers: Rc<Offers>,
}

impl Probe {
    pub const FEW_MOVES: usize = 3;

    pub fn is_thorough(&self) -> bool {
        self.depth >= Depth::Thorough
    }

    /// The moves to follow.
    pub fn choose(&mut self, moves: &[Move]) -> Vec<Move> {
        if self.is_thorough() || moves.len() <= Self::FEW_MOVES {
            return moves.to_vec();
        }
        (0..Self::FEW_MOVES).map(|_| *pick(&mut self.rng, moves)).collect()
    }
}

pub(super) fn same<T: PartialEq + Debug>(what: &str, found: T, expected: T) -> Verdict {
    if found == expected { Ok(()) } else { Err(format!("{what}: found {found:?}, expected {expected:?}")) }
}
