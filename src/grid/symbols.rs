//! The caller's symbols, and how text becomes rows of them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::board::text::{ParseError, describe, excerpt, plain};
use crate::game::Army;
use crate::rules::Symbol;

/// Why text could not be read as a grid, and where the problem is.
///
/// ```
/// use jumprace::{GridCorner, GridFormat, Variant};
///
/// let game: Variant = "ugolki,size=4,camp=2x1".parse()?;
/// let error = GridFormat::new(&game, ".BW", GridCorner::TopLeft)?.read("BB..\n...\n....\n..WW").unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 4));
/// assert_eq!(error.to_string(), "line 2, column 4: this row should have 4 symbols, but it has 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct GridError {
    line: usize,
    column: usize,
    message: String,
}

impl GridError {
    pub(super) fn new(line: usize, column: usize, message: String) -> Self {
        Self { line, column, message: excerpt(&message, usize::MAX) }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// As many as an [`Army`] can name, less one so that their count is a `u8` too.
const MOST_ARMIES: usize = u8::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Empty,
    /// A hole, or a place that is not on the board.
    OutOfPlay,
    /// With its place among its army's men, which is 0 for all if they are alike.
    Man(Army, usize),
}

/// Whether a character only stands between symbols. Quotes and brackets do in a spreadsheet's or a program's output.
#[inline]
fn is_separator(next: char) -> bool {
    plain(next) == ' ' || ",;|[]\"'".contains(next)
}

#[derive(Clone, Debug)]
pub(super) struct Symbols {
    /// The empty cell's is first. None begins with another, so a row can be read in only one way.
    table: Vec<(String, Meaning)>,
    ignores_case: bool,
    pub armies: u8,
    /// How many men an army has, if each has a symbol of its own. Otherwise 0.
    pub distinct: usize,
}

impl Symbols {
    #[inline]
    pub fn new(text: &str, armies: usize, distinct: &[Symbol]) -> Result<Self, ParseError> {
        if !(1..=MOST_ARMIES).contains(&armies) {
            return Err(ParseError::new(0, format!("a grid has from 1 to {MOST_ARMIES} armies, not {armies}")));
        }
        let words = words(text);
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        if !(armies + 1..=armies + 2).contains(&words.len()) {
            let (wanted, found) = (armies + 1, words.len());
            let message = format!("expected {wanted} symbols (an empty cell's, then each army's), found {found}");
            return Err(ParseError::new(words.get(armies + 2).map_or(text.len(), |word| offset(word)), message));
        }
        if let Some((earlier, later)) = clash(&words, false) {
            let message = format!("the symbols `{earlier}` and `{later}` cannot be told apart in a row");
            return Err(ParseError::new(offset(later), message));
        }
        let mut table = alloc::vec![(words[0].into(), Meaning::Empty)];
        for (index, &word) in (0..=u8::MAX).zip(&words[1..=armies]) {
            let man = |number| Meaning::Man(Army::new(index), number);
            table.extend(distinct.is_empty().then(|| (word.into(), man(0))));
            table.extend(distinct.iter().map(|&symbol| (symbol.after(word), man(symbol.index()))));
        }
        table.extend(words.get(armies + 1).map(|&word| (word.into(), Meaning::OutOfPlay)));
        Ok(Self { table, ignores_case: clash(&words, true).is_none(), armies: armies as u8, distinct: distinct.len() })
    }

    /// The symbol that `text` begins with: its length in bytes, and its meaning.
    #[inline]
    pub fn first_in(&self, text: &str) -> Option<(usize, Meaning)> {
        self.table.iter().find_map(|(word, meaning)| Some((prefix_len(text, word, self.ignores_case)?, *meaning)))
    }

    /// The symbol with this meaning, or else the empty cell's.
    #[inline]
    pub fn of(&self, meaning: Meaning) -> &str {
        &self.table.iter().find(|entry| entry.1 == meaning).unwrap_or(&self.table[0]).0
    }

    /// The length of the longest, in characters.
    #[inline]
    pub fn width(&self) -> usize {
        self.table.iter().fold(0, |width, (word, _)| word.chars().count().max(width))
    }

