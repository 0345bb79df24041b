//! Pyramid: Ugolki from a pyramid of ten men, and its cousin that moves as in draughts.

use std::env;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use jumprace::bot::{Bot, Level};
use jumprace::{Diagram, Game, Position, Pyramid, Record};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    match two_ways(&mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn two_ways(out: &mut dyn Write) -> Result {
    // The preset goes only forward, only diagonally, and hops only enemies.
    let (game, draughts) = (Pyramid::default(), Pyramid::draughts().build()?);
    let apex = "d4".parse()?;
    for game in [&game, &draughts] {
        let start = game.start();
        let stops = game.destinations(&start, apex);
        writeln!(out, "{}", diagram(game, &start).highlight(stops).caption(game))?;
        writeln!(out, "{} moves, {} of them from {apex}\n", game.count_moves(&start), stops.len())?;
    }
    if let Err(why) = draughts.play(&draughts.parse_position("d4/e7 1")?, "d4-c3".parse()?) {
        writeln!(out, "d4-c3 as in draughts: {why}")?;
    }

    // The computer plays both seats of a whole game.
    let (mut record, mut bot) = (Record::new(game.clone()), Bot::new(&game, Level::Medium, 1));
    while let Some(mv) = bot.choose(&record) {
        record.play(mv)?;
    }
    let caption = format!("{game} after {} moves", record.played_moves().count());
    writeln!(out, "\n{}", diagram(&game, record.position()).caption(caption))?;
    Ok(writeln!(out, "{}", record.outcome().ok_or("the game has not ended")?)?)
}

/// A diagram that is coloured on a terminal, unless `NO_COLOR` is set.
fn diagram(game: &Pyramid, position: &Position) -> Diagram {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    Diagram::new(game, position).ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
}
