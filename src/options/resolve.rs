//! Goes down the table: checks each option that was asked for, and gives the others their defaults.

use alloc::vec::Vec;

use super::error::{RulesError, RulesErrorKind};
use super::request::{Choices, HOMES, Request};
use super::row::Frame;
use super::sheet::{Sheet, usual_place};
use super::table::{Key, Options};
use super::value::{Typed, Value};
use super::words::{BoardShape, Finish, Goal, GoalLock};
use crate::board::Grid;
use crate::board::text::Joined;

impl Request {
    /// Every option's value, and the sheet for the board that they choose. Homes are checked once there is a board.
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
        let (mut values, mut written) = (Vec::with_capacity(Key::ALL.len()), Vec::new());
        for &key in Key::ALL {
            let mut value = (key.row().default)(&frame);
            if let Some(asked) = asked.get(key)
                && takes_effect(key, asked, &value, &frame)?
            {
                value = asked.clone();
                written.push((key, asked.clone()));
            }
            note(&mut frame, key, &value);
            values.push(value);
        }

        let mut options = Options::new(sheet.name, &values, written);
        settle_sides(&mut options)?;
        settle_seats(&mut options, sheet);
        settle_home(&mut options, &asked)?;
        check_clashes(&options)?;
        Ok((options, sheet))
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
        // The two keys are neighbours in the table, so the order holds.
        for choice in options.written.iter_mut().filter(|choice| choice.0 == Key::Sides) {
            *choice = (Key::Teams, Value::Number(teams as u32));
        }
    }
    Ok(())
}

/// Drops a list of the usual seats.
fn settle_seats(options: &mut Options, sheet: &Sheet) {
    let Some(seats) = &options.seats else { return };
    if (0..seats.len()).all(|army| seats[army] == sheet.seats[usual_place(army, seats.len(), sheet.seats.len())]) {
        options.seats = None;
        options.written.retain(|choice| choice.0 != Key::Seats);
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
    let either = (Key::Goal, options.goal == Goal::EitherOpponent, "`goal=either-opponent`");
    let clashes = [
        (either, (Key::Seats, options.seats.is_some(), "`seats`")),
        (either, (Key::Forward, options.forward, "`forward=true`")),
        (either, (Key::Backward, !options.backward, "`backward=false`")),
        (either, (Key::GoalLock, options.goal_lock != GoalLock::Off, "a `goal-lock`")),
        (either, (Key::Finish, options.finish == Finish::Full, "`finish=full`")),
    ];
    for clash in clashes {
        if let ((first, true, one), (second, true, other)) = clash {
            return Err(second.clash(first, format_args!("{one} does not go with {other}")));
        }
    }
    Ok(())
}
