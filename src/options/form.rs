//! The form that the table of options makes: its fields, their words for a player, and what a change does to the rest.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::error::{RulesError, RulesErrorKind};
use super::request::{HOMES, Request, keys_of, misfit, scan};
use super::row::{Frame, Range};
use super::seating::Seating;
use super::sheet::{Sheet, usual_place};
use super::table::{Choices, Key, Options};
use super::value::{Camp, Control, Value};
use super::wording::in_words;
use super::words::{BoardShape, Seat};
use crate::board::CellSet;
use crate::board::text::{Joined, spelt};

/// One option as a form shows it. Get it from [`Settings::fields`](crate::Settings::fields).
///
/// Every value is text, as it stands in a rules text and as [`Settings::set`](crate::Settings::set) takes it. The words
/// are English, and written for players. To translate them, look up the [`key`](Self::key), and a choice's value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Field {
    key: &'static str,
    title: &'static str,
    help: &'static str,
    kind: Control,
    least: Option<u32>,
    seats: Option<&'static [Seat]>,
    value: String,
    value_title: String,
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
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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

    /// What sort of value it takes.
    pub fn kind(&self) -> FieldKind {
        match self.kind {
            Control::Switch => FieldKind::Switch,
            Control::Choice => FieldKind::Choice,
            Control::Number => FieldKind::Number { least: self.least.unwrap_or_default() },
            Control::Camp => FieldKind::Camp,
            Control::Cells => FieldKind::Cells,
            Control::Seats => FieldKind::Seats(self.seats.unwrap_or_default()),
        }
    }

    /// Its value, as [`Settings::get`](crate::Settings::get) gives it.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Its value in a player's words, such as `No teams`, even if the field does not [apply](Self::applies).
    pub fn value_title(&self) -> &str {
        &self.value_title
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

/// Valid options, and what a person asked for to get them.
#[derive(Clone)]
pub(crate) struct Form {
    /// The sheet of the game's usual board.
    game: &'static Sheet,
    pub options: Options,
    /// What the person chose, even if it was the default then. A home that was only made to fit is not among these.
    wishes: Choices,
    /// What the person chose, but had to give way to a later choice. It comes back once it fits again.
    set_aside: Choices,
}

/// Reading and changing values.
impl Form {
    /// Starts from a valid request, and the options that it gives.
    #[inline]
    pub fn new(request: &Request, options: Options) -> Self {
        Self { game: request.sheet, options, wishes: request.choices(), set_aside: Choices::default() }
    }

    #[inline]
    fn frame(&self) -> Frame {
        let Options { players, armies, teams, size, board, limit, .. } = self.options;
        let sheet = self.game.diamond.filter(|_| board == Some(BoardShape::Diamond)).unwrap_or(self.game);
        Frame { sheet, players, armies_each: armies, teams, size, has_limit: limit.is_some() }
    }

    /// The option of this game that has a key, as people type it.
    #[inline]
    pub fn key(&self, name: &str) -> Result<Key, RulesError> {
        scan(name)?;
        let key = Request::new(self.game).find_key(&spelt(name))?;
        if key.is_in_game(self.game) { Ok(key) } else { Err(misfit(key, self.frame().sheet)) }
    }

    /// What a form shows. Unlike in `Options`, a way to give the home or the teams is `none` while another is in use.
    #[inline]
    pub fn value(&self, key: Key) -> Value {
        let changed = &self.options.changed;
        match changed.get(key) {
            Some(value) => value.clone(),
            None if changed.0.iter().any(|other| key.is_rival_of(other.0)) => Value::NONE,
            None => self.usual(key),
        }
    }

    /// Of the ways to give the home, those that the usual game does not use are `none`.
    #[inline]
    fn usual(&self, key: Key) -> Value {
        let frame = self.frame();
        if key == Key::Men && frame.sheet.usual_camp.is_some() { Value::NONE } else { (key.row().default)(&frame) }
    }

    /// The usual value, or a smaller home if the usual one does not fit.
    #[inline]
    pub(super) fn default(&self, key: Key) -> Value {
        let fitted = || {
            let mut request = Request::from_options(self.game, &self.options);
            request.base.0.retain(|choice| !HOMES.contains(&choice.0));
            let error = Seating::new(&request).err()?;
            (error.option() == Some(key.row().key)).then(|| smaller_home(&request, key))?
        };
        HOMES.contains(&key).then(fitted).flatten().unwrap_or_else(|| self.usual(key))
    }

    /// The form with some options set together from text, and the keys of the other options that had to change.
    #[inline]
    pub fn set(&self, pairs: &[(&str, &str)]) -> Result<(Self, Vec<&'static str>), RulesError> {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for &(name, text) in pairs {
            let key = self.key(name)?;
            if keys.contains(&key) {
                return Err(key.repeated());
            }
            let value = scan(text).and_then(|_| match &*spelt(text) {
                "" => Ok(None),
                "none" if HOMES.contains(&key) => Ok(Some(Value::NONE)),
                text => key.read(text).map(Some),
            });
            keys.push(key);
            values.push((key, value.map_err(|error| self.reword(key, error))?));
        }
        let after = self.with(&values).map_err(|error| {
            let key = keys_of(&error).find(|key| keys.contains(key)).or(keys.iter().min().copied());
            self.reword(key.expect("a form is valid until it is changed"), error)
        })?;
        let changes = self.changes(&keys, &after);
        Ok((after, changes))
    }

    /// The form with these values, where `None` is the default. Earlier wishes that are in the way are set aside, and
    /// those that fit again come back.
    #[inline]
    fn with(&self, values: &[(Key, Option<Value>)]) -> Result<Self, RulesError> {
        let (mut request, mut earlier) = (Request::new(self.game), self.wishes.over(&self.set_aside));
        for (key, value) in values {
            // `none` for a way to give the home or the teams only says that this way is not in use.
            let wish = value.clone().filter(|value| *value != Value::NONE || !key.is_rival_of(*key));
            let differs = value.clone().unwrap_or_else(|| self.default(*key)) != self.value(*key);
            earlier.0.retain(|other| other.0 != *key && !((wish.is_some() || differs) && key.is_rival_of(other.0)));
            if let Some(wish) = wish {
                request.given.set(*key, wish);
            }
        }
        request.base.0.extend(earlier.0.iter().filter(|wish| self.wishes.has(wish.0)).cloned());
        let (mut form, mut set_aside) = (Self::fitted(request)?, Choices::default());
        // In the table's order, since an option may need one above it.
        for (key, wish) in earlier.0 {
            if !form.wishes.has(key) {
                let mut request = Request::new(self.game);
                request.given = form.wishes.clone();
                request.given.set(key, wish.clone());
                match Self::fitted(request) {
                    Ok(restored) => form = restored,
                    Err(_) => set_aside.set(key, wish),
                }
            }
        }
        Ok(Self { set_aside, ..form })
    }

    /// Checks a request. Options of its base that are in the way get their defaults, and the usual home shrinks to fit.
    #[inline]
    fn fitted(mut request: Request) -> Result<Self, RulesError> {
        let asked = request.given.clone();
        loop {
            let error = match Seating::new(&request) {
                Ok(seating) => return Ok(Self::new(&Request { given: asked, ..request }, seating.options)),
                Err(error) => error,
            };
            let suspects = if error.kind() == RulesErrorKind::Clash { 2 } else { 1 };
            if let Some(obstacle) = keys_of(&error).take(suspects).find(|&key| request.base.has(key)) {
                request.base.remove(obstacle);
            } else if let Some(way) = keys_of(&error).next().filter(|&way| HOMES.contains(&way))
                && !request.given.has(way)
                && let Some(home) = smaller_home(&request, way)
            {
                request.give(way, home);
            } else {
                return Err(error);
            }
        }
    }

    /// The options, other than `keys`, that differ in `after`. One that only follows its default does not count.
    #[inline]
    fn changes(&self, keys: &[Key], after: &Self) -> Vec<&'static str> {
        let has_changed = |key: Key| {
            (self.options.changed.has(key) || after.options.changed.has(key)) && self.value(key) != after.value(key)
        };
        Key::ALL.iter().filter(|&&key| !keys.contains(&key) && has_changed(key)).map(|key| key.row().key).collect()
    }
}

