//! `best_first` against the slow reference: the same moves, the right gains, never rising.

use jumprace::reference::Reference;
use jumprace::{Game, Move, Position, Setup, Variant, strategy};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::common::model::Model;
use crate::common::samples::each_position;
use crate::common::{game, on_each_backend};

/// The reference's moves, sorted, each with the fall in the model's distance.
fn expected(game: &Variant, position: &Position) -> Vec<(Move, i32)> {
    let (reference, model, setup) = (Reference::new(game.options()), Model::new(game), game.setup(position));
    let distance = |at: &Setup| model.distance(at, setup.turn()) as i32;
    let (twin, before) = (reference.position(&setup).unwrap(), distance(&setup));
    let fall = |mv| before - distance(&reference.setup(&reference.play_unchecked(&twin, mv)));
    let mut pairs = Vec::from_iter(reference.moves(&twin).iter().map(|&mv| (mv, mv.from().map_or(0, |_| fall(mv)))));
    pairs.sort();
    pairs
}

/// Checks every back end, and returns the order that they share.
fn checked_order(game: &Variant, position: &Position) -> Vec<(Move, i32)> {
    let case = format!("{game} | {}", game.setup(position));
    let order = Vec::from_iter(game.best_first(position));
    assert!(order.is_sorted_by_key(|&(_, gain)| -gain), "{case} | {order:?}");
    let mut sorted = order.clone();
    sorted.sort();
    assert_eq!(sorted, expected(game, position), "{case}");
    for game in on_each_backend(game) {
        let mut moves = game.best_first(position);
        assert_eq!(Vec::from_iter(&mut moves), order, "{case} | {}", game.backend());
        assert_eq!(moves.next(), None, "{case}");
    }
    order
}

#[test]
fn under_random_options() {
    let (placements, runner) = (strategy::placements(strategy::rules()), &mut TestRunner::deterministic());
    for _ in 0..300 {
        let sample = placements.new_tree(runner).unwrap().current();
        checked_order(sample.game(), sample.position());
    }
}

/// These have the drops, the passes, the calls and the games that are over.
#[test]
fn in_the_sample_positions() {
    each_position().for_each(|(game, position, _)| _ = checked_order(game, position));
}

#[test]
fn with_hundreds_of_chains_that_gain_or_lose() {
    // Each of the men can reach much of its class, over the stones. The two armies go opposite ways.
    let men = "a1,c1,e1,g1,a3,c3,e3,a5,c5,a7,a2,c2,e2,b1,d1,f1,b3,a4,a6";
    let stones = "b4,b6,b8,d4,d6,d8,f2,f4,f6,h2,h4,h6,h8,h10,h12,h14,j4,j6,j14";
    for game in ["halma", "halma,pass=free"].map(game) {
        for (text, sign) in [(format!("{men}/{stones} 1"), 1), (format!("{stones}/{men} 2"), -1)] {
            let order = checked_order(&game, &game.parse_position(&text).unwrap());
            let chains = order.iter().filter(|&&(_, gain)| gain * sign > 1).count();
            assert!(chains > 128, "{text}: {chains}");
        }
    }
}

#[test]
fn a_clone_goes_on_from_the_same_move() {
    for rules in ["halma", "salta", "conspirators", "ugolki,pass=free", "halma,camp=7x7"] {
        let game = game(rules);
        let all = Vec::from_iter(game.best_first(&game.start()));
        let mut moves = game.best_first(&game.start());
        for taken in 0..all.len() {
            assert_eq!(Vec::from_iter(moves.clone()), all[taken..], "{rules}");
            moves.next();
        }
    }
}
