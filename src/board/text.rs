//! What every text form shares: reading text as people type it, and saying where it went wrong.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// An error whose cause begins `offset` bytes into the text. Its kind is [`ParseErrorKind::Other`]. The message
    /// may quote the text, because any control character in it is spelt out, as in `\u{1b}`.
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        let message = excerpt(&message.into(), usize::MAX);
        let detail = Detail { kind: ParseErrorKind::Other, choices: Vec::new(), message };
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

/// The longest text, in bytes, of one move, position, outcome or set of rules.
pub(crate) const MAX_TEXT_LEN: usize = 16 * 1024;

/// The plain lower-case character that a typed one stands for.
#[inline(never)]
pub(crate) fn plain(typed: char) -> char {
    match typed {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '×' => 'x',
        '\u{200b}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if typed.is_whitespace() => ' ',
        _ => typed.to_ascii_lowercase(),
    }
}

/// Spells typed text our way: `Chinese Checkers` and `chinese_checkers` as `chinese-checkers`.
pub(crate) fn spelt(typed: &str) -> String {
    let typed: String = typed.chars().map(plain).map(|next| if next == '_' { '-' } else { next }).collect();
    let mut text = String::with_capacity(typed.len());
    for word in typed.split_ascii_whitespace() {
        match (text.chars().next_back(), word.chars().next()) {
            (Some('a'..='z'), Some('a'..='z')) => text.push('-'),
            // Kept, so that `1 0` is not taken for 10.
            (Some('0'..='9' | 'a'..='z'), Some('0'..='9' | 'a'..='z')) => text.push(' '),
            _ => {}
        }
        text.push_str(word);
    }
    text
}

/// Whether printing a character would show nothing, command a terminal, or reorder the text around it.
fn is_unprintable(typed: char) -> bool {
    let is_invisible = matches!(typed, '\u{ad}' | '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}');
    let breaks_line = matches!(typed, '\u{2028}' | '\u{2029}');
    let sets_direction =
        matches!(typed, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    typed.is_control() || is_invisible || breaks_line || sets_direction
}

/// The first `most` characters of a user's text, for a message to quote. Unprintable ones are spelt like `\u{1b}`.
pub(crate) fn excerpt(typed: &str, most: usize) -> String {
    let mut text = String::with_capacity(typed.len().min(most));
    let mut rest = typed.chars();
    for next in rest.by_ref().take(most) {
        if is_unprintable(next) { text.extend(next.escape_unicode()) } else { text.push(next) }
    }
    text.extend(rest.next().map(|_| '…'));
    text
}

/// Names a character by its code point, since it may look just like one of ours.
pub(crate) fn describe(foreign: char) -> String {
    let code = u32::from(foreign);
    match foreign {
        _ if is_unprintable(foreign) => format!("U+{code:04X}"),
        // Greek, Cyrillic and Armenian, which have letters that look just like ours.
        '\u{370}'..='\u{58f}' if foreign.is_alphabetic() => {
            format!("`{foreign}` (U+{code:04X}), which is not a Latin letter")
        }
        _ => format!("`{foreign}` (U+{code:04X})"),
    }
}

/// A cursor that reads [`plain`] characters, and skips the spaces between tokens.
#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    /// Refuses text that is too long, or holds a character that no text form uses.
    #[inline(never)]
    pub fn new(text: &'a str) -> Result<Self, ParseError> {
        if text.len() > MAX_TEXT_LEN {
            let message = format!("the text is longer than the limit of {MAX_TEXT_LEN} bytes");
            return Err(ParseError::new(0, message).of_kind(ParseErrorKind::TooLong));
        }
        match text.char_indices().find(|&(_, typed)| !matches!(plain(typed), ' '..='~')) {
            Some((offset, typed)) => Err(ParseError::new(offset, format!("unexpected character {}", describe(typed)))
                .of_kind(ParseErrorKind::BadCharacter(typed))),
            None => Ok(Self { text, offset: 0 }),
        }
    }

    /// Reads the whole of `text` with `read`.
    pub fn read_all<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T, ParseError>) -> Result<T, ParseError> {
        let mut scanner = Self::new(text)?;
        let value = read(&mut scanner)?;
        scanner.expect_end().map(|()| value)
    }

    #[inline(never)]
    fn expect_end(&self) -> Result<(), ParseError> {
        if self.peek().is_some() {
            Err(self.expected("nothing more").of_kind(ParseErrorKind::ExtraText))
        } else {
            Ok(())
        }
    }

    /// Where the next token begins.
    #[inline(never)]
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    #[inline(never)]
    fn rest(&self) -> &'a str {
        self.text[self.offset..].trim_start_matches(|typed| plain(typed) == ' ')
    }

    #[inline(never)]
    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    /// Takes the next character if `accept` does.
    pub fn take_if(&mut self, accept: impl FnOnce(char) -> bool) -> Option<char> {
        let typed = self.rest().chars().next().filter(|&typed| accept(plain(typed)))?;
        self.offset = self.offset() + typed.len_utf8();
        Some(plain(typed))
    }

    #[inline(never)]
    pub fn eat(&mut self, wanted: char) -> bool {
        self.take_if(|next| next == wanted).is_some()
    }

    pub fn expect(&mut self, wanted: char) -> Result<(), ParseError> {
        if self.eat(wanted) {
            Ok(())
        } else {
            Err(self.expected(format_args!("`{wanted}`")).of_kind(ParseErrorKind::MissingMark(wanted)))
        }
    }

    /// Takes a run of characters, as typed.
    #[inline(never)]
    pub fn take_while(&mut self, accept: fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let len = rest.find(|typed| !accept(plain(typed))).unwrap_or(rest.len());
        self.offset = self.offset() + len;
        &rest[..len]
    }

    /// Takes `word` if the whole of it, and no longer word, is next.
    #[inline(never)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let found = ahead.take_while(|next| next.is_ascii_alphabetic() || next == '-');
        let matches = found.chars().map(plain).eq(word.chars());
        if matches {
            *self = ahead;
        }
        matches
    }

    /// Whether a letter and a digit follow with no space before them, as the second cell of `a1c3` does.
    pub fn is_cell_attached(&self) -> bool {
        matches!(self.text.as_bytes()[self.offset..], [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..])
    }

    /// Takes the digits that follow with no space before them.
    pub fn attached_digits(&mut self) -> &'a str {
        if self.offset() == self.offset { self.take_while(|next| next.is_ascii_digit()) } else { "" }
    }

    /// Takes a number from `least` to `most`, which `what` names in an error.
    pub fn number(&mut self, what: &str, least: u32, most: u32) -> Result<u32, ParseError> {
        let start = self.clone();
        let number = self.take_while(|next| next.is_ascii_digit()).parse().ok();
        number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            start
                .expected(format_args!("{what} from {least} to {most}"))
                .of_kind(ParseErrorKind::NotANumber { least, most })
        })
    }

    pub fn expected(&self, what: impl Display) -> ParseError {
        self.found_in_place_of(&what)
    }

    #[inline(never)]
    fn found_in_place_of(&self, what: &dyn Display) -> ParseError {
        let rest = self.rest();
        let word_len = rest.chars().take_while(char::is_ascii_alphanumeric).count();
        let found = match rest.chars().take(word_len.clamp(1, 24)).collect::<String>() {
            found if found.is_empty() => "the end".to_string(),
            found => format!("`{found}`"),
        };
        ParseError::new(self.offset(), format!("expected {what}, found {found}"))
    }
}

