//! Halma: men spaced out as a ladder carry another across the board in one move.

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Result, show};
use jumprace::{Game, Halma, Record};

fn main() -> ExitCode {
    common::run(ladder)
}

fn ladder(out: &mut dyn Write) -> Result {
    let game = Halma::default();
    // The rungs may be anyone's men.
    let position = game.parse_position("c3,d4,f6,h7,l10/j8,m12 1")?;

    // A move is its two ends. The hops between them are there for the asking.
    let climb = game.moves(&position).into_iter().max_by_key(|&mv| game.gain(&position, mv)).ok_or("no move")?;
    let path = game.path(&position, climb)?;
    let stops = game.destinations(&position, path[0]);
    writeln!(out, "{}", show::diagram(&game, &position).path(&path).highlight(stops))?;
    writeln!(out, "the man on {} may stop on any of {} cells", path[0], stops.len())?;
    writeln!(out, "{climb} climbs the ladder {path} and gains {} steps", game.gain(&position, climb))?;

    show::play_out(out, &mut Record::new(game))
}
