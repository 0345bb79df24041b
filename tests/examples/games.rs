//! The example of each game, and the tournament.

use crate::common::example::{assert_refuses, output, run_unread};

const GAMES: [&str; 7] =
    ["chinese_checkers", "super_chinese_checkers", "halma", "ugolki", "pyramid", "salta", "conspirators"];

/// Runs an example, which must print these lines, and end with an outcome of so many places for one of the reasons.
fn assert_shows(name: &'static str, lines: &[&str], sides: usize, reasons: &[&str]) {
    let out = output(name, &[], "");
    for line in lines {
        assert!(out.lines().any(|printed| printed == *line), "no line `{line}` in:\n{out}");
    }
    let last = out.lines().last().unwrap();
    let (places, reason) = last.strip_prefix("places ").and_then(|rest| rest.split_once(" (")).expect(last);
    assert_eq!(places.split(' ').count(), sides, "{last}");
    assert!(reasons.iter().any(|expected| reason.starts_with(expected)), "{last}");
    assert!(!out.contains('\x1b'), "colour in a pipe");
}

#[test]
fn chinese_checkers_seats_partners_opposite() {
    let teams = ["team 1: player 1 and player 4", "team 2: player 2 and player 5", "team 3: player 3 and player 6"];
    assert_shows("chinese_checkers", &teams, 3, &["finished"]);
}

#[test]
fn super_chinese_checkers_hops_long() {
    let lines = ["i5-g13 goes i5-i11-g13", "with short hops alone, g13 is out of reach of the man on i5"];
    assert_shows("super_chinese_checkers", &lines, 2, &["finished"]);
}

#[test]
fn halma_climbs_a_ladder() {
    // Seven steps and six landings. From c3 the goal is 11 steps away, and from m13 one.
    let climb = "c3-m13 climbs the ladder c3-e5-g7-i7-k9-m11-m13 and gains 10 steps";
    assert_shows("halma", &["the man on c3 may stop on any of 13 cells", climb], 2, &["finished"]);
}

#[test]
fn ugolki_shows_the_russian_endings() {
    let lines = [
        "ugolki,camp=4x3,directions=orthogonal,reply=true,leave-home=40,limit=80,rank=count",
        "the opener finishes, and so does the reply: places 1 1 (finished)",
        "side 2 is still at home after round 40: places 1 2 (leave-home)",
        "nobody is in goal after round 80: places 1 1 (limit)",
    ];
    assert_shows("ugolki", &lines, 2, &["finished"]);
}

#[test]
fn pyramid_is_compared_with_its_preset() {
    let lines = ["6 moves, 1 of them from d4", "d4-c3 as in draughts: men may only move forward"];
    assert_shows("pyramid", &lines, 2, &["finished"]);
}

#[test]
fn salta_is_called_and_scored() {
    let call = "Red calls salta. The step is taken back, and now a jump is due: [e5-g7]";
    assert_shows("salta", &["Green's sun 5 is bound for j10", call], 2, &["finished", "limit"]);

    let out = output("salta", &[], "");
    let line = out.lines().find_map(|line| line.strip_prefix("if move 120 left ")).unwrap();
    let numbers = Vec::from_iter(line.split(' ').filter_map(|word| word.trim_end_matches(':').parse::<u32>().ok()));
    let (green, red) = (numbers[0] - 1, numbers[1]);
    let places = [1 + u32::from(green > red), 1 + u32::from(red > green)];
    assert_eq!((&numbers[2..4], numbers.get(4).copied().unwrap_or(0)), (&places[..], green.abs_diff(red)), "{line}");
}

#[test]
fn conspirators_drops_and_shelters() {
    let lines = ["45 cells to drop on, 39 shelters", "a1: a1 is outside the drop zone", "after 40 drops"];
    assert_shows("conspirators", &lines, 2, &["finished"]);
    assert!(output("conspirators", &[], "").contains("is sheltered, and stays there"));
}

#[test]
fn a_closed_pipe_ends_them_quietly() {
    for name in GAMES.into_iter().chain(["custom_game", "tournament"]) {
        assert_eq!(run_unread(name, &[], ""), "");
    }
}

/// For each rules, the wins, draws, losses and unfinished games.
fn tournament(arguments: &[&str]) -> Vec<([u32; 4], String)> {
    let row = |line: &str| {
        let fields = Vec::from_iter(line.split_whitespace());
        ([0, 1, 2, 3].map(|column| fields[column].parse().unwrap()), fields[6].to_owned())
    };
    output("tournament", arguments, "").lines().skip(1).map(row).collect()
}

#[test]
fn the_computer_beats_a_greedy_player() {
    let rows = tournament(&["--games", "4"]);
    assert_eq!(rows.len(), GAMES.len());
    for ([wins, draws, losses, unfinished], rules) in &rows {
        assert_eq!((wins + draws + losses, *unfinished), (4, 0), "{rules}");
    }
    // Between equals, 21 wins in 28 games come less than once in a hundred times.
    assert!(rows.iter().map(|([wins, ..], _)| wins).sum::<u32>() >= 21, "{rows:?}");
}

#[test]
fn a_tournament_refuses_bad_arguments() {
    assert_refuses(
        "tournament",
        &[(&["chess"], "chess"), (&["--games", "0"], "--games"), (&["--level", "9"], "`hard`")],
    );
}

#[test]
fn a_tournament_sets_any_level_against_any_opponent() {
    let wins = |level, opponent| {
        tournament(&["chinese-checkers", "--games", "2", "--level", level, "--opponent", opponent])[0].0[0]
    };
    assert_eq!([wins("easy", "medium"), wins("medium", "easy"), wins("medium", "gain")], [0, 2, 2]);
}

#[test]
fn each_example_is_one_file_that_needs_only_the_library() {
    for name in GAMES {
        let source = std::fs::read_to_string(format!("examples/{name}.rs")).unwrap();
        for line in source.lines().filter(|line| line.starts_with("use ") || line.starts_with("mod ")) {
            assert!(line.starts_with("use std::") || line.starts_with("use jumprace::"), "{name}: {line}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_gives_status_2() {
    for name in GAMES.into_iter().chain(["custom_game"]) {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let (status, _, error) = crate::common::example::run_into(full.into(), name, &[], b"");
        assert_eq!((status, error.starts_with("error: ")), (2, true), "{name}: {error}");
    }
}
