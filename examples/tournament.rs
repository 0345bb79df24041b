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
use jumprace::bot::{Bot, Level};
use jumprace::options::GameName;
use jumprace::{Game, Move, Outcome, Position, Record, Side, Variant};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// A game that lasts longer counts as unfinished.
const MOST_ROUNDS: u32 = 1000;
/// The first rounds are played at random, so that the games differ.
const RANDOM_ROUNDS: u32 = 2;

/// Plays the computer on each side in turn, with an opponent on every other, and counts its results.
#[derive(Parser)]
#[command(name = "tournament")]
struct Arguments {
    /// The rules to play [default: the seven games]
    rules: Vec<String>,
    /// How many games to play under each
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZero<u32>,
    /// How well the computer plays: `easy`, `medium` or `hard`
    #[arg(long, default_value = "medium")]
    level: Level,
    /// Whom to play
    #[arg(long, value_enum, default_value = "greedy")]
    opponent: Opponent,
}

#[derive(Clone, Copy, ValueEnum)]
enum Opponent {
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
    writeln!(out, "  wins  draws losses unfinished rounds seconds  rules")?;
    for game in games {
        let (started, count) = (Instant::now(), arguments.games.get());
        let [mut wins, mut draws, mut losses, mut unfinished] = [0; 4];
        let mut rounds = 0;
        for number in 0..count {
            let side = Side::new((number as usize % game.side_count()) as u8);
            let record = play(&game, side, arguments, number.into())?;
            rounds += u64::from(game.round(record.position()));
            *match record.outcome() {
                None => &mut unfinished,
                Some(outcome) if outcome.winner() == Some(side) => &mut wins,
                Some(outcome) if is_first(outcome, side) => &mut draws,
                Some(_) => &mut losses,
            } += 1;
        }
        let (rounds, seconds) = (rounds / u64::from(count), started.elapsed().as_secs_f64() / f64::from(count));
        writeln!(out, "{wins:>6} {draws:>6} {losses:>6} {unfinished:>10} {rounds:>6} {seconds:>7.2}  {game}")?;
    }
    Ok(())
}

fn is_first(outcome: Outcome, side: Side) -> bool {
    outcome.places().of(side) == Some(1)
}

/// One game, with the computer on `side`.
fn play(game: &Variant, side: Side, arguments: &Arguments, seed: u64) -> Result<Record<Variant>> {
    let (mut record, mut rng) = (Record::new(game.clone()), Rng::with_seed(seed));
    let mut computer = Bot::new(game, arguments.level, rng.u64(..));
    let level = match arguments.opponent {
        Opponent::Greedy => Some(Level::Easy),
        Opponent::Medium => Some(Level::Medium),
        Opponent::Hard => Some(Level::Hard),
        Opponent::Itself => Some(arguments.level),
        Opponent::Gain => None,
    };
    let mut opponent = level.map(|level| Bot::new(game, level, rng.u64(..)));
    while record.outcome().is_none() && game.round(record.position()) <= MOST_ROUNDS {
        let position = record.position();
        let mv = match &mut opponent {
            _ if game.round(position) <= RANDOM_ROUNDS => rng.choice(game.moves(position)),
            _ if game.turn(position).side() == side => computer.choose(position),
            Some(opponent) => opponent.choose(position),
            None => greatest_gain(game, position, &mut rng),
        };
        record.play(mv.ok_or("a game in play has a move")?)?;
    }
    Ok(record)
}

fn greatest_gain(game: &Variant, position: &Position, rng: &mut Rng) -> Option<Move> {
    game.moves(position).into_iter().max_by_key(|&mv| (game.gain(position, mv), rng.u32(..)))
}
