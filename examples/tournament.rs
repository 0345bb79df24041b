//! Measures the computer player against a weaker one, or against itself.
//!
//! ```text
//! cargo run --release --example tournament
//! cargo run --release --example tournament -- ugolki --level hard --opponent medium --games 10
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use fastrand::Rng;
use jumprace::bot::{Bot, Level, Match, MatchError, Score};
use jumprace::options::GameName;
use jumprace::{Game, Move, Position, Variant};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// Plays the computer on each side in turn, with an opponent on every other, and counts its results. A game
/// that is cut off is judged by how far the sides have come.
#[derive(Parser)]
#[command(name = "tournament")]
struct Arguments {
    /// The rules to play [default: the seven games]
    rules: Vec<String>,
    /// How many games to play under each
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZero<u32>,
    /// How well the computer plays: `beginner`, `easy`, `medium` or `hard`
    #[arg(long, default_value = "medium")]
    level: Level,
    /// Whom to play
    #[arg(long, value_enum, default_value = "greedy")]
    opponent: Opponent,
}

#[derive(Clone, Copy, ValueEnum)]
enum Opponent {
    /// The computer at level `beginner`
    Beginner,
    /// The computer at level `easy`, which looks one ply ahead
    #[value(alias = "easy")]
    Greedy,
    /// The computer at level `medium`
    Medium,
    /// The computer at level `hard`
    Hard,
    /// One ply deep, by the library's `gain` alone
    Gain,
    /// The computer at the same level
    Itself,
}

fn main() -> ExitCode {
    match tabulate(&mut io::stdout().lock(), &Arguments::parse()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn tabulate(out: &mut dyn Write, arguments: &Arguments) -> Result {
    let mut games = arguments.rules.iter().map(|rules| rules.parse()).collect::<Result<Vec<Variant>, _>>()?;
    if games.is_empty() {
        games = GameName::ALL.iter().map(|&name| Variant::builder_for(name).build()).collect::<Result<_, _>>()?;
    }
    writeln!(out, "  wins  draws losses    cut-off rounds seconds  rules")?;
    for game in games {
        let (started, count) = (Instant::now(), arguments.games.get());
        let score = play(&game, arguments)?;
        let (wins, draws, losses, unfinished) = (score.wins(), score.draws(), score.losses(), score.unfinished());
        let rounds = score.rounds().iter().map(|&rounds| u64::from(rounds)).sum::<u64>() / u64::from(count);
        let seconds = started.elapsed().as_secs_f64() / f64::from(count);
        writeln!(out, "{wins:>6} {draws:>6} {losses:>6} {unfinished:>10} {rounds:>6} {seconds:>7.2}  {game}")?;
    }
    Ok(())
}

fn play(game: &Variant, arguments: &Arguments) -> Result<Score, MatchError> {
    let (mut computer, mut rng) = (Bot::new(game, arguments.level, 1), Rng::with_seed(2));
    let level = match arguments.opponent {
        Opponent::Beginner => Some(Level::Beginner),
        Opponent::Greedy => Some(Level::Easy),
        Opponent::Medium => Some(Level::Medium),
        Opponent::Hard => Some(Level::Hard),
        Opponent::Itself => Some(arguments.level),
        Opponent::Gain => None,
    };
    let mut bot = level.map(|level| Bot::new(game, level, 2));
    let opponent = |position: &Position| match &mut bot {
        Some(bot) => bot.choose(position),
        None => greatest_gain(game, position, &mut rng),
    };
    Match::new(arguments.games.get()).play(game, |position| computer.choose(position), opponent)
}

fn greatest_gain(game: &Variant, position: &Position, rng: &mut Rng) -> Option<Move> {
    game.moves(position).into_iter().max_by_key(|&mv| (game.gain(position, mv), rng.u32(..)))
}
