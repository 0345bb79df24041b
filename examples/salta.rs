//! Salta: each man has a target of its own, a missed jump is called, and after 120 moves the game is scored.

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Result, computer, show};
use jumprace::options::Duty;
use jumprace::{Army, Game, Move, Record, Salta};

fn main() -> ExitCode {
    common::run(at_the_table)
}

fn at_the_table(out: &mut dyn Write) -> Result {
    let game = Salta::builder().duty(Duty::Called).limit(120).build()?;
    let mut record = Record::new(game.clone());
    let (man, target) = game.targets(Army::new(0)).last().ok_or("no men")?;
    writeln!(out, "Green's {man} is bound for {target}")?;

    // Two men meet on e5 and f6, and Green looks the other way.
    for mv in ["e3-d4", "f8-e7", "d4-e5", "e7-f6", "a3-b4"] {
        record.play_text(mv)?;
    }
    writeln!(
        out,
        "{}",
        show::diagram(&game, record.position()).caption("Green could have jumped f6, and played a3-b4")
    )?;
    record.play(Move::SALTA)?;
    if let Err(why) = record.play_text("a3-b4") {
        writeln!(out, "Red calls salta. The step is taken back, and now {why}: {:?}", record.legal_moves())?;
    }

    // The winner scores the steps that the loser has left. At the limit, the opener is let off one.
    let mut early = record.clone();
    computer::play_until(&mut early, |position| game.round(position) > 30)?;
    let mut setup = game.setup(early.position());
    setup.set_round(121);
    let at_limit = game.position(&setup)?;
    let [green, red] = [0, 1].map(|army| game.distance(&at_limit, Army::new(army)));
    let outcome = game.outcome(&at_limit).ok_or("the game goes on")?;
    writeln!(out, "if move 120 left Green {green} steps and Red {red}: {outcome}")?;

    show::play_out(out, &mut record)
}
