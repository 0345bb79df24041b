//! Counts a game's move tree, to check a move generator against or to time this one.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use clap::{Parser, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use jumprace::options::GameName;
use jumprace::{Army, Backend, Game, GridCorner, GridFormat, Move, Position, Variant, perft};

/// More than `GridFormat` accepts. It keeps a wrong file from filling the memory.
const MOST_GRID_BYTES: u64 = 1 << 20;

/// Counts the move sequences of a given length. With no arguments, shows a small table for all seven games.
#[derive(Parser)]
#[command(name = "perft", allow_negative_numbers = true)]
struct Arguments {
    /// The rules, such as `halma` or `chinese-checkers,players=3`
    rules: String,
    /// How many moves deep to count
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000))]
    depth: u32,
    /// Where to start, such as "a1,b1/h8,g8 1", or `start`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Moves to play first, with spaces between them
    #[arg(long, value_name = "M1 M2 …")]
    moves: Option<String>,
    /// Print `MOVE COUNT` for each legal move before the total
    #[arg(long)]
    divide: bool,
    /// portable, avx2 or avx512 [default: the fastest that this CPU has]
    #[arg(long)]
    backend: Option<Backend>,
    /// How many threads to count on
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZero<usize>,
    #[command(flatten)]
    grid: Option<GridFile>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Starting from a grid")]
#[group(requires_all = ["grid", "symbols", "corner"], conflicts_with = "position")]
struct GridFile {
    /// A file with a line for each row of the board, and a symbol for each cell
    #[arg(long, value_name = "FILE", required = false)]
    grid: PathBuf,
    /// The symbol of an empty cell and then each army's, such as ".BW" or "0 1 -1"
    #[arg(long, value_name = "TEXT", required = false, allow_hyphen_values = true)]
    symbols: String,
    /// The corner of the file where a1 lies, which in the usual seats is army 1's home
    #[arg(long, required = false)]
    corner: Corner,
    /// Each line is a file of the board, and not a rank
    #[arg(long)]
    transposed: bool,
    /// The army to move, from 1 [default: the opener]
    #[arg(long, value_name = "ARMY")]
    turn: Option<Army>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Corner {
    BottomLeft,
    BottomRight,
    TopLeft,
    TopRight,
}

impl GridFile {
    fn position(&self, game: &Variant) -> Result<Position, String> {
        let corner = match self.corner {
            Corner::BottomLeft => GridCorner::BottomLeft,
            Corner::BottomRight => GridCorner::BottomRight,
            Corner::TopLeft => GridCorner::TopLeft,
            Corner::TopRight => GridCorner::TopRight,
        };
        let format = GridFormat::new(game, &self.symbols, corner).map_err(|error| format!("--symbols: {error}"))?;
        let position = self.read(game, &format.transposed(self.transposed));
        let position = position.map_err(|error| format!("{}: {error}", self.grid.display()))?;
        if game.armies().all(|army| game.has_finished(&position, army)) {
            note("every man in the grid is in its goal: is --corner where army 1 starts?");
        }
        Ok(position)
    }

    fn read(&self, game: &Variant, format: &GridFormat) -> Result<Position, Box<dyn Error>> {
        let mut bytes = Vec::new();
        File::open(&self.grid)?.take(MOST_GRID_BYTES).read_to_end(&mut bytes)?;
        let mut setup = format.read(bytes)?;
        setup.set_turn(self.turn.unwrap_or(setup.turn()));
        Ok(game.position(&setup)?)
    }
}

/// Not `eprintln!`, which panics if standard error is closed or full.
fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn main() -> ExitCode {
    let result = if std::env::args_os().len() > 1 { count(&Arguments::parse()) } else { overview() };
    match result {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            note(&format!("error: {error}"));
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn overview() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout().lock();
    writeln!(out, "{:<24}{:>10}{:>10}{:>10}{:>10}", "game", "depth 1", "2", "3", "4")?;
    for &name in GameName::ALL {
        let game = Variant::builder_for(name).build()?;
        let counts: String = (1..=4).map(|depth| format!("{:>10}", perft(&game, &game.start(), depth))).collect();
        writeln!(out, "{name:<24}{counts}")?;
    }
    note(&format!("back end {}; see --help for more", Backend::fastest()));
    Ok(())
}

fn count(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let game = arguments.rules.parse::<Variant>()?.with_backend(arguments.backend.unwrap_or_else(Backend::fastest))?;
    let position = root(&game, arguments)?;

    let started = Instant::now();
    let mut by_move = divide(&game, &position, arguments.depth, arguments.threads)?;
    let total: u128 = if arguments.depth == 0 { 1 } else { by_move.iter().map(|(_, count)| count).sum() };
    let seconds = started.elapsed().as_secs_f64();
    let millions = total as f64 / seconds / 1e6;
    note(&format!("{seconds:.3} s, {millions:.1} million a second, back end {}", game.backend()));

    let mut out = io::stdout().lock();
    if arguments.divide {
        by_move.sort_by_cached_key(|(mv, _)| mv.to_string());
        by_move.iter().try_for_each(|(mv, count)| writeln!(out, "{mv} {count}"))?;
    }
    Ok(writeln!(out, "{total}")?)
}

fn root(game: &Variant, arguments: &Arguments) -> Result<Position, String> {
    let mut position = match arguments.position.as_deref().filter(|text| !text.trim().eq_ignore_ascii_case("start")) {
        Some(text) => game.parse_position(text).map_err(|error| format!("--position: {error}"))?,
        None => arguments.grid.as_ref().map_or_else(|| Ok(game.start()), |grid| grid.position(game))?,
    };
    for (number, text) in (1..).zip(arguments.moves.iter().flat_map(|moves| moves.split_whitespace())) {
        let mv = game
            .parse_move(&position, text)
            .map_err(|error| format!("--moves: move {number}, `{}`: {error}", text.escape_debug()))?;
        position = game.play_unchecked(&position, mv);
    }
    Ok(position)
}

/// `jumprace::perft_divide` on several threads, with a progress bar.
fn divide(game: &Variant, position: &Position, depth: u32, threads: NonZero<usize>) -> io::Result<Vec<(Move, u128)>> {
    let Some(below) = depth.checked_sub(1) else { return Ok(Vec::new()) };
    let (moves, next) = (game.moves(position), AtomicUsize::new(0));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} moves, {eta} left").map_err(io::Error::other)?;
    let progress = ProgressBar::new(moves.len() as u64).with_style(style);
    let work = || {
        let mut counts = Vec::new();
        while let Some(&mv) = moves.get(next.fetch_add(1, Ordering::Relaxed)) {
            counts.push((mv, perft(game, &game.play_unchecked(position, mv), below)));
            progress.inc(1);
        }
        counts
    };
    progress.tick();
    let counts = std::thread::scope(|scope| {
        let others = (1..threads.get().min(moves.len())).map(|_| std::thread::Builder::new().spawn_scoped(scope, work));
        let others = others.collect::<io::Result<Vec<_>>>()?;
        let mut counts = work();
        counts.extend(others.into_iter().flat_map(|thread| thread.join().expect("counting does not panic")));
        Ok(counts)
    });
    progress.finish_and_clear();
    counts
}
