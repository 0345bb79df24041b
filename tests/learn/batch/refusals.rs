//! A call that a batch refuses says why, and changes no game.

use jumprace::learn::{Batch, BatchError, Buffers, Part};
use jumprace::{Game, MoveError, Perspective};

use super::arrays::Arrays;
use crate::common::game;

/// Five games of Ugolki, whose next action cuts them off, and a legal action for each.
fn five_games() -> (Batch, [u16; 5]) {
    let batch = Batch::new(game("ugolki"), 5, Perspective::Mover).unwrap().with_ply_cap(2).unwrap();
    let action = |mv: &str| [batch.rules().action_index(mv.parse().unwrap()).unwrap(); 5];
    let (mut stepped, first, second) = (batch.clone(), action("c3-e3"), action("d4-d5"));
    stepped.step(&first, Buffers::<u8>::default()).unwrap();
    (stepped, second)
}

/// The error of a call, after which the batch must go on like one that was never called.
fn refusal(call: impl FnOnce(&mut Batch, [u16; 5], &mut Arrays) -> Result<(), BatchError>) -> BatchError {
    let (mut batch, actions) = five_games();
    let (mut twin, mut found, mut expected) = (batch.clone(), Arrays::new(&batch), Arrays::new(&batch));
    let error = call(&mut batch, actions, &mut found.clone()).unwrap_err();
    batch.observe(found.buffers()).unwrap();
    twin.observe(expected.buffers()).unwrap();
    assert!(found == expected, "{error}");
    batch.step(&actions, found.buffers()).unwrap();
    twin.step(&actions, expected.buffers()).unwrap();
    assert!(found == expected && found.cut_off == [true; 5], "{error}");
    error
}

#[test]
fn an_illegal_action_names_its_game_and_writes_nothing() {
    let error = refusal(|batch, mut actions, arrays| {
        (actions[3], actions[4]) = (0, u16::MAX);
        let result = batch.step(&actions, arrays.buffers());
        assert!(*arrays == Arrays::new(batch));
        result
    });
    assert_eq!(error.to_string(), "action 0 is illegal in game 3: an army that has a move may not pass");
}

#[test]
fn an_illegal_action_in_one_part_stops_all_the_parts() {
    let error = refusal(|batch, mut actions, arrays| {
        actions[4] = 1381;
        batch.step_in_parts(&actions, arrays.buffers(), 3, |parts| parts.for_each(Part::run))
    });
    assert_eq!(error, BatchError::IllegalAction { game: 4, action: 1381, reason: MoveError::NoSuchAction(1381) });
}

#[test]
fn every_part_must_be_run() {
    let two_of = |parts| {
        refusal(|batch, actions, arrays| {
            batch.step_in_parts(&actions, arrays.buffers(), parts, |all| all.take(2).for_each(Part::run))
        })
    };
    assert_eq!(two_of(3).to_string(), "the part that begins with game 4 was not run");
    assert_eq!(two_of(0).to_string(), "the number of parts must be at least 1");
}

#[test]
fn a_wrong_length_names_its_buffer() {
    macro_rules! check {
        ($($buffer:ident)+) => {$(
            for is_long in [false, true] {
                let error = refusal(|batch, actions, arrays| {
                    if is_long { arrays.$buffer.push(Default::default()) } else { _ = arrays.$buffer.pop() }
                    assert!(batch.observe(arrays.buffers()).is_err());
                    batch.step(&actions, arrays.buffers())
                });
                assert!(matches!(error, BatchError::WrongLength { buffer: stringify!($buffer), .. }), "{error}");
            }
        )+};
    }
    check!(observations last_observations legal_actions legal_counts masks mask_bits);
    check!(sides last_sides armies rounds rewards ended cut_off);
    check!(turns_in_round distances last_rounds last_turns_in_round last_distances);
    let error = refusal(|batch, actions, arrays| batch.step(&actions[1..], arrays.buffers()));
    assert_eq!(error.to_string(), "`actions` has 4 numbers, but 5 games need 1 each");
}

#[test]
fn a_row_must_have_room_for_every_legal_action() {
    let with_row = |row, len| {
        refusal(|batch, actions, _| {
            batch.step(&actions, Buffers::<u8>::default().legal_actions(&mut vec![0; len], row))
        })
    };
    // Ugolki's start has 38 moves.
    assert_eq!(with_row(37, 5 * 37), BatchError::RowTooShort { game: 0, count: 38, row: 37 });
    assert!(matches!(with_row(0, 0), BatchError::Zero(_)));
    assert!(matches!(with_row(usize::MAX, 0), BatchError::WrongLength { .. }));
    let (mut batch, actions) = five_games();
    batch.step(&actions, Buffers::<u8>::default().legal_actions(&mut [0; 5 * 38], 38)).unwrap();
}

#[test]
fn a_start_must_be_a_position_of_the_rules_that_goes_on() {
    let set = |index, start| refusal(|batch, _, _| batch.set_start(index, start)).to_string();
    let ugolki = game("ugolki");
    assert_eq!(set(5, ugolki.start()), "there is no game 5 in a batch of 5");
    for other in ["halma", "salta", "conspirators", "chinese-checkers,players=6", "ugolki,limit=9"] {
        assert_eq!(set(0, game(other).start()), "the start is a position of other rules");
    }
    assert_eq!(
        set(0, ugolki.parse_position("h8/g2 2").unwrap()),
        "the game is over at its start: places 1 2 (finished)"
    );
    let (batch, _) = five_games();
    assert_eq!((batch.position(5), batch.last_position(5), batch.last_outcome(5)), (None, None, None));
}

#[test]
fn a_batch_that_could_not_step_is_not_made() {
    let new = |rules, games| Batch::new(game(rules), games, Perspective::Fixed);
    assert_eq!(new("halma", 0).unwrap_err().to_string(), "the number of games must be at least 1");
    assert_eq!(new("halma", usize::MAX).unwrap_err(), BatchError::TooManyGames(usize::MAX));
    assert_eq!(
        new("halma", 1).unwrap().with_ply_cap(0).unwrap_err().to_string(),
        "the cap on plies must be at least 1"
    );
    let walled_in = new("ugolki,home=a1,holes=a2+b1+b2", 1).unwrap_err();
    assert!(matches!(walled_in, BatchError::OverAtStart(_)), "{walled_in}");
}
