//! A row of the table of options, as a form shows it.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::change::Chosen;
use super::row::{Frame, Range};
use super::table::Key;
use super::value::{Shape, Typed, Value};
use super::words::Seat;

/// One option as a form shows it. Get it from [`Settings::fields`](crate::Settings::fields).
///
/// Every value is text, as it stands in a rules text and as [`Settings::set`](crate::Settings::set) takes it. The words
/// are English, and written for players. To translate them, look up the [`key`](Self::key), and a choice's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    key: &'static str,
    title: &'static str,
    help: &'static str,
    notation: Option<&'static str>,
    kind: FieldKind,
    value: String,
    default: String,
    applies: bool,
    choices: Vec<Choice>,
    prompt: Option<String>,
    group: &'static str,
    is_basic: bool,
}

/// What sort of value an option takes, and so which control a form needs for it.
///
/// Show a kind that you do not know as a box for text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldKind {
    /// `true` or `false`.
    Switch,
    /// One of the field's [`choices`](Field::choices).
    Choice,
    /// `none`, or a whole number.
    Number {
        /// The least that it may be.
        least: u32,
    },
    /// `none`, or a [`Camp`](super::Camp) such as `4x3`.
    Camp,
    /// `none`, or cells such as `d4+e5`.
    Cells,
    /// `usual`, or a different one of these seats for each army, such as `sw+nw`.
    Seats(&'static [Seat]),
}

/// A value that a [`Field`] can be set to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    value: String,
    changes: Vec<&'static str>,
    title: String,
}

impl Field {
    /// The option's name in a rules text, such as `goal-lock`.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// A label, such as `Stay in the goal`.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// A sentence or two on what the option does.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// What to type, if the field has no list of choices: `Type a number from 1 up, or leave it empty.` An example in
    /// it fits the players and the board.
    pub fn prompt(&self) -> Option<&str> {
        self.prompt.as_deref()
    }

    /// The part of a form that it belongs in: `players`, `board`, `moves` or `ending`.
    pub fn group(&self) -> &'static str {
        self.group
    }

    /// Whether it is one of the few fields that most people need. A form can fold the others away.
    pub fn is_basic(&self) -> bool {
        self.is_basic
    }

    /// How a rules text spells a camp, cells or seats: `files by ranks, such as 4x3`. Show a player the
    /// [`prompt`](Self::prompt) instead.
    pub fn notation(&self) -> Option<&'static str> {
        self.notation
    }

    /// What sort of value it takes.
    pub fn kind(&self) -> FieldKind {
        self.kind
    }

    /// Its value, as [`Settings::get`](crate::Settings::get) gives it.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Its default, for the players and the board that are chosen. A home that would not fit is made smaller.
    pub fn default(&self) -> &str {
        &self.default
    }

    /// Whether it has any effect with the players and the board that are chosen. If not, hide it or disable it.
    pub fn applies(&self) -> bool {
        self.applies
    }

    /// The values that you can set, including the current one. There are none if the field does not
    /// [apply](Self::applies), or if its kind is neither `Switch` nor `Choice`.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }
}

impl Choice {
    /// The value.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// What to call it in a list, such as `Only straight` for `orthogonal`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The keys of the other options that would change if you set this value. There are none if it fits all the choices
    /// made so far.
    pub fn changes(&self) -> &[&'static str] {
        &self.changes
    }
}

impl Chosen<'_> {
    /// A field for each option that the game has, in the table's order.
    #[inline]
    pub fn fields(&self) -> Vec<Field> {
        Key::ALL.iter().filter(|key| key.is_in_game(self.game)).map(|&key| self.field(key)).collect()
    }

    #[inline]
    fn field(&self, key: Key) -> Field {
        let (row, frame) = (key.row(), self.frame());
        let kind = match (row.form.shape, &row.range) {
            (Shape::Words, _) if row.form.words == bool::FORM.words => FieldKind::Switch,
            (Shape::Words | Shape::Sides, _) | (Shape::Number, Range::Among(..)) => FieldKind::Choice,
            (Shape::Number, &Range::From(least)) => FieldKind::Number { least },
            (Shape::Number, _) => FieldKind::Number { least: 0 },
            (Shape::Camp, _) => FieldKind::Camp,
            (Shape::Cells, _) => FieldKind::Cells,
            (Shape::Seats, _) => FieldKind::Seats(frame.sheet.seats),
        };
        let applies = (row.games)(frame.sheet) && (row.needs.1)(&frame);
        let has_choices = applies && matches!(kind, FieldKind::Switch | FieldKind::Choice);
        Field {
            key: row.key,
            title: row.title,
            help: row.help.trim_start(),
            notation: match row.form.shape {
                Shape::Seats if !frame.sheet.is_star() => {
                    Some("a seat for each army, out of sw, nw, ne and se, such as sw+nw")
                }
                Shape::Camp | Shape::Cells | Shape::Seats => Some(row.form.notation),
                _ => None,
            },
            kind,
            value: self.value(key).to_string(),
            default: self.default(key).to_string(),
            applies,
            choices: if has_choices { self.choices(key, &frame) } else { Vec::new() },
            prompt: applies.then(|| self.what_to_type(key)).flatten().map(|what| format!("Type {what}.")),
            group: match key {
                _ if key < Key::Board => "players",
                _ if key < Key::Directions => "board",
                _ if key < Key::Finish => "moves",
                Key::Pass | Key::Duty | Key::Shelters => "moves",
                _ => "ending",
            },
            is_basic: matches!(key, Key::Players | Key::Teams | Key::Size | Key::Men | Key::Duty),
        }
    }

    /// Tries each value, so that the choices cannot disagree with the checks.
    #[inline]
    fn choices(&self, key: Key, frame: &Frame) -> Vec<Choice> {
        let row = key.row();
        let mut values = Vec::from_iter(row.form.words.iter().map(|word| Value::Word(word)));
        if values.is_empty() && [self.value(key), self.default(key)].contains(&Value::NONE) {
            values.push(Value::NONE);
        }
        values.extend(row.range.numbers(frame).into_iter().map(Value::Number));
        if let (Shape::Sides, Range::Must(allows, _)) = (row.form.shape, &row.range) {
            values.extend(lists_of_sides(frame.players).filter(|sides| allows(frame, sides)));
        }
        let mut choices = Vec::new();
        for value in values {
            // A list of sides that `teams` would give does not stay in its field.
            if let Ok((options, _)) = self.with(key, &value)
                && (Chosen { options: &options, ..*self }).value(key) == value
            {
                let (changes, title) = (self.changes(key, &options), self.title_of(key, &value));
                choices.push(Choice { value: value.to_string(), changes, title });
            }
        }
        choices
    }
}

/// Every way to give the first player side 1, and each other one a side from 1 to 3.
#[inline]
fn lists_of_sides(players: u32) -> impl Iterator<Item = Value> {
    (0..3_u32.pow(players - 1)).map(move |digits| {
        Value::List((0..players).rev().map(|place| Value::Number(digits / 3_u32.pow(place) % 3 + 1)).collect())
    })
}
