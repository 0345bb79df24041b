//! Super Chinese Checkers: a hop may be long, if it lands as far behind a man as it took off before it.

use std::env;
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use jumprace::bot::{Bot, Level};
use jumprace::{ChineseCheckers, Diagram, Game, Move, Position, Record, SuperChineseCheckers};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() -> ExitCode {
    match long_hops(&mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn long_hops(out: &mut dyn Write) -> Result {
    let game = SuperChineseCheckers::default();
    let position = game.parse_position("i5,i8/h12 1")?;

    // Two empty cells, the man on i8, two empty cells, and down on i11. A short hop follows.
    let mv: Move = "i5-g13".parse()?;
    let path = game.path(&position, mv)?;
    writeln!(out, "{}", diagram(&game, &position).path(&path).caption(format!("{mv} goes {path}")))?;

    // A setup carries a position over to other rules.
    let short_hops = ChineseCheckers::default();
    let same_men = short_hops.position(&game.setup(&position))?;
    if let Err(why) = short_hops.play(&same_men, mv) {
        writeln!(out, "with short hops alone, {why}")?;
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
fn diagram(game: &SuperChineseCheckers, position: &Position) -> Diagram {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    Diagram::new(game, position).ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
}
