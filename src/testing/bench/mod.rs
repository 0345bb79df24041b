//! Times your move generator against this crate's, once it has checked that both give the same moves.
//!
//! [The guide](crate::guide::benchmarking) has a whole example, and says what makes the comparison fair.
//!
//! | to | use |
//! |---|---|
//! | check a generator, and get a table of its speed | [`Bench`] |
//! | get the positions that are timed | [`positions()`] |
//! | time a whole search against the baseline | [`Search`] |
//! | time any other work in the same way | [`Contestant`] and [`Timer`] |

mod baseline;
mod entrants;
mod error;
mod positions;
mod timer;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::hint::black_box;

pub use self::entrants::Search;
pub use self::error::Error;
pub use self::positions::positions;
pub use self::timer::{Contestant, Timer};
use crate::game::{Game, Move, MoveList, Setup};
use crate::rules::{Position, Variant};

/// Checks move generators, and times them against the crate's and the baseline on the same positions.
/// The [guide](crate::guide::benchmarking) has an example.
#[derive(Debug)]
#[must_use]
pub struct Bench<'a> {
    game: Variant,
    positions: Vec<Position>,
    timer: Timer,
    generators: Vec<(String, Contestant<'a>)>,
}

impl<'a> Bench<'a> {
    /// How many positions [`new`](Self::new) takes. They are too many for a branch predictor to learn.
    pub const POSITIONS: usize = 4096;

    /// A comparison on the [`positions()`] that the crate's own benchmarks use. The crate lists on the back end of `game`.
    ///
    /// # Errors
    ///
    /// If play under these rules does not reach so many positions.
    pub fn new(game: &Variant) -> Result<Self, Error> {
        Self::with_positions(game, positions(game, Self::POSITIONS)?)
    }

    /// A comparison on positions of your choice.
    ///
    /// # Errors
    ///
    /// If there are none, or one is not a position of these rules.
    pub fn with_positions(game: &Variant, positions: Vec<Position>) -> Result<Self, Error> {
        if positions.is_empty() {
            return Err(Error::new("there are no positions to time"));
        }
        if let Some(index) = positions.iter().position(|each| game.check_position(each).is_err()) {
            return Err(Error::new(format!("the position at index {index} is not one of '{game}'")));
        }
        Ok(Self { game: game.clone(), positions, timer: Timer::new(), generators: Vec::new() })
    }

    /// Sets the timer, for a longer run or another clock.
    pub fn timer(self, timer: Timer) -> Self {
        Self { timer, ..self }
    }

    /// Checks a generator's moves in every position, and adds it to the comparison. Only `list` is timed.
    ///
    /// - `convert` makes your position `P` from a setup.
    /// - `list` clears your list `L`, and writes the moves into it in any order. It gets the same list each time, and
    ///   must leave the position as it found it. Where the only move is a pass, it may list nothing.
    /// - `read` turns your list into the crate's moves, for the check.
    ///
    /// # Errors
    ///
    /// If the table already has a row of this name, or the moves differ from the crate's in some position.
    pub fn generator<P: 'a, L: Default + 'a>(
        mut self,
        name: &str,
        mut convert: impl FnMut(&Setup) -> P,
        mut list: impl FnMut(&mut P, &mut L) + 'a,
        mut read: impl FnMut(&P, &L) -> Vec<Move>,
    ) -> Result<Self, Error> {
        if [OURS, BASELINE].contains(&name) || self.generators.iter().any(|(other, _)| other == name) {
            return Err(Error::new(format!("the table already has a row named '{name}'")));
        }
        let mut converted = Vec::from_iter(self.positions.iter().map(|position| convert(&self.game.setup(position))));
        let mut moves = L::default();
        entrants::check(&format!("'{name}'"), &self.game, &self.positions, &mut |index| {
            list(&mut converted[index], &mut moves);
            read(&converted[index], &moves)
        })?;
        let contestant = Contestant::new(converted, move |position| list(position, black_box(&mut moves)));
        self.generators.push((name.into(), contestant));
        Ok(self)
    }

    /// Times all the generators in one race.
    pub fn run(self) -> Table {
        let Self { game, positions, timer, mut generators } = self;
        let count = positions.len();
        let mean = positions.iter().map(|position| game.count_moves(position)).sum::<usize>() as f64 / count as f64;
        let backend = game.backend();
        let title =
            format!("{game}: {count} positions, {mean:.1} moves on average. The crate's back end is {backend}.");
        let mut notes = Vec::new();
        if cfg!(debug_assertions) {
            notes.push("This is a debug build. For times that mean something, use --release.".to_string());
        }
        let baseline = Contestant::baseline(&game, &positions);
        let mut moves = MoveList::new();
        let ours = Contestant::new(positions, move |position| game.moves_into(position, black_box(&mut moves)));
        generators.push((OURS.into(), ours));
        match baseline {
            Ok(baseline) => generators.push((BASELINE.into(), baseline)),
            Err(cause) => notes.push(format!("The baseline is left out: {cause}")),
        }
        let (names, contestants): (Vec<_>, Vec<_>) = generators.into_iter().unzip();
        Table { title, rows: names.into_iter().zip(timer.race(contestants)).collect(), notes }
    }
}

const OURS: &str = "jumprace";
const BASELINE: &str = "baseline";

/// The times that a [`Bench`] measured. It prints as Markdown that also lines up in a terminal.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    title: String,
    rows: Vec<(String, f64)>,
    notes: Vec<String>,
}

impl Table {
    /// The nanoseconds that a generator takes for a position. The crate's is named `jumprace`, and the baseline
    /// `baseline`.
    pub fn nanoseconds(&self, name: &str) -> Option<f64> {
        self.rows.iter().find(|(row, _)| row == name).map(|&(_, time)| time)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = Vec::from_iter(self.rows.iter().map(|(name, _)| name.replace('|', "\\|").replace('\n', " ")));
        let width = labels.iter().map(|label| label.chars().count()).fold("generator".len(), usize::max);
        let yardsticks = [OURS, BASELINE].map(|name| Some((name, self.nanoseconds(name)?)));
        let yardsticks = || yardsticks.into_iter().flatten();
        write!(f, "{}\n\n| {:width$} | ns a position |", self.title, "generator")?;
        yardsticks().try_for_each(|(name, _)| write!(f, " times as fast as {name} |"))?;
        write!(f, "\n| {:-<width$} | {:->13} |", "", ":")?;
        yardsticks().try_for_each(|_| write!(f, " {:->25} |", ":"))?;
        for (label, (_, time)) in labels.iter().zip(&self.rows) {
            write!(f, "\n| {label:width$} | {time:13.1} |")?;
            for (_, theirs) in yardsticks() {
                // A slow generator's ratio needs more decimals to show anything.
                let ratio = theirs / time;
                write!(f, " {ratio:25.*} |", if ratio < 0.1 { 4 } else { 2 })?;
            }
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n\n{note}"))
    }
}
