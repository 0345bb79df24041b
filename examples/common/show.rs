//! Showing a game on standard output.

use std::io::{self, IsTerminal, Write};

use jumprace::kind::Kind;
use jumprace::{Diagram, Position, Record, Rules};

use super::{Result, computer};

/// A diagram that is coloured on a terminal, unless `NO_COLOR` is set.
pub fn diagram<K: Kind>(game: &Rules<K>, position: &Position) -> Diagram {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    Diagram::new(game, position).ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
}

/// Lets the computer play a game to its end, and prints the [`ending`].
pub fn play_out<K: Kind>(out: &mut dyn Write, record: &mut Record<Rules<K>>) -> Result {
    computer::play_until(record, |_| false)?;
    ending(out, record)
}

/// Prints the last position, and then the outcome.
pub fn ending<K: Kind>(out: &mut dyn Write, record: &Record<Rules<K>>) -> Result {
    let caption = format!("{} after {} moves", record.game(), record.played_moves().count());
    writeln!(out, "\n{}", diagram(record.game(), record.position()).caption(caption))?;
    Ok(writeln!(out, "{}", record.outcome().ok_or("the game has not ended")?)?)
}
