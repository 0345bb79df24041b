//! What the bot tells a person: hints, analyses and reviews.

use alloc::vec::Vec;

use super::cost::{Lead, MOVE};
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

    /// How good the move is for the side that makes it. Higher is better. Compare only the scores of one call. For a
    /// value in moves, see [`Analysis::lead`].
    pub fn score(&self) -> i32 {
        self.score
    }

    /// The move, and then the moves that the bot expects from all armies. You can play them in this order.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// A side's lead, in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Estimate {
    /// By the armies' costs.
    pub rough: Lead,
    /// By their ways to finish, if those were found.
    pub counted: Option<Lead>,
}

impl Estimate {
    pub fn lead(self) -> Lead {
        self.counted.unwrap_or(self.rough)
    }
}

/// What a position is worth to the side to move. See [`Bot::analyze`](super::Bot::analyze).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Analysis {
    pub(super) estimate: Estimate,
    pub(super) proof: Option<Proof>,
    /// Never empty.
    pub(super) line: Vec<Move>,
    pub(super) nodes: u64,
}

impl Analysis {
    /// By how many moves the side is ahead of its nearest rival, or if negative behind. It is the moves that the rival
    /// still needs, less its own, plus ½ for having the turn. So it is 0.5 if the side will win by one turn, and −0.5
    /// if it will lose by one. In a solitaire it is minus the moves that are left.
    ///
    /// The number is an estimate. If there is a [`proof`](Self::proof), its sign is sure, and in a solitaire it is
    /// exact.
    pub fn lead(&self) -> f32 {
        self.estimate.lead() as f32 / MOVE as f32
    }

    /// How the game must end, if the bot has proved it by trying every defence. `None` means that there is only an
    /// estimate. A proof looks at the position alone, so it knows nothing of a record's `repetition`.
    pub fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// The best move. If a win is proven, no move wins sooner.
    pub fn mv(&self) -> Move {
        self.line[0]
    }

    /// The best move, and then the moves that the bot expects from all armies. You can play them in this order.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The nodes that were searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// A result that is certain, for the side to move. To win is to come first alone, or to finish a solitaire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Proof {
    /// It can win in so many moves of its own whatever the others do, and cannot be sure to win in fewer.
    Win(u32),
    /// Another side can win in so many moves of its own, and cannot be sure to win in fewer.
    Loss(u32),
}

/// What one move of a game cost. See [`Bot::review`](super::Bot::review).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Review {
    pub(super) ply: usize,
    pub(super) played: Move,
    pub(super) cost: Lead,
    pub(super) analysis: Analysis,
}

impl Review {
    /// The move's index in [`Record::actions`](crate::Record::actions).
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The move that was played.
    pub fn played(&self) -> Move {
        self.played
    }

    /// How many moves of [`lead`](Analysis::lead) it lost, compared with the best move. It is never negative.
    pub fn cost(&self) -> f32 {
        self.cost as f32 / MOVE as f32
    }

    /// The best move, unless the one that was played cost nothing.
    pub fn better(&self) -> Option<Move> {
        (self.cost > 0).then(|| self.analysis.mv())
    }

    /// The analysis of the position before the move.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }
}
