//! How hard the computer tries: its levels, and the count of a search's work.

use core::fmt;
use core::str::FromStr;

/// How well a [`Bot`](super::Bot) plays. As text it is `beginner`, `easy`, `medium` or `hard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// For a child. It heads for the goal, but overlooks many hops and all long chains.
    Beginner,
    /// It heads for the goal, but does not plan, and often misses the best move.
    Easy,
    /// Looks a few moves ahead.
    Medium,
    /// Looks far ahead.
    Hard,
}

impl Level {
    /// The levels, from the weakest.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard];

    /// About how long it searches. `Beginner` and `Easy` do so only for a way out of a jam, or to meet a deadline.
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

/// The caller is asked whether to stop once in so many nodes.
const ASKING_INTERVAL: u64 = 256;

/// The nodes that one choice has used, and may use. A node is a position whose moves are listed.
pub(super) struct Effort<'a> {
    used: u64,
    limit: u64,
    is_stopped: bool,
    stop: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Effort<'a> {
    pub fn new(limit: u64, stop: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { used: 0, limit, is_stopped: false, stop }
    }

    /// Counts a node, or says that there is none left.
    pub fn spend(&mut self) -> bool {
        if self.used.is_multiple_of(ASKING_INTERVAL) && self.left() > 0 {
            self.is_stopped = (self.stop)(self.used);
        }
        let may_go_on = self.left() > 0;
        self.used += u64::from(may_go_on);
        may_go_on
    }

    /// Does some work with no more than so many of the nodes that are left.
    pub fn at_most<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit;
        self.limit = limit.min(self.used.saturating_add(nodes));
        let result = work(self);
        self.limit = limit;
        result
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn used(&self) -> u64 {
        self.used
    }

    pub fn left(&self) -> u64 {
        if self.is_stopped { 0 } else { self.limit.saturating_sub(self.used) }
    }
}

/// Scatters the bits of a number. It makes both the hash keys and the random choices.
pub(super) fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let number = (number ^ number >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    number ^ number >> 32
}
