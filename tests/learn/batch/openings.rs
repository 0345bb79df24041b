//! Starts, and random openings.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use jumprace::learn::{Batch, BatchError, Part};
use jumprace::{Game, Perspective, Position};

use super::arrays::Arrays;
use crate::common::game;

fn opened(rules: &str, games: usize, plies: RangeInclusive<u32>, seed: u64) -> Batch {
    Batch::new(game(rules), games, Perspective::Mover).unwrap().with_random_openings(plies, seed).unwrap()
}

fn positions(batch: &Batch) -> Vec<Position> {
    (0..batch.game_count()).map(|game| *batch.position(game).unwrap()).collect()
}

#[test]
fn openings_are_all_the_lines_of_the_lengths_asked_for() {
    let batch = opened("ugolki,size=4,men=1", 300, 1..=2, 1);
    let game = batch.rules();
    let next = |at: &Position| Vec::from_iter(game.moves(at).iter().map(|&mv| game.play(at, mv).unwrap()));
    let first = next(&game.start());
    let expected: HashSet<_> = first.iter().flat_map(next).chain(first.clone()).collect();
    assert_eq!(expected.len(), 3 + 9);
    assert_eq!(HashSet::from_iter(positions(&batch)), expected);
}

#[test]
fn each_game_gets_a_new_opening_that_only_the_seed_decides() {
    let run = |seed, parts| {
        let mut batch = opened("halma", 6, 6..=6, seed).with_ply_cap(1).unwrap();
        let (mut arrays, mut random, mut seen) = (Arrays::new(&batch), Rng::with_seed(parts as u64), positions(&batch));
        batch.observe(arrays.buffers()).unwrap();
        for _ in 0..4 {
            let actions = arrays.any_actions(&mut random);
            batch.step_in_parts(&actions, arrays.buffers(), parts, |all| all.for_each(Part::run)).unwrap();
            assert_eq!((&*arrays.rounds, &*arrays.cut_off), (&[4; 6][..], &[true; 6][..]));
            seen.extend(positions(&batch));
        }
        seen
    };
    assert_eq!(run(1, 1), run(1, 4));
    assert_eq!(HashSet::<Position>::from_iter([run(1, 1), run(2, 1)].concat()).len(), 2 * 5 * 6);
}

#[test]
fn an_opening_stops_before_the_game_would_end() {
    let batch = opened("ugolki,limit=2", 20, 50..=50, 1);
    for position in positions(&batch) {
        assert_eq!((batch.rules().round(&position), batch.rules().turn_in_round(&position)), (2, 1));
    }
}

#[test]
fn starts_are_dealt_in_turn_until_all_have_been_used() {
    let game = game("ugolki");
    let starts = Vec::from_iter((1..=100).map(|round| game.parse_position(&format!("a1/h8 1 {round}")).unwrap()));
    let batch = Batch::new(game, 8, Perspective::Mover).unwrap().with_ply_cap(1).unwrap();
    let mut batch = batch.with_starts(starts.clone()).unwrap();
    let (mut arrays, mut dealt) = (Arrays::new(&batch), Vec::new());
    for _ in 0..25 {
        dealt.extend(positions(&batch));
        batch.step(&[batch.rules().action_index("a1-a2".parse().unwrap()).unwrap(); 8], arrays.buffers()).unwrap();
    }
    assert_eq!(dealt, starts.repeat(2));
    assert_eq!(batch.clone().with_starts([]).unwrap_err().to_string(), "the number of starts must be at least 1");
    assert_eq!(batch.with_starts([crate::common::game("halma").start()]).unwrap_err(), BatchError::ForeignStart);
}

#[test]
fn an_empty_range_is_refused() {
    let refusal = opened("ugolki", 1, 0..=0, 1).with_random_openings(RangeInclusive::new(3, 2), 1).unwrap_err();
    assert_eq!(refusal, BatchError::EmptyRange);
}
