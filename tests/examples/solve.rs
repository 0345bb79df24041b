//! `examples/solve`, against published counts and against plainer solvers.

use std::collections::{HashMap, HashSet};

use jumprace::{Army, Game, Position, Setup, Side, Variant};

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

/// `cargo test --release --all-features --test examples three_men -- --ignored`
#[test]
#[ignore = "559 million positions take minutes"]
fn sturtevants_count_for_three_men() {
    let rules = "chinese-checkers,board=diamond,size=7,finish=full,men=3";
    assert_eq!(counts(rules), "positions 559352640 wins 279297470 279297470 draws 180860 illegal 576840");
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
    for options in ["", ",forward=true", ",forward=true,stuck=pass,jump-over=enemy", ",holes=b2+a3"] {
        let rules = format!("ugolki,size=4,camp=2x1{options}");
        assert_eq!(counts(&rules), counts_by_play(&rules), "{rules}");
    }
}

/// The counts are those of the release's solver, which sweeps forwards and has no symmetry.
#[test]
fn it_agrees_with_the_release_on_cornered_players_and_uneven_seats() {
    let cases = [
        // In the first three, some players have only moves into illegal positions.
        (
            "ugolki,size=4,camp=2x1,finish=full,stuck=end,goal-lock=hop,directions=diagonal,first=2",
            "positions 21840 wins 7801 7801 draws 5328 illegal 910",
        ),
        (
            "halma,size=4,home=b1+a2,finish=full,forward=true,goal-lock=hop,jump-over=enemy,\
             directions=orthogonal,hop-directions=diagonal",
            "positions 21840 wins 9980 9980 draws 970 illegal 910",
        ),
        (
            "chinese-checkers,size=1,home=d1+c2,finish=full,backward=false,stuck=end,goal-lock=move,hops=none",
            "positions 8580 wins 3884 3884 draws 262 illegal 550",
        ),
        (
            "ugolki,size=4,camp=2x1,backward=false,pass=free,rank=equal,seats=sw+nw",
            "positions 21840 wins 3613 2968 draws 15077 illegal 182",
        ),
        (
            "chinese-checkers,size=1,forward=true,backward=false,home-lock=true,rank=equal,\
             seats=sw+nw,corners=closed",
            "positions 312 wins 120 120 draws 48 illegal 24",
        ),
        ("conspirators,men=1", "positions 166464 wins 72000 72000 draws 0 illegal 22464"),
    ];
    for (rules, expected) in cases {
        for threads in ["1", "3"] {
            assert_eq!(output("solve", &[rules, "--threads", threads], "").lines().last(), Some(expected), "{rules}");
        }
    }
}

#[test]
fn it_tells_who_wins_the_start() {
    // Each man is one step from its goal, which is empty.
    for first in [1, 2] {
        let out = output("solve", &[&format!("ugolki,size=4,home=b2,seats=sw+nw,first={first}")], "");
        assert!(out.starts_with(&format!("the start is a win for side {first}\n")), "{out}");
    }
}

/// The fewest moves that finish a solitaire, by a search forwards from the start.
fn fewest_moves(game: &Variant) -> Option<usize> {
    let (mut level, mut seen) = (vec![game.start()], HashSet::new());
    for moves in 0.. {
        if level.iter().any(|position| game.has_finished(position, Army::new(0))) {
            return Some(moves);
        }
        let after =
            |&position: &Position| game.moves(&position).into_iter().map(move |mv| game.play_unchecked(&position, mv));
        level = level.iter().flat_map(after).filter(|next| seen.insert(game.position_hash(next))).collect();
        if level.is_empty() {
            break;
        }
    }
    None
}

#[test]
fn a_solitaire_gets_a_shortest_solution() {
    for rules in [
        "chinese-checkers,size=1",
        "chinese-checkers,board=diamond,size=6,men=3",
        // In these three, the labels lead astray, and the search is made again.
        "super-chinese-checkers,board=diamond,size=6,men=3,forward=true",
        "ugolki,size=5,camp=2x2,directions=orthogonal,forward=true",
        "ugolki,size=6,men=3,forward=true,long-hops=true",
        "ugolki,size=5,camp=3x1,backward=false,goal-lock=move,pass=free",
        "ugolki,size=5,men=3,hops=none,holes=b3+c3+d3",
        "ugolki,size=4,home=b2",
    ] {
        let rules = format!("{rules},players=1");
        let (game, out) = (common::game(&rules), output("solve", &[&rules], ""));
        let (count, moves) = (fewest_moves(&game).unwrap(), out.lines().last().unwrap());
        assert!(out.starts_with(&format!("a shortest solution has {count} move")), "{rules}: {out}");
        assert_eq!(moves.split(' ').count(), count, "{rules}: {out}");
        assert!(game.has_finished(&common::after(&game, game.start(), moves), Army::new(0)), "{rules}: {out}");
    }
}

#[test]
fn a_solitaire_may_have_no_solution() {
    assert_eq!(counts("ugolki,players=1,size=4,men=1,holes=a3+b3+c3+d3"), "there is no solution");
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
            (&["chinese-checkers,players=1"], "would need 31631.2 GB"),
            (&["chinese-checkers,board=diamond,size=7,men=3", "--memory", "30"], "would need 36 MB"),
            (&["chinese-checkers,size=1", "--threads", "0"], "--threads"),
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
