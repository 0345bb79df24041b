//! Chinese Checkers at a full table: six players in three teams, who play on for second place.

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Result, computer, show};
use jumprace::{ChineseCheckers, Game, Record};

fn main() -> ExitCode {
    common::run(six_seats)
}

fn six_seats(out: &mut dyn Write) -> Result {
    // With teams the game would end when the first has finished.
    let game = ChineseCheckers::builder().players(6).teams(3).play_on(true).build()?;
    writeln!(out, "{}", show::diagram(&game, &game.start()).caption(&game))?;

    // An army is a set of men, a player moves it, and a side wins or loses. Partners sit opposite.
    for side in game.sides() {
        let seats = game.armies_of(side).filter_map(|army| game.turn_of(army));
        let players = Vec::from_iter(seats.map(|seat| format!("player {}", seat.player())));
        writeln!(out, "team {side}: {}", players.join(" and "))?;
    }

    // An army that has finished is skipped, and its team is not done until the partner is too.
    let mut record = Record::new(game.clone());
    let mut racing = Vec::from_iter(game.armies());
    while record.outcome().is_none() {
        computer::play_until(&mut record, |position| racing.iter().any(|&army| game.has_finished(position, army)))?;
        for army in racing.extract_if(.., |&mut army| game.has_finished(record.position(), army)) {
            writeln!(out, "army {army} has finished after {} moves", record.ply())?;
        }
    }
    show::ending(out, &record)
}
