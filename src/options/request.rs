//! Options as they are asked for, by text, a builder or a form, and how they are checked together.

use alloc::vec::Vec;
use core::fmt;

use super::error::{RulesError, RulesErrorKind, Suggestion, quoted};
use super::row::Frame;
use super::sheet::{Preset, Sheet, usual_place};
use super::table::{Choices, Key, Options};
use super::value::{Typed, Value};
use super::words::{BoardShape, Finish, GameName, Goal, GoalLock};
use crate::board::text::{Joined, Scanner, spelt};
use crate::board::{Cell, Grid};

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

    pub(super) fn repeated(self) -> RulesError {
        self.error(RulesErrorKind::Repeated, format_args!("the option `{self}` is given twice"))
    }

    fn named(name: &str) -> Option<Self> {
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
        let notation = &self.row().notation;
        notation.read(text).ok_or_else(|| {
            let (suggestion, choices) = (Suggestion::new(text, notation.words.iter().copied()), notation.choices());
            self.error(
                RulesErrorKind::BadValue,
                format_args!("`{self}` cannot be {}{suggestion}: it is {choices}", quoted(text)),
            )
            .offering(notation.words)
        })
    }

    /// The options that a game has, for a message.
    fn all_of(sheet: &Sheet) -> Vec<&'static str> {
        let rows = Self::ALL.iter().map(|key| key.row());
        rows.filter(|row| (row.games)(sheet)).map(|row| row.key).collect()
    }
}

/// A game, and the options asked for. Text, builders and forms all make one, so that they meet in one check.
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
        Self { base: options.changed.clone(), ..Self::new(sheet) }
    }

    /// Sets an option for a builder.
    pub fn set(&mut self, key: Key, value: Value) {
        let unsets = key.row().setter_unsets && value.index_in(key.row().notation.words) == Some(0);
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

    /// Reads `name[,key=value…]` for one of the games in `sheets`, and builds the rules. The text must name
    /// `house_rule`, if there is one, and no other. An error says where in the text its cause is.
    pub fn parse<T>(
        text: &str,
        sheets: &[&'static Sheet],
        house_rule: Option<&str>,
        build: impl FnOnce(&Self) -> Result<T, RulesError>,
    ) -> Result<T, RulesError> {
        let refuse = |offset, message: fmt::Arguments<'_>| {
            Err(RulesError::new(RulesErrorKind::HouseRule, None, message).at(offset))
        };
        let mut scanner = scan(text)?;
        let (start, mut offsets, mut missing) = (scanner.offset(), Vec::new(), house_rule);
        let mut request =
            find_game(&spelt(scanner.take_while(|next| next != ',')), sheets).map_err(|it| it.at(start))?;
        while scanner.eat(',') {
            let (offset, option) = (scanner.offset(), spelt(scanner.take_while(|next| next != ',')));
            if let Some(name) = option.strip_prefix("house-rule=") {
                if missing.take() != Some(name) {
                    let name = quoted(name);
                    return refuse(
                        offset,
                        format_args!("these rules have the house rule {name}, which is not expected here"),
                    );
                }
            } else if !option.is_empty() {
                offsets.push((request.read(&option).map_err(|error| error.at(offset))?, offset));
            }
        }
        if let Some(name) = missing {
            return refuse(text.len(), format_args!("these rules lack `house-rule={name}`, which is expected here"));
        }
        build(&request).map_err(|error| {
            let cause = keys_of(&error).find_map(|key| offsets.iter().find(|given| given.0 == key));
            error.at(cause.map_or(start, |given| given.1))
        })
    }

    /// Sets an option from `key=value`, which is plain text already.
    fn read(&mut self, option: &str) -> Result<Key, RulesError> {
        let (name, text) = option.split_once('=').unwrap_or((option, ""));
        if self.given.has(Key::Home) && option.parse::<Cell>().is_ok() {
            return Err(Key::Home.error(
                RulesErrorKind::Syntax,
                format_args!("the cells of `home` are joined with `+`, as in `home=a1+b1`"),
            ));
        }
        let key = self.find_key(name)?;
        if self.given.has(key) {
            return Err(key.repeated());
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
    pub fn choices(&self) -> Choices {
        self.given.over(&self.base)
    }

    /// Goes down the table: checks each option that was asked for, and gives the others their defaults. It also gives
    /// the sheet for the board that they choose. Homes are checked once there is a board.
    pub(super) fn resolve(&self) -> Result<(Options, &'static Sheet), RulesError> {
        if let Some(mistake) = &self.mistake {
            return Err(mistake.clone());
        }
        let asked = self.choices();
        let on_diamond = asked.get(Key::Board) == Some(&BoardShape::Diamond.into_value());
        let sheet = self.sheet.diamond.filter(|_| on_diamond).unwrap_or(self.sheet);
        if let Some(&(key, _)) = asked.0.iter().find(|&&(key, _)| !key.is_in_game(self.sheet)) {
            return Err(misfit(key, sheet));
        }

        let mut frame = Frame { sheet, players: 0, armies_each: 0, teams: None, size: 0, has_limit: false };
        let (mut values, mut changed) = (Vec::with_capacity(Key::ALL.len()), Choices::default());
        for &key in Key::ALL {
            let mut value = (key.row().default)(&frame);
            if let Some(asked) = asked.get(key)
                && takes_effect(key, asked, &value, &frame)?
            {
                value = asked.clone();
                changed.set(key, asked.clone());
            }
            note(&mut frame, key, &value);
            values.push(value);
        }

        let mut options = Options::new(sheet.name, &values, changed);
        settle_sides(&mut options)?;
        settle_seats(&mut options, sheet);
        settle_home(&mut options, &asked)?;
        check_clashes(&options)?;
        Ok((options, sheet))
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.sheet.name, self.choices())
    }
}

/// Refuses text that is too long, or has a character that rules cannot hold.
pub(super) fn scan(text: &str) -> Result<Scanner<'_>, RulesError> {
    Scanner::new(text)
        .map_err(|error| RulesError::new(RulesErrorKind::Syntax, None, format_args!("{error}")).at(error.offset()))
}

