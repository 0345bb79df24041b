//! Public games, which are kept outside the project. Run with `cargo test --test records public -- --ignored`.
//!
//! They are looked for in `../shared/records`, or in the folder that `JUMPRACE_RECORDS` names, and in the folder
//! `more-rules` beside it.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use jumprace::record::Reader;
use jumprace::{Record, Variant};

/// Checks that a file's records end as `endings` say and survive saving, and gives them.
fn replay(name: &str, endings: &[&str]) -> Vec<Record<Variant>> {
    let beside_the_project = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/records");
    let path = env::var_os("JUMPRACE_RECORDS").map_or_else(beside_the_project, PathBuf::from).join(name);
    let file = File::open(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let records: Vec<Record<Variant>> = Reader::new(file).map(Result::unwrap).collect();
    let ending = |record: &Record<Variant>| record.outcome().map_or("in play".into(), |outcome| outcome.to_string());
    assert_eq!(records.iter().map(ending).collect::<Vec<_>>(), endings);
    for record in &records {
        assert_eq!(record.to_string().parse().as_ref(), Ok(record));
    }
    records
}

#[test]
#[ignore = "needs the public records"]
fn salta_of_1901() {
    replay("salta-1901.txt", &["places 2 1 (finished, 25 points)"]);
}

#[test]
#[ignore = "needs the public records"]
fn shortest_solitaire() {
    let records = replay("chinese-checkers-solitaire.txt", &["places 1 (finished)"]);
    assert_eq!(records[0].played_moves().count(), 27);
}

#[test]
#[ignore = "needs the public records"]
fn chinese_checkers_between_bots() {
    replay("chinese-checkers-bots.txt", &["places 1 1 (limit)"]);
}

#[test]
#[ignore = "needs the public records"]
fn halma_course_examples() {
    replay("halma-course-examples.txt", &["places 2 1 (finished)", "places 2 1 (finished)", "in play"]);
}

#[test]
#[ignore = "needs the public records"]
fn team_halma_and_three_armies_of_fifteen() {
    replay("../more-rules/public-games.txt", &["places 1 2 (finished)", "places 1 2 3 (finished)"]);
}

#[test]
#[ignore = "needs the public records"]
fn conspirators_opening() {
    replay("conspirators-opening.txt", &["in play"]);
}
