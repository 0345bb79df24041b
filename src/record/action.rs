use core::fmt;
use core::str::FromStr;

use crate::board::text::{ParseError, Scanner, pad, serde_as_text};
use crate::game::{Game, Move, Side};

/// One ply of a record: a move, or something else that the players did.
///
/// It prints and reads as a record writes it: `a1-c3`, `resign=2`, `timeout=2` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The army to move moved.
    Move(Move),
    /// A side resigned.
    Resign(Side),
    /// A side ran out of time.
    Timeout(Side),
    /// The sides agreed a draw.
    Draw,
}

impl Action {
    /// The move, if this is one.
    #[inline]
    pub const fn as_move(self) -> Option<Move> {
        match self {
            Self::Move(mv) => Some(mv),
            _ => None,
        }
    }

    /// Reads any action but a move. Otherwise it takes nothing.
    #[inline]
    pub(super) fn scan_unless_move(scanner: &mut Scanner<'_>) -> Result<Option<Self>, ParseError> {
        let side = |scanner: &mut Scanner<'_>| scanner.expect('=').and_then(|()| Side::scan(scanner));
        Ok(if scanner.eat_word("resign") {
            Some(Self::Resign(side(scanner)?))
        } else if scanner.eat_word("timeout") {
            Some(Self::Timeout(side(scanner)?))
        } else {
            scanner.eat_word("draw").then_some(Self::Draw)
        })
    }

    /// The position after an action that a record has accepted before.
    pub(super) fn replay<G: Game>(self, game: &G, position: &G::Position) -> G::Position {
        match self {
            Self::Move(mv) => game.play_unchecked(position, mv),
            // Where positions cannot hold a withdrawal the record does, and the men stay as they are.
            Self::Resign(side) | Self::Timeout(side) => game.withdraw(position, side).unwrap_or(*position),
            Self::Draw => *position,
        }
    }
}

impl fmt::Display for Action {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Resign(side) => pad(f, format_args!("resign={side}")),
            Self::Timeout(side) => pad(f, format_args!("timeout={side}")),
            Self::Draw => pad(f, format_args!("draw")),
        }
    }
}

impl FromStr for Action {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let other = Scanner::read_all(text, |scanner| {
            let other = Self::scan_unless_move(scanner)?;
            if other.is_none() {
                scanner.take_while(|_| true);
            }
            Ok(other)
        })?;
        other.map_or_else(|| text.parse().map(Self::Move), Ok)
    }
}

serde_as_text!("an action", Action);
