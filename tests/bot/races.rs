//! With nobody in the way, the bot finds the fewest moves.

use std::collections::HashSet;

use jumprace::bot::{Bot, Level};
use jumprace::{Game, Position, Record, Variant};

use super::play_out;
use crate::common::{game, position};

/// By trying everything.
fn fewest_moves(game: &Variant, start: Position) -> usize {
    let (mut seen, mut layer, mut moves) = (HashSet::new(), vec![start], 0);
    while layer.iter().all(|position| game.outcome(position).is_none()) {
        let next = layer.iter().flat_map(|at| game.moves(at).into_iter().map(|mv| game.play_unchecked(at, mv)));
        layer = next.filter(|position| seen.insert(game.position_hash(position))).collect();
        moves += 1;
    }
    moves
}

#[test]
fn small_solitaires_take_the_fewest_moves() {
    for (rules, start) in [
        ("chinese-checkers,players=1,size=2", "start"),
        ("chinese-checkers,players=1,board=diamond,size=6,men=3", "start"),
        ("ugolki,players=1,size=5,camp=2x2", "start"),
        ("ugolki,players=1,size=5,camp=2x2,directions=orthogonal", "a5,b1,c3,e1 1"),
        ("super-chinese-checkers,players=1,size=2", "start"),
    ] {
        let game = game(rules);
        let start = position(&game, start);
        let (moves, _) = play_out(&game, &mut Bot::new(&game, Level::Hard, 1), start);
        assert_eq!(moves.len(), fewest_moves(&game, start), "{rules}");
    }
}

/// George Bell proved that 27 is the least, in "The Shortest Game of Chinese Checkers and Related Problems" (2009).
#[test]
fn it_crosses_the_star_in_27_moves_and_a_review_faults_none_of_them() {
    let game = game("chinese-checkers,players=1");
    let hints = Bot::new(&game, Level::Hard, 1).with_budget(500_000).hints(&game.start(), 1);
    let mut record = Record::new(&game);
    hints[0].line().iter().for_each(|&mv| record.play(mv).unwrap());
    assert_eq!((record.ply(), record.outcome().is_some()), (27, true));

    // The record shows how few moves are left, though the search alone could not find them.
    for review in Bot::new(&game, Level::Medium, 1).review(&record).unwrap() {
        assert_eq!((review.cost(), review.analysis().lead()), (0.0, review.ply() as f32 - 27.0), "{review:?}");
    }
}
