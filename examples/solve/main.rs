//! Solves a small two-player board by retrograde analysis, on the public API alone.
//!
//! ```text
//! cargo run --release --example solve -- chinese-checkers,board=diamond,size=7,finish=full,camp=2x1
//! ```
//!
//! That gives the counts in Sturtevant, "On Strongly Solving Chinese Checkers" (2019), as does `men=1` for `camp=2x1`.

#[path = "../common/mod.rs"]
mod common;
mod placements;
mod table;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use common::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use jumprace::options::GameName;
use jumprace::{Game, Variant};
use table::{Table, Value};

/// Solves every placement of two players' men, with either to move.
///
/// A position is illegal when the player to move has already won, and a move into one is not allowed. Endless play is
/// a draw. The last line is `positions N wins A B draws D illegal I`, where A and B are the wins of sides 1 and 2.
#[derive(Parser)]
#[command(name = "solve")]
struct Arguments {
    /// The rules, such as `ugolki,size=4,camp=2x1`
    rules: String,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    common::run(|out| solve(out, &arguments.rules.parse()?))
}

fn solve(out: &mut dyn Write, game: &Variant) -> Result {
    if let Some(obstacle) = obstacle(game) {
        return Err(format!("cannot solve {game}: {obstacle}").into());
    }
    let mut table = Table::new(game)?;
    let positions = table.values().len();
    let style = ProgressStyle::with_template("{prefix:9} {wide_bar} {percent:>3}% of {human_len} positions")?;
    table.solve(&ProgressBar::new(positions as u64).with_style(style).with_finish(ProgressFinish::AndClear))?;

    match table.value_of(&game.start()) {
        Some(Value::FirstWins) => writeln!(out, "the start is a win for side 1")?,
        Some(Value::SecondWins) => writeln!(out, "the start is a win for side 2")?,
        Some(Value::Draw) => writeln!(out, "the start is a draw")?,
        _ => {}
    }
    let [first, second, draws, illegal] = [Value::FirstWins, Value::SecondWins, Value::Draw, Value::Illegal]
        .map(|kind| table.values().iter().filter(|&&value| value == kind).count());
    Ok(writeln!(out, "positions {positions} wins {first} {second} draws {draws} illegal {illegal}")?)
}

/// Why a placement and a turn would not settle a position's value. `repetition` is no obstacle: it makes endless play
/// a draw, and a forced win repeats nothing.
fn obstacle(game: &Variant) -> Option<&'static str> {
    let options = game.options();
    let obstacles = [
        (options.players() != 2 || options.armies() != 1, "it takes two `players` with one army each"),
        (options.name() == GameName::Salta, "its thirty distinct men make it too large"),
        (options.limit().is_some(), "under `limit` a position's value depends on the round"),
        (options.leave_home().is_some(), "under `leave-home` a position's value depends on the round"),
        (options.reply(), "under `reply` a player who has finished has not yet won"),
    ];
    obstacles.into_iter().find_map(|(stands, why)| stands.then_some(why))
}
