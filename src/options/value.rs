//! An option's value as plain data, so that one piece of code reads, checks and prints every option.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::board::text::{Joined, ParseError, Scanner, serde_as_text, spelt};
use crate::board::{Cell, CellSet};
use crate::game::{Army, Side};

/// The value of any option. It displays as it is written in a rules text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Word(&'static str),
    Number(u32),
    Camp(Camp),
    Cells(CellSet),
    List(Vec<Value>),
}

impl Value {
    pub const NONE: Self = Self::Word("none");

    pub fn number(&self) -> Option<u32> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// The items of a list. No other value has any.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Reads items that are joined with `+`.
    pub fn read_list(text: &str, item: &Notation) -> Option<Self> {
        text.split('+').map(|text| item.read(text)).collect::<Option<_>>().map(Self::List)
    }

    pub fn index_in(&self, words: &[&'static str]) -> Option<usize> {
        words.iter().position(|&word| matches!(*self, Self::Word(own) if own == word))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Number(number) => number.fmt(f),
            Self::Camp(camp) => camp.fmt(f),
            Self::Cells(cells) => Joined(cells, "+").fmt(f),
            Self::List(items) => Joined(items, "+").fmt(f),
        }
    }
}

/// How the values of an option are written: as one of some words, or in a pattern such as `4x3`.
pub(crate) struct Notation {
    pub words: &'static [&'static str],
    /// Describes the pattern in an error. It is empty if there are only words.
    pub pattern: &'static str,
    pub read_pattern: fn(&str) -> Option<Value>,
    pub control: Control,
}

/// What a form offers for an option. [`FieldKind`](super::FieldKind) is this, with its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Control {
    Switch,
    Choice,
    Number,
    Camp,
    Cells,
    Seats,
}

impl Notation {
    pub const fn words(words: &'static [&'static str]) -> Self {
        Self { words, pattern: "", read_pattern: |_| None, control: Control::Choice }
    }

    /// Reads text that is plain already.
    pub fn read(&self, text: &str) -> Option<Value> {
        let word = self.words.iter().find(|&&word| word == text);
        word.map(|word| Value::Word(word)).or_else(|| (self.read_pattern)(text))
    }

    /// Reads a value that stands alone, as people type it.
    pub fn parse(&self, text: &str) -> Result<Value, ParseError> {
        let scanner = Scanner::new(text)?;
        self.read(&spelt(text)).ok_or_else(|| scanner.expected(self.choices()).offering(self.words))
    }

    /// What an error offers in place of a bad value.
    pub fn choices(&self) -> String {
        match (self.words, self.pattern) {
            (words, "") => format!("one of {}", Joined(words, ", ")),
            ([], pattern) => pattern.into(),
            (words, pattern) => format!("{}, or {pattern}", Joined(words, ", ")),
        }
    }
}

/// The Rust type of an option.
pub(crate) trait Typed {
    const NOTATION: Notation;

    fn into_value(self) -> Value;

    /// The value must have this type's notation.
    fn from_value(value: &Value) -> Self;
}

impl Typed for bool {
    const NOTATION: Notation = Notation { control: Control::Switch, ..Notation::words(&["false", "true"]) };

    fn into_value(self) -> Value {
        Value::Word(Self::NOTATION.words[usize::from(self)])
    }

    fn from_value(value: &Value) -> Self {
        *value == true.into_value()
    }
}

fn read_number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

impl Typed for u32 {
    const NOTATION: Notation = Notation {
        words: &[],
        pattern: "a whole number in digits, and not a huge one",
        read_pattern: |text| read_number(text).map(Value::Number),
        control: Control::Number,
    };

    fn into_value(self) -> Value {
        Value::Number(self)
    }

    fn from_value(value: &Value) -> Self {
        value.number().unwrap_or(0)
    }
}

impl Typed for Option<u32> {
    const NOTATION: Notation = Notation { words: &["none"], ..u32::NOTATION };

