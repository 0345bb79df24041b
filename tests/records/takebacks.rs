//! A record's last move, and dropping what was undone.

use jumprace::{Record, Variant};

fn record(rules: &str, tags_and_moves: &str) -> Record<Variant> {
    format!("[Rules \"{rules}\"] {tags_and_moves}").parse().unwrap()
}

#[test]
fn the_last_move_comes_with_the_path_that_was_spelt_or_a_shortest_one() {
    for (rules, moves, expected) in [
        ("ugolki", "resign=1", None),
        ("ugolki", "undone 1. c3-e3", None),
        ("ugolki", "1. c3-e3 e5-e4 2. a1-e5", Some("a1-e5 a1-c3-e5")),
        ("ugolki", "1. c3-e3 e5-e4 2. a1-e5 timeout=2", Some("a1-e5 a1-c3-e5")),
        ("ugolki", "1. c3-e3 undone e5-e4", Some("c3-e3 c3-e3")),
        ("ugolki", "[Position \"a1,b1,b2/c2,h8 1\"] 1. a1-c3", Some("a1-c3 a1-c3")),
        ("ugolki", "[Position \"a1,b1,b2/c2,h8 1\"] 1. a1-c1-c3", Some("a1-c3 a1-c1-c3")),
        ("ugolki,pass=free", "1. c3-e3 pass", Some("pass ")),
        ("conspirators", "1. i9", Some("i9 i9")),
    ] {
        let found = record(rules, moves).last_move().map(|(mv, path)| format!("{mv} {path}"));
        assert_eq!(found.as_deref(), expected, "{moves}");
    }
}

#[test]
fn dropping_what_was_undone_leaves_the_record_that_never_had_it() {
    for (before, after) in [
        ("1. c3-e3 {kept} undone e5-e4 {lost} 2. a1-c3-e5 resign=1 0-1", "1. c3-e3 {kept}"),
        ("[Result \"0-1\"] 1. c3-e3 undone resign=1 0-1", "[Result \"*\"] 1. c3-e3"),
        ("[Result \"0-1\"] 1. c3-e3 resign=1 0-1", "[Result \"0-1\"] 1. c3-e3 resign=1"),
        ("undone 1. c3-e3 draw", "*"),
    ] {
        let (mut dropped, expected) = (record("ugolki", before), record("ugolki", after));
        dropped.drop_undone();
        assert_eq!((dropped.to_string(), dropped.outcome()), (expected.to_string(), expected.outcome()));
        assert_eq!((dropped.redo(), dropped), (None, expected));
    }
}

#[test]
fn positions_that_were_dropped_do_not_count_as_repetitions() {
    let mut record = record("ugolki,repetition=2", "undone 1. d1-e1 e8-d8 2. e1-d1");
    record.drop_undone();
    for mv in ["d1-e1", "e8-d8", "e1-d1", "d8-e8"] {
        assert_eq!(record.outcome(), None);
        record.play_text(mv).unwrap();
    }
    assert_eq!(record.outcome().unwrap().to_string(), "places 1 1 (repetition)");
}
