//! The records in `tests/vectors`, `tests/more-rules` and `tests/wanted`.

use std::fs;

use jumprace::record::{Cause, Records};
use jumprace::{Game, MoveError, Record, SetupError, Variant};

use crate::common::on_each_backend;

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors/inputs");
const GAMES: &str = concat!(
    include_str!("../vectors/games.txt"),
    include_str!("../more-rules/games.txt"),
    include_str!("../wanted/games.txt"),
    include_str!("../wanted/rank-games.txt")
);

fn games() -> Vec<Record<Variant>> {
    let games: Vec<_> = Records::new(GAMES).map(|record| record.unwrap_or_else(|error| panic!("{error}"))).collect();
    assert_eq!(games.len(), GAMES.matches("[Rules ").count());
    games
}

/// The names of the inputs that start with `prefix`, without it and their extension, and their bytes.
fn inputs(prefix: &str) -> Vec<(String, Vec<u8>)> {
    let paths = fs::read_dir(INPUTS).unwrap().map(|entry| entry.unwrap().path());
    let named = paths.filter_map(|path| {
        Some((path.file_stem()?.to_str()?.strip_prefix(prefix)?.to_owned(), fs::read(&path).unwrap()))
    });
    named.collect()
}

#[test]
fn every_game_ends_as_its_tags_say() {
    for record in games() {
        let setup = record.game().setup(record.position()).to_string();
        let three_fields = setup.split(' ').take(3).collect::<Vec<_>>().join(" ");
        assert_eq!(Some(&*three_fields), record.tag("Final"), "{record}");
        let outcome = record.outcome().map_or("in play".into(), |outcome| outcome.to_string());
        assert_eq!(Some(&*outcome), record.tag("Outcome"), "{record}");
    }
}

#[test]
fn every_game_replays_on_every_back_end() {
    for record in games() {
        let positions = Vec::from_iter(record.positions());
        for game in on_each_backend(record.game()) {
            let steps = record.actions().iter().zip(positions.windows(2));
            for (mv, pair) in steps.filter_map(|(action, pair)| Some((action.as_move()?, pair))) {
                assert!(game.moves(&pair[0]).contains(&mv), "{mv} on {} in {record}", game.backend());
                assert_eq!(game.play(&pair[0], mv), Ok(pair[1]), "{mv} on {} in {record}", game.backend());
            }
            assert_eq!(game.outcome(record.position()), record.game().outcome(record.position()), "{record}");
        }
    }
}

#[test]
fn every_game_survives_saving_at_its_start_middle_and_end() {
    for mut record in games() {
        for ply in [0, record.last_ply() / 2, record.last_ply()] {
            record.go_to(ply).unwrap();
            let opened: Record<Variant> = record.to_string().parse().unwrap();
            assert_eq!(opened, record);
            assert_eq!((opened.position(), opened.outcome()), (record.position(), record.outcome()));
        }
    }
}

#[test]
fn undo_and_redo_visit_the_positions_of_every_game() {
    for mut record in games() {
        let (positions, outcome): (Vec<_>, _) = (record.positions().collect(), record.outcome());
        assert_eq!(positions.last(), Some(record.position()));
        for position in positions.iter().rev().skip(1) {
            record.undo().unwrap();
            assert_eq!((record.position(), record.outcome()), (position, None));
        }
        assert_eq!(record.undo(), None);
        for position in &positions[1..] {
            record.redo().unwrap();
            assert_eq!(record.position(), position);
        }
        assert_eq!((record.redo(), record.outcome()), (None, outcome));
    }
}

#[test]
fn files_as_people_save_them_read_as_the_clean_one() {
    let clean = "[Rules \"ugolki,camp=3x3\"]\n[Event \"Kitchen table\"]\n\n\
        1. b3-d3 g6-e6 {opens the file} 2. b1-b3 g8-g6 3. b3-b4 f7-e7 draw 1/2-1/2\n";
    let files = [inputs("clean"), inputs("same-")].concat();
    assert_eq!(files.len(), 8);
    for (name, bytes) in files {
        let text = Record::<Variant>::from_bytes(&bytes).unwrap_or_else(|error| panic!("{name}: {error}")).to_string();
        if name == "upper-case" {
            // Other tags and comments are kept as they are.
            let shouted = ["Event \"Kitchen table\"", "opens the file"];
            assert_eq!(text, shouted.iter().fold(clean.to_owned(), |text, s| text.replace(s, &s.to_uppercase())));
        } else {
            assert_eq!(text, clean, "{name}");
        }
    }
}

#[test]
fn bad_files_are_refused_with_line_column_and_cause() {
    let cell = |name: &str| name.parse().unwrap();
    let files = inputs("refused-line-");
    assert_eq!(files.len(), 11);
    for (name, bytes) in files {
        let (line, fault) = name.split_once('-').unwrap();
        let error = Record::<Variant>::from_bytes(&bytes).unwrap_err();
        let (cause, says) = (error.cause(), |words| error.to_string().contains(words));
        let illegal = |expected| matches!(*cause, Cause::IllegalMove { number, why, .. } if (number, why) == expected);
        let (column, has_the_cause) = match fault {
            "misspelt-game" => (9, says("ugloki") && says("ugolki")),
            "latin-1" => (10, *cause == Cause::Encoding),
            "man-named-twice" => (12, *cause == Cause::Position(SetupError::NamedTwice(cell("a1")))),
            "illegal-path" => (36, illegal((2, MoveError::CellTaken(cell("d3"))))),
            "open-comment" => (16, says("comment is not closed")),
            "wrong-army" => (4, illegal((1, MoveError::NotYourMan(cell("g6"))))),
            "cyrillic-letter" => (13, says("U+0435")),
            "illegal-move" => (4, illegal((3, MoveError::OutOfReach { from: cell("b3"), to: cell("b6") }))),
            "move-after-the-end" => (4, illegal((3, MoveError::GameOver))),
            "needless-pass" => (4, illegal((3, MoveError::NeedlessPass))),
            "off-the-board" => (10, illegal((3, MoveError::OffBoard(cell("f9"))))),
            _ => panic!("no expectation for {name}"),
        };
        assert!(has_the_cause, "{name}: {error}");
        assert_eq!((error.line(), error.column()), (line.parse().unwrap(), column), "{name}: {error}");
    }
}

#[test]
fn any_two_inputs_joined_read_as_they_do_apart() {
    let read = |bytes: &[u8]| Records::<Variant>::new(bytes).map(Result::ok).collect::<Vec<_>>();
    let files = inputs("");
    for ((first_name, first), (second_name, second)) in files.iter().flat_map(|a| files.iter().map(move |b| (a, b))) {
        // A file has one encoding, and a title cannot stand on the line of a result.
        let is_one_encoding = (first_name == "same-utf-16") == (second_name == "same-utf-16");
        if is_one_encoding && (second_name != "same-title-and-gaps" || first.ends_with(b"\n")) {
            let joined = read(&[&first[..], second].concat());
            assert_eq!(joined, [read(first), read(second)].concat(), "{first_name}, then {second_name}");
        }
    }
}
