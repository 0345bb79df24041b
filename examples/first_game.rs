//! A game against the computer. It is saved after each move, and goes on when you start it again.

use std::{fs, io};

use jumprace::bot::{Bot, Level};
use jumprace::{ChineseCheckers, Diagram, Game, Player, Record};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut record = match fs::read("game.txt") {
        Ok(saved) => Record::from_bytes(&saved).map_err(|error| format!("game.txt: {error}"))?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Record::new(ChineseCheckers::default()),
        Err(error) => return Err(format!("game.txt: {error}").into()),
    };
    let game = record.game().clone();
    let mut computer = Bot::new(&game, Level::Beginner, 1);
    let mut typed = io::stdin().lines();

    while record.outcome().is_none() {
        if game.turn(record.position()).player() == Player::new(0) {
            println!("{}\nYour move, such as k4-k5:", Diagram::new(&game, record.position()).cell_letters(true));
            let Some(line) = typed.next() else { break };
            if let Err(reason) = record.play_text(&line?) {
                println!("{reason}");
                continue;
            }
        } else if let Some(reply) = computer.choose(&record) {
            println!("The computer plays {reply}.");
            record.play(reply)?;
        }
        // A save that fails halfway must leave the older one whole.
        fs::write("game.txt.new", record.to_string())?;
        fs::rename("game.txt.new", "game.txt")?;
        fs::write("game.svg", Diagram::new(&game, record.position()).svg())?;
    }
    if let Some(ending) = record.ending() {
        println!("{ending} To begin a new game, remove game.txt.");
    }
    Ok(())
}
