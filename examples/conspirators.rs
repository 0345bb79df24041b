//! Conspirators: forty men are dropped in the middle of the board, and run for thirty-nine shelters.

use std::env;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use jumprace::bot::{Bot, Level};
use jumprace::{Army, Conspirators, Diagram, Game, Move, Position, Record};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    match drops_and_shelters(&mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn drops_and_shelters(out: &mut dyn Write) -> Result {
    let game = Conspirators::default();
    let (mut record, mut bot) = (Record::new(game.clone()), Bot::new(&game, Level::Medium, 1));
    writeln!(out, "{} cells to drop on, {} shelters", game.drop_zone().len(), game.shelters().len())?;

    // A drop is written as its cell. No man moves until its army is all there.
    for mv in ["a1", "i9", "h9", "i9-i10"] {
        match record.play_text(mv) {
            Ok(()) => writeln!(out, "{mv}: dropped")?,
            Err(why) => writeln!(out, "{mv}: {why}")?,
        }
    }
    play_until(&mut record, &mut bot, |position| game.armies().all(|army| game.men_to_drop(position, army) == 0))?;
    writeln!(out, "{}", diagram(&game, record.position()).caption(format!("after {} drops", record.ply())))?;

    // A man that reaches a shelter stays there.
    let (army, shelters) = (Army::new(0), game.shelters());
    play_until(&mut record, &mut bot, |position| {
        game.turn(position).army() == army && game.men_in_goal(position, army) > 0
    })?;
    let safe = (game.men(record.position(), army) & shelters).iter().next().ok_or("nobody is sheltered")?;
    let outside = (game.board().neighbors(safe) - shelters - game.occupied(record.position())).iter().next();
    if let Err(why) = game.check_move(record.position(), Move::new(safe, outside.ok_or("the man is walled in")?)) {
        writeln!(out, "{why}")?;
    }

    play_until(&mut record, &mut bot, |_| false)?;
    let caption = format!("{game} after {} moves", record.played_moves().count());
    writeln!(out, "\n{}", diagram(&game, record.position()).caption(caption))?;
    Ok(writeln!(out, "{}", record.outcome().ok_or("the game has not ended")?)?)
}

/// Lets the computer play every seat until the game is over, or until `stop` says so.
fn play_until(record: &mut Record<Conspirators>, bot: &mut Bot, stop: impl Fn(&Position) -> bool) -> Result {
    while !stop(record.position()) {
        let Some(mv) = bot.choose(record) else { break };
        record.play(mv)?;
    }
    Ok(())
}

/// A diagram that is coloured on a terminal, unless `NO_COLOR` is set.
fn diagram(game: &Conspirators, position: &Position) -> Diagram {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    Diagram::new(game, position).ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
}
