//! Solves a small board by retrograde analysis, on the public API alone.
//!
//! ```text
//! cargo run --release --example solve -- chinese-checkers,board=diamond,size=7,finish=full,camp=2x1
//! cargo run --release --example solve -- chinese-checkers,players=1,size=2
//! ```
//!
//! The first gives the counts in Sturtevant, "On Strongly Solving Chinese Checkers" (2019), as does `men=1` for
//! `camp=2x1`. The second is a solitaire.

mod bits;
mod duel;
mod index;
mod meter;
mod solitaire;

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::thread;

use clap::Parser;
use duel::{Counts, Duel};
use index::{Estimate, Index};
use jumprace::options::GameName;
use jumprace::{Army, Game, Variant};
use solitaire::Solitaire;

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// Solves every placement of two players' men, with either to move, or finds a shortest solution of a solitaire.
///
/// With two players, a position is illegal when the player to move has already won, and a move into one is not allowed.
/// Endless play is a draw. The last line is `positions N wins A B draws D illegal I`, where A and B are the wins of
/// sides 1 and 2.
///
/// With one player, the last line is the solution's moves, or `there is no solution`.
#[derive(Parser)]
#[command(name = "solve")]
struct Arguments {
    /// The rules, such as `ugolki,size=4,camp=2x1`
    rules: String,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u16>>,
    /// The most memory that the table may take, in megabytes
    #[arg(long, value_name = "MB", default_value = "2000")]
    memory: NonZero<u32>,
}

/// An error gives exit status 2, but a closed pipe, as from `| head`, is none.
fn main() -> ExitCode {
    match solve(&mut io::stdout().lock(), &Arguments::parse()) {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn solve(out: &mut dyn Write, arguments: &Arguments) -> Result {
    let game: Variant = arguments.rules.parse()?;
    if let Some(obstacle) = obstacle(&game) {
        return Err(format!("cannot solve {game}: {obstacle}").into());
    }
    check_size(&game, f64::from(arguments.memory.get()) * 1e6)?;
    let cores = || thread::available_parallelism().ok()?.try_into().ok();
    let threads = arguments.threads.or_else(cores).unwrap_or(NonZero::<u16>::MIN);
    if game.options().players() == 1 { solve_solitaire(out, &game, threads) } else { solve_duel(out, &game, threads) }
}

fn solve_duel(out: &mut dyn Write, game: &Variant, threads: NonZero<u16>) -> Result {
    let duel = Duel::new(game, threads)?;
    let (Counts { wins: [first, second], illegal }, positions) = (duel.solve()?, duel.positions());
    // The table does not have a start whose men are still to be dropped.
    if game.men_to_drop(&game.start(), Army::new(0)) == 0 {
        match duel.winner(&game.start()) {
            Some(side) => writeln!(out, "the start is a win for side {side}")?,
            None => writeln!(out, "the start is a draw")?,
        }
    }
    let draws = positions - first - second - illegal;
    Ok(writeln!(out, "positions {positions} wins {first} {second} draws {draws} illegal {illegal}")?)
}

fn solve_solitaire(out: &mut dyn Write, game: &Variant, threads: NonZero<u16>) -> Result {
    let Some(solution) = Solitaire::new(game, threads)?.solve()? else {
        return Ok(writeln!(out, "there is no solution")?);
    };
    let (mut position, mut paths) = (game.start(), Vec::new());
    for mv in solution {
        paths.push(game.path(&position, mv)?.to_string());
        position = game.play(&position, mv)?;
    }
    writeln!(out, "a shortest solution has {} {}", paths.len(), if paths.len() == 1 { "move" } else { "moves" })?;
    Ok(writeln!(out, "{}", paths.join(" "))?)
}

/// Why a placement and a turn would not settle a position's value. `repetition` is no obstacle: it makes endless play
/// a draw, and a forced win repeats nothing.
fn obstacle(game: &Variant) -> Option<&'static str> {
    let options = game.options();
    let obstacles = [
        (options.players() > 2 || options.armies() != 1, "it takes one or two `players` with one army each"),
        (options.limit().is_some(), "under `limit` a position's value depends on the round"),
        (options.leave_home().is_some(), "under `leave-home` a position's value depends on the round"),
        (options.reply(), "under `reply` a player who has finished has not yet won"),
    ];
    obstacles.into_iter().find_map(|(stands, why)| stands.then_some(why))
}

fn check_size(game: &Variant, most_bytes: f64) -> Result {
    let (Estimate { positions, bytes }, advice) = match game.options().name() {
        GameName::Salta => {
            let positions = 2.0 * (21..=50).map(f64::from).product::<f64>();
            (Estimate { positions, bytes: positions / 4.0 }, "its thirty distinct men cannot be made fewer")
        }
        _ => (
            if game.options().players() == 1 { Index::<1>::estimate(game) } else { Index::<2>::estimate(game) },
            "allow more with `--memory`, or choose a smaller `size`, or fewer men with `men`, `camp` or `home`",
        ),
    };
    if bytes <= most_bytes {
        return Ok(());
    }
    let need =
        format!("its {positions:.1e} positions would need {}, and the most is {}", size(bytes), size(most_bytes));
    Err(format!("{game} is too large to solve: {need}; {advice}").into())
}

/// An amount of memory, in words.
fn size(bytes: f64) -> String {
    match bytes {
        ..1e9 => format!("{:.0} MB", (bytes / 1e6).ceil()),
        ..1e15 => format!("{:.1} GB", (bytes / 1e8).ceil() / 10.0),
        _ => format!("{:.1e} GB", bytes / 1e9),
    }
}
