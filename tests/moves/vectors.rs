//! The perft and move tables, on every back end.

use jumprace::{Game, Move, perft, perft_divide};

use crate::common::{game, on_each_backend, position, rows};

const MOVES: &str = concat!(include_str!("../vectors/moves.txt"), include_str!("../more-rules/moves.txt"));
const PERFT: &str = concat!(include_str!("../vectors/perft.txt"), include_str!("../more-rules/perft.txt"));

#[test]
fn perft_counts() {
    // The slowest of the tests, so each row has a thread.
    std::thread::scope(|scope| {
        for [rules, start, counts] in rows(PERFT) {
            scope.spawn(move || assert_counts(rules, start, counts));
        }
    });
}

fn assert_counts(rules: &str, start: &str, counts: &str) {
    for game in on_each_backend(&game(rules)) {
        let position = position(&game, start);
        for (depth, count) in (1..).zip(counts.split(' ')) {
            let found = perft(&game, &position, depth).to_string();
            assert_eq!(found, count, "{rules} | {start} | depth {depth} on {}", game.backend());
        }
    }
}

#[test]
fn the_breakdown_sums_to_the_count() {
    for [rules, start, counts] in rows(PERFT) {
        let game = game(rules);
        let position = position(&game, start);
        let counts = Vec::from_iter(counts.split(' ').map(|count| count.parse::<u128>().unwrap()));
        let by_move = perft_divide(&game, &position, 2);
        assert_eq!([by_move.len() as u128, by_move.iter().map(|(_, count)| count).sum()], counts[..2], "{rules}");
        assert_eq!((perft(&game, &position, 0), perft_divide(&game, &position, 0)), (1, vec![]));
    }
}

#[test]
fn legal_moves() {
    for [rules, text, expected] in rows(MOVES) {
        for game in on_each_backend(&game(rules)) {
            let position = position(&game, text);
            let mut moves = Vec::from_iter(game.moves(&position).iter().map(Move::to_string));
            moves.sort();
            assert_eq!(moves.join(" "), expected, "{rules} | {text} on {}", game.backend());
            assert_eq!(game.count_moves(&position), moves.len(), "{rules} | {text} on {}", game.backend());
            assert_eq!(game.outcome(&position).is_some(), moves.is_empty(), "{rules} | {text}");
            assert_eq!(game.setup(&position).to_string(), text, "{rules}");
        }
    }
}
