//! The caller's symbols, and what each means.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Army, ParseError, Symbol};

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
pub(super) fn is_separator(next: char) -> bool {
    next.is_whitespace() || ",;|[]\"'\u{feff}\u{200b}\u{2060}".contains(next)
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
