//! What a record refuses: its errors, and its largest sizes.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::board::text::{MAX_TEXT_LEN, ParseError, pad};
use crate::game::{Move, MoveError, Outcome, SetupError, WithdrawError};

/// Why a record refuses a change. After an error the record is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The move is not legal, or you tried to agree a draw in a game that is over.
    #[error(transparent)]
    Illegal(#[from] MoveError),
    /// The text is not a move, or not a tag's name.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// The side cannot withdraw.
    #[error(transparent)]
    Withdraw(#[from] WithdrawError),
    /// The record does not reach the ply asked for.
    #[error("there is no ply {ply}: the last is {last}")]
    NoSuchPly {
        /// The ply asked for.
        ply: usize,
        /// The record's last ply.
        last: usize,
    },
    /// The record would grow past a limit.
    #[error("the limit is {0}")]
    Limit(Limit),
}

impl From<Limit> for RecordError {
    #[inline]
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// Why text could not be read as a record, and where the problem is.
///
/// ```
/// use jumprace::{Record, Variant};
///
/// let error = "[Rules \"ugolki\"]\n1. c3-e3 e5-e4 2. pass".parse::<Record<Variant>>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 19));
/// assert_eq!(error.cause().to_string(), "move 2, pass (ply 3), is illegal: an army that has a move may not pass");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {cause}", at.line, at.column)]
pub struct ReadError {
    at: Location,
    /// Boxed, since every token and result of reading has room for an error.
    cause: Box<Cause>,
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.at.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.at.column
    }

    /// What is wrong there.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The bytes are not UTF-8, nor UTF-16 with a byte-order mark.
    #[error("the bytes here are not UTF-8, nor UTF-16 with a byte-order mark: save the file as UTF-8")]
    Encoding,
    /// The text is not in the form of a record.
    #[error("{0}")]
    Syntax(String),
    /// The record has no `Rules` tag, or there is no record at all.
    #[error("expected a record, which has a tag such as [Rules \"halma\"] above its moves")]
    MissingRules,
    /// The `Rules` tag could not be parsed. This holds the game's own error message.
    #[error("{0}")]
    Rules(String),
    /// The `Position` tag is not a position of the game.
    #[error("bad position: {0}")]
    Position(SetupError),
    /// A move is not legal.
    #[error("move {number}, {typed} (ply {ply}), is illegal: {why}{}", start_note(start_tag))]
    #[non_exhaustive]
    IllegalMove {
        /// The move's number as a record writes it, which is the round.
        number: u32,
        /// The ply that it would have been, from 1.
        ply: usize,
        /// The move.
        mv: Move,
        /// The move as the text has it, such as `A1xC1xC3`. A very long one is shortened.
        typed: String,
        /// Why it is not legal.
        why: MoveError,
        /// The tag that gave the start in place of `Position`, such as `FEN`.
        start_tag: Option<String>,
    },
    /// The result after the moves, such as `1-0`, does not agree with the game's real outcome, which this holds.
    #[error("the result contradicts the game, which ends with {0}")]
    WrongResult(Outcome),
    /// The record refused something in the text. For example, a side resigns after the game is over, or a limit is
    /// exceeded.
    #[error(transparent)]
    Refused(#[from] RecordError),
    /// The stream failed.
    #[cfg(feature = "std")]
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The kind of the stream's error.
        kind: std::io::ErrorKind,
        /// Its text.
        message: String,
    },
}

#[inline]
fn start_note(start_tag: &Option<String>) -> String {
    let note = |name| format!(". The game starts from the tag `{name}`; if that tag is not the start, rename it");
    start_tag.as_ref().map(note).unwrap_or_default()
}

impl From<Limit> for Cause {
    #[inline]
    fn from(limit: Limit) -> Self {
        Self::Refused(limit.into())
    }
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Location {
    pub line: usize,
    pub column: usize,
}

impl Location {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place `offset` bytes into `text`, a line that goes on from here. No editor shows a byte-order mark.
    #[inline]
    pub fn within(self, text: &str, offset: usize) -> Self {
        let passed = text.get(..offset).unwrap_or_default().chars().filter(|&typed| typed != '\u{feff}');
        Self { column: self.column + passed.count(), ..self }
    }

    pub fn error(self, cause: impl Into<Cause>) -> ReadError {
        ReadError { at: self, cause: Box::new(cause.into()) }
    }

    pub fn syntax(self, message: impl Into<String>) -> ReadError {
        self.error(Cause::Syntax(message.into()))
    }
}

/// A limit on the size of some part of a record. The limits may grow in a later release, but will not shrink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Plies in a record: a million.
    Plies,
    /// Cells in the path of one move: 1,024.
    PathCells,
    /// Tags in a record, besides `Rules` and `Position`: 1,024.
    Tags,
    /// Bytes in a tag's name: 256.
    TagName,
    /// Bytes in a tag's value: 64 KiB.
    TagValue,
    /// Bytes in the value of `Rules` or `Position`: 16 KiB.
    RulesOrPosition,
    /// Comments in a record: a million.
    Comments,
    /// Bytes in a comment: 64 KiB.
    Comment,
    /// Bytes in a line of text that is read, counted in UTF-8: 32 MiB. The crate itself writes much shorter lines.
    Line,
}

impl Limit {
    /// The largest size that is allowed.
    #[inline]
    pub const fn most(self) -> usize {
        match self {
            Self::Plies | Self::Comments => 1_000_000,
            Self::PathCells | Self::Tags => 1024,
            Self::TagName => 256,
            Self::TagValue | Self::Comment => 64 << 10,
            Self::RulesOrPosition => MAX_TEXT_LEN,
            Self::Line => 32 << 20,
        }
    }

    #[inline]
    pub(super) const fn check(self, size: usize) -> Result<(), Self> {
        if size <= self.most() { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Limit {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = match self {
            Self::Plies => "plies in a record",
            Self::PathCells => "cells in a path",
            Self::Tags => "tags in a record",
            Self::TagName => "bytes in a tag's name",
            Self::TagValue => "bytes in a tag's value",
            Self::RulesOrPosition => "bytes in the text of rules or a position",
            Self::Comments => "comments in a record",
            Self::Comment => "bytes in a comment",
            Self::Line => "bytes in a line",
        };
        pad(f, format_args!("{} {counted}", self.most()))
    }
}
