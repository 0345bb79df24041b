//! Why a game refuses a move, a setup or a withdrawal.

use alloc::borrow::Cow;

use super::{Army, Side};
use crate::board::Cell;
use crate::board::text::ParseError;

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game is over.
    #[error("the game is over")]
    GameOver,
    /// The board has no such cell.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The cell is a light one, and the game is played on the dark cells.
    #[error("{0} is a light cell, and only the dark ones are played on")]
    LightCell(Cell),
    /// The option `holes` has taken the cell out of play.
    #[error("{0} is a hole, and no man may stand on it")]
    Hole(Cell),
    /// The origin is empty.
    #[error("there is no man on {0}")]
    NoMan(Cell),
    /// The man on the origin belongs to another army.
    #[error("the man on {0} is not of the army to move")]
    NotYourMan(Cell),
    /// A man stands on the destination.
    #[error("{0} is taken")]
    CellTaken(Cell),
    /// The move ends where it began.
    #[error("the man must end on another cell than it started from")]
    GoesNowhere,
    /// No step, and no chain of hops, joins the two cells.
    #[error("{to} is out of reach of the man on {from}")]
    OutOfReach {
        /// The origin.
        from: Cell,
        /// The destination.
        to: Cell,
    },
    /// Two cells that follow each other in a path are not joined by a legal hop.
    #[error("{from}-{to} is not a legal hop")]
    IllegalHop {
        /// Where that hop would start.
        from: Cell,
        /// Where it would end.
        to: Cell,
    },
    /// Two cells that follow each other in a longer path are a step apart.
    #[error("{from}-{to} is a step, and a step ends the move: it cannot be part of a chain")]
    StepInChain {
        /// Where the step starts.
        from: Cell,
        /// Where it ends.
        to: Cell,
    },
    /// The hop would go over two or more men in a row.
    #[error("a hop goes over one man, not over two or more in a row")]
    MenInARow,
    /// The move is a hop, under `hops=none`.
    #[error("men may only step: these rules have no hops")]
    NoHops,
    /// The move takes more than one hop, in Salta or under `hops=single`.
    #[error("a move may have only one hop")]
    OneHopOnly,
    /// The step or hop goes backward, under `backward=false`.
    #[error("men may not move backward")]
    Backward,
    /// The jump goes backward, in Salta.
    #[error("men may only jump forward")]
    BackwardJump,
    /// The hop would go over this man of the mover's own side, in Salta or under `jump-over=enemy`.
    #[error("the man on {0} is no enemy, so it may not be hopped over")]
    NotAnEnemy(Cell),
    /// The step or hop is in a direction that the option `directions` or `hop-directions` leaves out.
    #[error("men do not move in that direction")]
    WrongDirection,
    /// The step or hop does not go forward, under `forward=true`.
    #[error("men may only move forward")]
    NotForward,
    /// The man would leave its goal, under `goal-lock`.
    #[error("the man on {0} may not leave its goal")]
    GoalLocked(Cell),
    /// The man would return home, under `home-lock`.
    #[error("a man that has left home may not return to {0}")]
    HomeLocked(Cell),
    /// The cell is in a corner where the option `corners` does not let this army go.
    #[error("{0} is in a corner that this army may not use")]
    ForeignCorner(Cell),
    /// The man is in a shelter, and stays there.
    #[error("the man on {0} is sheltered, and stays there")]
    Sheltered(Cell),
    /// The army can jump, so it must jump.
    #[error("a jump is due")]
    JumpDue,
    /// The step would leave the opponent no move.
    #[error("the step would leave the opponent no move")]
    Blockade,
    /// The army still has men to drop, so it must drop one.
    #[error("a man must be dropped first")]
    DropDue,
    /// The move is one cell, which would be a drop, but the army has no man to drop.
    #[error("one cell is not a move here: a move is written like a1-c3")]
    NothingToDrop,
    /// Men are dropped only in the drop zone.
    #[error("{0} is outside the drop zone")]
    OutsideDropZone(Cell),
    /// Only an army with no move may pass, unless `pass=free`.
    #[error("an army that has a move may not pass")]
    NeedlessPass,
    /// There is no step for `salta` to take back.
    #[error("there is no missed jump to call")]
    NothingToCall,
    /// No move of the game has this action index.
    #[error("the game has no action with the index {0}")]
    NoSuchAction(u16),
    /// Other rules made the position.
    #[error("the position belongs to other rules")]
    OtherRules,
    /// A reason that a game of your own gives as text.
    #[error("{0}")]
    Other(&'static str),
}