/// Writes `text`, honouring a width such as `{:>8}`. Unlike `Formatter::pad` it ignores a precision, which is meant for
/// the numbers beside it and would cut `k13` to another cell.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    let Some(width) = f.width() else { return f.write_fmt(text) };
    let text = text.to_string();
    let (fill, missing) = (f.fill(), width.saturating_sub(text.chars().count()));
    let before = match f.align() {
        Some(fmt::Alignment::Right) => missing,
        Some(fmt::Alignment::Center) => missing / 2,
        _ => 0,
    };
    (0..before).try_for_each(|_| f.write_char(fill))?;
    f.write_str(&text)?;
    (before..missing).try_for_each(|_| f.write_char(fill))
}

/// Displays items with a separator between them.
pub(crate) struct Joined<I>(pub I, pub &'static str);

impl<I: Clone + IntoIterator<Item: Display>> Display for Joined<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for item in self.0.clone() {
            write!(f, "{separator}{item}")?;
            separator = self.1;
        }
        Ok(())
    }
}

/// Reads a value from its text.
#[cfg(feature = "serde")]
pub(crate) fn from_text<'de, D, T>(deserializer: D, expecting: &'static str) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: core::str::FromStr<Err: Display>,
{
    use core::marker::PhantomData;

    struct Visitor<T>(&'static str, PhantomData<T>);

    impl<T: core::str::FromStr<Err: Display>> serde::de::Visitor<'_> for Visitor<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{} as text", self.0)
        }

        fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
    }

    // An owned string, because some formats refuse to lend a long one.
    deserializer.deserialize_string(Visitor(expecting, PhantomData))
}

/// Implements `Serialize` through `Display`, and `Deserialize` through `FromStr`.
macro_rules! serde_as_text {
    ($expecting:literal, $type:ty $(, $parameter:ident: $bound:path)?) => {
        #[cfg(feature = "serde")]
        impl<$($parameter: $bound)?> serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, $($parameter: $bound)?> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::board::text::from_text(deserializer, $expecting)
            }
        }
    };
}
pub(crate) use serde_as_text;
