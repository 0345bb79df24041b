//! Pyramid: Ugolki from a pyramid of ten men, and its cousin that moves as in draughts.

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Result, show};
use jumprace::{Game, Pyramid, Record};

fn main() -> ExitCode {
    common::run(two_ways)
}

fn two_ways(out: &mut dyn Write) -> Result {
    // The preset goes only forward, only diagonally, and hops only enemies.
    let (game, draughts) = (Pyramid::default(), Pyramid::draughts().build()?);
    let apex = "d4".parse()?;
    for game in [&game, &draughts] {
        let start = game.start();
        let stops = game.destinations(&start, apex);
        writeln!(out, "{}", show::diagram(game, &start).highlight(stops).caption(game))?;
        writeln!(out, "{} moves, {} of them from {apex}\n", game.count_moves(&start), stops.len())?;
    }
    if let Err(why) = draughts.play(&draughts.parse_position("d4/e7 1")?, "d4-c3".parse()?) {
        writeln!(out, "d4-c3 as in draughts: {why}")?;
    }

    show::play_out(out, &mut Record::new(game))
}
