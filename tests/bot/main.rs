//! The computer player. `benches/strength` measures it over many more games.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod any_rules;
mod calls;
mod endings;
mod house_rules;
mod limits;
mod matches;
mod races;
mod repetition;
mod reviews;
mod strength;

use jumprace::bot::Bot;
use jumprace::{Game, Move, Position, Variant};

/// Far more than any game of the tests needs.
const MOST_ROUNDS: u32 = 500;

/// Lets a bot play every seat to the end, and gives the moves and the last position.
fn play_out(game: &Variant, bot: &mut Bot, mut position: Position) -> (Vec<Move>, Position) {
    let mut moves = Vec::new();
    while let Some(mv) = bot.choose(&position) {
        assert!(game.round(&position) < MOST_ROUNDS, "{bot:?} does not finish from {}", game.setup(&position));
        position = game.play(&position, mv).unwrap();
        moves.push(mv);
    }
    (moves, position)
}
