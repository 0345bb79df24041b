//! The positions that the other tests draw on.

use std::collections::BTreeSet;

use crate::common::samples::{each_position, samples};
use jumprace::{Game, Move};

#[test]
fn the_samples_use_every_option_and_reach_every_state() {
    let rules = String::from_iter(samples().iter().map(|sample| format!("{}, ", sample.game)));
    let options = "players=1, players=3, players=4, players=5, players=6, armies=2, armies=3, teams=2, teams=3, \
        first= play-on=true, play-on=false, board=diamond, size= men= camp= home= directions=orthogonal, \
        directions=diagonal, forward=true, jump-over=enemy, corners=pass, corners=closed, goal=either-opponent, \
        goal-lock=move, goal-lock=hop, home-lock=true, finish=full, stuck=end, stuck=pass, reply=true, leave-home= \
        limit= rank=distance, rank=equal, rank=progress, repetition= duty=called, shelters=free, sides= seats= holes= \
        hop-directions= hops=single, hops=none, long-hops=true, backward=false, pass=free,";
    for option in options.split_whitespace() {
        assert!(rules.contains(&format!(",{option}")), "{option}");
    }
    for field in [" finished=", " withdrawn=", " call=", " jump=owed", "/-"] {
        assert!(each_position().any(|(.., case)| case.contains(field)), "{field}");
    }
    assert!(each_position().any(|(game, position, _)| game.moves(position).contains(&Move::PASS)));
    let reasons = each_position().filter_map(|(game, position, _)| Some(game.outcome(position)?.reason().to_string()));
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(reasons)),
        ["finished", "leave-home", "limit", "stuck", "withdrawal"]
    );
}
