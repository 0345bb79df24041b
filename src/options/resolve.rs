//! Goes down the table: checks each option that was asked for, and gives the others their defaults.

use alloc::vec::Vec;

use super::error::RulesError;
use super::request::{Choices, HOMES, Request};
use super::row::Frame;
use super::sheet::Sheet;
use super::table::{Key, Options};
use super::value::{Typed, Value};
use super::words::{BoardShape, Finish, Goal, GoalLock};
use crate::board::Grid;

impl Request {
    /// Every option's value, and the sheet for the board that they choose. Homes are checked once there is a board.
    pub(super) fn resolve(&self) -> Result<(Options, &'static Sheet), RulesError> {
        let asked = self.choices();
        let on_diamond = asked.get(Key::Board) == Some(&BoardShape::Diamond.into_value());
        let sheet = self.sheet.diamond.filter(|_| on_diamond).unwrap_or(self.sheet);
        if let Some(&(key, _)) = asked.0.iter().find(|(key, _)| !(key.row().games)(sheet)) {
            return Err(misfit(key, sheet));
        }

        let mut frame = Frame { sheet, players: 0, armies_each: 0, teams: None, size: 0 };
        let (mut values, mut written) = (Vec::with_capacity(Key::ALL.len()), Vec::new());
        for &key in Key::ALL {
            let mut value = (key.row().default)(&frame);
            if let Some(asked) = asked.get(key) {
                check(key, asked, &frame).map_err(|error| self.blame_base(key, error))?;
                if *asked != value {
                    value = asked.clone();
                    written.push((key, asked.clone()));
                }
            }
            note(&mut frame, key, &value);
            values.push(value);
        }

        let mut options = Options::new(sheet.name, &values, written);
        settle_home(&mut options, &asked)?;
        check_clashes(&options)?;
        Ok((options, sheet))
    }

    /// Says where an option came from that nobody gave.
    fn blame_base(&self, key: Key, error: RulesError) -> RulesError {
        if self.given.has(key) {
            return error;
        }
        key.error(format_args!("{error}; it was set by the preset, or the rules started from"))
    }
}

fn misfit(key: Key, sheet: &Sheet) -> RulesError {
    let board = match sheet.grid {
        Grid::Star => " with `board=star`",
        Grid::Diamond => " with `board=diamond`",
        _ => "",
    };
    key.error(format_args!("the option `{key}` does not fit {}{board}, which has {}", sheet.name, Key::all_of(sheet)))
}

fn check(key: Key, value: &Value, frame: &Frame) -> Result<(), RulesError> {
    let row = key.row();
    if !(row.needs.1)(frame) {
        return Err(key.error(format_args!("the option `{key}` is only for {}", row.needs.0)));
    }
    row.range.fault(frame, value).map_or(Ok(()), |fault| Err(key.error(format_args!("`{key}` {fault}"))))
}

/// Keeps a value that later rows depend on.
fn note(frame: &mut Frame, key: Key, value: &Value) {
    match (key, value) {
        (Key::Players, &Value::Number(players)) => frame.players = players,
        (Key::Armies, &Value::Number(armies)) => frame.armies_each = armies,
        (Key::Teams, &Value::Number(teams)) => frame.teams = Some(teams),
        (Key::Size, &Value::Number(size)) => frame.size = size,
        _ => {}
    }
}

/// Makes `men`, `camp` and `home` agree with the one of them that was given.
fn settle_home(options: &mut Options, asked: &Choices) -> Result<(), RulesError> {
    let mut given = HOMES.into_iter().filter(|&key| asked.has(key));
    match (given.next(), given.next()) {
        (Some(one), Some(other)) => {
            return Err(other.error(format_args!("`{one}` does not go with `{other}`: give one of them")));
        }
        (Some(Key::Men | Key::Home), _) => options.camp = None,
        _ => {}
    }
    let camp_men = options.camp.map(|camp| u32::from(camp.files) * u32::from(camp.ranks));
    options.men = options.home.map(|home| home.len() as u32).or(camp_men).unwrap_or(options.men);
    Ok(())
}

fn check_clashes(options: &Options) -> Result<(), RulesError> {
    let either = (options.goal == Goal::EitherOpponent, "`goal=either-opponent`");
    let full = (options.finish == Finish::Full, "`finish=full`");
    let clashes = [
        (either, Key::Forward, (options.forward, "`forward=true`")),
        (either, Key::GoalLock, (options.goal_lock != GoalLock::Off, "a `goal-lock`")),
        (either, Key::Finish, full),
        (full, Key::Reply, (options.reply, "`reply=true`")),
    ];
    for clash in clashes {
        if let ((true, one), key, (true, other)) = clash {
            return Err(key.error(format_args!("{one} does not go with {other}")));
        }
    }
    Ok(())
}
