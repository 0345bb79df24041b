//! Three house rules, each on top of a built-in game.
//!
//!     house_rules swap                   # the computer plays a whole game, against a wall of four men
//!     house_rules home-first             # the computer plays both sides
//!     house_rules lift                   # the same
//!     house_rules swap 'e14/e15 1'       # the legal moves of a position

mod home_first;
mod lift;
mod swap;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use jumprace::bot::{Bot, Level};
use jumprace::options::GoalLock;
use jumprace::{Army, CellSet, ChineseCheckers, Game, Halma, Move, Position, Record, Variant};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// Prints the legal moves of a position under a house rule, or has the computer play a whole game.
#[derive(Parser)]
struct Arguments {
    rule: Rule,
    /// Such as 'e14/e15 1', or `start`
    position: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rule {
    /// In Chinese Checkers, a man may change places with an enemy in its goal
    Swap,
    /// In Halma, the men at home must move first
    HomeFirst,
    /// In Chinese Checkers, men are lifted in the goal, and the first with none wins
    Lift,
}

fn main() -> ExitCode {
    match run(&Arguments::parse(), &mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(arguments: &Arguments, out: &mut dyn Write) -> Result {
    let game: Variant = match arguments.rule {
        Rule::Swap => ChineseCheckers::default().with_house_rule::<swap::Swap>().into(),
        Rule::Lift => ChineseCheckers::default().with_house_rule::<lift::Lift>().into(),
        Rule::HomeFirst => {
            let halma = Halma::builder().goal_lock(GoalLock::Move).home_lock(true).build()?;
            halma.with_house_rule::<home_first::HomeFirst>().into()
        }
    };
    let position = match &*arguments.position.join(" ") {
        "" => return play(&game, arguments.rule == Rule::Swap, out),
        "start" => game.start(),
        text => game.parse_position(text)?,
    };
    let mut moves = Vec::from_iter(game.moves(&position).iter().map(Move::to_string));
    moves.sort();
    Ok(moves.iter().try_for_each(|mv| writeln!(out, "{mv}"))?)
}

fn play(game: &Variant, has_wall: bool, out: &mut dyn Write) -> Result {
    let (mut record, mut bot) = (Record::new(game.clone()), Bot::new(game, Level::Medium, 1));
    while record.outcome().is_none() && !bot.sees_no_end(&record) {
        let position = record.position();
        let is_spoiler = has_wall && game.turn(position).army() == Army::new(1);
        let mv = if is_spoiler { spoil(game, position)? } else { bot.choose(&record) };
        record.play(mv.ok_or("a game that goes on has a move")?)?;
    }
    writeln!(out, "{record}")?;
    Ok(writeln!(out, "{}", record.outcome().ok_or("the game has not ended")?)?)
}

/// Empties the tip of its home and walls it off. Without the rule, the other side could then never fill its goal.
fn spoil(game: &Variant, position: &Position) -> Result<Option<Move>> {
    let wall: CellSet = "e15+g15+e16+f16".parse()?;
    Ok(match game.round(position) {
        1 => Some("e15-e13".parse()?),
        2 => Some("e17-e15".parse()?),
        _ => game
            .moves(position)
            .into_iter()
            .max_by_key(|&mv| (!mv.from().is_some_and(|man| wall.contains(man)), game.gain(position, mv))),
    })
}
