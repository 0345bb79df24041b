use alloc::boxed::Box;
use alloc::string::String;

use crate::board::Cell;
use crate::record::action::Score;
use crate::record::error::Location;
use crate::record::notes::means;
use crate::record::{Action, ReadError};

/// The word that marks the current ply.
pub(super) const UNDONE: &str = "undone";

pub(super) struct Token {
    pub at: Location,
    /// Whether a blank line, or the start of a file, stands between this and the last tag or move.
    pub after_gap: bool,
    /// What stands between this and the token before it, of whatever kind.
    pub above: Above,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Above {
    Nothing,
    BlankLine,
    /// A rule across the page, or the start of a file.
    Break,
}

impl Token {
    #[inline]
    pub fn tag_name(&self) -> Option<&str> {
        match &self.kind {
            Kind::Tag(tag) => Some(&tag.name),
            _ => None,
        }
    }

    #[inline]
    pub fn is_tag(&self, name: &str) -> bool {
        self.tag_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    /// As [`is_tag`](Self::is_tag), with or without a colon after the name.
    #[inline]
    pub fn means_tag(&self, name: &str) -> bool {
        self.tag_name().is_some_and(|own| means(own, name))
    }

    #[inline]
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
    /// A comment that is set apart from any record before it, or a line that is wrong where a title could stand.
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
