//! One order of moves on every back end and every machine, so that a seeded game is the same everywhere.

use jumprace::{Game, Variant};

use crate::common::{game, on_each_backend, position, rows};

/// Plays seeded games from each position of the perft table, and digests every list of moves on the way.
fn digest(backend: usize) -> u64 {
    let mut digest = 0xcbf2_9ce4_8422_2325_u64;
    for [rules, start, _] in rows(include_str!("../vectors/perft.txt")) {
        let game: Variant = on_each_backend(&game(rules)).swap_remove(backend);
        let mut position = position(&game, start);
        for _ in 0..100 {
            let moves = game.moves(&position);
            for byte in moves.iter().flat_map(|mv| mv.to_string().into_bytes()) {
                digest = (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
            let Some(choice) = (digest >> 32).checked_rem(moves.len() as u64) else { break };
            position = game.play_unchecked(&position, moves[choice as usize]);
        }
    }
    digest
}

/// The specification gives no order, so this figure is only a witness: it was taken on one machine for the others to
/// match. A release that changes the order changes it.
const DIGEST: u64 = 9_086_635_535_371_433_559;

#[test]
fn seeded_games_are_the_same_everywhere() {
    for (index, game) in on_each_backend(&game("halma")).iter().enumerate() {
        assert_eq!(digest(index), DIGEST, "on {}", game.backend());
    }
}
