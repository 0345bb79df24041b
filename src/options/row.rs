//! What the table says about one option.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::sheet::Sheet;
use super::value::{Form, Value};
use crate::board::text::Joined;

/// The choices that other options depend on. A row may read only those that come before it in the table.
pub(crate) struct Frame {
    pub sheet: &'static Sheet,
    pub players: u32,
    pub armies_each: u32,
    pub teams: Option<u32>,
    pub size: u32,
    pub has_limit: bool,
}

impl Frame {
    pub fn armies(&self) -> u32 {
        self.players * self.armies_each
    }

    pub fn sides(&self) -> u32 {
        self.teams.unwrap_or(self.players)
    }
}

/// One option.
pub(crate) struct Row {
    /// Its name in a rules text.
    pub key: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    pub form: Form,
    /// What a list calls each of the form's words.
    pub titles: &'static [&'static str],
    /// Its value if none is given, even in a game that does not have it.
    pub default: fn(&Frame) -> Value,
    /// The games and boards that have it.
    pub games: fn(&Sheet) -> bool,
    pub needs: Needs,
    /// Where it does not fit the seats or the board, its default value is ignored. This ignores every value.
    pub is_lenient: bool,
    pub range: Range,
    /// Whether its setter unsets it when given the first of its words, so that any game then accepts it.
    pub setter_unsets: bool,
}

impl Row {
    /// Supplies the fields that a row leaves out.
    pub const PLAIN: Self = Self {
        key: "",
        title: "",
        help: "",
        form: Form::words(&[]),
        titles: &["No", "Yes"],
        default: |_| Value::NONE,
        games: |_| true,
        needs: Needs("", |_| true),
        is_lenient: false,
        range: Range::Any,
        setter_unsets: false,
    };
}

/// The players and sides that an option makes sense for: in words, and as a test.
pub(crate) struct Needs(pub &'static str, pub fn(&Frame) -> bool);

/// The values that an option may have, among those that its form can spell.
pub(crate) enum Range {
    Any,
    /// The small numbers that pass a test, and words that tell an error's reader what they depend on.
    Among(fn(&Frame, u32) -> bool, fn(&Frame) -> String),
    /// `none`, or any number from this one up.
    From(u32),
    /// A test, and words that complete "it must" in an error.
    Must(fn(&Frame, &Value) -> bool, fn(&Frame) -> String),
}

/// No `Range::Among` has a larger number: it is the most men that a drop zone holds.
const LARGEST: u32 = 45;

impl Range {
    /// The numbers of a range that is `Among` a few. Other ranges list none.
    pub fn numbers(&self, frame: &Frame) -> Vec<u32> {
        let Self::Among(allows, _) = self else { return Vec::new() };
        (1..=LARGEST).filter(|&number| allows(frame, number)).collect()
    }

    /// What is wrong with a value, in words that follow the option's key.
    pub fn fault(&self, frame: &Frame, value: &Value) -> Option<String> {
        match *self {
            Self::Any => None,
            Self::Among(allows, context) => {
                let number =
                    value.number().filter(|&number| !(1..=LARGEST).contains(&number) || !allows(frame, number))?;
                let choices = self.numbers(frame);
                let listed = match *choices {
                    [least, _, _, .., most] if choices.len() as u32 == most - least + 1 => format!("{least} to {most}"),
                    _ => format!("{}", Joined(&choices, ", ")),
                };
                Some(format!("cannot be {number} {}: the choices are {listed}", context(frame)))
            }
            Self::From(least) => {
                // The round stops at `u32::MAX`, so it could never pass that.
                let most = u32::MAX - 1;
                let number = value.number().filter(|number| !(least..=most).contains(number))?;
                Some(format!("cannot be {number}: it is none, or {least} to {most}"))
            }
            Self::Must(allows, what) => (!allows(frame, value)).then(|| format!("must {}", what(frame))),
        }
    }
}
