//! Reading drops nothing but a title.

use std::ops::Range;

use fastrand::Rng;
use jumprace::record::{Cause, ReadError, Records};
use jumprace::{Game, Record, Variant};

use crate::text::outline;

/// The outline of a file. In both, `@` stands for the rules of Ugolki.
fn read(file: &str) -> Vec<String> {
    const RULES: &str = "[Rules \"ugolki\"]";
    outline(file.replace('@', RULES)).iter().map(|item| item.replace(RULES, "@")).collect()
}

#[test]
fn a_result_is_no_title() {
    for line in [
        "1-0 (time)",
        "Result: 1-0",
        "Result: *",
        "½-½ agreed",
        "Anna lost (0 : 1)",
        "so it is 1/2-1/2",
        "and resign=2",
    ] {
        assert_eq!(read(&format!("@\n1. c3-e3\n\n{line}\n\n@")), ["line 4", "@ *"], "{line}");
        assert_eq!(read(&format!("@\n1. c3-e3 *\n\n{line}\n\n@")), ["@ 1. c3-e3 *", "line 4", "@ *"], "{line}");
    }
}

#[test]
fn moves_are_no_title() {
    for line in ["c3e3 e5e4", "1) c3e3 e5e4"] {
        assert_eq!(read(&format!("@\n\n{line}\n\n@")), ["@ 1. c3-e3 e5-e4 *", "@ *"]);
    }
    for line in ["she played c3e3 at once", "and then C3 x E3", "好棋c3-e3", "now \u{441}3-\u{435}3"] {
        assert_eq!(read(&format!("@\n\n{line}\n\n@")), ["line 3", "@ *"], "{line}");
        assert_eq!(read(&format!("@*\n\n{line}\n\n@")), ["@ *", "line 3", "@ *"], "{line}");
    }
}

#[test]
fn a_line_that_begins_like_a_move_goes_on_with_a_game_that_has_no_result() {
    for line in ["1. e7 is a drop", "c3-z9", "pass, she said"] {
        assert_eq!(read(&format!("@\n\n{line}\n\n@")), ["line 3", "@ *"], "{line}");
    }
}

#[test]
fn a_game_with_no_tags_is_refused_for_want_of_rules() {
    let file = "[Rules \"ugolki\"]\n1. c3-e3 *\n\n1. c3-e3 e5-e4 (a good move)\n\n[Rules \"ugolki\"]";
    let faults =
        Records::<Variant>::new(file).map(|item| item.err().map(|error| (error.line(), error.cause().clone())));
    assert_eq!(Vec::from_iter(faults), [None, Some((4, Cause::MissingRules)), None]);
}

#[test]
fn two_headers_do_not_merge() {
    let (first, second) = ("[Event \"A\"]\n[Position \"a1/h8 1\"]", "@ [Event \"B\"] *");
    for next in ["[Event \"B\"]\n@", "@\n[Event \"B\"]", "[Event \"B\"]\n\n@"] {
        assert_eq!(read(&format!("{first}\n\n{next}")), ["line 1", second], "{next}");
    }
    assert_eq!(read("@\n[Event \"B\"]\n\n[Event \"C\"]\nc3-e3"), [second, "line 4"]);
    assert_eq!(read("@\n\n[Note \"a\"]\n\n[Note \"b\"]\n\nc3-e3"), ["@ [Note \"a\"] [Note \"b\"] 1. c3-e3 *"]);
}

#[test]
fn a_comment_stays_with_its_game() {
    for (between, first, second) in [
        ("\n\n{a}\n\n", "{a} ", ""),
        ("\n\n{a}\n{b}\n\nTitle\n\n", "{a} {b} ", ""),
        ("\n{a}\n", "{a} ", ""),
        ("\n\n{a}\n\n{b}\n", "{a} ", "{b} "),
        ("\n\nTitle\n\n{b}\n\n", "", "{b} "),
        ("\n\n{a}\n-----\n{b}\n", "{a} ", "{b} "),
        ("\n\u{feff}{b}\n\n", "", "{b} "),
    ] {
        let next = format!("@ {second}*");
        assert_eq!(read(&format!("@ 1-0{between}@")), [&*format!("@ resign=2 {first}1-0"), &next], "{between:?}");
        assert_eq!(read(&format!("@ a1-a8 c3-e3 1-0{between}@")), ["line 1", &next], "{between:?}");
    }
}

