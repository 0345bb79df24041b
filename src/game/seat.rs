//! Who plays: armies, players and sides.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Index, IndexMut};
use core::str::FromStr;

use crate::board::text::{ParseError, Scanner, serde_as_text};

macro_rules! indexes {
    ($name:ident: $($container:ty),+) => {$(
        impl<T> Index<$name> for $container {
            type Output = T;

            #[inline]
            #[track_caller]
            fn index(&self, index: $name) -> &T {
                &self[index.index()]
            }
        }

        impl<T> IndexMut<$name> for $container {
            #[inline]
            #[track_caller]
            fn index_mut(&mut self, index: $name) -> &mut T {
                &mut self[index.index()]
            }
        }
    )+};
}

macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident, $what:literal) => {
        $(#[$doc])*
        ///
        /// Code counts from 0, and text from 1. It can index an array, a slice or a `Vec`:
        ///
        /// ```
        /// let mut scores = [0; 2];
        #[doc = concat!("scores[jumprace::", stringify!($name), "::new(1)] += 5;")]
        /// assert_eq!(scores, [0, 5]);
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u8);

        impl $name {
            /// The one with this index, counted from 0.
            #[inline]
            pub const fn new(index: u8) -> Self {
                Self(index)
            }

            /// The index, counted from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&(self.index() + 1), f)
            }
        }

        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                Scanner::read_all(text, |scanner| scan_index(scanner, $what).map(Self))
            }
        }

        serde_as_text!($what, $name);
        indexes!($name: [T], Vec<T>);
    };
}

numbered! {
    /// A set of men with a home and a goal. Armies move in turn, clockwise.
    Army, "an army"
}

numbered! {
    /// Someone who moves one or more armies.
    Player, "a player"
}

numbered! {
    /// A player, or a team of players. It is sides that win and lose.
    Side, "a side"
}

/// Reads a number as text counts, from 1, and gives the index.
pub(super) fn scan_index(scanner: &mut Scanner<'_>, what: &str) -> Result<u8, ParseError> {
    let start = scanner.clone();
    let number = scanner
        .number(what, 1, 256)
        .map_err(|error| start.expected(format_args!("{what} from 1")).of_kind(error.kind()))?;
    Ok((number - 1) as u8)
}

impl Side {
    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        scan_index(scanner, "a side").map(Self)
    }
}

/// Whose move it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Turn {
    army: Army,
    player: Player,
    side: Side,
}

impl Turn {
    /// The turn of `army`, which `player` moves for `side`.
    #[inline]
    pub const fn new(army: Army, player: Player, side: Side) -> Self {
        Self { army, player, side }
    }

    /// The army to move.
    #[inline]
    pub const fn army(self) -> Army {
        self.army
    }

    /// The player who moves it.
    #[inline]
    pub const fn player(self) -> Player {
        self.player
    }

    /// The side that it belongs to.
    #[inline]
    pub const fn side(self) -> Side {
        self.side
    }
}

/// The turn of an army in a game where each army has its own player and its own side.
impl From<Army> for Turn {
    #[inline]
    fn from(army: Army) -> Self {
        Self::new(army, Player(army.0), Side(army.0))
    }
}