/// The option at fault in an error, and then the other option.
pub(super) fn keys_of(error: &RulesError) -> impl Iterator<Item = Key> + use<> {
    [error.option(), error.other_option()].into_iter().flatten().filter_map(Key::named)
}

fn find_game(name: &str, sheets: &[&'static Sheet]) -> Result<Request, RulesError> {
    let mut names = Vec::new();
    for &sheet in sheets {
        let usual =
            Preset { name: GameName::NOTATION.words[sheet.name as usize], title: sheet.name.title(), options: &[] };
        for preset in [&usual].into_iter().chain(sheet.presets) {
            if preset.name == name {
                return Ok(Request::from_preset(sheet, preset));
            }
            names.push(preset.name);
        }
    }
    let refuse =
        |message: fmt::Arguments<'_>| Err(RulesError::new(RulesErrorKind::UnknownGame, None, message).offering(&names));
    let (suggestion, names) = (Suggestion::new(name, names.iter().copied()), Joined(&names, ", "));
    match name {
        "" => refuse(format_args!("the rules name no game: the choices are {names}")),
        _ if name.contains('=') => Err(RulesError::new(
            RulesErrorKind::Syntax,
            None,
            format_args!("the rules begin with a game's name, and a comma goes before each option: `halma,players=4`"),
        )),
        _ if GameName::NOTATION.read(name).is_some() => {
            refuse(format_args!("`{name}` is another game: the choices here are {names}"))
        }
        _ => refuse(format_args!("unknown game {}{suggestion}: the choices are {names}", quoted(name))),
    }
}

pub(super) fn misfit(key: Key, sheet: &Sheet) -> RulesError {
    let board = match sheet.grid {
        Grid::Star => " with `board=star`",
        Grid::Diamond => " with `board=diamond`",
        _ => "",
    };
    let (game, keys) = (sheet.name, Key::all_of(sheet));
    key.error(
        RulesErrorKind::NotInGame,
        format_args!("the option `{key}` does not fit {game}{board}, which has {}", Joined(&keys, ", ")),
    )
    .offering(&keys)
}

/// Checks a value that was asked for, and says whether it replaces the default.
fn takes_effect(key: Key, value: &Value, default: &Value, frame: &Frame) -> Result<bool, RulesError> {
    let row = key.row();
    let (fits_board, fits_seats) = ((row.games)(frame.sheet), (row.needs.1)(frame));
    if fits_board && fits_seats {
        // A default word, such as `usual`, is in every range. Ugolki's 16 men are not: they make no triangle.
        let is_default_word = value == default && matches!(value, Value::Word(_));
        let fault = row.range.fault(frame, value).filter(|_| !is_default_word);
        let Some(fault) = fault else { return Ok(value != default) };
        let error = key.error(RulesErrorKind::OutOfRange, format_args!("`{key}` {fault}"));
        Err(if key == Key::Seats {
            error.offering(frame.sheet.seats)
        } else {
            error.offering(&row.range.numbers(frame))
        })
    } else if value == default || row.is_lenient {
        Ok(false)
    } else if fits_board {
        Err(key
            .error(RulesErrorKind::WrongPlayers, format_args!("the option `{key}` is only for {}", row.needs.0))
            .against(seats_at_fault(key, frame).row().key))
    } else {
        Err(misfit(key, frame.sheet))
    }
}

/// The option that keeps the seats from being what `key` needs.
fn seats_at_fault(key: Key, frame: &Frame) -> Key {
    let needs = key.row().needs.1;
    if needs(&Frame { armies_each: 1, ..*frame }) {
        Key::Armies
    } else if frame.teams.is_some() && needs(&Frame { teams: Some(2), ..*frame }) {
        Key::Teams
    } else {
        Key::Players
    }
}

/// Keeps a value that later rows depend on.
fn note(frame: &mut Frame, key: Key, value: &Value) {
    match (key, value) {
        (Key::Players, &Value::Number(players)) => frame.players = players,
        (Key::Armies, &Value::Number(armies)) => frame.armies_each = armies,
        (Key::Teams, &Value::Number(teams)) => frame.teams = Some(teams),
        (Key::Sides, Value::List(sides)) => frame.teams = sides.iter().filter_map(Value::number).max(),
        (Key::Size, &Value::Number(size)) => frame.size = size,
        (Key::Limit, Value::Number(_)) => frame.has_limit = true,
        _ => {}
    }
}

/// Counts the teams that `sides` forms, and writes a list that `teams` would give as `teams`.
fn settle_sides(options: &mut Options) -> Result<(), RulesError> {
    let Some(sides) = &options.sides else { return Ok(()) };
    if options.teams.is_some() {
        return Err(Key::Sides.clash(Key::Teams, format_args!("`teams` does not go with `sides`: give one of them")));
    }
    let teams = sides.iter().fold(0, |teams, side| teams.max(side.index() + 1));
    options.teams = Some(teams as u32);
    if sides.iter().enumerate().all(|(player, side)| side.index() == player % teams) {
        options.sides = None;
        options.changed.remove(Key::Sides);
        options.changed.set(Key::Teams, Value::Number(teams as u32));
    }
    Ok(())
}

/// Drops a list of the usual seats.
fn settle_seats(options: &mut Options, sheet: &Sheet) {
    let Some(seats) = &options.seats else { return };
    if (0..seats.len()).all(|army| seats[army] == sheet.seats[usual_place(army, seats.len(), sheet.seats.len())]) {
        options.seats = None;
        options.changed.remove(Key::Seats);
    }
}

/// Makes `men`, `camp` and `home` agree with the one of them that was given.
fn settle_home(options: &mut Options, asked: &Choices) -> Result<(), RulesError> {
    let mut given = HOMES.into_iter().filter(|&key| asked.has(key));
    match (given.next(), given.next()) {
        (Some(one), Some(other)) => {
            return Err(other.clash(one, format_args!("`{one}` does not go with `{other}`: give one of them")));
        }
        (Some(Key::Men | Key::Home), _) => options.camp = None,
        _ => {}
    }
    let camp_men = options.camp.map(|camp| u32::from(camp.files) * u32::from(camp.ranks));
    options.men = options.home.map(|home| home.len() as u32).or(camp_men).unwrap_or(options.men);
    Ok(())
}

fn check_clashes(options: &Options) -> Result<(), RulesError> {
    let rivals = [
        (Key::Seats, options.seats.is_some(), "`seats`"),
        (Key::Forward, options.forward, "`forward=true`"),
        (Key::Backward, !options.backward, "`backward=false`"),
        (Key::GoalLock, options.goal_lock != GoalLock::Off, "a `goal-lock`"),
        (Key::Finish, options.finish == Finish::Full, "`finish=full`"),
    ];
    match rivals.into_iter().find(|&(_, is_set, _)| is_set && options.goal == Goal::EitherOpponent) {
        Some((key, _, words)) => {
            Err(key.clash(Key::Goal, format_args!("`goal=either-opponent` does not go with {words}")))
        }
        None => Ok(()),
    }
}
