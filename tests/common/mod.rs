//! What the tests share. Each uses only some of it.
#![allow(dead_code)]

pub mod example;
#[cfg(feature = "proptest")]
pub mod model;
#[cfg(feature = "proptest")]
pub mod samples;
#[cfg(feature = "proptest")]
pub mod sketch;

use jumprace::{Backend, Game, Move, Position, Variant};

pub fn game(rules: &str) -> Variant {
    rules.parse().unwrap_or_else(|error| panic!("{rules}: {error}"))
}

/// A position from its text, or the usual one for `start`.
pub fn position(game: &Variant, text: &str) -> Position {
    if text == "start" {
        game.start()
    } else {
        game.parse_position(text).unwrap_or_else(|error| panic!("{text}: {error}"))
    }
}

/// The position after moves written with spaces between them.
pub fn after(game: &Variant, position: Position, moves: &str) -> Position {
    moves.split_whitespace().fold(position, |position, text| {
        let mv = game.parse_move(&position, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        game.play_unchecked(&position, mv)
    })
}

/// The moves in order, so that two lists compare and a move listed twice shows.
pub fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves = Vec::from_iter(moves);
    moves.sort();
    moves
}

/// The rows of a table in `tests/vectors`.
pub fn rows<const FIELDS: usize>(table: &str) -> Vec<[&str; FIELDS]> {
    let lines = table.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty());
    let rows = Vec::from_iter(lines.map(|line| Vec::from_iter(line.split('|').map(str::trim)).try_into().expect(line)));
    assert!(!rows.is_empty());
    rows
}

/// The game on each back end that this CPU has.
pub fn on_each_backend(game: &Variant) -> Vec<Variant> {
    static REPORT: std::sync::Once = std::sync::Once::new();
    REPORT.call_once(|| {
        for backend in Backend::ALL.iter().filter(|backend| !backend.is_available()) {
            // Not `eprintln!`, which the harness would hide.
            let notice = format!("NOT TESTED: this CPU cannot run the back end {backend}\n");
            std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
        }
    });
    Backend::ALL.iter().filter_map(|&backend| game.with_backend(backend).ok()).collect()
}
