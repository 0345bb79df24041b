//! A position that other rules made is never drawn, counted or played back.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jumprace::{Diagram, Game, Position, Variant, perft, perft_divide};

use crate::common::game;

const CALLS: [fn(&Variant, &Position); 5] = [
    |game, position| _ = Diagram::new(game, position),
    |game, position| _ = perft(game, position, 0),
    |game, position| _ = perft(game, position, 2),
    |game, position| _ = perft_divide(game, position, 1),
    |game, position| game.retrograde().unmoves_into(position, &mut Vec::new()),
];

#[test]
fn each_call_panics_with_the_cause() {
    for (rules, others) in [("ugolki", "halma"), ("ugolki,limit=1", "ugolki"), ("ugolki,players=1", "ugolki")] {
        let (game, position) = (game(rules), game(others).start());
        for (index, call) in CALLS.iter().enumerate() {
            let panic =
                catch_unwind(AssertUnwindSafe(|| call(&game, &position))).expect_err(&format!("{rules} {index}"));
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            assert!(message.unwrap().contains("other rules"), "{message:?}");
        }
    }
}

#[test]
fn equal_rules_that_were_built_twice_are_the_same() {
    let [game, twin] = ["ugolki,men=6"; 2].map(game);
    assert_eq!(Diagram::new(&game, &twin.start()).svg(), Diagram::new(&twin, &twin.start()).svg());
    assert_eq!(perft(&game, &twin.start(), 2), perft(&twin, &twin.start(), 2));
}
