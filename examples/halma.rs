//! Halma: men spaced out as a ladder carry another across the board in one move.

use std::env;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use jumprace::bot::{Bot, Level};
use jumprace::{Diagram, Game, Halma, Position, Record};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    match ladder(&mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn ladder(out: &mut dyn Write) -> Result {
    let game = Halma::default();
    // The rungs may be anyone's men.
    let position = game.parse_position("c3,d4,f6,h7,l10/j8,m12 1")?;

    // A move is its two ends. The hops between them are there for the asking.
    let climb = game.moves(&position).into_iter().max_by_key(|&mv| game.gain(&position, mv)).ok_or("no move")?;
    let path = game.path(&position, climb)?;
    let stops = game.destinations(&position, path[0]);
    writeln!(out, "{}", diagram(&game, &position).path(&path).highlight(stops))?;
    writeln!(out, "the man on {} may stop on any of {} cells", path[0], stops.len())?;
    writeln!(out, "{climb} climbs the ladder {path} and gains {} steps", game.gain(&position, climb))?;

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
fn diagram(game: &Halma, position: &Position) -> Diagram {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    Diagram::new(game, position).ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
}