/// A game as it was put into a file.
#[derive(Debug)]
struct Written {
    /// With those of any games below it that have no tags, since an error covers all up to the next tags.
    lines: Range<usize>,
    has_position: bool,
    moves: Vec<&'static str>,
    places: Option<[u8; 2]>,
    comments: usize,
    /// Whether it has anything that may be refused.
    is_sloppy: bool,
    /// Whether a game with no tags follows, which must be refused.
    has_stray_game: bool,
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn write_moves(random: &mut Rng, file: &mut String, game: &mut Written) {
    let (dash, number) = (pick(random, &["-", "", "x", " – "]), pick(random, &["", "1. ", "1) ", "1..."]));
    for mv in &game.moves {
        let (before, after) = match random.u8(..24) {
            0 => ("and then Anna played ", ""),
            1 => ("", " (a very good move indeed)"),
            _ => ("", ""),
        };
        game.is_sloppy |= before != after;
        *file += &format!("{before}{number}{}{after}{}", mv.replace('-', dash), pick(random, &[" ", "\n", "\n\n"]));
    }
}

fn write_game(random: &mut Rng, file: &mut String, number: usize) -> Written {
    let first_line = file.matches('\n').count() + 1;
    let (result, places) = pick(random, &[("", None), ("*", None), ("1-0", Some([1, 2])), ("½-½", Some([1, 1]))]);
    let moves = ["c3-e3", "e5-e4", "d4-d5", "h5-h4"][..random.usize(..5)].to_vec();
    let (lines, has_position) = (first_line..0, random.bool());
    let mut game = Written { lines, has_position, moves, places, comments: 0, is_sloppy: false, has_stray_game: false };

    *file += pick(random, &["", "", "Game 2\n", "Club night, 2021-01-10\n\n"]);
    *file += &format!("[Event \"{number}\"]\n");
    if has_position {
        *file += &format!("[Position{} \"c3,d3,d4/e5,h5 1\"]\n", pick(random, &["", ":"]));
    }
    game.is_sloppy = random.u8(..10) == 0;
    *file += if game.is_sloppy { "\n" } else { pick(random, &["[Rules \"ugolki\"]\n", "\n[Rules \"ugolki\"]\n\n"]) };
    let is_tagged = !result.is_empty() && random.u8(..4) == 0;
    if is_tagged {
        *file += &format!("[Result \"{result}\"]\n\n");
    }
    write_moves(random, file, &mut game);
    if !is_tagged && !result.is_empty() {
        let (before, after) = pick(random, &[("", ""), ("", ""), ("", ""), ("Result: ", ""), ("", " (on time)")]);
        game.is_sloppy |= before != after;
        *file += &format!("{before}{result}{after}\n\n");
    }
    if random.u8(..4) == 0 {
        game.comments = 1;
        *file += "{a close game}\n\n";
    }
    if !game.moves.is_empty() && random.u8(..8) == 0 {
        (game.is_sloppy, game.has_stray_game) = (true, true);
        *file += pick(random, &["1. c3-e3 e5-e4 (a good move)", "c3e3 1-0", "Next game: c3-e3 was all"]);
    }
    *file += "\n\n";
    game.lines.end = file.matches('\n').count() + 1;
    game
}

fn holds(record: &Record<Variant>, game: &Written) -> bool {
    record.played_moves().map(|mv| mv.to_string()).eq(game.moves.iter().copied())
        && record.outcome().map(|outcome| outcome.places().to_vec()) == game.places.map(Vec::from)
        && (*record.start() != record.game().start()) == game.has_position
        && (0..=record.ply()).map(|ply| record.comments_at(ply).len()).sum::<usize>() == game.comments
}

#[test]
fn every_move_and_result_is_in_a_record_or_in_an_error() {
    for seed in 0..3000 {
        let (mut random, mut file) = (Rng::with_seed(seed), String::new());
        let games = Vec::from_iter((0..4).map(|number| write_game(&mut random, &mut file, number)));
        let items: Vec<Result<Record<Variant>, ReadError>> = Records::new(&file).collect();
        for (number, game) in games.iter().enumerate() {
            let record = items.iter().flatten().find(|record| record.tag("Event") == Some(&number.to_string()));
            let is_read = record.is_some_and(|record| holds(record, game)) && !game.has_stray_game;
            let is_refused =
                items.iter().any(|item| item.as_ref().is_err_and(|error| game.lines.contains(&error.line())));
            assert!(is_read != is_refused, "seed {seed}, {game:?} in\n{file}\n{items:#?}");
            assert!(is_read || game.is_sloppy, "seed {seed}, {game:?} in\n{file}\n{items:#?}");
        }
    }
}
