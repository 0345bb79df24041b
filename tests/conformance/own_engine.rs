//! The suite as the author of an engine uses it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use jumprace::conformance::{Failure, Report, Suite, check_moves};
use jumprace::reference::Reference;
use jumprace::strategy::Subject;
use jumprace::{Game, Path, Setup};
use proptest::strategy::Just;

use crate::common::game;
use crate::engine::{Engine, halma_moves};

/// The result, and how many listings it took.
fn compare(rules: &str, most_hops: Option<usize>, positions: u64) -> (Result<Report, Failure>, u64) {
    let engine = Engine { rules: game(rules), most_hops, listings: Arc::default() };
    let model = Reference::new(engine.rules.options());
    let result =
        Suite::new().positions(positions).compare(Just(Subject::new(rules, engine.clone())), |_| model.clone());
    (result, engine.listings.load(Ordering::Relaxed))
}

/// The failure must be that of a generator which stops after two hops.
#[track_caller]
fn assert_is_a_small_missing_chain(failure: &Failure) {
    let halma = game("halma");
    let position = halma.parse_position(failure.position()).unwrap();
    // The mover and three men to hop over. If all are its own, the other army keeps one more.
    assert!(halma.occupied(&position).len() <= 5, "{failure}");
    let (mv, path) =
        failure.message().split("; the path of ").nth(1).and_then(|rest| rest.split_once(" is ")).expect("a path");
    let path: Path = path.parse().unwrap();
    assert_eq!((path.len(), halma.check_path(&position, &path)), (4, Ok(mv.parse().unwrap())), "{failure}");
}

#[test]
fn the_seven_required_methods_are_enough() {
    for (rules, left_out) in [
        ("halma", &["`withdraw`", "`check_path`", "`check_move`"][..]),
        ("halma,size=6,men=3,players=4,play-on=true", &["`withdraw`", "`check_path`", "`drawn_outcome`"]),
    ] {
        let report = compare(rules, None, 1000).0.unwrap().to_string();
        assert!(left_out.iter().all(|method| report.contains(method)), "{report}");
    }
}

#[test]
fn a_real_fault_is_found_and_shrunk_with_few_listings() {
    let (result, listings) = compare("halma", Some(2), 5000);
    assert_is_a_small_missing_chain(&result.unwrap_err());
    // The default `check_move` lists the moves, so all pairs of cells in just one position take twice 289 × 289.
    assert!(listings < 289 * 289, "{listings} listings");
}

#[test]
fn a_function_from_a_position_to_its_moves_is_enough() {
    for rules in ["halma", "halma,players=4"] {
        let report = Suite::new().positions(1000).compare_moves(&game(rules), |setup| halma_moves(setup, 64)).unwrap();
        assert_eq!(report.positions(), 1000);
        assert_eq!(report.to_string(), "checked\n        1000  positions: the moves alone\n");
    }
    for seed in 0..10 {
        let failure = Suite::new().seed(seed).compare_moves(&game("halma"), |setup| halma_moves(setup, 2)).unwrap_err();
        assert_is_a_small_missing_chain(&failure);
    }
}

#[test]
fn a_generator_that_panics_or_repeats_a_move_fails() {
    let message = |moves_of: fn(&Setup) -> Vec<_>| {
        Suite::new().compare_moves(&game("halma"), moves_of).unwrap_err().message().to_string()
    };
    assert_eq!(message(|_| panic!("no board")), "a panic: no board");
    assert!(message(|setup| halma_moves(setup, 64).repeat(2)).contains("is listed twice"));
    assert!(message(|_| Vec::new()).contains("extra [], missing ["));
}

#[test]
fn a_bare_generator_need_not_know_passes_or_endings() {
    let halma = game("halma");
    let check = |text| check_moves(&halma, &halma.parse_position(text).unwrap(), None).is_ok();
    assert_eq!(["a1/b1,a2,b2,c1,a3,c3 1", "p16/h8 2", "a1/h8 1"].map(check), [true, true, false]);
}

#[test]
fn pages_that_use_proptest_say_that_it_must_be_added() {
    let guide = include_str!("../../src/guide/testing.md");
    let modules =
        [include_str!("../../src/testing/strategy/mod.rs"), include_str!("../../src/testing/conformance/mod.rs")];
    assert!(modules.iter().chain([&guide]).all(|page| page.contains("cargo add --dev proptest")));
}
