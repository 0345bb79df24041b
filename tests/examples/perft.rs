//! The interface of `examples/perft`, which scripts rely on.

use std::process::Stdio;

use jumprace::Backend;
use tempfile::NamedTempFile;

use crate::common;
use crate::common::example::{assert_refuses, command, output, run, run_unread};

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
            (&["halma", "1", "--moves", "a1\u{1b}"], "`a1\\u{1b}`"),
            (&["halma", "1", "--backend", "mmx"], "mmx"),
            (&["halma", "1", "--threads", "0"], "--threads"),
        ],
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    assert!(!run_unread("perft", &["halma", "2", "--divide"], "").contains("error"));
}

#[test]
fn a_closed_or_full_standard_error_changes_nothing_else() {
    let mut broken: Vec<fn() -> Stdio> = vec![|| std::io::pipe().unwrap().1.into()];
    if cfg!(target_os = "linux") {
        broken.push(|| std::fs::File::options().write(true).open("/dev/full").unwrap().into());
    }
    for arguments in [&[][..], &["halma", "2"], &["chess", "2"], &["halma"]] {
        let (status, out, _) = run("perft", arguments, "");
        for error in &broken {
            let found = command("perft").args(arguments).stderr(error()).output().unwrap();
            assert_eq!((found.status.code(), &*found.stdout), (Some(status), out.as_bytes()), "{arguments:?}");
        }
    }
}

fn file(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[test]
fn a_grid_with_its_first_player_in_the_far_corner_is_the_start() {
    let grid = file(&("2,2,2,2,0,0,0,0\r\n".repeat(4) + &"0,0,0,0,1,1,1,1\r\n".repeat(4)));
    let path = grid.path().to_str().unwrap();
    let count = |corner| run("perft", &["ugolki", "2", "--grid", path, "--symbols", "012", "--corner", corner], "");
    let (status, out, error) = count("bottom-right");
    assert_eq!((status, out.trim(), error.contains("--corner")), (0, expected("ugolki")[1], false));
    let (status, out, error) = count("top-left");
    assert_eq!((status, out.trim(), error.contains("--corner")), (0, "0", true));
}

#[test]
fn a_grid_takes_a_corner_a_turn_and_moves() {
    let grid = file("-x--\n----\n----\n--o-\n");
    let arguments = ["ugolki,size=4,camp=2x1,directions=orthogonal", "1", "--divide", "--symbols", "-xo", "--grid"];
    for (more, man) in [
        ("top-left", "b1"),
        ("top-right", "c1"),
        ("bottom-left --transposed", "d2"),
        ("bottom-right --transposed", "d3"),
        ("top-left --transposed --turn 2", "d3"),
        ("top-left --moves b1-b2", "c4"),
    ] {
        let more = Vec::from_iter(more.split(' '));
        let out = perft(&[&arguments[..], &[grid.path().to_str().unwrap(), "--corner"], &more].concat());
        assert_eq!((out.matches(&format!("{man}-")).count(), out.lines().last()), (3, Some("3")), "{more:?}: {out}");
    }
}

#[test]
fn a_bad_grid_gives_status_2() {
    let files = ["B...\n....\n....\n...W", "B...\n..x.", "BBB.\n....\n....\n...W", &"\n".repeat(2 << 20)].map(file);
    let [sound, unknown, crowded, long] = files.each_ref().map(|file| file.path().to_str().unwrap());
    for (path, more, named) in [
        (sound, "--symbols .BW", "--corner"),
        (sound, "--corner top-left", "--symbols"),
        (sound, "--corner left --symbols .BW", "top-left"),
        (sound, "--corner top-left --symbols BW", "--symbols: expected 3"),
        (sound, "--corner top-left --symbols .BW --position start", "--position"),
        (sound, "--corner top-left --symbols .BW --turn 3", "no army 3"),
        (unknown, "--corner top-left --symbols .BW", &format!("{unknown}: line 2, column 3: unknown symbol `x`")),
        (crowded, "--corner top-left --symbols .BW", "too many men"),
        (long, "--corner top-left --symbols .BW", "longer than"),
        ("no-such-grid.txt", "--corner top-left --symbols .BW", "no-such-grid.txt: "),
    ] {
        let arguments =
            Vec::from_iter(["ugolki,size=4,camp=2x1", "1", "--grid", path].into_iter().chain(more.split(' ')));
        assert_refuses("perft", &[(&arguments, named)]);
    }
    assert_refuses("perft", &[(&["halma", "1", "--turn", "2"], "--grid"), (&["halma", "1", "--transposed"], "--grid")]);
}
