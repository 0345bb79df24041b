//! Any of the seven games in a terminal, with a person or the computer on each seat.
//!
//! ```text
//! cargo run --release --example play -- chinese-checkers,players=3 --humans 1,2 --level hard
//! ```

mod command;
mod files;
mod sitting;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;

use clap::Parser;
use jumprace::bot::Level;
use jumprace::{Player, Record};
use sitting::Sitting;

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// Plays a game in the terminal. Type `help` at the prompt for the commands.
#[derive(Parser)]
#[command(name = "play")]
struct Arguments {
    /// The rules, such as `ugolki` or `chinese-checkers,players=3`
    #[arg(required_unless_present = "load")]
    rules: Option<String>,
    /// Go on with a saved game instead
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    load: Option<PathBuf>,
    /// The players who are people, such as `1,3`, `all` or `none`. The computer plays the rest
    #[arg(long, value_name = "PLAYERS", default_value = "1")]
    humans: Humans,
    /// How well the computer plays: `beginner`, `easy`, `medium` or `hard`
    #[arg(long, default_value = "medium")]
    level: Level,
    /// Makes the computer play the same game again [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone)]
enum Humans {
    All,
    These(Vec<Player>),
}

impl Humans {
    fn include(&self, player: Player) -> bool {
        match self {
            Self::All => true,
            Self::These(players) => players.contains(&player),
        }
    }

    fn check_seats(&self, players: u32) -> Result<(), String> {
        let Self::These(humans) = self else { return Ok(()) };
        let unseated = humans.iter().find(|human| human.index() >= players as usize);
        unseated.map_or(Ok(()), |human| Err(format!("--humans names player {human}, but the game has {players}")))
    }
}

impl FromStr for Humans {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let player = |number: &str| Some(Player::new(number.trim().parse::<u8>().ok()?.checked_sub(1)?));
        match &*text.trim().to_lowercase() {
            "all" => Ok(Self::All),
            "none" => Ok(Self::These(Vec::new())),
            numbers => (numbers.split(',').map(player).collect::<Option<_>>().map(Self::These))
                .ok_or("expected `all`, `none`, or players' numbers from 1, such as `1,3`"),
        }
    }
}

fn main() -> ExitCode {
    match play(Arguments::parse()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn play(arguments: Arguments) -> Result {
    let (record, own_files) = match &arguments.load {
        Some(file) => files::load(file)?,
        None => (Record::new(arguments.rules.unwrap_or_default().parse()?), files::OwnFiles::default()),
    };
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..));
    let sitting = Sitting::new(record, own_files, arguments.humans, arguments.level, seed)?;
    sitting.run(&mut io::stdin().lock(), &mut io::stdout().lock())
}
