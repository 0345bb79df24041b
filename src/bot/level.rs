//! How well the computer plays.

use core::fmt;
use core::str::FromStr;

/// How well a [`Bot`](super::Bot) plays. As text it is `beginner`, `easy`, `medium` or `hard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// For a child. It heads for the goal, but overlooks many hops and all long chains.
    // The other levels keep their numbers.
    Beginner = -1,
    /// It heads for the goal, but does not plan, and often misses the best move.
    Easy,
    /// Looks a few moves ahead, in about a millisecond.
    Medium,
    /// Looks far ahead, in about 50 milliseconds.
    Hard,
}

impl Level {
    /// The levels, from the weakest.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard];

    /// About how long it searches. `Beginner` and `Easy` do so only to find the way out of a jam.
    #[inline]
    pub(super) fn milliseconds(self) -> u64 {
        match self {
            Self::Beginner | Self::Easy | Self::Medium => 1,
            Self::Hard => 45,
        }
    }

    #[inline]
    fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Level {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        Self::ALL.iter().copied().find(|level| level.name().eq_ignore_ascii_case(text.trim())).ok_or(ParseLevelError)
    }
}

/// The error for a text that is not the name of a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a level: `beginner`, `easy`, `medium` or `hard`")]
#[non_exhaustive]
pub struct ParseLevelError;
