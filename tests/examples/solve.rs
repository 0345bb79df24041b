//! `examples/solve`, against published counts and against a plainer solver.

use std::collections::HashMap;

use jumprace::{Army, Game, Position, Setup, Side};

use crate::common;
use crate::common::example::{assert_refuses, output, run_unread};

fn counts(rules: &str) -> String {
    output("solve", &[rules], "").lines().last().unwrap().into()
}

#[test]
fn sturtevants_count_for_one_man() {
    let rules = "chinese-checkers,board=diamond,size=7,finish=full,men=1";
    assert_eq!(counts(rules), "positions 4704 wins 2304 2304 draws 0 illegal 96");
}

#[test]
#[ignore = "two and a half million positions: run it with --release"]
fn sturtevants_count_for_two_men() {
    let rules = "chinese-checkers,board=diamond,size=7,finish=full,camp=2x1";
    assert_eq!(counts(rules), "positions 2542512 wins 1265851 1265851 draws 0 illegal 10810");
}

/// The same analysis for two men a side, by playing the moves, with no numbering of positions.
fn counts_by_play(rules: &str) -> String {
    let game = common::game(rules);
    let cells = Vec::from_iter(game.board().cells());
    let pairs = Vec::from_iter((0..cells.len()).flat_map(|a| (0..a).map(move |b| [a, b])));
    let mut positions = Vec::new();
    for (first, second) in pairs.iter().flat_map(|first| pairs.iter().map(move |second| (first, second))) {
        for turn in [0, 1] {
            let mut setup = Setup::new([first, second].map(|men| men.map(|man| cells[man])));
            setup.set_turn(Army::new(turn));
            positions.extend(game.position(&setup));
        }
    }
    let is_legal = |position: &Position| !game.has_finished(position, game.turn(position).army());
    let mut winners = HashMap::new();
    let mut open = Vec::from_iter(positions.iter().filter(|position| is_legal(position)));
    let illegal = positions.len() - open.len();
    loop {
        let known = winners.len();
        open.retain(|position| {
            let mover = game.turn(position).side();
            let children = game.moves(position).into_iter().map(|mv| game.play_unchecked(position, mv));
            let next = Vec::from_iter(children.map(|child| winners.get(&game.position_hash(&child)).copied()));
            let winner = match game.outcome(position) {
                Some(outcome) => outcome.winner(),
                None if next.contains(&Some(mover)) => Some(mover),
                None => next[0].filter(|_| !next.contains(&None)),
            };
            winners.extend(winner.map(|winner| (game.position_hash(position), winner)));
            winner.is_none()
        });
        if winners.len() == known {
            break;
        }
    }
    let [first, second] = [0, 1].map(|side| winners.values().filter(|&&winner| winner == Side::new(side)).count());
    format!("positions {} wins {first} {second} draws {} illegal {illegal}", positions.len(), open.len())
}

#[test]
fn it_agrees_with_a_plain_solver_on_draws_passes_and_being_stuck() {
    for house_rules in ["", ",forward=true", ",forward=true,stuck=pass,jump-over=enemy"] {
        let rules = format!("ugolki,size=4,camp=2x1{house_rules}");
        assert_eq!(counts(&rules), counts_by_play(&rules), "{rules}");
    }
}

#[test]
fn it_refuses_what_it_cannot_solve() {
    assert_refuses(
        "solve",
        &[
            (&[], "RULES"),
            (&["chess"], "chess"),
            (&["chinese-checkers"], "too large"),
            (&["halma"], "too large"),
            (&["salta"], "too large"),
            (&["chinese-checkers,size=1,players=3"], "two `players`"),
            (&["chinese-checkers,size=1,armies=2"], "one army each"),
            (&["chinese-checkers,size=1,limit=9"], "`limit`"),
            (&["chinese-checkers,size=1,leave-home=9"], "`leave-home`"),
            (&["chinese-checkers,size=1,reply=true"], "`reply`"),
        ],
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    assert_eq!(run_unread("solve", &["chinese-checkers,size=1"], ""), "");
}
