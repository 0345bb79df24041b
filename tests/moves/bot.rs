//! A seed gives the computer player the same moves on every back end and every machine.

use jumprace::bot::{Bot, Level};
use jumprace::{Game, Variant};

use crate::common::{game, on_each_backend};

/// Plays whole games that between them use each of the bot's searches, and digests the moves.
fn digest(backend: usize) -> u64 {
    let mut digest = 0xcbf2_9ce4_8422_2325_u64;
    for (rules, level) in [
        ("chinese-checkers", Level::Hard),
        ("super-chinese-checkers,players=3,size=3", Level::Medium),
        ("halma", Level::Easy),
        ("pyramid", Level::Medium),
        ("salta", Level::Medium),
        ("conspirators,men=6", Level::Medium),
    ] {
        let game: Variant = on_each_backend(&game(rules)).swap_remove(backend);
        let (mut bot, mut position) = (Bot::new(&game, level, 1).with_budget(100), game.start());
        while let Some(mv) = bot.choose(&position).filter(|_| game.round(&position) < 300) {
            for byte in mv.to_string().bytes() {
                digest = (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
            position = game.play_unchecked(&position, mv);
        }
    }
    digest
}

/// This figure is only a witness: it was taken on one machine for the others to match. Any change to the bot's play,
/// or to the order of moves, changes it.
const DIGEST: u64 = 6_236_647_003_772_216_864;

#[test]
fn the_bot_plays_the_same_everywhere() {
    for (index, game) in on_each_backend(&game("halma")).iter().enumerate() {
        assert_eq!(digest(index), DIGEST, "on {}", game.backend());
    }
}
