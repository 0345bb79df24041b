//! Just enough of a WebAssembly module for `perft.mjs` to count move trees with.

use std::cell::RefCell;

use jumprace::{Game, Variant, perft};

thread_local! {
    static INPUT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Appends a character to the text `RULES|POSITION`.
#[unsafe(no_mangle)]
pub extern "C" fn push(character: u8) {
    INPUT.with_borrow_mut(|input| input.push(character.into()));
}

/// Takes the text, and counts from it.
#[unsafe(no_mangle)]
pub extern "C" fn count(depth: u32) -> u64 {
    let input = INPUT.take();
    let (rules, position) = input.split_once('|').expect("rules and a position");
    let game: Variant = rules.parse().expect("valid rules");
    let position = if position == "start" { game.start() } else { game.parse_position(position).expect("a position") };
    perft(&game, &position, depth).try_into().expect("a count that fits")
}
