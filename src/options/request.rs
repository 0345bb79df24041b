//! Options as they were asked for, by text or by a builder, before they are checked together.

use alloc::vec::Vec;
use core::fmt;

use super::error::{RulesError, RulesErrorKind, Suggestion, quoted};
use super::resolved::Listed;
use super::sheet::{Preset, Sheet};
use super::table::{Key, Options};
use super::value::Value;
use crate::board::Cell;
use crate::board::text::{Joined, spelt};

/// The three ways to give the home.
pub(super) const HOMES: [Key; 3] = [Key::Men, Key::Camp, Key::Home];
/// The two ways to form teams.
const TEAMS: [Key; 2] = [Key::Teams, Key::Sides];

impl Key {
    pub(super) fn error(self, kind: RulesErrorKind, message: fmt::Arguments<'_>) -> RulesError {
        RulesError::new(kind, Some(self.row().key), message)
    }

    pub(super) fn clash(self, other: Self, message: fmt::Arguments<'_>) -> RulesError {
        self.error(RulesErrorKind::Clash, message).against(other.row().key)
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.row().key == name)
    }

    /// Whether both are ways to give the home, or both are ways to form teams.
    pub(super) fn is_rival_of(self, other: Self) -> bool {
        [&HOMES[..], &TEAMS].iter().any(|ways| ways.contains(&self) && ways.contains(&other))
    }

    /// Whether a game has the option on one of its boards.
    pub(super) fn is_in_game(self, sheet: &Sheet) -> bool {
        (self.row().games)(sheet) || sheet.diamond.is_some_and(self.row().games)
    }

    /// Reads a value from text that is plain already.
    pub(super) fn read(self, text: &str) -> Result<Value, RulesError> {
        let form = &self.row().form;
        form.read(text).ok_or_else(|| {
            let (suggestion, choices) = (Suggestion::new(text, form.words.iter().copied()), form.choices());
            self.error(
                RulesErrorKind::BadValue,
                format_args!("`{self}` cannot be {}{suggestion}: it is {choices}", quoted(text)),
            )
            .offering(form.words)
        })
    }

    /// The options that a game has, for a message.
    pub(super) fn all_of(sheet: &Sheet) -> Vec<&'static str> {
        let rows = Self::ALL.iter().map(|key| key.row());
        rows.filter(|row| (row.games)(sheet)).map(|row| row.key).collect()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.row().key)
    }
}

/// A value for some of the options, in the table's order.
#[derive(Clone, Default)]
pub(crate) struct Choices(pub Vec<(Key, Value)>);

impl Choices {
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.0.iter().find(|choice| choice.0 == key).map(|choice| &choice.1)
    }

    pub fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    pub fn set(&mut self, key: Key, value: Value) {
        self.remove(key);
        self.0.insert(self.0.partition_point(|choice| choice.0 < key), (key, value));
    }

    pub fn remove(&mut self, key: Key) {
        self.0.retain(|choice| choice.0 != key);
    }
}

/// A game, and the options asked for. Text and builders both make one, so that they meet in one validation.
#[derive(Clone)]
pub(crate) struct Request {
    pub sheet: &'static Sheet,
    /// What a preset, or the rules that this started from, has set.
    pub(super) base: Choices,
    pub(super) given: Choices,
    /// A mistake in a call of a builder, kept until it builds.
    pub(super) mistake: Option<RulesError>,
}

impl Request {
    pub fn new(sheet: &'static Sheet) -> Self {
        Self { sheet, base: Choices::default(), given: Choices::default(), mistake: None }
    }

    pub fn from_preset(sheet: &'static Sheet, preset: &Preset) -> Self {
        let mut request = Self::new(sheet);
        for option in preset.options {
            request.read(option).expect("a preset's options are valid");
        }
        Self { base: request.given, ..Self::new(sheet) }
    }

    pub fn from_options(sheet: &'static Sheet, options: &Options) -> Self {
        Self { base: Choices(options.written.clone()), ..Self::new(sheet) }
    }

    /// Sets an option for a builder.
    pub fn set(&mut self, key: Key, value: Value) {
        let unsets = key.row().setter_unsets && value.index_in(key.row().form.words) == Some(0);
        self.give(key, value);
        if unsets {
            self.remove(key);
        }
    }

    /// Unsets an option for a builder, by its key as people type it.
    pub fn unset(&mut self, name: &str) {
        match self.find_key(&spelt(name)) {
            Ok(key) => self.remove(key),
            Err(mistake) => self.mistake = Some(mistake),
        }
    }

    /// Giving the home or the teams in one way replaces whichever way the base has.
    pub(super) fn give(&mut self, key: Key, value: Value) {
        self.base.0.retain(|choice| !key.is_rival_of(choice.0));
        self.given.set(key, value);
    }

    fn remove(&mut self, key: Key) {
        self.base.remove(key);
        self.given.remove(key);
    }

    /// Sets an option from `key=value`, which is plain text already.
    pub(super) fn read(&mut self, option: &str) -> Result<Key, RulesError> {
        let (name, text) = option.split_once('=').unwrap_or((option, ""));
        if self.given.has(Key::Home) && option.parse::<Cell>().is_ok() {
            return Err(Key::Home.error(
                RulesErrorKind::Syntax,
                format_args!("the cells of `home` are joined with `+`, as in `home=a1+b1`"),
            ));
        }
        let key = self.find_key(name)?;
        if self.given.has(key) {
            return Err(key.error(RulesErrorKind::Repeated, format_args!("the option `{key}` is given twice")));
        }
        self.give(key, key.read(text)?);
        Ok(key)
    }

    pub(super) fn find_key(&self, name: &str) -> Result<Key, RulesError> {
        Key::named(name).ok_or_else(|| {
            let suggestion = Suggestion::new(name, Key::ALL.iter().map(|key| key.row().key));
            let (game, keys) = (self.sheet.name, Key::all_of(self.sheet));
            RulesError::new(
                RulesErrorKind::UnknownOption,
                None,
                format_args!("unknown option {}{suggestion}: {game} has {}", quoted(name), Joined(&keys, ", ")),
            )
            .offering(&keys)
        })
    }

    /// The given options over the base's.
    pub(super) fn choices(&self) -> Choices {
        let mut choices = self.base.clone();
        self.given.0.iter().for_each(|(key, value)| choices.set(*key, value.clone()));
        choices
    }

    /// If an error is about an option that the user did not give, blames the given option that brought it on. To find
    /// that one, this takes the given options away, last first, until `check` no longer finds the same fault.
    pub(super) fn blame(&self, error: RulesError, check: fn(&Self) -> Option<RulesError>) -> RulesError {
        let Some(at_fault) = error.option().and_then(Key::named).filter(|&key| !self.given.has(key)) else {
            return error;
        };
        let (mut fewer, mut blamed) = (self.clone(), at_fault);
        while let Some((key, _)) = fewer.given.0.pop() {
            if check(&fewer).is_none_or(|other| other.option() != error.option()) {
                blamed = key;
                break;
            }
        }
        let error = error.blaming(blamed.row().key);
        if self.base.has(at_fault) {
            error.adding(format_args!("; `{at_fault}` was set by the preset, or the rules started from"))
        } else {
            error
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.sheet.name, Listed(&self.choices().0))
    }
}
