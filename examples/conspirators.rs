//! Conspirators: forty men are dropped in the middle of the board, and run for thirty-nine shelters.

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Result, computer, show};
use jumprace::{Army, Conspirators, Game, Move, Record};

fn main() -> ExitCode {
    common::run(drops_and_shelters)
}

fn drops_and_shelters(out: &mut dyn Write) -> Result {
    let game = Conspirators::default();
    let mut record = Record::new(game.clone());
    writeln!(out, "{} cells to drop on, {} shelters", game.drop_zone().len(), game.shelters().len())?;

    // A drop is written as its cell. No man moves until its army is all there.
    for mv in ["a1", "i9", "h9", "i9-i10"] {
        match record.play_text(mv) {
            Ok(()) => writeln!(out, "{mv}: dropped")?,
            Err(why) => writeln!(out, "{mv}: {why}")?,
        }
    }
    computer::play_until(&mut record, |position| game.armies().all(|army| game.men_to_drop(position, army) == 0))?;
    writeln!(out, "{}", show::diagram(&game, record.position()).caption(format!("after {} drops", record.ply())))?;

    // A man that reaches a shelter stays there.
    let (army, shelters) = (Army::new(0), game.shelters());
    computer::play_until(&mut record, |position| {
        game.turn(position).army() == army && game.men_in_goal(position, army) > 0
    })?;
    let safe = (game.men(record.position(), army) & shelters).iter().next().ok_or("nobody is sheltered")?;
    let outside = (game.board().neighbors(safe) - shelters - game.occupied(record.position())).iter().next();
    if let Err(why) = game.check_move(record.position(), Move::new(safe, outside.ok_or("the man is walled in")?)) {
        writeln!(out, "{why}")?;
    }

    show::play_out(out, &mut record)
}
