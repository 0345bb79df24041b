//! Each query of the rules, against the plain move list or a value worked out from the specification.

#[path = "../common/mod.rs"]
mod common;

mod actions;
mod allocation;
mod batch;
mod board_game;
#[cfg(feature = "bot")]
mod bot;
mod cell_sets;
mod chains;
mod diagram;
mod editor;
mod generator;
mod geometry;
mod grids;
mod hops;
mod legal_actions;
mod model;
mod move_set_allocation;
mod observations;
mod placements;
mod positions;
mod retrograde;
mod rewards;
mod search;
mod seats;
mod sketch;
mod strangers;
mod symmetries;
mod values;

use std::collections::BTreeSet;

use common::samples::{each_position, samples};
use jumprace::{Game, Move};

/// The moves in order, so that two lists compare and a move listed twice shows.
fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves = Vec::from_iter(moves);
    moves.sort();
    moves
}

#[test]
fn the_samples_use_every_option_and_reach_every_state() {
    let rules = String::from_iter(samples().iter().map(|sample| format!("{}, ", sample.game)));
    let options = "players=1, players=3, players=4, players=5, players=6, armies=2, armies=3, teams=2, teams=3, first= \
        play-on=true, play-on=false, board=diamond, size= men= camp= home= directions=orthogonal, directions=diagonal, \
        forward=true, jump-over=enemy, corners=pass, corners=closed, goal=either-opponent, goal-lock=move, \
        goal-lock=hop, home-lock=true, finish=full, stuck=end, stuck=pass, reply=true, leave-home= limit= \
        rank=distance, rank=equal, repetition= duty=called, shelters=free, sides= seats= holes= hop-directions= \
        hops=single, hops=none, long-hops=true, backward=false, pass=free,";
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
