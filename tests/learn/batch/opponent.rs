//! The computer on the other sides.

use std::collections::HashSet;

use fastrand::Rng;
use jumprace::bot::Level;
use jumprace::learn::{Batch, BatchError, Buffers, Part};
use jumprace::{Game, Perspective, Side};

use super::arrays::Arrays;
use crate::common::game;

fn against(level: Level, rules: &str, games: usize) -> Batch {
    Batch::new(game(rules), games, Perspective::Mover).unwrap().with_opponent(level, 1)
}

#[test]
fn the_learner_keeps_its_side_and_random_play_loses() {
    for rules in ["ugolki,size=6,men=3,limit=40,rank=distance", "halma,size=8,men=3,players=4,teams=2,limit=40"] {
        let mut batch = against(Level::Easy, rules, 8).with_random_openings(0..=3, 1).unwrap();
        let (mut arrays, mut random) = (Arrays::new(&batch), Rng::with_seed(1));
        let (mut rewards, mut learners) = (Vec::new(), HashSet::new());
        batch.observe(arrays.buffers()).unwrap();
        for _ in 0..90 {
            let sides = arrays.sides.clone();
            batch.step(&arrays.any_actions(&mut random), arrays.buffers()).unwrap();
            for (game, &side) in sides.iter().enumerate() {
                assert!(arrays.ended[game] || arrays.sides[game] == side, "{rules}");
                rewards.extend(arrays.ended[game].then_some(arrays.rewards[2 * game + usize::from(side)]));
            }
            learners.extend(sides);
        }
        assert!(rewards.len() >= 8 && rewards.iter().all(|&reward| reward == -1.0), "{rules}: {rewards:?}");
        assert_eq!(learners.len(), 2);
    }
}

#[test]
fn only_the_learners_actions_count_towards_the_cap_and_replies_vary() {
    let mut batch =
        against(Level::Easy, "chinese-checkers,players=3", 1).with_ply_cap(2).unwrap().with_side(Side::new(0)).unwrap();
    let (mut arrays, mut stops) = (Arrays::new(&batch), HashSet::new());
    for _ in 0..5 {
        for (mv, is_last) in [("k3-k5", false), ("k5-k6", true)] {
            batch.step(&[batch.rules().action_index(mv.parse().unwrap()).unwrap()], arrays.buffers()).unwrap();
            assert_eq!(arrays.cut_off, [is_last]);
        }
        assert_eq!((arrays.last_rounds[0], arrays.last_sides[0]), (3, 0));
        stops.insert(*batch.last_position(0).unwrap());
    }
    assert!(stops.len() > 1);
}

#[test]
fn a_learner_that_finishes_first_gets_its_reward_in_the_same_step() {
    let mut batch = against(Level::Medium, "halma,size=8,men=1,players=3", 1);
    batch.set_start(0, batch.rules().parse_position("g7/a8/g8 1").unwrap()).unwrap();
    let mut arrays = Arrays::new(&batch);
    batch.step(&[batch.rules().action_index("g7-h8".parse().unwrap()).unwrap()], arrays.buffers()).unwrap();
    assert_eq!((arrays.ended[0], arrays.rewards[0], arrays.last_distances[0]), (true, 1.0, 0));
}

#[test]
fn a_learner_that_finishes_wins_though_the_others_never_do() {
    // The holes wall off the goals of armies 2 and 3.
    let mut batch = against(Level::Easy, "halma,size=6,men=1,players=3,hops=none,holes=b1+a2+b2+e1+e2+f2", 1);
    batch.set_start(0, batch.rules().parse_position("e5/a6/c3 1").unwrap()).unwrap();
    let mut arrays = Arrays::new(&batch);
    batch.step(&[batch.rules().action_index("e5-f6".parse().unwrap()).unwrap()], arrays.buffers()).unwrap();
    assert_eq!((arrays.ended[0], arrays.cut_off[0], arrays.rewards[0]), (true, false, 1.0));
}

#[test]
fn each_game_gives_the_learner_every_side_in_turn_unless_it_chooses() {
    let sides = |mut batch: Batch| {
        let mut arrays = Arrays::new(&batch);
        [(); 3].map(|()| {
            batch.observe(arrays.buffers()).unwrap();
            assert_eq!(arrays.rounds, [1, 1]);
            batch.restart();
            [arrays.sides[0], arrays.sides[1]]
        })
    };
    let batch = against(Level::Easy, "halma,size=8,men=3,players=3", 2);
    assert_eq!(sides(batch.clone()), [[1, 2], [2, 0], [0, 1]]);
    assert_eq!(sides(batch.clone().with_side(Side::new(2)).unwrap()), [[2, 2]; 3]);
    let refusal = batch.with_side(Side::new(3)).unwrap_err();
    assert_eq!(refusal.to_string(), "there is no side with the index 3 in a game of 3");
}

#[test]
fn every_start_is_played_from_every_side() {
    let batch = against(Level::Easy, "ugolki", 1);
    let starts = [1, 5].map(|round| batch.rules().parse_position(&format!("a1/h8 1 {round}")).unwrap());
    let (mut batch, mut seen) = (batch.with_starts(starts).unwrap(), HashSet::new());
    let mut arrays = Arrays::new(&batch);
    for _ in 0..4 {
        batch.observe(arrays.buffers()).unwrap();
        seen.insert((arrays.rounds[0], arrays.sides[0]));
        batch.restart();
    }
    assert_eq!(seen, HashSet::from([(1, 0), (1, 1), (5, 0), (5, 1)]));
}

#[test]
fn neither_threads_nor_failed_steps_change_the_games() {
    let new = || against(Level::Easy, "ugolki,size=5,men=3,repetition=3", 5).with_ply_cap(15).unwrap();
    let (mut batch, mut twin, mut random) = (new(), new(), Rng::with_seed(1));
    let (mut found, mut expected) = (Arrays::new(&batch), Arrays::new(&twin));
    twin.observe(expected.buffers()).unwrap();
    for _ in 0..40 {
        let (actions, others) = (expected.any_actions(&mut random), expected.any_actions(&mut random));
        let nothing = Buffers::<u8>::default;
        batch.step_in_parts(&others, nothing(), 3, |parts| parts.take(2).for_each(Part::run)).unwrap_err();
        let stopped = batch.step_in_parts(&others, nothing(), 1, |parts| {
            let mut calls = 0..3;
            parts.for_each(|part| part.run_until(|| calls.next().is_none()));
        });
        assert_eq!(stopped, Err(BatchError::Stopped));
        batch.step(&[&others[..4], &[u16::MAX]].concat(), nothing()).unwrap_err();
        batch.step_in_parts(&actions, found.buffers(), 3, |parts| parts.for_each(Part::run)).unwrap();
        twin.step(&actions, expected.buffers()).unwrap();
        assert!(found == expected);
    }
}
