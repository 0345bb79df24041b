//! `examples/play`, through a pipe.

use std::fs;
use std::path::Path;

use crate::common::example::{assert_refuses, output, run_unread};
use jumprace::{Game, Reason, Record, Variant};

use crate::common;

/// What follows the first board, in a game of Ugolki between people.
fn replies(input: impl AsRef<[u8]>) -> String {
    let out = output("play", &["ugolki", "--humans", "all"], input);
    out.split_once("round 1: army 1 (player 1) to move\n").unwrap().1.into()
}

/// The record that is saved after these commands.
fn saved_after(arguments: &[&str], commands: &str) -> Record<Variant> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.txt");
    output("play", arguments, format!("{commands}\nsave {}\n", file.display()));
    fs::read_to_string(file).unwrap().parse().unwrap()
}

#[test]
fn the_computer_finishes_under_any_seats_and_options() {
    for rules in [
        "chinese-checkers,players=1",
        "chinese-checkers,armies=2",
        "chinese-checkers,players=3,goal=either-opponent",
        "chinese-checkers,players=5,corners=closed,goal-lock=hop,home-lock=true",
        "chinese-checkers,board=diamond,size=5",
        "super-chinese-checkers,players=4,teams=2,jump-over=enemy",
        "halma,players=4",
        "halma,size=10,men=10,directions=diagonal",
        "ugolki",
        "ugolki,directions=orthogonal,first=2",
        "pyramid,forward=true",
        "salta",
        "conspirators,men=6,shelters=free",
        "conspirators,players=3",
    ] {
        let out = output("play", &[rules, "--humans", "none", "--seed", "1"], "");
        let mut record = Record::new(common::game(rules));
        for (_, path) in out.lines().filter_map(|line| line.split_once(" plays ")) {
            record.play_text(path).unwrap();
        }
        let outcome = record.outcome().expect(rules);
        assert_eq!((outcome.reason(), out.lines().last()), (Reason::Finished, Some(&*outcome.to_string())), "{rules}");
    }
}

/// What is printed as the computer plays every seat from a position.
fn played_from(rules: &str, position: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("[Rules \"{rules}\"]\n[Position \"{position}\"]\n")).unwrap();
    output("play", &["--load", file.path().to_str().unwrap(), "--humans", "none", "--seed", "1"], "")
}

#[test]
fn the_computer_leaves_home_though_that_lets_the_other_win() {
    // Army 1 needs only h8, where army 2 has a man.
    let out = played_from("ugolki,camp=2x1", "g7,g8/a1,h8 2");
    assert!(out.contains("army 2 plays h8-") && out.ends_with("(finished)\n"), "{out}");
}

#[test]
fn the_computer_calls_a_game_without_an_end_a_draw() {
    // Both men are on the wrong colour.
    let out = played_from("ugolki,camp=1x1,directions=diagonal", "c2/f7 1");
    assert!(out.contains("sees no way to finish") && out.ends_with("places 1 1 (agreement)\n"), "{out}");
}

#[test]
fn the_computer_knows_the_repetitions_of_a_loaded_game() {
    // `e5-f6` would bring a position up for the third time.
    let file = tempfile::NamedTempFile::new().unwrap();
    let tags = "[Rules \"ugolki,camp=1x1,repetition=3\"] [Position \"f6/h1 2\"]";
    fs::write(&file, format!("{tags} h1-h2 f6-e5 h2-h1 e5-f6 h1-h2 f6-e5 h2-h1")).unwrap();
    let out = output("play", &["--load", file.path().to_str().unwrap(), "--humans", "none", "--seed", "1"], "");
    assert!(out.ends_with("Player 1 brought every man to the goal, and wins.\nplaces 1 2 (finished)\n"), "{out}");
}

#[test]
fn a_seed_fixes_the_game() {
    let game = |seed| output("play", &["pyramid", "--humans", "none", "--seed", seed], "");
    assert_eq!(game("7"), game("7"));
    assert_ne!(game("7"), game("8"));
}

#[test]
fn the_level_is_medium_unless_another_is_chosen() {
    let game = |level: &[&str]| output("play", &[&["pyramid", "--humans", "none", "--seed", "7"], level].concat(), "");
    assert_eq!(game(&[]), game(&["--level", "medium"]));
    assert_ne!(game(&[]), game(&["--level", "easy"]));
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    for (typed, why) in [
        ("a1-a2", "a2 is taken"),
        ("e5-e4", "the man on e5 is not of the army to move"),
        ("d4-h4", "h4 is out of reach of the man on d4"),
        ("h1", "there is no man on h1"),
        ("pass", "an army that has a move may not pass"),
        ("undo", "there is nothing to undo"),
        ("redo", "there is nothing to redo"),
        ("save", "name a file, as in `save game.txt`"),
        ("resign 2", "`resign` takes nothing after it"),
    ] {
        assert_eq!(replies(typed), format!("refused: {why}\n"));
    }
    for typed in [&b"frobnicate"[..], b"\xff\xfe"] {
        assert!(replies(typed).starts_with("refused: not a move or a command"));
    }
}

#[test]
fn it_helps() {
    assert!(replies("d4").ends_with("d4 can go to c5 d5 e3 e4\n"));
    let game = common::game("ugolki");
    let hint = replies(" HINT \r\n");
    game.parse_move(&game.start(), hint.rsplit_once("hint: ").unwrap().1).unwrap();
    assert_eq!(replies("moves").split(' ').count(), game.count_moves(&game.start()));
    assert!(replies("help").contains("save FILE"));
    assert!(!replies("board").contains('\x1b'));
    assert_eq!(replies("\nquit\nhelp"), "");
}

