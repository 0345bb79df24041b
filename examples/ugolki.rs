//! Ugolki as it is played in Russia: twelve men, no diagonals, and rules that make the game fair and make it end.

use std::env;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use jumprace::bot::{Bot, Level};
use jumprace::{Diagram, Game, Position, Record, Ugolki};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    match russian(&mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn russian(out: &mut dyn Write) -> Result {
    // A preset is a builder with some options set. As text it is `ugolki-russian`.
    let game = Ugolki::russian().build()?;
    writeln!(out, "{}", diagram(&game, &game.start()).caption(&game))?;
    if let Err(why) = game.play(&game.start(), "d3-e4".parse()?) {
        writeln!(out, "no diagonals: {why}")?;
    }

    // Each ending, with a man a side.
    for (story, position, moves) in [
        ("the opener finishes, and so does the reply", "e5/d4 1 30", ["e5-e6", "d4-d3"]),
        ("side 2 is still at home after round 40", "d5/h8 1 40", ["d5-d6", "h8-h7"]),
        ("nobody is in goal after round 80", "a5/h4 1 80", ["a5-a6", "h4-h3"]),
    ] {
        let mut record = Record::try_from_position(game.clone(), game.parse_position(position)?)?;
        moves.into_iter().try_for_each(|mv| record.play_text(mv))?;
        writeln!(out, "{story}: {}", record.outcome().ok_or("the game goes on")?)?;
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
fn diagram(game: &Ugolki, position: &Position) -> Diagram {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    Diagram::new(game, position).ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
}
