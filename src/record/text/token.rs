use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use crate::board::Cell;
use crate::game::{Outcome, Side};
use crate::record::error::Location;
use crate::record::{Action, ReadError};

/// The word that marks the current ply.
pub(super) const UNDONE: &str = "undone";

pub(super) struct Token {
    pub at: Location,
    /// Whether a blank line, or the start of a file, stands between this and the last tag or move.
    pub after_gap: bool,
    pub kind: Kind,
}

impl Token {
    pub fn tag_name(&self) -> Option<&str> {
        match &self.kind {
            Kind::Tag(tag) => Some(&tag.name),
            _ => None,
        }
    }

    pub fn is_tag(&self, name: &str) -> bool {
        self.tag_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    pub fn into_fault(self) -> Option<ReadError> {
        match self.kind {
            Kind::Preface(Err(error)) | Kind::Word(Err(error)) | Kind::Tag(Tag { value: Err(error), .. }) => {
                Some(error)
            }
            _ => None,
        }
    }
}

/// A token keeps its kind when it is faulty, so that the fault is laid on the right record.
pub(super) enum Kind {
    /// A line of prose, and the error that it is if no tag follows.
    Title(ReadError),
    /// A comment that is set apart from any record before it, or bad bytes where a title could stand.
    Preface(Result<String, ReadError>),
    Tag(Tag),
    Comment(String),
    Word(Result<Word, ReadError>),
}

pub(super) struct Tag {
    pub name: String,
    /// Where the value begins, and what it is.
    pub value: Result<(Location, String), ReadError>,
}

/// Something that stands among the moves.
pub(super) enum Word {
    Action(Action),
    Path(Box<[Cell]>),
    Undone,
    Result(Score),
}

/// A closing result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Score {
    Unstated,
    FirstWins,
    SecondWins,
    Drawn,
}

impl Score {
    pub const ALL: [Self; 4] = [Self::Unstated, Self::FirstWins, Self::SecondWins, Self::Drawn];

    pub fn of(outcome: Option<Outcome>) -> Self {
        match outcome.as_ref().map(|outcome| &**outcome.places()) {
            Some([1, 2]) => Self::FirstWins,
            Some([2, 1]) => Self::SecondWins,
            Some([1, 1]) => Self::Drawn,
            _ => Self::Unstated,
        }
    }

    /// What the result stands for on a game still in play.
    pub fn implied_action(self) -> Option<Action> {
        match self {
            Self::Unstated => None,
            Self::FirstWins => Some(Action::Resign(Side::new(1))),
            Self::SecondWins => Some(Action::Resign(Side::new(0))),
            Self::Drawn => Some(Action::Draw),
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Unstated => "*",
            Self::FirstWins => "1-0",
            Self::SecondWins => "0-1",
            Self::Drawn => "1/2-1/2",
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