#[test]
fn undo_and_redo_include_the_computers_replies() {
    let plies = |commands| saved_after(&["chinese-checkers,players=3"], commands).ply();
    assert_eq!([plies("k3-k5"), plies("k3-k5\nundo"), plies("k3-k5\nundo\nredo")], [3, 0, 3]);
}

#[test]
fn a_person_may_sit_anywhere_and_resign() {
    let record = saved_after(&["halma", "--humans", "2"], "resign");
    assert_eq!((record.ply(), record.outcome().unwrap().to_string()), (2, "places 1 2 (withdrawal)".into()));
    assert_eq!(saved_after(&["halma"], "resign\nundo").outcome(), None);

    // The other two play on.
    let outcome = saved_after(&["chinese-checkers,players=3,size=2", "--seed", "1"], "resign").outcome().unwrap();
    assert_eq!((outcome.places()[0], outcome.reason()), (3, Reason::Finished));
}

#[test]
fn a_lone_cell_is_a_drop_in_conspirators() {
    let record = saved_after(&["conspirators", "--humans", "all"], "i9\nH9");
    assert_eq!(record.game().setup(record.position()).to_string(), "i9/h9 1 2");
}

#[test]
fn a_load_brings_its_rules_and_a_bad_one_loses_nothing() {
    let clean: Record<Variant> = include_str!("../vectors/inputs/clean.txt").parse().unwrap();
    assert_eq!(saved_after(&["halma", "--humans", "all"], "load 'tests/vectors/inputs/same-utf-16.txt'"), clean);

    let bad = "load tests/vectors/inputs/refused-line-5-off-the-board.txt";
    assert!(replies(bad).starts_with("refused: tests/vectors/inputs/refused-line-5-off-the-board.txt:5:10: "));
    let record = saved_after(&["ugolki", "--humans", "all"], &format!("d4-d5\n{bad}\nload no-such-file"));
    assert_eq!(record.to_string(), "[Rules \"ugolki\"]\n\n1. d4-d5 *\n");
}

#[test]
fn a_save_replaces_the_older_file_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let [file, older] = ["game.txt", "older.txt"].map(|name| folder.path().join(name));
    let save = |file: &Path| replies(format!("save {}", file.display()));
    let read = |file| fs::read_to_string(file).unwrap();

    // A second name for the older file would show any write into it.
    fs::write(&file, "older").and_then(|()| fs::hard_link(&file, &older)).unwrap();
    assert!(replies(format!("save! {}", file.display())).starts_with("saved "));
    assert!(read(&file).starts_with("[Rules \"ugolki\"]"));
    assert_eq!(read(&older), "older");

    let mut permissions = fs::metadata(&older).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&older, permissions).unwrap();
    assert!(save(&older).ends_with("is not saved: it is read-only\n"));
    assert!(save(folder.path()).ends_with("not a file\n"));
    assert!(save(&folder.path().join("absent/game.txt")).ends_with("there is no such folder\n"));
    assert_eq!((read(&older), fs::read_dir(&folder).unwrap().count()), ("older".into(), 2));
}

#[test]
fn a_save_replaces_only_the_games_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let [bad, other, new] = ["bad", "other", "new"].map(|name| folder.path().join(name).display().to_string());
    let game = "[Rules \"ugolki\"]\n\n1. c3-e3 *\n";
    fs::write(&bad, "[Rules \"ugolki\"] c3-c8").and_then(|()| fs::write(&other, game)).unwrap();

    let out = replies(format!("load {bad}\nsave {bad}\nsave {other}"));
    assert_eq!(out.matches("is not saved: it is not this game's file").count(), 2, "{out}");
    assert_eq!(fs::read_to_string(&bad).unwrap(), "[Rules \"ugolki\"] c3-c8");
    assert_eq!(fs::read_to_string(&other).unwrap(), game);

    let out = replies(format!("save {new}\nd4-d5\nsave {new}\nload {other}\ne5-e4\nsave {other}\nsave {new}"));
    assert_eq!((out.matches("\nsaved ").count(), out.matches("refused").count()), (2, 1), "{out}");
    assert_eq!(fs::read_to_string(&new).unwrap(), game.replace("c3-e3", "d4-d5"));
    assert_eq!(fs::read_to_string(&other).unwrap(), game.replace("c3-e3", "c3-e3 e5-e4"));
    assert!(
        output("play", &["--load", &new, "--humans", "all"], format!("save {new}"))
            .ends_with(&format!("saved {new}\n"))
    );
}

#[test]
fn a_move_may_be_typed_without_its_dash() {
    let record = saved_after(&["ugolki", "--humans", "all"], "c3 e3\nE5E4\na1  c3\te5");
    assert_eq!(record.to_string(), "[Rules \"ugolki\"]\n\n1. c3-e3 e5-e4 2. a1-c3-e5 *\n");
}

#[test]
fn bad_arguments_give_status_2() {
    assert_refuses(
        "play",
        &[
            (&[], "RULES"),
            (&["chess"], "chess"),
            (&["halma", "--humans", "3"], "player 3"),
            (&["halma", "--humans", "0"], "--humans"),
            (&["halma", "--level", "expert"], "`hard`"),
            (&["--load", "no-such-file"], "no-such-file"),
        ],
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    assert_eq!(run_unread("play", &["halma"], "help\n"), "");
}