    /// The symbols as a message lists them.
    #[inline]
    pub fn listed(&self) -> String {
        let mut list = String::new();
        for (word, meaning) in &self.table {
            match *meaning {
                Meaning::Empty => list += &format!("`{word}`"),
                Meaning::OutOfPlay | Meaning::Man(_, 0) => list += &format!(", `{word}`"),
                Meaning::Man(_, number) if number + 1 == self.distinct => list += &format!(" to `{word}`"),
                Meaning::Man(..) => {}
            }
        }
        list
    }
}

/// The words of the text, or its characters if it is one word.
#[inline]
fn words(text: &str) -> Vec<&str> {
    let words = Vec::from_iter(text.split(is_separator).filter(|word| !word.is_empty()));
    match words[..] {
        [word] => word.split_inclusive(|_| true).collect(),
        _ => words,
    }
}

/// Two words of which one begins with the other.
#[inline]
fn clash<'a>(words: &[&'a str], ignore_case: bool) -> Option<(&'a str, &'a str)> {
    words.iter().enumerate().find_map(|(index, &later)| {
        let clashes =
            |word: &&&str| prefix_len(word, later, ignore_case).or(prefix_len(later, word, ignore_case)).is_some();
        Some((*words[..index].iter().find(clashes)?, later))
    })
}

/// How many bytes of `text` spell `word`, if it begins with that.
#[inline]
fn prefix_len(text: &str, word: &str, ignore_case: bool) -> Option<usize> {
    let rest = word.chars().try_fold(text, |rest, wanted| {
        rest.strip_prefix(|typed: char| {
            typed == wanted || ignore_case && typed.to_lowercase().eq(wanted.to_lowercase())
        })
    })?;
    Some(text.len() - rest.len())
}

/// The longest text of a grid, in bytes. It has room for 200 of them to each cell of the largest board.
const MAX_LEN: usize = 64 << 10;

/// A line that holds at least one symbol.
pub(super) struct Row {
    pub line: usize,
    /// Each symbol's column and meaning.
    pub symbols: Vec<(usize, Meaning)>,
    /// The column after the last symbol.
    pub end: usize,
}

#[inline]
pub(super) fn rows(bytes: &[u8], symbols: &Symbols, separator: &str) -> Result<Vec<Row>, GridError> {
    if bytes.len() > MAX_LEN {
        return Err(GridError::new(1, 1, format!("the grid is longer than the limit of {MAX_LEN} bytes")));
    }
    // A byte-order mark overrides UTF-8. Bytes that are not text become U+FFFD, and are refused where they stand.
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(text.split(['\r', '\n'])) {
        rows.extend(Some(row(line, text, symbols, separator)?).filter(|row| !row.symbols.is_empty()));
    }
    Ok(rows)
}

#[inline]
fn row(line: usize, mut text: &str, symbols: &Symbols, separator: &str) -> Result<Row, GridError> {
    let (mut row, mut column) = (Row { line, symbols: Vec::new(), end: 1 }, 1);
    // Whether any two symbols stand apart, and the column of the first symbol that is run into the one before it.
    let (mut has_gap, mut touching) = (false, None);
    while let Some(next) = text.chars().next() {
        if is_separator(next) {
            (text, column) = (&text[next.len_utf8()..], column + 1);
            continue;
        }
        let (len, meaning) =
            symbols.first_in(text).ok_or_else(|| GridError::new(line, column, unknown(text, symbols)))?;
        let width = text[..len].chars().count();
        if !row.symbols.is_empty() {
            has_gap |= column > row.end;
            touching = touching.or((column == row.end && width == 1).then_some(column));
        }
        row.symbols.push((column, meaning));
        row.end = column + width;
        (text, column) = match text[len..].strip_prefix(separator) {
            Some(rest) => (rest, row.end + separator.chars().count()),
            None => (&text[len..], row.end),
        };
    }
    match touching.filter(|_| has_gap) {
        Some(column) => {
            Err(GridError::new(line, column, "two symbols touch here, but others in the row stand apart".into()))
        }
        None => Ok(row),
    }
}

#[inline]
fn unknown(text: &str, symbols: &Symbols) -> String {
    let found = match text.chars().next().unwrap_or_default() {
        // A NUL betrays UTF-16 with no mark.
        '\0' | char::REPLACEMENT_CHARACTER => return "the text is not UTF-8, nor UTF-16 with a byte-order mark".into(),
        next if !next.is_ascii_graphic() => describe(next),
        _ => {
            let word = text.chars().take_while(|&next| next.is_ascii_graphic() && !is_separator(next));
            format!("`{}`", String::from_iter(word.take(symbols.width())))
        }
    };
    format!("unknown symbol {found}: the symbols are {}", symbols.listed())
}
