use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

/// Rules that cannot be read, or make no sense. The message names the options at fault, and the choices.
///
/// ```
/// let error = "halma,player=4".parse::<jumprace::Variant>().unwrap_err();
/// assert!(error.to_string().contains("did you mean `players`?"));
/// assert_eq!(error.offset(), Some(6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    option: Option<&'static str>,
    offset: Option<usize>,
    message: String,
}

impl RulesError {
    /// The key of the option at fault, such as `"players"`. If two options clash, it is one of them.
    ///
    /// It is an option that you gave, if one of those is the cause. In `ugolki,size=6` the usual homes overlap, and
    /// the option at fault is `size`.
    pub fn option(&self) -> Option<&'static str> {
        self.option
    }

    /// Where the cause begins in the text, counted in bytes. An error from a builder has no offset.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }

    pub(super) fn new(option: Option<&'static str>, message: fmt::Arguments<'_>) -> Self {
        Self { option, offset: None, message: alloc::fmt::format(message) }
    }

    pub(super) fn at(self, offset: usize) -> Self {
        Self { offset: Some(offset), ..self }
    }
}

/// Quotes what was typed, cut short if it is long.
pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{:.40}{}`", self.0, if self.0.len() > 40 { "…" } else { "" })
    }
}

/// Displays ` (did you mean …?)` with the known word nearest to a typed one, if any is near.
pub(super) struct Suggestion(Option<&'static str>);

impl Suggestion {
    pub fn new(typed: &str, known: impl IntoIterator<Item = &'static str>) -> Self {
        let nearness = |word: &str| {
            let edits = if typed.len() > 2 * word.len() { usize::MAX } else { edit_distance(typed, word) };
            let is_part = typed.len() > 2 && word.contains(typed);
            (edits <= (word.len() / 3).max(2).min(word.len() - 1) || is_part).then_some(edits)
        };
        Self(known.into_iter().filter_map(|word| Some((nearness(word)?, word))).min().map(|(_, word)| word))
    }
}

impl Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |word| write!(f, " (did you mean `{word}`?)"))
    }
}

/// Levenshtein's. The crates that offer it need `std`.
fn edit_distance(a: &str, b: &str) -> usize {
    let mut row = Vec::from_iter(0..=b.len());
    for (i, a) in a.bytes().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], i + 1);
        for (j, b) in b.bytes().enumerate() {
            let least = (diagonal + usize::from(a != b)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = core::mem::replace(&mut row[j + 1], least);
        }
    }
    row[b.len()]
}
