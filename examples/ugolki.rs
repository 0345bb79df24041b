//! Ugolki as it is played in Russia: twelve men, no diagonals, and rules that make the game fair and make it end.

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Result, show};
use jumprace::{Game, Record, Ugolki};

fn main() -> ExitCode {
    common::run(russian)
}

fn russian(out: &mut dyn Write) -> Result {
    // A preset is a builder with some options set. As text it is `ugolki-russian`.
    let game = Ugolki::russian().build()?;
    writeln!(out, "{}", show::diagram(&game, &game.start()).caption(&game))?;
    if let Err(why) = game.play(&game.start(), "d3-e4".parse()?) {
        writeln!(out, "no diagonals: {why}")?;
    }

    // Each ending, with a man a side.
    for (story, position, moves) in [
        ("the opener finishes, and so does the reply", "e5/d4 1 30", ["e5-e6", "d4-d3"]),
        ("side 2 is still at home after round 40", "d5/h8 1 40", ["d5-d6", "h8-h7"]),
        ("nobody is in goal after round 80", "a5/h4 1 80", ["a5-a6", "h4-h3"]),
    ] {
        let mut record = Record::from_position(game.clone(), game.parse_position(position)?);
        moves.into_iter().try_for_each(|mv| record.play_text(mv))?;
        writeln!(out, "{story}: {}", record.outcome().ok_or("the game goes on")?)?;
    }

    show::play_out(out, &mut Record::new(game))
}
