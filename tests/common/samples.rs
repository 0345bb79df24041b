//! Rules that between them use every option, each with positions from the vectors, by play and by random placement.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jumprace::record::Records;
use jumprace::reference::Reference;
use jumprace::strategy::{self, Subject};
use jumprace::{Game, Position, Setup, Variant};
use proptest::prelude::{Just, Strategy};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{game, position, rows};

/// Large boards with options that the vectors have only on small ones.
const FURTHER_RULES: [&str; 7] = [
    "chinese-checkers,players=6,corners=closed",
    "chinese-checkers,players=3,goal=either-opponent,corners=pass",
    "chinese-checkers,players=4,teams=2,forward=true",
    "chinese-checkers,board=diamond,size=16,men=15",
    "super-chinese-checkers,players=5,goal-lock=hop",
    "halma,directions=orthogonal,forward=true",
    "conspirators,players=4,teams=2,jump-over=enemy",
];

pub struct Sample {
    pub game: Variant,
    pub positions: Vec<Position>,
}

pub fn samples() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(gather);
    &SAMPLES
}

/// Every position with its rules, and words that name the two in a failure.
pub fn each_position() -> impl Iterator<Item = (&'static Variant, &'static Position, String)> {
    let named = |game: &'static Variant, position| (game, position, format!("{game} | {}", game.setup(position)));
    samples().iter().flat_map(move |Sample { game, positions }| positions.iter().map(move |at| named(game, at)))
}

fn gather() -> Vec<Sample> {
    let mut by_rules = BTreeMap::new();
    let mut add = |game: &Variant, position| {
        let new = || Sample { game: game.clone(), positions: vec![game.start()] };
        let positions = &mut by_rules.entry(game.to_string()).or_insert_with(new).positions;
        if !positions.contains(&position) {
            positions.push(position);
        }
    };
    let listed = rows(concat!(include_str!("../vectors/rules.txt"), include_str!("../more-rules/rules.txt")))
        .into_iter()
        .map(|[rules, _]| rules)
        .chain(FURTHER_RULES);
    listed.map(game).for_each(|game| add(&game, game.start()));
    for table in [
        concat!(include_str!("../vectors/moves.txt"), include_str!("../more-rules/moves.txt")),
        concat!(include_str!("../vectors/perft.txt"), include_str!("../more-rules/perft.txt")),
    ] {
        rows(table).into_iter().for_each(|[rules, text, _]| add(&game(rules), position(&game(rules), text)));
    }
    for record in
        Records::<Variant>::new(concat!(include_str!("../vectors/games.txt"), include_str!("../more-rules/games.txt")))
            .map(Result::unwrap)
    {
        // The last few are the ones with something to show.
        record.positions().skip(record.ply().saturating_sub(3)).for_each(|position| add(record.game(), position));
    }
    let mut samples = Vec::from_iter(by_rules.into_values());
    let runner = &mut TestRunner::deterministic();
    for Sample { game, positions } in &mut samples {
        let setups = drawn(Reference::new(game.options()), runner);
        positions.extend(setups.iter().map(|setup| game.position(setup).unwrap()));
    }
    samples
}

/// A few positions of one game, those of it that Salta's call touches, and some placements. The reference plays, so
/// that they do not depend on the order of the fast moves.
fn drawn(reference: Reference, runner: &mut TestRunner) -> Vec<Setup> {
    let subject = Just(Subject::from(reference));
    let playout = strategy::games(subject.clone()).new_tree(runner).unwrap().current();
    let line = Vec::from_iter(playout.positions().iter().map(|position| playout.game().setup(position)));
    let calls = line.iter().filter(|setup| setup.open_call().is_some() || setup.is_jump_owed()).take(8);
    let played = calls.chain((1..=5).map(|fifths| &line[(line.len() - 1) * fifths / 5])).cloned();
    let placements = strategy::placements(subject);
    let placed = (0..4).map(|_| placements.new_tree(runner).unwrap().current());
    played.chain(placed.map(|sample| sample.game().setup(sample.position()))).collect()
}
