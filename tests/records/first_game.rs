//! `examples/first_game`, the program that people copy first, never loses a saved game.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;

use jumprace::{ChineseCheckers, Record};

use crate::common::example;

/// Whether the program succeeds in this folder, and all that it prints.
fn run(folder: &Path, typed: &str) -> (bool, String) {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(typed.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let output = example::command("first_game").current_dir(folder).stdin(input).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn it_goes_on_with_the_saved_game() {
    let folder = tempfile::tempdir().unwrap();
    let after = |typed| {
        assert!(run(folder.path(), typed).0);
        fs::read_to_string(folder.path().join("game.txt")).unwrap().parse::<Record<ChineseCheckers>>().unwrap()
    };
    let first = after("k4-k5\nl4-l5\n");
    assert_eq!(first.ply(), 4);
    assert_eq!(after("a1-a2\nnonsense\n"), first);
    let second = after("m4-m5\n");
    assert_eq!((&second.actions()[..4], second.ply()), (first.actions(), 6));
}

#[test]
fn it_replaces_the_file_whole_and_moves_if_the_turn_is_the_computers() {
    let folder = tempfile::tempdir().unwrap();
    let [file, older] = ["game.txt", "older.txt"].map(|name| folder.path().join(name));
    let saved = "[Rules \"chinese-checkers\"] k4-k5";
    // A second name for the older file would show any write into it.
    fs::write(&file, saved).and_then(|()| fs::hard_link(&file, &older)).unwrap();
    assert!(run(folder.path(), "").1.starts_with("The computer plays "));
    assert_eq!(Record::<ChineseCheckers>::from_bytes(&fs::read(file).unwrap()).unwrap().ply(), 2);
    assert_eq!(fs::read_to_string(older).unwrap(), saved);
}

#[test]
fn it_leaves_a_file_alone_that_it_cannot_go_on_with() {
    for (saved, succeeds, says) in [
        ("Shopping list", false, "game.txt: line 1"),
        ("[Rules \"halma\"] *", false, "game.txt: line 1"),
        ("[Rules \"chinese-checkers\"] 0-1", true, "player 2 wins. To begin a new game"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.txt"), saved).unwrap();
        let (has_succeeded, printed) = run(folder.path(), "k4-k5\n");
        assert!(has_succeeded == succeeds && printed.contains(says), "{printed}");
        assert_eq!(fs::read_to_string(folder.path().join("game.txt")).unwrap(), saved);
    }
}
