//! How [`Options`] print and compare: by the game's name, and the options that differ from their defaults.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::table::{Key, Options};
use super::value::Value;

/// Displays `,key=value` for each option.
pub(super) struct Listed<'a>(pub &'a [(Key, Value)]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(key, value)| write!(f, ",{}={value}", key.row().key))
    }
}

impl Options {
    /// Where `text`, which gave these options, meant others in version 1 of the formats: today's text for those.
    pub(crate) fn upgrade_stored(&self, text: &str) -> Option<alloc::string::String> {
        let names_rank = text.split(',').any(|option| crate::board::text::spelt(option).starts_with("rank="));
        (self.rank == super::words::Rank::Progress && !names_rank).then(|| alloc::format!("{text},rank=count"))
    }
}

/// The rules as text: the game's name, and the options that differ from their defaults.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::board::text::pad(f, format_args!("{}{}", self.name, Listed(&self.written)))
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
