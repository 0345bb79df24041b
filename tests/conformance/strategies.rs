//! The strategies reach what they promise, and shrink.

use std::collections::BTreeSet;

use jumprace::options::{BoardShape, GameName};
use jumprace::record::Action;
use jumprace::strategy::{self, Sample};
use jumprace::{Army, Game, Reason, Setup, Variant};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};

fn runner() -> TestRunner {
    let config = Config { failure_persistence: None, cases: 2000, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn draw<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = runner();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// The smallest value that proptest finds of those for which `fails` holds.
fn shrunk<S: Strategy>(strategy: S, fails: impl Fn(&S::Value) -> bool) -> S::Value {
    match runner().run(&strategy, |value| if fails(&value) { Err(TestCaseError::fail("")) } else { Ok(()) }) {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("no value fails: {other:?}"),
    }
}

fn just(rules: &str) -> Just<Variant> {
    Just(rules.parse().unwrap())
}

fn men(setup: &Setup) -> usize {
    (0..setup.army_count() as u8).map(|army| setup.men(Army::new(army)).len()).sum()
}

fn men_of(sample: &Sample<Variant>) -> usize {
    men(&sample.game().setup(sample.position()))
}

#[test]
fn rules_of_a_game_are_of_that_game_and_vary() {
    for &name in GameName::ALL {
        let rules = draw(strategy::rules_of(name), 100);
        assert!(rules.iter().all(|rules| rules.options().name() == name));
        let texts: BTreeSet<_> = rules.iter().map(ToString::to_string).collect();
        assert!(texts.len() > 20 && texts.contains(&name.to_string()), "{texts:?}");
    }
}

#[test]
fn options_occur_in_every_pair_that_fits() {
    let keys = "sides seats holes directions hop-directions hops long-hops forward backward jump-over goal-lock finish \
        pass leave-home";
    let texts = Vec::from_iter(draw(strategy::rules_of(GameName::Halma), 1500).iter().map(ToString::to_string));
    let parts = Vec::from_iter(keys.split_whitespace().map(|key| format!(",{key}=")));
    for (first, second) in parts.iter().flat_map(|first| parts.iter().map(move |second| (first, second))) {
        assert!(texts.iter().any(|text| text.contains(first) && text.contains(second)), "{first} with {second}");
    }
}

#[test]
fn every_board_size_occurs_and_so_do_large_armies() {
    let (star, diamond) = (Some(BoardShape::Star), Some(BoardShape::Diamond));
    for (name, board, sizes) in [
        (GameName::ChineseCheckers, star, 1..=4),
        (GameName::SuperChineseCheckers, diamond, 4..=16),
        (GameName::Halma, None, 4..=16),
        (GameName::Ugolki, None, 4..=16),
        (GameName::Pyramid, None, 8..=8),
    ] {
        let on_board = strategy::rules_of(name).prop_filter("board", |rules| rules.options().board() == board);
        let rules = draw(on_board, 300);
        let found = BTreeSet::from_iter(rules.iter().map(|rules| rules.options().size()));
        assert_eq!(found, BTreeSet::from_iter(sizes), "{name}");
        assert!(rules.iter().any(|rules| rules.options().men() > 24), "{name}");
    }
}

#[test]
fn rules_shrink_to_the_options_that_matter() {
    let rules = shrunk(strategy::rules_of(GameName::Halma), |rules| rules.options().home_lock());
    assert_eq!(rules.to_string(), "halma,home-lock=true");
}

#[test]
fn every_game_is_played_to_its_finish() {
    for name in GameName::ALL {
        let games = draw(strategy::games(just(&name.to_string())), 60);
        let reason =
            |playout: &strategy::Playout<Variant>| Some(playout.game().outcome(playout.positions().last()?)?.reason());
        let reasons: BTreeSet<_> = games.iter().filter_map(reason).collect();
        assert!(reasons.contains(&Reason::Finished) && reasons.contains(&Reason::Withdrawal), "{name}: {reasons:?}");
    }
}

#[test]
fn a_playout_is_a_legal_game_from_the_start() {
    for playout in draw(strategy::games(strategy::rules()), 100) {
        let (game, positions) = (playout.game(), playout.positions());
        assert_eq!((positions[0], positions.len()), (game.start(), playout.actions().len() + 1));
        for (&action, pair) in playout.actions().iter().zip(positions.windows(2)) {
            let next = match action {
                Action::Move(mv) => game.play(&pair[0], mv).ok(),
                Action::Resign(side) => game.withdraw(&pair[0], side).ok(),
                _ => None,
            };
            assert_eq!(next, Some(pair[1]), "{playout:?}");
        }
    }
}

#[test]
fn played_positions_have_openings_middles_and_ends() {
    let samples = draw(strategy::played(just("chinese-checkers,size=2")), 300);
    let stage = |sample: &Sample<Variant>| match sample.game().round(sample.position()) {
        _ if sample.game().outcome(sample.position()).is_some() => "over",
        ..=3 => "opening",
        _ => "middle",
    };
    assert_eq!(BTreeSet::from_iter(samples.iter().map(stage)), BTreeSet::from(["opening", "middle", "over"]));
}

#[test]
fn placements_run_from_sparse_to_nearly_full() {
    let samples = draw(strategy::placements(strategy::rules()), 1000);
    let percent_full = |sample: &Sample<Variant>| 100 * men_of(sample) / sample.game().board().cell_count();
    let tenths: BTreeSet<_> = samples.iter().map(|sample| percent_full(sample) / 10).collect();
    assert_eq!(tenths, BTreeSet::from_iter(0..10));
    let starts = samples.iter().filter(|sample| *sample.position() == sample.game().start()).count();
    assert!(starts < 20, "{starts} placements are the start");
}

#[test]
fn placements_shrink_to_few_men_and_play_to_few_moves() {
    assert_eq!(men_of(&shrunk(strategy::placements(just("halma")), |_| true)), 2);
    assert_eq!(shrunk(strategy::games(just("halma")), |playout| playout.actions().len() >= 7).actions().len(), 7);
    let late = |sample: &Sample<Variant>| sample.game().round(sample.position()) >= 4;
    let sample = shrunk(strategy::played(just("halma")), late);
    assert_eq!(sample.game().round(sample.position()), 4);
}

#[test]
fn a_failing_position_keeps_only_the_men_and_the_options_that_matter() {
    let has_chain = |sample: &Sample<Variant>| {
        let (game, position) = (sample.game(), sample.position());
        game.moves(position).iter().any(|&mv| game.path(position, mv).unwrap().len() > 3)
    };
    // Three hops need the mover and three men to hop over. If all are its own, the other army keeps one more.
    let halma = shrunk(strategy::positions(just("halma")), has_chain);
    assert!(has_chain(&halma) && men_of(&halma) <= 5 && halma.game().round(halma.position()) == 1, "{halma:?}");
    let any =
        shrunk(strategy::positions(strategy::rules_of(GameName::Halma)), |sample| sample.game().options().home_lock());
    assert_eq!((any.game().to_string(), men_of(&any)), ("halma,home-lock=true".into(), 2), "{any:?}");
    // Salta needs all its men, and so its play shrinks.
    let salta = shrunk(strategy::positions(just("salta")), |_| true);
    assert_eq!(*salta.position(), salta.game().start());
}

#[test]
fn a_sample_prints_as_its_rules_and_position() {
    for sample in draw(strategy::positions(strategy::rules()), 50) {
        let printed = format!("{sample:?}");
        let ["", rules, " --position ", position, ""] = Vec::from_iter(printed.split('\''))[..] else {
            panic!("{printed}")
        };
        assert_eq!(rules.parse::<Variant>().unwrap().parse_position(position).as_ref(), Ok(sample.position()));
    }
}
