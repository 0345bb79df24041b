//! Chinese Checkers at a full table: six players in three teams, who play on for second place.

use std::env;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use jumprace::bot::{Bot, Level};
use jumprace::{ChineseCheckers, Diagram, Game, Position, Record};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    match six_seats(&mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn six_seats(out: &mut dyn Write) -> Result {
    // With teams the game would end when the first has finished.
    let game = ChineseCheckers::builder().players(6).teams(3).play_on(true).build()?;
    writeln!(out, "{}", diagram(&game, &game.start()).caption(&game))?;

    // An army is a set of men, a player moves it, and a side wins or loses. Partners sit opposite.
    for side in game.sides() {
        let seats = game.armies_of(side).filter_map(|army| game.turn_of(army));
        let players = Vec::from_iter(seats.map(|seat| format!("player {}", seat.player())));
        writeln!(out, "team {side}: {}", players.join(" and "))?;
    }

    // An army that has finished is skipped, and its team is not done until the partner is too.
    let (mut record, mut bot) = (Record::new(game.clone()), Bot::new(&game, Level::Medium, 1));
    let mut racing = Vec::from_iter(game.armies());
    while record.outcome().is_none() {
        play_until(&mut record, &mut bot, |position| racing.iter().any(|&army| game.has_finished(position, army)))?;
        for army in racing.extract_if(.., |&mut army| game.has_finished(record.position(), army)) {
            writeln!(out, "army {army} has finished after {} moves", record.ply())?;
        }
    }
    let caption = format!("{game} after {} moves", record.played_moves().count());
    writeln!(out, "\n{}", diagram(&game, record.position()).caption(caption))?;
    Ok(writeln!(out, "{}", record.outcome().ok_or("the game has not ended")?)?)
}

/// Lets the computer play every seat until the game is over, or until `stop` says so.
fn play_until(record: &mut Record<ChineseCheckers>, bot: &mut Bot, stop: impl Fn(&Position) -> bool) -> Result {
    while !stop(record.position()) {
        let Some(mv) = bot.choose(record) else { break };
        record.play(mv)?;
    }
    Ok(())
}

/// A diagram that is coloured on a terminal, unless `NO_COLOR` is set.
fn diagram(game: &ChineseCheckers, position: &Position) -> Diagram {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    Diagram::new(game, position).ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
}