/// The fields, and their words for a player.
impl Form {
    /// A field for each option that the game has, in the table's order.
    #[inline]
    pub fn fields(&self) -> Vec<Field> {
        Key::ALL.iter().filter(|key| key.is_in_game(self.game)).map(|&key| self.field(key)).collect()
    }

    #[inline]
    fn field(&self, key: Key) -> Field {
        let (row, frame, value) = (key.row(), self.frame(), self.value(key));
        let kind = if matches!(row.range, Range::Among(..)) { Control::Choice } else { row.notation.control };
        let applies = (row.games)(frame.sheet) && (row.needs.1)(&frame);
        let has_choices = applies && matches!(kind, Control::Switch | Control::Choice);
        Field {
            key: row.key,
            title: row.title,
            help: row.help.trim_start(),
            kind,
            least: if let Range::From(least) = row.range { Some(least) } else { None },
            seats: (kind == Control::Seats).then_some(frame.sheet.seats),
            value: value.to_string(),
            value_title: self.title_of(key, &value),
            default: self.default(key).to_string(),
            applies,
            choices: if has_choices { self.choices(key, &frame) } else { Vec::new() },
            prompt: applies.then(|| self.what_to_type(key)).flatten().map(|what| format!("Type {what}.")),
            group: row.group,
            is_basic: row.is_basic,
        }
    }