impl MoveError {
    /// What every game asks of a move's ends: a man of the mover's, and another cell that is empty.
    #[inline]
    pub(crate) fn check_ends(
        mover: Army,
        from: Cell,
        to: Cell,
        army_at: impl Fn(Cell) -> Option<Army>,
    ) -> Result<(), Self> {
        match army_at(from) {
            None => Err(Self::NoMan(from)),
            Some(army) if army != mover => Err(Self::NotYourMan(from)),
            _ if from == to => Err(Self::GoesNowhere),
            _ if army_at(to).is_some() => Err(Self::CellTaken(to)),
            _ => Ok(()),
        }
    }
}

/// A struct such as `{"kind": "cell-taken", "cells": ["b1"], "message": "b1 is taken"}`. The kind is the variant's name
/// in lower case, with `-` between its words, and the cells are those that it holds. It cannot be read back.
#[cfg(feature = "serde")]
impl serde::Serialize for MoveError {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use MoveError::*;
        use alloc::string::{String, ToString};

        #[derive(serde::Serialize)]
        #[serde(rename = "MoveError")]
        struct Form<'a> {
            kind: String,
            cells: &'a [Cell],
            message: String,
        }

        let cells: &[Cell] = match *self {
            OffBoard(cell) | LightCell(cell) | Hole(cell) | CellTaken(cell) | OutsideDropZone(cell) => &[cell],
            NoMan(cell) | NotYourMan(cell) | NotAnEnemy(cell) | Sheltered(cell) => &[cell],
            GoalLocked(cell) | HomeLocked(cell) | ForeignCorner(cell) => &[cell],
            OutOfReach { from, to } | IllegalHop { from, to } | StepInChain { from, to } => &[from, to],
            _ => &[],
        };
        let mut kind = String::new();
        for letter in alloc::format!("{self:?}").chars().take_while(char::is_ascii_alphabetic) {
            if letter.is_ascii_uppercase() && !kind.is_empty() {
                kind.push('-');
            }
            kind.push(letter.to_ascii_lowercase());
        }
        Form { kind, cells, message: self.to_string() }.serialize(serializer)
    }
}

/// Why text does not give a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text is not a move.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// The move is not legal here.
    #[error(transparent)]
    Illegal(#[from] MoveError),
}

/// Why a setup, or its text, is not a position of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The text is not a setup.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// The setup does not have the same number of armies as the game.
    #[error("the number of armies is {found}, but this game has {expected}")]
    ArmyCount {
        /// How many the game has.
        expected: usize,
        /// How many the setup has.
        found: usize,
    },
    /// The board has no such cell.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// A man stands on a cell that the option `holes` has taken out of play.
    #[error("{0} is a hole, and no man may stand on it")]
    Hole(Cell),
    /// Two men stand on one cell.
    #[error("{0} is named twice")]
    NamedTwice(Cell),
    /// An army has more men than it starts with.
    #[error("army {army} has too many men: the most is {most}")]
    TooManyMen {
        /// The army.
        army: Army,
        /// How many it may have.
        most: usize,
    },
    /// An army has fewer men than it must.
    #[error("army {army} has too few men: the least is {least}")]
    TooFewMen {
        /// The army.
        army: Army,
        /// How many it must have.
        least: usize,
    },
    /// The game has no such army.
    #[error("there is no army {0}")]
    NoSuchArmy(Army),
    /// The game has no such side.
    #[error("there is no side {0}")]
    NoSuchSide(Side),
    /// The army to move has finished or withdrawn, and the game is not over.
    #[error("army {0} has finished or withdrawn, so it cannot be to move")]
    NotPlaying(Army),
    /// The round is 0.
    #[error("rounds are counted from 1")]
    RoundZero,
    /// Other rules made the position.
    #[error("the position belongs to other rules")]
    OtherRules,
    /// Another problem. For example, an extra field such as `finished` does not agree with the men or the rules.
    #[error("{0}")]
    Other(Cow<'static, str>),
}

/// Why a side cannot withdraw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WithdrawError {
    /// The game is over.
    #[error("the game is over")]
    GameOver,
    /// The game has no such side.
    #[error("there is no side {0}")]
    NoSuchSide(Side),
    /// The side has finished or withdrawn already.
    #[error("side {0} has already finished or withdrawn")]
    NotPlaying(Side),
    /// The game has only one side, which cannot withdraw.
    #[error("a solitaire cannot be resigned")]
    Solitaire,
    /// The game does not implement [`Game::withdraw`](crate::Game::withdraw).
    #[error("this game has no withdrawal")]
    Unsupported,
    /// Other rules made the position.
    #[error("the position belongs to other rules")]
    OtherRules,
}
