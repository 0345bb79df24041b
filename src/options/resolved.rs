//! How [`Options`] print and compare: by the game's name, and the options that differ from their defaults.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::request::Choices;
use super::table::{Key, Options};
use super::value::{Typed, Value};
use super::words::Rank;
use crate::board::text::spelt;

/// Displays `,key=value` for each option.
pub(super) struct Listed<'a>(pub &'a [(Key, Value)]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(key, value)| write!(f, ",{}={value}", key.row().key))
    }
}

impl Options {
    /// Whether the text names `rank` even at its default. Text that does not is from version 1 of the formats.
    fn always_writes_rank(&self) -> bool {
        self.limit.is_some() && self.rank == Rank::Progress
    }

    /// Where `text`, which gave these options, meant others in version 1 of the formats: today's text for those.
    pub(crate) fn upgrade_stored(&self, text: &str) -> Option<String> {
        let parts = Vec::from_iter(text.split(',').map(spelt).filter(|part| !part.is_empty()));
        let names_rank = parts.iter().any(|part| part.starts_with("rank="));
        (self.always_writes_rank() && !names_rank).then(|| parts.join(",") + ",rank=count")
    }
}

/// The rules as text: the game's name, and the options that differ from their defaults. A race with a `limit` always
/// names its `rank`.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = Choices(self.written.clone());
        if self.always_writes_rank() {
            written.set(Key::Rank, self.rank.into_value());
        }
        crate::board::text::pad(f, format_args!("{}{}", self.name, Listed(&written.0)))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Options({self})")
    }
}

impl PartialEq for Options {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.written == other.written
    }
}

impl Eq for Options {}

impl Hash for Options {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name, &self.written).hash(state);
    }
}
