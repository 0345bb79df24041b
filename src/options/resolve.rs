//! The one validation: fills in defaults, and refuses what makes no sense.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::error::RulesError;
use super::{BoardShape, Choices, Corners, Directions, Duty, Finish, Goal, GoalLock, Key, Options, Request, Shelters};
use crate::board::Grid;
use crate::game::Army;
use crate::options::Sheet;
use crate::text::Joined;

/// No army of any game can be given more men than the drop zone holds.
const MOST_MEN: u32 = 45;

impl Request {
    /// Every option's value, and the sheet for the board that they choose. Homes are checked once there is a board.
    pub(crate) fn resolve(&self) -> Result<(Options, &'static Sheet), RulesError> {
        let asked = self.choices();
        let on_diamond = asked.board == Some(BoardShape::Diamond);
        let sheet = self.sheet.diamond.filter(|_| on_diamond).unwrap_or(self.sheet);
        check_fit(&asked, sheet)?;
        let options = fill_in(asked.clone(), sheet);
        check_seats(&options, &asked, sheet).map_err(|error| self.blame_base(error))?;
        check_board(&options, &asked, sheet)?;
        check_play(&options, &asked)?;
        Ok((options, sheet))
    }

    /// Says where an option came from that nobody gave.
    fn blame_base(&self, error: RulesError) -> RulesError {
        match error.key().filter(|&key| self.base.has(key) && !self.given.has(key)) {
            Some(key) => {
                RulesError::about(key, format_args!("{error}; it was set by the preset, or the rules started from"))
            }
            None => error,
        }
    }
}

/// The value asked for, or the usual one. What is usual is struck out, so as not to be written.
fn take<T: Copy + PartialEq>(choice: &mut Option<T>, usual: T) -> T {
    *choice = choice.filter(|&value| value != usual);
    choice.unwrap_or(usual)
}

fn fill_in(mut written: Choices, sheet: &Sheet) -> Options {
    let (players, armies) = (take(&mut written.players, 2), take(&mut written.armies, 1));
    let teams = take(&mut written.teams, None);
    let size = take(&mut written.size, sheet.usual_size);
    let home = written.home;
    let camp = written.camp.or(sheet.usual_camp).filter(|_| home.is_none());
    written.camp = camp.filter(|_| camp != sheet.usual_camp);
    let counted_men = take(&mut written.men, (sheet.men.usual)(size, players.saturating_mul(armies)));
    let camp_men = camp.map(|camp| u32::from(camp.files) * u32::from(camp.ranks));
    Options {
        name: sheet.name,
        players,
        armies,
        teams,
        first: Army::new(take(&mut written.first, 1).wrapping_sub(1) as u8),
        play_on: take(&mut written.play_on, teams.is_none()),
        board: sheet.fits(Key::Board).then(|| take(&mut written.board, BoardShape::Star)),
        size,
        men: home.map(|home| home.len() as u32).or(camp_men).unwrap_or(counted_men),
        camp,
        home,
        directions: take(&mut written.directions, Directions::All),
        forward: take(&mut written.forward, false),
        jump_over: take(&mut written.jump_over, sheet.jump_over),
        corners: take(&mut written.corners, Corners::Open),
        goal: take(&mut written.goal, Goal::Opposite),
        goal_lock: take(&mut written.goal_lock, GoalLock::Off),
        home_lock: take(&mut written.home_lock, false),
        finish: take(&mut written.finish, Finish::All),
        stuck: take(&mut written.stuck, sheet.stuck),
        reply: take(&mut written.reply, false),
        leave_home: take(&mut written.leave_home, None),
        limit: take(&mut written.limit, None),
        rank: take(&mut written.rank, sheet.rank),
        repetition: take(&mut written.repetition, None),
        duty: take(&mut written.duty, Duty::Strict),
        shelters: take(&mut written.shelters, if sheet.fits(Key::Shelters) { Shelters::Hold } else { Shelters::Free }),
        written,
    }
}

fn require(holds: bool, key: Key, otherwise: fmt::Arguments<'_>) -> Result<(), RulesError> {
    if holds { Ok(()) } else { Err(RulesError::about(key, otherwise)) }
}

/// Refuses an option that is asked for where it means nothing.
fn only_for(asked: &Choices, key: Key, fits: bool, what: &str) -> Result<(), RulesError> {
    require(fits || !asked.has(key), key, format_args!("the option `{key}` is only for {what}"))
}

fn one_of(key: Key, value: u32, choices: impl Iterator<Item = u32>, context: impl Display) -> Result<(), RulesError> {
    let choices = Vec::from_iter(choices);
    let listed: &dyn Display = match *choices {
        [least, .., most] if choices.len() > 3 && choices.len() as u32 == most - least + 1 => {
            &Joined([least, most], " to ")
        }
        _ => &Joined(&choices, ", "),
    };
    require(
        choices.contains(&value),
        key,
        format_args!("`{key}` cannot be {value} {context}: the choices are {listed}"),
    )
}

