use core::fmt;

use crate::game::{Game, Move, Side};
use crate::text::pad;

/// One ply of a record: a move, or something else that the players did.
///
/// It prints as a record writes it: `a1-c3`, `resign=2`, `timeout=2` or `draw`.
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
    pub const fn as_move(self) -> Option<Move> {
        match self {
            Self::Move(mv) => Some(mv),
            _ => None,
        }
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
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Resign(side) => pad(f, format_args!("resign={side}")),
            Self::Timeout(side) => pad(f, format_args!("timeout={side}")),
            Self::Draw => pad(f, format_args!("draw")),
        }
    }
}