    /// Tries each value, so that the choices cannot disagree with the checks.
    #[inline]
    fn choices(&self, key: Key, frame: &Frame) -> Vec<Choice> {
        let row = key.row();
        let mut values = Vec::from_iter(row.notation.words.iter().map(|word| Value::Word(word)));
        if values.is_empty() && [self.value(key), self.default(key)].contains(&Value::NONE) {
            values.push(Value::NONE);
        }
        values.extend(row.range.numbers(frame).into_iter().map(Value::Number));
        if let (Key::Sides, Range::Must(allows, _)) = (key, &row.range) {
            values.extend(lists_of_sides(frame.players).filter(|sides| allows(frame, sides)));
        }
        let choice = |value: Value| {
            // A list of sides that `teams` would give does not stay in its field.
            let after = self.with(&[(key, Some(value.clone()))]).ok().filter(|after| after.value(key) == value)?;
            let (changes, title) = (self.changes(&[key], &after), self.title_of(key, &value));
            Some(Choice { value: value.to_string(), changes, title })
        };
        values.into_iter().filter_map(choice).collect()
    }

    /// What a player is told that a value is.
    #[inline]
    fn title_of(&self, key: Key, value: &Value) -> String {
        let row = key.row();
        match (key, value) {
            (Key::Men, Value::Word(_)) => "As many as the home holds".into(),
            (_, Value::Word("false")) => "No".into(),
            (_, Value::Word("true")) => "Yes".into(),
            (_, Value::Word(_)) => row.titles[value.index_in(row.notation.words).unwrap_or(0)].into(),
            (Key::Teams, _) => format!("{value} teams"),
            (Key::First, _) if self.options.armies == 1 => format!("Player {value}"),
            (Key::First, _) => format!("Army {value}"),
            (Key::Size, _) if self.frame().sheet.is_star() => format!("{value} along each corner"),
            (Key::Size, _) => format!("{value} × {value}"),
            (Key::Sides, Value::List(sides)) => {
                let team = |side| (1..).zip(sides).filter(move |(_, own)| own.number() == Some(side)).map(|it| it.0);
                let teams = (1..=3).map(|side| in_words(&Vec::from_iter(team(side)), "and"));
                Joined(teams.filter(|team| !team.is_empty()), " against ").to_string()
            }
            _ => value.to_string(),
        }
    }