fn check_fit(asked: &Choices, sheet: &Sheet) -> Result<(), RulesError> {
    let board = match sheet.grid {
        Grid::Star => " with `board=star`",
        Grid::Diamond => " with `board=diamond`",
        _ => "",
    };
    Key::ALL.iter().filter(|&&key| asked.has(key)).try_for_each(|&key| {
        let (game, keys) = (sheet.name, sheet.keys());
        require(sheet.fits(key), key, format_args!("the option `{key}` does not fit {game}{board}, which has {keys}"))
    })
}

fn check_seats(options: &Options, asked: &Choices, sheet: &Sheet) -> Result<(), RulesError> {
    let &Options { players, armies, teams, .. } = options;
    let board = if sheet.grid == Grid::Diamond { " with `board=diamond`" } else { "" };
    one_of(Key::Players, players, sheet.army_counts.iter().copied(), format_args!("in {}{board}", sheet.name))?;
    let fitting = (1..=3).filter(|armies| sheet.army_counts.contains(&(players * armies)));
    one_of(Key::Armies, armies, fitting, format_args!("with `players={players}`"))?;
    only_for(asked, Key::Teams, matches!(players, 4 | 6), "`players=4` and `players=6`")?;
    if let Some(teams) = teams {
        let dividing = (2..=3).filter(|teams| players % teams == 0);
        one_of(Key::Teams, teams, dividing, format_args!("with `players={players}`"))?;
    }
    one_of(Key::First, asked.first.unwrap_or(1), 1..=players * armies, "(armies are counted from 1)")?;

    let (sides, is_duel) = (teams.unwrap_or(players), players == 2 && armies == 1);
    only_for(asked, Key::PlayOn, sides >= 3, "three or more sides (see `players` and `teams`)")?;
    only_for(asked, Key::Goal, players == 3 && armies == 1, "`players=3` with `armies=1`")?;
    only_for(asked, Key::Finish, sides == players * armies, "sides of one army each (no `teams`, and `armies=1`)")?;
    only_for(asked, Key::Reply, is_duel, "two `players` of one army each")?;
    only_for(asked, Key::LeaveHome, is_duel, "two `players` of one army each")
}

fn check_board(options: &Options, asked: &Choices, sheet: &Sheet) -> Result<(), RulesError> {
    let (size, armies) = (options.size, options.players * options.armies);
    one_of(Key::Size, size, sheet.sizes.clone(), "on this board")?;
    let mut homes = [Key::Men, Key::Camp, Key::Home].into_iter().filter(|&key| asked.has(key));
    if let (Some(one), Some(other)) = (homes.next(), homes.next()) {
        return Err(RulesError::about(other, format_args!("`{one}` does not go with `{other}`: give one of them")));
    }
    if let Some(men) = asked.men {
        let allowed = (1..=MOST_MEN).filter(|&men| (sheet.men.allows)(men, size, armies));
        let noun = if armies == 1 { "army" } else { "armies" };
        one_of(Key::Men, men, allowed, format_args!("for {armies} {noun} on this board"))?;
    }
    require(asked.camp.is_none() || options.men > 0, Key::Camp, format_args!("`camp` must be at least 1x1"))?;
    require(options.men > 0, Key::Home, format_args!("`home` must have at least one cell"))
}

fn check_play(options: &Options, asked: &Choices) -> Result<(), RulesError> {
    let rounds =
        [(Key::LeaveHome, asked.leave_home, 1), (Key::Limit, asked.limit, 1), (Key::Repetition, asked.repetition, 2)];
    for (key, value, least) in rounds {
        // The round stops at `u32::MAX`, so it could never pass that.
        let (value, most) = (value.flatten().unwrap_or(least), u32::MAX - 1);
        let otherwise = format_args!("`{key}` cannot be {value}: it is none, or {least} to {most}");
        require((least..=most).contains(&value), key, otherwise)?;
    }
    let (either, full) = (options.goal == Goal::EitherOpponent, options.finish == Finish::Full);
    let clashes = [
        (either && options.forward, Key::Forward, "`goal=either-opponent` does not go with `forward=true`"),
        (
            either && options.goal_lock != GoalLock::Off,
            Key::GoalLock,
            "`goal=either-opponent` does not go with a `goal-lock`",
        ),
        (either && full, Key::Finish, "`goal=either-opponent` does not go with `finish=full`"),
        (full && options.reply, Key::Reply, "`finish=full` does not go with `reply=true`"),
    ];
    clashes.into_iter().try_for_each(|(clash, key, message)| require(!clash, key, format_args!("{message}")))
}
