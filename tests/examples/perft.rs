//! The interface of `examples/perft`, which scripts rely on.

use jumprace::Backend;

use crate::common;
use crate::common::example::{assert_refuses, output, run, run_unread};

/// The counts at depths 1, 2 and so on from the start, as the vectors give them.
fn expected(rules: &str) -> Vec<&'static str> {
    let rows = common::rows::<3>(include_str!("../vectors/perft.txt"));
    rows.iter().find(|row| row[..2] == [rules, "start"]).expect(rules)[2].split_whitespace().collect()
}

fn perft(arguments: &[&str]) -> String {
    output("perft", arguments, "")
}

#[test]
fn the_count_stands_alone_on_standard_output() {
    let (status, out, error) = run("perft", &["halma", "3"], "");
    assert_eq!((status, out), (0, format!("{}\n", expected("halma")[2])));
    assert!(error.contains(&format!("back end {}", Backend::fastest())), "{error}");
    assert_eq!(perft(&["halma", "0"]), "1\n");
}

#[test]
fn threads_and_back_ends_count_alike() {
    let count = format!("{}\n", expected("salta")[2]);
    assert_eq!(perft(&["salta", "3", "--threads", "3"]), count);
    for backend in Backend::ALL {
        let (status, out, error) = run("perft", &["salta", "3", "--backend", &backend.to_string()], "");
        assert_eq!((status, &*out), if backend.is_available() { (0, &*count) } else { (2, "") }, "{error}");
        assert!(error.contains(&backend.to_string()), "{error}");
    }
}

#[test]
fn divide_follows_the_position_and_the_moves() {
    // After a1-a2 the man on h8 has three steps, and then the man on a2 has five.
    let arguments = ["ugolki,camp=1x1", "2", "--position", "a1/h8 1", "--moves", "a1-a2", "--divide"];
    assert_eq!(perft(&arguments), "h8-g7 5\nh8-g8 5\nh8-h7 5\n15\n");
}

#[test]
fn with_no_arguments_it_shows_all_seven() {
    let table = perft(&[]);
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split_whitespace())));
    assert_eq!(rows.len(), 7);
    for row in rows {
        assert_eq!(row[1..4], expected(row[0])[..3], "{}", row[0]);
    }
}

#[test]
fn bad_arguments_give_status_2() {
    assert_refuses(
        "perft",
        &[
            (&["halma"], "DEPTH"),
            (&["halma", "-1"], "-1"),
            (&["halma", "4000000000"], "10000"),
            (&["chess", "1"], "chess"),
            (&["halma,players=5", "1"], "players"),
            (&["halma", "1", "--position", "a1/z9 1"], "z9"),
            (&["halma", "1", "--moves", "a1-a2"], "a2 is taken"),
            (&["halma", "1", "--backend", "mmx"], "mmx"),
            (&["halma", "1", "--threads", "0"], "--threads"),
        ],
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    assert!(!run_unread("perft", &["halma", "2", "--divide"], "").contains("error"));
}
