//! Who sits where under `seats` and `sides`, and which ways they may step.

use crate::common::game;
use jumprace::{Army, CellSet};

fn cells(names: &str) -> CellSet {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

#[test]
fn each_army_starts_at_its_seat_and_aims_for_the_opposite_one() {
    for (rules, homes_and_goals) in [
        ("chinese-checkers,men=1,seats=n+sw", &[("e17", "m1"), ("e5", "m13")][..]),
        ("chinese-checkers,men=1,players=3,seats=se+nw+ne", &[("q5", "a13"), ("a13", "q5"), ("m13", "e5")]),
        ("halma,men=1,players=3", &[("a1", "p16"), ("a16", "p1"), ("p16", "a1")]),
        ("ugolki,camp=2x1,seats=nw+se", &[("a8 a7", "h1 h2"), ("h1 h2", "a8 a7")]),
        ("ugolki,men=3,players=1,seats=ne", &[("h8 g8 h7", "a1 b1 a2")]),
    ] {
        let game = game(rules);
        let seated = Vec::from_iter(game.armies().map(|army| (game.home(army), game.goal(army))));
        let expected = Vec::from_iter(homes_and_goals.iter().map(|(home, goal)| (cells(home), cells(goal))));
        assert_eq!(seated, expected, "{rules}");
    }
}

#[test]
fn sides_names_the_side_of_each_army() {
    let game = game("chinese-checkers,players=6,sides=1+2+3+3+2+1");
    assert_eq!(Vec::from_iter(game.armies().map(|army| game.side_of(army).unwrap().index())), [0, 1, 2, 2, 1, 0]);
    assert_eq!(game.sides().len(), 3);
}

#[test]
fn forward_and_backward_are_reckoned_from_the_seat() {
    for (rules, from, steps) in [
        ("ugolki,backward=false", "d4", "c5 d5 e5 e4 e3"),
        ("ugolki,seats=nw+se,forward=true", "d4", "e4 e3 d3"),
        ("pyramid,backward=false", "d4", "c4 c5 d5 e5 e4"),
        ("chinese-checkers,seats=n+s,backward=false", "i9", "h9 j9 i8 j8"),
    ] {
        assert_eq!(game(rules).allowed_steps(Army::new(0), from.parse().unwrap()), cells(steps), "{rules}");
    }
}
