//! Why a batch refuses a call.

use alloc::string::String;

use crate::game::{MoveError, Outcome, Side};

/// Why a [`Batch`](super::Batch) refuses a call. No game of the batch has then changed.
///
/// Games are numbered from 0, like the rows of the buffers, in the fields and in the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// An action is not legal. If several are not, this is the first.
    #[error("action {action} is illegal in game {game}: {reason}")]
    IllegalAction {
        /// The game.
        game: usize,
        /// The action index that it was given.
        action: u16,
        /// Why that is illegal. It names cells on the board as it lies.
        reason: MoveError,
    },
    /// The actions, or one of the buffers, have the wrong length.
    #[error("`{buffer}` has {len} numbers, but {games} games need {row} each")]
    WrongLength {
        /// `actions`, `observations`, or the name of a method of [`Buffers`](super::Buffers).
        buffer: &'static str,
        /// Its length.
        len: usize,
        /// How many games the batch has.
        games: usize,
        /// How many numbers each game needs.
        row: usize,
    },
    /// A game has more legal actions than a row has room for. Make the same call again with longer rows.
    #[error("game {game} has {count} legal actions, but a row of `legal_actions` has room for {row}")]
    RowTooShort {
        /// The game.
        game: usize,
        /// How many legal actions it has.
        count: usize,
        /// The length of a row.
        row: usize,
    },
    /// The game would be over before its first action, with this outcome.
    #[error("the game is over at its start: {0}")]
    OverAtStart(Outcome),
    /// A start is no position of the batch's rules.
    #[error("the start is a position of other rules")]
    ForeignStart,
    /// At a start, a house rule leaves only moves that have no action index.
    #[error("no legal move at the start has an action index")]
    NoActionAtStart,
    /// The rules have no such side.
    #[error("there is no side with the index {} in a game of {sides}", side.index())]
    NoSuchSide {
        /// The side that was given.
        side: Side,
        /// How many sides the game has.
        sides: usize,
    },
    /// The batch has no such game.
    #[error("there is no game {game} in a batch of {games}")]
    NoSuchGame {
        /// The number that was given.
        game: usize,
        /// How many games the batch has.
        games: usize,
    },
    /// There is not enough memory for so many games.
    #[error("there is not enough memory for a batch of {0} games")]
    TooManyGames(usize),
    /// This number is 0, and must be at least 1.
    #[error("{0} must be at least 1")]
    Zero(&'static str),
    /// A [`Part`](super::Part) of a step was never run.
    #[error("the part that begins with game {game} was not run")]
    PartNotRun {
        /// The part's first game.
        game: usize,
    },
    /// A [`Part`](super::Part) of a step was told to stop.
    #[error("the step was stopped")]
    Stopped,
    /// The range for the length of an opening is empty.
    #[error("the fewest plies of an opening must not be more than the most")]
    EmptyRange,
    /// A text is not what [`save_games`](super::Batch::save_games) writes for this batch.
    #[error("line {line} of the saved games: {reason}")]
    Unreadable {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },
}