    fn into_value(self) -> Value {
        self.map_or(Value::NONE, Value::Number)
    }

    fn from_value(value: &Value) -> Self {
        value.number()
    }
}

impl Typed for Army {
    const NOTATION: Notation = u32::NOTATION;

    fn into_value(self) -> Value {
        Value::Number(self.index() as u32 + 1)
    }

    fn from_value(value: &Value) -> Self {
        Self::new((u32::from_value(value) - 1) as u8)
    }
}

impl Typed for Option<Vec<Side>> {
    const NOTATION: Notation = Notation {
        words: &["none"],
        pattern: "each player's side, such as 1+2+2+1",
        read_pattern: |text| Value::read_list(text, &u32::NOTATION),
        control: Control::Choice,
    };

    fn into_value(self) -> Value {
        let number = |side: &Side| Value::Number(side.index() as u32 + 1);
        self.map_or(Value::NONE, |sides| Value::List(sides.iter().map(number).collect()))
    }

    fn from_value(value: &Value) -> Self {
        let side = |number| Side::new((u32::from_value(number) - 1) as u8);
        (*value != Value::NONE).then(|| value.items().iter().map(side).collect())
    }
}

impl Typed for CellSet {
    const NOTATION: Notation = Notation { words: &["none"], ..<Option<Self>>::NOTATION };

    fn into_value(self) -> Value {
        if self.is_empty() { Value::NONE } else { Value::Cells(self) }
    }

    fn from_value(value: &Value) -> Self {
        <Option<Self>>::from_value(value).unwrap_or_default()
    }
}

impl Typed for Option<CellSet> {
    const NOTATION: Notation = Notation {
        words: &[],
        pattern: "cells from a1 to q17, each once, such as a1+b1+a2",
        read_pattern: |text| {
            let mut cells = CellSet::new();
            let mut names = text.split('+').map(|name| Scanner::read_all(name, Cell::scan));
            names.all(|cell| cell.is_ok_and(|cell| cells.insert(cell))).then_some(Value::Cells(cells))
        },
        control: Control::Cells,
    };

    fn into_value(self) -> Value {
        self.map_or(Value::NONE, Value::Cells)
    }

    fn from_value(value: &Value) -> Self {
        if let Value::Cells(cells) = *value { Some(cells) } else { None }
    }
}

/// The option `camp`: a rectangular home at `a1`. Its text is its width and its height, such as `4x3`.
///
/// ```
/// use jumprace::options::Camp;
///
/// let camp: Camp = "4 X 3".parse()?;
/// assert_eq!(camp, Camp { files: 4, ranks: 3 });
/// assert_eq!(camp.to_string(), "4x3");
/// # Ok::<(), jumprace::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Camp {
    /// How many files wide it is.
    pub files: u8,
    /// How many ranks high it is.
    pub ranks: u8,
}

impl Camp {
    fn read(text: &str) -> Option<Self> {
        let (files, ranks) = text.split_once('x')?;
        let side = |text: &str| u8::try_from(read_number(text.trim())?).ok();
        Some(Self { files: side(files)?, ranks: side(ranks)? })
    }
}

impl fmt::Display for Camp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::board::text::pad(f, format_args!("{}x{}", self.files, self.ranks))
    }
}

impl FromStr for Camp {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let scanner = Scanner::new(text)?;
        Self::read(&spelt(text)).ok_or_else(|| scanner.expected(<Option<Self>>::NOTATION.pattern))
    }
}

serde_as_text!("a camp", Camp);

impl Typed for Option<Camp> {
    const NOTATION: Notation = Notation {
        words: &[],
        pattern: "files by ranks, such as 4x3",
        read_pattern: |text| Camp::read(text).map(Value::Camp),
        control: Control::Camp,
    };

    fn into_value(self) -> Value {
        self.map_or(Value::NONE, Value::Camp)
    }

    fn from_value(value: &Value) -> Self {
        if let Value::Camp(camp) = *value { Some(camp) } else { None }
    }
}
