//! Tests every kind of code for the generator against the portable back end, also the plain integers that this build
//! would not run.

use alloc::vec::Vec;

use super::build::{build, request};
use crate::game::Game;
use crate::movegen::{Backend, Processor};
use crate::rules::Variant;

const TABLES: &str =
    concat!(include_str!("../../tests/vectors/moves.txt"), include_str!("../../tests/more-rules/moves.txt"));

/// Every shape of board and kind of hop, with armies of more than 24 men and classes of more than 8.
const LARGE_GAMES: [&str; 8] = [
    "halma,camp=7x7",
    "halma,camp=7x7,long-hops=true",
    "halma,size=8,camp=8x3,hops=single",
    "ugolki,camp=7x4,goal-lock=move",
    "ugolki,home=a1+c1+e1+g1+a3+c3+e3+g3+a5+c5+b1",
    "chinese-checkers,board=diamond,size=16,camp=6x6,home-lock=true",
    "super-chinese-checkers,men=15,goal-lock=hop",
    "conspirators,men=22,shelters=free",
];

fn assert_agrees(processor: Processor) {
    let tabled = TABLES.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut fields = line.split('|').map(str::trim);
        Some((fields.next()?, fields.next()?, 10))
    });
    let mut random = fastrand::Rng::with_seed(1);
    for (rules, start, plies) in tabled.chain(LARGE_GAMES.map(|rules| (rules, "start", 600))) {
        let options = request(rules.parse::<Variant>().unwrap().options());
        let [twin, portable] =
            [processor, Processor::Portable].map(|processor| build(&options, processor, None).unwrap());
        let mut position = if start == "start" { portable.start() } else { portable.parse_position(start).unwrap() };
        for _ in 0..plies {
            let moves = portable.moves(&position);
            assert_eq!(twin.moves(&position), moves, "{rules} | {position:?}");
            assert_eq!(twin.count_moves(&position), moves.len(), "{rules} | {position:?}");
            assert_eq!(Vec::from_iter(&twin.move_set(&position)), *moves, "{rules} | {position:?}");
            assert!(twin.best_first(&position).eq(portable.best_first(&position)), "{rules} | {position:?}");
            let Some(&mv) = random.choice(&moves[..]) else { break };
            let next = portable.play_unchecked(&position, mv);
            assert_eq!(twin.play_unchecked(&position, mv), next, "{rules} | {position:?} | {mv}");
            position = next;
        }
    }
}

#[test]
fn plain_integers_agree() {
    assert_agrees(Processor::Plain);
}

#[test]
fn the_back_ends_agree() {
    Backend::ALL.iter().filter_map(|&backend| Processor::new(backend).ok()).for_each(assert_agrees);
}
