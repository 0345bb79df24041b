//! The three house rules, against the expected lists.

use jumprace::house::HouseGame;
use jumprace::{Army, CellSet, Record};

use crate::common::example::{assert_refuses, output, run_unread};
use crate::common::rows;

#[path = "../../examples/house_rules/home_first.rs"]
mod home_first;
#[path = "../../examples/house_rules/lift.rs"]
mod lift;
#[path = "../../examples/house_rules/swap.rs"]
mod swap;

#[test]
fn the_moves_are_the_expected_ones() {
    for [rule, position, moves] in rows(include_str!("../wanted/house-rules.txt")) {
        let listed = output("house_rules", &[rule, position], "");
        assert_eq!(Vec::from_iter(listed.lines()), Vec::from_iter(moves.split_whitespace()), "{rule} | {position}");
    }
}

/// The record that a whole game prints, and the last line.
fn played(rule: &str) -> (String, String) {
    let out = output("house_rules", &[rule], "");
    out.trim_end().rsplit_once('\n').map(|(record, outcome)| (record.into(), outcome.into())).unwrap()
}

#[test]
fn the_computer_swaps_its_way_through_a_wall() {
    let (text, outcome) = played("swap");
    let record: Record<HouseGame<swap::Swap>> = text.parse().unwrap();
    assert_eq!((&*outcome, &*record.outcome().unwrap().to_string()), ("places 1 2 (finished)", &*outcome));
    let (game, wall) = (record.game(), "e15+g15+e16+f16".parse::<CellSet>().unwrap());
    assert!(wall.is_subset(&game.men(&record.position_at(4).unwrap(), Army::new(1))));
    let later = record.actions()[5..].iter().step_by(2).filter_map(|action| action.as_move()?.from());
    assert!(later.collect::<CellSet>().is_disjoint(&wall), "{record}");
}

#[test]
fn the_computer_plays_home_first_to_the_end() {
    let (text, outcome) = played("home-first");
    let record: Record<HouseGame<home_first::HomeFirst>> = text.parse().unwrap();
    assert_eq!(record.game().to_string(), "halma,goal-lock=move,home-lock=true,house-rule=home-first");
    assert!(outcome.ends_with("(finished)") && outcome == record.outcome().unwrap().to_string(), "{outcome}");
}

#[test]
fn the_computer_lifts_all_its_men() {
    let (text, outcome) = played("lift");
    let record: Record<HouseGame<lift::Lift>> = text.parse().unwrap();
    let winner = record.outcome().unwrap().winner().unwrap();
    assert!(outcome.ends_with("(finished)"), "{outcome}");
    assert!(record.game().armies_of(winner).all(|army| record.game().men(record.position(), army).is_empty()));
}

#[test]
fn bad_arguments_are_named() {
    assert_refuses("house_rules", &[(&["swop"], "swop"), (&["swap", "a1/e15 1"], "a1 is off the board")]);
    assert_eq!(run_unread("house_rules", &["swap", "start"], ""), "");
}
