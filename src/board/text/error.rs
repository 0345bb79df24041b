use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

/// Why text could not be read as the value that you asked for.
///
/// The message is in English. To say it in other words, match on the [`kind`](Self::kind).
///
/// These are no errors, in any text form:
///
/// - upper case, tabs, no-break spaces, spaces around separators, and a byte-order mark;
/// - en and em dashes in place of `-`, and between the cells of a move also `:`, `x` or nothing;
/// - `Chinese Checkers` or `chinese_checkers` for a name.
///
/// A character that only looks like a Latin letter, such as a Cyrillic `а`, is refused with its code point.
///
/// ```
/// use jumprace::{Move, ParseErrorKind};
///
/// let error = "a1-k".parse::<Move>().unwrap_err();
/// assert_eq!((error.kind(), error.offset()), (ParseErrorKind::NotACell, 3));
/// assert_eq!(error.to_string(), "expected a cell from a1 to q17, found `k`");
/// ```
#[derive(Clone, Debug, Eq, thiserror::Error)]
#[error("{}", detail.message)]
pub struct ParseError {
    offset: usize,
    /// Boxed, since every result of reading has room for an error.
    detail: Box<Detail>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    kind: ParseErrorKind,
    choices: Vec<&'static str>,
    message: String,
}

/// What is wrong with the text that a [`ParseError`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text is longer than any value may be.
    TooLong,
    /// This character may not be used here.
    BadCharacter(char),
    /// A cell was expected here.
    NotACell,
    /// A move was expected here.
    NotAMove,
    /// A number was expected here.
    NotANumber {
        /// The least that it may be.
        least: u32,
        /// The most that it may be.
        most: u32,
    },
    /// One of the error's [`choices`](ParseError::choices) was expected here.
    NotAChoice,
    /// This punctuation mark was expected here.
    MissingMark(char),
    /// The value is complete, but more text follows it.
    ExtraText,
    /// A cell or a field is given twice.
    Repeated,
    /// Another fault, which only the message describes.
    Other,
}

impl ParseError {
    /// An error whose cause begins `offset` bytes into the text. Its kind is [`ParseErrorKind::Other`].
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        let detail = Detail { kind: ParseErrorKind::Other, choices: Vec::new(), message: message.into() };
        Self { offset, detail: Box::new(detail) }
    }

    /// How many bytes into the text the cause begins.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What is wrong.
    pub fn kind(&self) -> ParseErrorKind {
        self.detail.kind
    }

    /// The words that would have been accepted, if the kind is [`ParseErrorKind::NotAChoice`].
    pub fn choices(&self) -> &[&'static str] {
        &self.detail.choices
    }

    pub(crate) fn of_kind(mut self, kind: ParseErrorKind) -> Self {
        self.detail.kind = kind;
        self
    }

    pub(crate) fn offering(mut self, choices: &[&'static str]) -> Self {
        self.detail.choices = choices.into();
        self.of_kind(ParseErrorKind::NotAChoice)
    }
}

/// Errors are equal when they have the same message and the same offset.
impl PartialEq for ParseError {
    fn eq(&self, other: &Self) -> bool {
        self.offset == other.offset && self.detail.message == other.detail.message
    }
}
