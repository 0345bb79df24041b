use core::fmt;

use crate::board::text::{MAX_TEXT_LEN, pad};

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
    /// Bytes in a line of text that is read: 32 MiB. The crate itself writes much shorter lines.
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