    /// What to type for an option that has no list, in words that follow "type". An example fits the board.
    #[inline]
    fn what_to_type(&self, key: Key) -> Option<String> {
        let (row, frame) = (key.row(), self.frame());
        let (what, examples) = match (row.notation.control, &row.range) {
            (_, Range::From(least)) => (format!("a number from {least} up"), Vec::new()),
            (Control::Camp, _) => {
                let camps = [(4, 3), (2, 1)].map(|(files, ranks)| Value::Camp(Camp { files, ranks }));
                ("a width and a height".into(), camps.into())
            }
            (Control::Cells, _) => {
                let seating = Seating::new(&Request::from_options(self.game, &self.options)).ok()?;
                let cells = Vec::from_iter(seating.board.cells());
                let pairs = cells.windows(2).map(|pair| Value::Cells(CellSet::from([pair[0], pair[1]])));
                ("cells with + between them".into(), pairs.collect())
            }
            (Control::Seats, _) => {
                let (seats, armies) = (frame.sheet.seats, frame.armies() as usize);
                let usual = (0..armies).filter_map(|army| seats.get(usual_place(army, armies, seats.len())));
                let corners = in_words(seats, "or");
                (format!("a different corner for each army ({corners}), such as {}", Joined(usual, "+")), Vec::new())
            }
            _ => return None,
        };
        let example = examples.iter().find(|example| self.with(&[(key, Some((*example).clone()))]).is_ok());
        let example = example.map_or(String::new(), |example| format!(", such as {example}"));
        Some(format!("{what}{example}, or leave it empty"))
    }

    /// The same error about a value of `key`, with a message for a player.
    #[inline]
    fn reword(&self, key: Key, error: RulesError) -> RulesError {
        use RulesErrorKind::*;
        let advice = match error.kind() {
            NotInGame => "this board does not have it".into(),
            WrongPlayers => "it does not go with these players".into(),
            Clash => "it does not go with the other rules".into(),
            HomeOffBoard => "the home would not lie on the board".into(),
            HomesOverlap => "the homes would overlap, so choose smaller ones or a larger board".into(),
            HomeInGoal => "a home would overlap its own goal".into(),
            NoEmptyCell => "no cell would be left empty".into(),
            MisplacedHole => error.to_string().replace("`holes`", "the list"),
            _ => self.what_to_type(key).map_or("choose a value from the list".into(), |what| format!("type {what}")),
        };
        error.about(key.row().key).saying(format!("{}: {advice}.", key.row().title))
    }
}

/// The largest home that fits where the usual one does not: a square camp, or a triangle of men.
#[inline]
fn smaller_home(request: &Request, way: Key) -> Option<Value> {
    let home = |rows: u8| match way {
        Key::Camp => Value::Camp(Camp { files: rows, ranks: rows }),
        _ => Value::Number((rows * (rows + 1) / 2).into()),
    };
    (1..=4).rev().map(home).find(|home| {
        let mut request = request.clone();
        request.give(way, home.clone());
        // Holes that are in the way are cleared afterwards.
        request.base.remove(Key::Holes);
        Seating::new(&request).is_ok()
    })
}

/// Every way to give the first player side 1, and each other one a side from 1 to 3.
#[inline]
fn lists_of_sides(players: u32) -> impl Iterator<Item = Value> {
    (0..3_u32.pow(players - 1)).map(move |digits| {
        Value::List((0..players).rev().map(|place| Value::Number(digits / 3_u32.pow(place) % 3 + 1)).collect())
    })
}
