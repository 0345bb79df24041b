//! A move with the reasons for it.

use alloc::vec::Vec;

use crate::Move;

/// A good move, with its score and the play that is expected after it. See [`Bot::hints`](super::Bot::hints).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    pub(super) score: i32,
    /// Never empty.
    pub(super) line: Vec<Move>,
}

impl Hint {
    /// The move.
    pub fn mv(&self) -> Move {
        self.line[0]
    }

    /// How good the move is for the side that makes it. Higher is better. Compare only the scores of one call: the
    /// scale is not the same in all games and positions, or in all releases.
    pub fn score(&self) -> i32 {
        self.score
    }

    /// The move, and then the moves that the bot expects from all armies. You can play them in this order.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}
