//! Rare endings and forced moves, each worked out from the rules.

use jumprace::{Army, Game, Move, MoveList, Outcome, Side};

use crate::common::{after, game, position};

const GREEN_AT_START: &str = "a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,a3,c3,e3,g3,i3";
const RED_AT_START: &str = "j10,h10,f10,d10,b10,i9,g9,e9,c9,a9,j8,h8,f8,d8,b8";

fn outcome(rules: &str, start: &str, moves: &str) -> Option<String> {
    let game = game(rules);
    game.outcome(&after(&game, position(&game, start), moves)).as_ref().map(Outcome::to_string)
}

fn written(moves: &[Move]) -> String {
    let mut moves = Vec::from_iter(moves.iter().map(Move::to_string));
    moves.sort();
    moves.join(" ")
}

#[test]
fn an_army_with_men_to_drop_has_not_finished() {
    assert_eq!(outcome("conspirators,men=2", "a1/h9,i9 2", ""), None);
    assert_eq!(outcome("conspirators,men=2", "a1,b1/h9,i9 2", "").unwrap(), "places 1 2 (finished)");
}

#[test]
fn the_rounds_after_leave_home_are_still_watched() {
    let rules = "ugolki,leave-home=2,limit=5";
    assert_eq!(outcome(rules, "e4/d5 1 4", "e4-e3 d5-d6"), None);
    assert_eq!(outcome(rules, "e4/d5 1 4", "e4-d4 d5-d6").unwrap(), "places 2 1 (leave-home)");
    assert_eq!(outcome(rules, "e4/d5 1 5", "e4-e3 d5-d6").unwrap(), "places 1 1 (limit)");
}

#[test]
fn a_withdrawal_undoes_only_the_finishes_of_its_own_side() {
    for (rules, before, side, expected) in [
        ("chinese-checkers,players=4", "e17/i9/j9/k9 2", 1, "e17/-/j9/k9 3"),
        ("chinese-checkers,players=3,armies=2", "e17/i9/j9/k9/h9/g9 2", 0, "-/i9/j9/-/h9/g9 2"),
    ] {
        let game = game(rules);
        assert_eq!(game.withdraw(&position(&game, before), Side::new(side)), Ok(position(&game, expected)), "{rules}");
    }
}

#[test]
fn red_scores_the_difference_at_saltas_limit() {
    // Each army starts 105 steps away. Red has gained two, and the opener is allowed one.
    let ended = format!("{GREEN_AT_START}/{} 1 4", RED_AT_START.replace("d8", "f6"));
    assert_eq!(outcome("salta,limit=3", &ended, "").unwrap(), "places 2 1 (limit, 1 point)");
    let ended = ended.replace(" 1 4", " 2 4");
    assert_eq!(outcome("salta,first=2,limit=3", &ended, "").unwrap(), "places 2 1 (limit, 3 points)");
}

#[test]
fn a_blockade_is_legal_if_every_move_is_one_and_the_opponent_then_passes() {
    let game = game("salta");
    let walled_in = position(&game, &format!("a5,c5,e5,g5,i5,b6,d6,f6,h6,j6,a7,c7,e7,g7,i7/{RED_AT_START} 1"));
    assert_eq!(written(&game.moves(&walled_in)), "a5-b4 c5-b4 c5-d4 e5-d4 e5-f4 g5-f4 g5-h4 i5-h4 i5-j4");
    let red_to_move = after(&game, walled_in, "a5-b4");
    assert_eq!(written(&game.moves(&red_to_move)), "pass");
    assert_eq!(game.check_move(&red_to_move, Move::PASS), Ok(()));
}

#[test]
fn an_army_off_turn_must_jump_if_its_step_would_end_the_game() {
    let game = game("salta,duty=called,first=2,limit=3");
    let men = format!("{}/{}", GREEN_AT_START.replace("e3", "e5"), RED_AT_START.replace("d8", "f6"));
    let mut moves = MoveList::new();
    game.army_moves_into(&position(&game, &format!("{men} 2 3")), Army::new(0), &mut moves);
    assert_eq!(written(&moves), "e5-g7");
}

#[test]
fn a_man_with_two_jumps_must_take_one() {
    let game = game("salta");
    let (green, red) = (GREEN_AT_START.replace("e3", "e5"), RED_AT_START.replace("d8", "d6").replace("f8", "f6"));
    assert_eq!(written(&game.moves(&position(&game, &format!("{green}/{red} 1 3")))), "e5-c7 e5-g7");
}

#[test]
fn a_round_does_not_begin_with_an_army_that_is_skipped() {
    // Army 1 has finished, and army 3 is still at home.
    let game: jumprace::Variant = "halma,armies=2,leave-home=2".parse().unwrap();
    let at_its_turn = game.parse_position("p16/m16/m15/o16 1 3");
    assert_eq!(at_its_turn, Err(jumprace::SetupError::NotPlaying(jumprace::Army::new(0))));
    let at_the_next = game.parse_position("p16/m16/m15/o16 2 3").unwrap();
    assert_eq!(game.outcome(&at_the_next).unwrap().to_string(), "places 2 1 (leave-home)");
}
