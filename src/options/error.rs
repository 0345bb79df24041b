//! Why rules are refused.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

/// Why rules could not be read or built. The message names the options that are wrong, and what you could write
/// instead.
///
/// The message is in English. To say it in other words, match on the [`kind`](Self::kind).
///
/// ```
/// use jumprace::{RulesErrorKind, Variant};
///
/// let error = "halma,player=4".parse::<Variant>().unwrap_err();
/// assert!(error.to_string().contains("did you mean `players`?"));
/// assert_eq!(error.offset(), Some(6));
///
/// let error = "halma,players=5".parse::<Variant>().unwrap_err();
/// assert_eq!((error.kind(), error.option()), (RulesErrorKind::OutOfRange, Some("players")));
/// assert_eq!(error.choices(), ["1", "2", "3", "4"]);
/// ```
///
/// With serde it is a struct with the fields `kind`, `option`, `other_option`, `choices`, `offset` and `message`. The
/// kind is spelt as in `out-of-range`. It cannot be read back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
#[error("{}", .0.message)]
pub struct RulesError(Box<Detail>);

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename = "RulesError"))]
struct Detail {
    kind: RulesErrorKind,
    option: Option<&'static str>,
    other_option: Option<&'static str>,
    choices: Vec<String>,
    offset: Option<usize>,
    message: String,
}

/// What is wrong with the rules that a [`RulesError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum RulesErrorKind {
    /// The text is not a game's name followed by options.
    Syntax,
    /// The name is missing, or is not that of a game that this type can hold. The choices are the names.
    UnknownGame,
    /// No option has this key. The choices are the game's keys.
    UnknownOption,
    /// The option is given twice.
    Repeated,
    /// The value cannot be read. The choices are the option's words, if it has any.
    BadValue,
    /// The value can be read, but is not allowed. The choices are the numbers that are allowed, if they are few. For
    /// `seats` they are the board's seats.
    OutOfRange,
    /// The game or its board does not have the option. The choices are the keys that it has.
    NotInGame,
    /// The option needs a different number of players, armies or sides. The [other option](RulesError::other_option) is
    /// the one that sets that number.
    WrongPlayers,
    /// The option does not go with the [other option](RulesError::other_option).
    Clash,
    /// The home does not lie on the board.
    HomeOffBoard,
    /// The armies' homes overlap.
    HomesOverlap,
    /// A home overlaps its own goal.
    HomeInGoal,
    /// The homes and the holes leave no cell empty.
    NoEmptyCell,
    /// A hole is off the board, in a home or in a goal.
    MisplacedHole,
    /// The text names a [house rule](crate::house) that this type does not have, or lacks the one that it has.
    HouseRule,
}

impl RulesError {
    /// What is wrong.
    pub fn kind(&self) -> RulesErrorKind {
        self.0.kind
    }

    /// The key of the option at fault, such as `"players"`. If two options clash, it is one of them.
    pub fn option(&self) -> Option<&'static str> {
        self.0.option
    }

    /// The key of the option that the one at fault does not go with, if there is one. In `ugolki,size=6` the default
    /// homes overlap: the option at fault is `camp`, and the other is `size`.
    pub fn other_option(&self) -> Option<&'static str> {
        self.0.other_option
    }

    /// What you could write instead, in the form of a rules text. Each [kind](RulesErrorKind) says what its choices
    /// are, if it has any.
    pub fn choices(&self) -> &[String] {
        &self.0.choices
    }

    /// Where the cause begins in the text, counted in bytes. An error from a builder has no offset.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    pub(super) fn new(kind: RulesErrorKind, option: Option<&'static str>, message: fmt::Arguments<'_>) -> Self {
        let message = alloc::fmt::format(message);
        Self(Box::new(Detail { kind, option, other_option: None, choices: Vec::new(), offset: None, message }))
    }

    pub(super) fn at(mut self, offset: usize) -> Self {
        self.0.offset = Some(offset);
        self
    }

    pub(super) fn against(mut self, other_option: &'static str) -> Self {
        self.0.other_option = Some(other_option);
        self
    }

    pub(super) fn offering(mut self, choices: &[impl Display]) -> Self {
        self.0.choices = choices.iter().map(ToString::to_string).collect();
        self
    }

    /// Puts the fault on `option`. If another option had it, that becomes the other option.
    pub(super) fn about(mut self, option: &'static str) -> Self {
        if self.0.option != Some(option) {
            self.0.other_option = self.0.option.replace(option);
        }
        self
    }

    pub(super) fn saying(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }
}

/// Quotes what was typed, cut short if it is long.
pub(super) fn quoted(typed: &str) -> String {
    alloc::format!("`{}`", crate::board::text::excerpt(typed, 40))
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
