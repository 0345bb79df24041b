//! What the table says about one option, and the macro that turns the table into code.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::sheet::Sheet;
use super::value::{Notation, Value};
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
    pub notation: Notation,
    /// The part of a form that it belongs in.
    pub group: &'static str,
    /// Whether most people need it in a form.
    pub is_basic: bool,
    /// What a player is told that each of the notation's words is. A switch needs none.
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
        notation: Notation::words(&[]),
        group: "",
        is_basic: false,
        titles: &["None"],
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

/// The values that an option may have, among those that its notation can spell.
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

/// Makes four things from the rows: the enum `Key`, each key's `Row`, the struct `Options`, and the macro
/// `for_each_setter`, from which the builder makes its methods.
macro_rules! options {
    ($(
        $(#[doc = $help:literal])+
        $variant:ident($key:literal, $title:literal, $group:ident) {
            $(#[set($($argument:ident: $argument_type:ty),+) = $value:expr])?
            $field:ident: $type:ty $(as $borrowed:ty)? = $default:expr,
            $($column:ident: $entry:expr,)*
        }
    )+) => {
        /// Names an option.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Key {
            $($variant,)+
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn row(self) -> &'static Row {
                #[allow(clippy::needless_update, reason = "a row may give every field")]
                static ROWS: [Row; Key::ALL.len()] = [$(Row {
                    key: $key,
                    title: $title,
                    help: concat!($($help),+),
                    notation: <$type>::NOTATION,
                    group: $group,
                    default: |frame| {
                        let default: fn(&Frame) -> $type = $default;
                        default(frame).into_value()
                    },
                    $($column: $entry,)*
                    ..Row::PLAIN
                }),+];
                &ROWS[self as usize]
            }
        }

        /// The value of every option in a valid set of rules, defaults included. Get it from
        /// [`Rules::options`](crate::Rules::options).
        ///
        /// An option that the game does not have still tells you how the game is played. For example,
        /// [`jump_over`](Self::jump_over) is `Enemy` in Salta, and [`shelters`](Self::shelters) is `Free` in Halma.
        /// [`men`](Self::men) counts the men even if `camp` or `home` gave the home, and
        /// [`teams`](Self::teams) counts the teams even if `sides` formed them.
        #[derive(Clone)]
        pub struct Options {
            pub(crate) name: GameName,
            $(pub(crate) $field: $type,)+
            /// The options that differ from their defaults.
            pub(super) changed: Choices,
        }

        impl Options {
            /// Takes a value for each key.
            pub(super) fn new(name: GameName, values: &[Value], changed: Choices) -> Self {
                Self { name, $($field: Typed::from_value(&values[Key::$variant as usize]),)+ changed }
            }

            /// Which of the seven games it is.
            pub fn name(&self) -> GameName {
                self.name
            }

            $(accessor! {
                #[doc = concat!($title, ": the [option](crate::guide::options) `", $key, "`.\n")]
                $(#[doc = $help])+
                $field: $type $(as $borrowed)?
            })+
        }

        macro_rules! for_each_setter {
            ($setter:ident) => {$(
                $setter! {
                    #[doc = concat!($title, ": the [option](crate::guide::options) `", $key, "`.\n")]
                    $(#[doc = $help])+
                    $field sets $variant: $type $(, from($($argument: $argument_type),+) = $value)?
                }
            )+};
        }
        pub(crate) use for_each_setter;
    };
}

macro_rules! accessor {
    ($(#[$doc:meta])* $field:ident: $type:ty) => {
        $(#[$doc])*
        pub fn $field(&self) -> $type {
            self.$field
        }
    };
    ($(#[$doc:meta])* $field:ident: $type:ty as $borrowed:ty) => {
        $(#[$doc])*
        pub fn $field(&self) -> $borrowed {
            self.$field.as_deref()
        }
    };
}

pub(super) use {accessor, options};
