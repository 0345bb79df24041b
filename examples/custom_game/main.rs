//! An eighth game, written with the public API alone. Seven methods give it checked play, perft and records.

#[path = "../common/mod.rs"]
mod common;
mod toads_and_frogs;

use std::io::Write;
use std::process::ExitCode;

use common::Result;
use jumprace::{Game, Record, perft};
use toads_and_frogs::ToadsAndFrogs;

fn main() -> ExitCode {
    common::run(eighth_game)
}

fn eighth_game(out: &mut dyn Write) -> Result {
    let game = ToadsAndFrogs;
    writeln!(out, "{} sequences of 8 moves", perft(&game, &game.start(), 8))?;

    // A record checks each move, says why it refuses one, and takes moves back.
    let mut record = Record::new(game);
    if let Err(why) = record.play_text("a1-b1") {
        writeln!(out, "a1-b1: {why}")?;
    }
    record.play_text("b1-c1")?;
    record.undo();
    record.play_text("b2-c2")?;
    record.add_comment("on second thoughts")?;
    while let Some(&mv) = record.legal_moves().first() {
        record.play(mv)?;
    }

    // Because the game prints and parses its name, the record can be saved and opened.
    let saved = record.to_string();
    let opened: Record<ToadsAndFrogs> = saved.parse()?;
    Ok(writeln!(out, "\n{saved}\n{}", opened.outcome().ok_or("the game goes on")?)?)
}
