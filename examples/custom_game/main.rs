//! An eighth game, written with the public API alone. Seven methods give it checked play, perft and records.

mod toads_and_frogs;

use jumprace::{Game, perft};
use toads_and_frogs::ToadsAndFrogs;

fn main() {
    let game = ToadsAndFrogs;
    println!("{} sequences of 8 moves", perft(&game, &game.start(), 8));
}
