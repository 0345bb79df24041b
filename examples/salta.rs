//! Salta: each man has a target of its own, a missed jump is called, and after 120 moves the game is scored.

use std::env;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use jumprace::bot::{Bot, Level};
use jumprace::options::Duty;
use jumprace::{Army, Diagram, Game, Move, Position, Record, Salta};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    match at_the_table(&mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn at_the_table(out: &mut dyn Write) -> Result {
    let game = Salta::builder().duty(Duty::Called).limit(120).build()?;
    let (mut record, mut bot) = (Record::new(game.clone()), Bot::new(&game, Level::Medium, 1));
    let (man, target) = game.targets(Army::new(0)).last().ok_or("no men")?;
    writeln!(out, "Green's {man} is bound for {target}")?;

    // Two men meet on e5 and f6, and Green looks the other way.
    for mv in ["e3-d4", "f8-e7", "d4-e5", "e7-f6", "a3-b4"] {
        record.play_text(mv)?;
    }
    writeln!(out, "{}", diagram(&game, record.position()).caption("Green could have jumped f6, and played a3-b4"))?;
    record.play(Move::SALTA)?;
    if let Err(why) = record.play_text("a3-b4") {
        writeln!(out, "Red calls salta. The step is taken back, and now {why}: {:?}", record.legal_moves())?;
    }

    // The winner scores the steps that the loser has left. At the limit, the opener is let off one.
    let mut early = record.clone();
    play_until(&mut early, &mut bot, |position| game.round(position) > 30)?;
    let mut setup = game.setup(early.position());
    setup.set_round(121);
    let at_limit = game.position(&setup)?;
    let [green, red] = [0, 1].map(|army| game.distance(&at_limit, Army::new(army)));
    let outcome = game.outcome(&at_limit).ok_or("the game goes on")?;
    writeln!(out, "if move 120 left Green {green} steps and Red {red}: {outcome}")?;

    play_until(&mut record, &mut bot, |_| false)?;
    let caption = format!("{game} after {} moves", record.played_moves().count());
    writeln!(out, "\n{}", diagram(&game, record.position()).caption(caption))?;
    Ok(writeln!(out, "{}", record.outcome().ok_or("the game has not ended")?)?)
}

/// Lets the computer play every seat until the game is over, or until `stop` says so.
fn play_until(record: &mut Record<Salta>, bot: &mut Bot, stop: impl Fn(&Position) -> bool) -> Result {
    while !stop(record.position()) {
        let Some(mv) = bot.choose(record) else { break };
        record.play(mv)?;
    }
    Ok(())
}

/// A diagram that is coloured on a terminal, unless `NO_COLOR` is set.
fn diagram(game: &Salta, position: &Position) -> Diagram {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    Diagram::new(game, position).ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
}
