//! Why moves, setups and withdrawals are refused.

use crate::common::{after, game, position};
use jumprace::{
    Army, Cell, Game, Move, MoveError, Outcome, ParseMoveError, Record, Setup, SetupError, Side, WithdrawError,
};

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// Green's e5 can jump Red's f6.
const JUMP_DUE: &str = "a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,a3,c3,e5,g3,i3/j10,h10,f10,d10,b10,i9,g9,e9,c9,a9,j8,h8,f8,f6,b8";
/// Red's only exit is h6, next to i7, which Green's step would fill.
const NEARLY_SHUT_IN: &str =
    "c5,a5,b6,c7,d6,e5,j6,d4,e7,g5,i7,g7,i5,f6,a7/d8,d10,e9,h8,f8,j10,a9,j8,f10,b8,b10,g9,i9,h10,c9 1";
/// Green's a1 can jump to c3, which is also Red's only exit.
const JUMP_DUE_AND_NEARLY_SHUT_IN: &str =
    "a1,c1,a3,d4,a7,c7,e7,g7,i7,b6,d6,f6,h6,j6,j10/b2,b8,d8,f8,h8,j8,a9,c9,e9,g9,i9,b10,d10,f10,h10 1";

#[test]
fn a_refused_move_has_its_reason() {
    use MoveError::*;
    let out_of_reach = |from, to| OutOfReach { from: cell(from), to: cell(to) };
    let jump_due = format!("{JUMP_DUE} 1 3");
    for (rules, start, text, reason) in [
        ("ugolki", "h8/b2 2", "b2-a1", GameOver),
        ("ugolki", "a1/b1,c1,a2,b2,a3,c3,h8 1", "pass", GameOver),
        ("ugolki", "a1/b1,c1,a2,b2,a3,c3,h8 1", "a1-b1", GameOver),
        ("ugolki", "a1/b1,c1,a2,b2,a3,c3,h8 1", "a1-c1-e1", GameOver),
        ("ugolki", "start", "i1-h1", OffBoard(cell("i1"))),
        ("ugolki", "h1/h8 1", "h1-i1", OffBoard(cell("i1"))),
        ("ugolki", "f1/g1 1", "f1-h1-j1", OffBoard(cell("j1"))),
        ("salta", "start", "a3-a4", LightCell(cell("a4"))),
        ("salta", "start", "j2-k3", OffBoard(cell("k3"))),
        ("ugolki,jump-over=enemy", "start", "c3-e3", NotAnEnemy(cell("d3"))),
        ("ugolki", "start", "e1-f1", NoMan(cell("e1"))),
        ("ugolki", "start", "e5-e4", NotYourMan(cell("e5"))),
        ("ugolki", "start", "a1-c1", CellTaken(cell("c1"))),
        ("ugolki", "start", "a1-c1-e1", CellTaken(cell("c1"))),
        ("ugolki", "start", "a1-a1", GoesNowhere),
        ("ugolki", "start", "c1-e1-c1", GoesNowhere),
        ("ugolki", "start", "d1-f1", out_of_reach("d1", "f1")),
        ("ugolki", "start", "d1-f2", out_of_reach("d1", "f2")),
        ("chinese-checkers", "i9/e14 1", "i9-j10", out_of_reach("i9", "j10")),
        ("ugolki,directions=orthogonal", "start", "d1-e2", WrongDirection),
        ("ugolki", "start", "c1-e1-f1", StepInChain { from: cell("e1"), to: cell("f1") }),
        ("ugolki", "start", "d1-e1-g1", StepInChain { from: cell("d1"), to: cell("e1") }),
        ("chinese-checkers", "start", "k4-k5-k6", StepInChain { from: cell("k4"), to: cell("k5") }),
        ("ugolki,jump-over=enemy", "a1,b1/c2,h8 1", "a1-c1-c3", IllegalHop { from: cell("a1"), to: cell("c1") }),
        ("ugolki,forward=true", "c3/h8 1", "c3-b4", NotForward),
        ("ugolki,goal-lock=move", "a1,e5/h8 1", "e5-d5", GoalLocked(cell("e5"))),
        ("ugolki,goal-lock=hop", "a1,e5/d5 1", "e5-c5", GoalLocked(cell("e5"))),
        ("ugolki,home-lock=true", "e4/h8 1", "e4-d4", HomeLocked(cell("d4"))),
        ("chinese-checkers,corners=pass", "i5/e14 1", "i5-h5", ForeignCorner(cell("h5"))),
        ("chinese-checkers,corners=closed", "i5/e14 1", "i5-h5", ForeignCorner(cell("h5"))),
        ("conspirators,men=2", "a1,i9/c3,d4 1", "a1-b2", Sheltered(cell("a1"))),
        ("conspirators,men=2", "i9/h9 1", "i9-j9", DropDue),
        ("conspirators,men=2", "i9/h9 1", "h9", CellTaken(cell("h9"))),
        ("conspirators", "start", "d7", OutsideDropZone(cell("d7"))),
        ("conspirators,men=1", "i9/h9 1", "j9", NothingToDrop),
        ("ugolki", "start", "e1", NothingToDrop),
        ("ugolki", "start", "j1", OffBoard(cell("j1"))),
        ("ugolki", "start", "pass", NeedlessPass),
        ("salta", "start", "pass", NeedlessPass),
        ("salta,duty=called", "start", "salta", NothingToCall),
        ("salta", "start", "b2-d4", NotAnEnemy(cell("c3"))),
        ("salta", "start", "c3-e5", out_of_reach("c3", "e5")),
        ("salta", &jump_due, "a3-b4", JumpDue),
        ("salta,duty=called", &format!("{jump_due} jump=owed"), "a3-b4", JumpDue),
        ("salta,duty=called,first=2,limit=3", &jump_due, "a3-b4", JumpDue),
        ("salta", JUMP_DUE_AND_NEARLY_SHUT_IN, "d4-c3", JumpDue),
        ("salta,duty=called", JUMP_DUE_AND_NEARLY_SHUT_IN, "d4-c3", Blockade),
        ("salta", &NEARLY_SHUT_IN.replace(" 1", " 2"), "pass", NeedlessPass),
        ("salta", NEARLY_SHUT_IN, "g5-h6", Blockade),
    ] {
        let game = game(rules);
        let position = position(&game, start);
        assert_eq!(
            game.parse_move(&position, text),
            Err(ParseMoveError::Illegal(reason)),
            "{rules} | {start} | {text}"
        );
        if let Ok(mv) = text.parse() {
            assert_eq!(game.play(&position, mv), Err(reason), "{rules} | {start} | {text}");
        }
    }
}

#[test]
fn a_move_that_an_option_forbids_is_refused_in_its_name() {
    use MoveError::*;
    let out_of_reach = |from, to| OutOfReach { from: cell(from), to: cell(to) };
    // Green's e5 has Red's d4 behind it.
    let enemy_behind = format!("{} 1 3", JUMP_DUE.replace("f6", "d4").replace("c3", "a5"));
    // Green's e5 can jump f6, and would then have f8 before it.
    let two_jumps = format!("{} 1 3", JUMP_DUE.replace("e9", "a7"));
    for (rules, start, text, reason) in [
        ("halma", "a1,b1,c1/p16 1", "a1-d1", MenInARow),
        ("halma", "a1,b2/c3,d4 1", "a1-e5", MenInARow),
        ("chinese-checkers", "i9,j9/k9 1", "i9-l9", MenInARow),
        ("halma", "a1,b1/p16 1", "a1-d1", out_of_reach("a1", "d1")),
        ("ugolki,holes=e4", "d4/h7 1", "d4-e4", Hole(cell("e4"))),
        ("ugolki,holes=e4", "c4,d4/h7 1", "c4-e4", Hole(cell("e4"))),
        ("ugolki,holes=e4", "c4,d4,f4/h7 1", "c4-e4-g4", Hole(cell("e4"))),
        ("ugolki,holes=e4", "d4/h7 1", "d4-f4", out_of_reach("d4", "f4")),
        ("ugolki,hops=none", "a1,b1/h7 1", "a1-c1", NoHops),
        ("conspirators,men=2,hops=none", "i9,j9/c3,d4 1", "i9-k9", NoHops),
        ("ugolki,hops=single", "a1,b1,d1/h7 1", "a1-c1-e1", OneHopOnly),
        ("ugolki,hops=single", "a1,b1,d1/h7 1", "a1-e1", OneHopOnly),
        ("ugolki,hops=single", "a1,b1/h7 1", "a1-c1-a1-c1", OneHopOnly),
        ("salta", &two_jumps, "e5-g7-e9", OneHopOnly),
        ("salta", &enemy_behind, "e5-c3", BackwardJump),
        ("ugolki,backward=false", "c3/h7 1", "c3-c2", Backward),
        ("ugolki,backward=false", "c3,c2/h7 1", "c3-c1", Backward),
        ("ugolki,backward=false,seats=ne+sw", "e3/c6 1", "e3-e4", Backward),
        ("chinese-checkers,backward=false", "i9/e14 1", "i9-i8", Backward),
        ("ugolki,forward=true", "c3,c2/h7 1", "c3-c1", NotForward),
        ("ugolki,forward=true", "c3,d2/h7 1", "c3-e1", NotForward),
        ("ugolki,forward=true,long-hops=true", "c5,c3/h7 1", "c5-c1", NotForward),
        ("ugolki,directions=orthogonal", "a1,b2/h7 1", "a1-c3", WrongDirection),
        ("ugolki,hop-directions=orthogonal", "a1,b2/h7 1", "a1-c3", WrongDirection),
        ("ugolki,hop-directions=diagonal", "a1,b1/h7 1", "a1-c1", WrongDirection),
        ("ugolki,directions=orthogonal,hop-directions=all", "a1/h7 1", "a1-b2", WrongDirection),
        ("halma,players=4,sides=1+1+2+2,jump-over=enemy", "h8/i8/c9/n9 1", "h8-j8", NotAnEnemy(cell("i8"))),
    ] {
        let (game, case) = (game(rules), format!("{rules} | {start} | {text}"));
        let position = position(&game, start);
        assert_eq!(game.parse_move(&position, text), Err(ParseMoveError::Illegal(reason)), "{case}");
        if let Ok(mv) = text.parse() {
            assert_eq!(game.play(&position, mv), Err(reason), "{case}");
        }
    }
}

#[test]
fn a_lone_cell_is_not_called_a_drop_in_a_game_without_drops() {
    let game = game("ugolki");
    // A man of the mover's, an empty cell, and a man of the opponent's.
    for name in ["c3", "e1", "e5"] {
        let of_path = Record::new(game.clone()).play_path(&[cell(name)]).unwrap_err().to_string();
        let of_text = game.parse_move(&game.start(), name).unwrap_err().to_string();
        assert!(!of_path.contains("drop") && !of_text.contains("drop"), "{of_path} | {of_text}");
    }
}

#[test]
fn a_path_is_checked_hop_by_hop() {
    let game = game("ugolki");
    let position = position(&game, "a1,b1/c2,h8 1");
    for text in ["a1-c1-c3", "A1 x C1 : c3!?", "a1\u{2013}c1\u{2014}c3", "a1-c1-a1-c1-c3", "a1-c3"] {
        assert_eq!(game.parse_move(&position, text), Ok(Move::new(cell("a1"), cell("c3"))), "{text}");
    }
    assert!("a1-c1-c3".parse::<Move>().unwrap_err().to_string().contains("Game::parse_move"));
    assert_eq!(game.check_path(&position, &[]), Err(MoveError::GoesNowhere));
}

#[test]
fn bad_text_names_its_cause_and_place() {
    let of_move = |text: &str| text.parse::<Move>().unwrap_err();
    let of_setup = |text: &str| text.parse::<Setup>().unwrap_err();
    let of_outcome = |text: &str| text.parse::<Outcome>().unwrap_err();
    for (error, offset, part) in [
        (of_move(""), 0, "found the end"),
        (of_move("a0"), 0, "a1 to q17"),
        (of_move("a1-r1"), 3, "`r1`"),
        (of_move("a1-a18"), 3, "`a18`"),
        (of_move("a 1"), 0, "a cell"),
        (of_move("a1 b2"), 3, "`-` between the cells"),
        (of_move("a1-b2 c"), 6, "nothing more"),
        (of_move("passe"), 0, "`passe`"),
        (of_move("b1-\u{430}1"), 3, "(U+0430), which is not a Latin letter"),
        (of_move("b1\u{7}"), 2, "U+0007"),
        (of_setup("a1/b2"), 5, "the army to move"),
        (of_setup("a1/b2 0"), 6, "the army to move"),
        (of_setup("a1,/b2 1"), 3, "a cell"),
        (of_setup("a1/b2 1 4294967296"), 8, "a round from 1 to 4294967295"),
        (of_setup("a1/b2 1 2 3"), 10, "finished, withdrawn, call, jump"),
        (of_setup("a1/b2 1 jump=owed jump=owed"), 18, "twice"),
        (of_setup("a1/b2 1 jump=due"), 13, "`owed`"),
        (of_outcome("1 2 (limit)"), 0, "`places`"),
        (of_outcome("places 1 1 2 (limit)"), 7, "no ranking"),
        (of_outcome("places (limit)"), 7, "no ranking"),
        (of_outcome("places 1 2 (bored)"), 12, "finished, withdrawal"),
        (of_outcome("places 1 2 (limit, 3)"), 20, "`points`"),
        (of_outcome("places 1 2 (limit"), 17, "`)`"),
    ] {
        assert!(error.offset() == offset && error.to_string().contains(part), "{error:?}");
    }
}

#[test]
fn a_refused_setup_has_its_reason() {
    use SetupError::*;
    let [first, second, third] = [0, 1, 2].map(Army::new);
    for (rules, text, reason) in [
        ("ugolki", "a1 1", ArmyCount { expected: 2, found: 1 }),
        ("ugolki", "a1/i9 1", OffBoard(cell("i9"))),
        ("ugolki,holes=e4", "a1/e4 1", Hole(cell("e4"))),
        ("ugolki", "a1/a1 1", NamedTwice(cell("a1"))),
        ("ugolki,camp=1x1", "a1/b2,c3 1", TooManyMen { army: second, most: 1 }),
        ("ugolki", "-/b2 2", TooFewMen { army: first, least: 1 }),
        ("halma,players=4,teams=2", "a1/-/c3/d4 1", TooFewMen { army: second, least: 1 }),
        ("salta", "a1/j10 1", TooFewMen { army: first, least: 15 }),
        ("ugolki", "a1/h8 3", NoSuchArmy(third)),
        ("ugolki", "a1/h8 1 1 finished=3", NoSuchArmy(third)),
        ("ugolki", "a1/h8 1 1 withdrawn=3", NoSuchSide(Side::new(2))),
        ("ugolki", "a1/h8 1 0", RoundZero),
        ("chinese-checkers,players=3", "e17/i9/j9 1", NotPlaying(first)),
        ("chinese-checkers,players=3", "i9/-/j9 2", NotPlaying(second)),
    ] {
        assert_eq!(game(rules).parse_position(text), Err(reason), "{rules} | {text}");
    }
    let offended = JUMP_DUE.replace("a3", "b4");
    for (rules, text, part) in [
        ("ugolki", "h8/g7 2 1 finished=1,1", "twice as finished"),
        ("ugolki", "a1,h8/g7 2 1 finished=1", "not in its goal"),
        ("ugolki,finish=full", "a1/g7 2 1 finished=1", "not in its goal"),
        ("ugolki", "a1/h8 1 1 withdrawn=1,1", "twice as withdrawn"),
        ("ugolki", "a1/h8 1 1 withdrawn=1,2", "every side"),
        ("ugolki", "h8/g7 2 1 withdrawn=1", "has finished"),
        ("chinese-checkers,players=3", "i9/h9/j9 1 1 withdrawn=2", "must be lifted"),
        ("chinese-checkers,players=3", "i9/h9/j9 1 1 withdrawn=2,3", "must be lifted"),
        ("chinese-checkers,players=3", "i9/-/- 1", "must stay"),
        ("ugolki", "a1/h8 1 1 jump=owed", "duty=called"),
        ("salta", &format!("{offended} 2 3 call=a3-b4"), "duty=called"),
        ("salta,duty=called", &format!("{offended} 2 3 call=a3-b4 jump=owed"), "no call"),
        ("salta,duty=called,limit=2", &format!("{offended} 2 3 call=a3-b4"), "over"),
        ("salta,duty=called", &format!("{offended} 2 3 call=c3-b4"), "the last move"),
        ("salta,duty=called", &format!("{offended} 2 3 call=a4-b4"), "the last move"),
        ("salta,duty=called", &format!("{offended} 2 3 call=d4-e5"), "the last move"),
        (
            "salta,duty=called",
            &format!("{} 2 3 call=f6-e5", JUMP_DUE.replace("a3", "a5").replace("b8", "b6")),
            "the last move",
        ),
        ("salta,duty=called", &format!("{offended} 1 3 call=a3-b4"), "the last move"),
        ("salta,duty=called,first=2", &format!("{offended} 2 1 call=a3-b4"), "the last move"),
        ("salta,duty=called", &format!("{} 1 3 jump=owed", JUMP_DUE.replace("e5", "d4")), "needs a jump"),
    ] {
        let message = game(rules).parse_position(text).expect_err(text).to_string();
        assert!(message.contains(part), "{rules} | {text}: {message}");
    }
}

#[test]
fn a_call_names_only_a_step_that_could_have_been_the_last() {
    let (game, offended) = (game("salta,duty=called"), JUMP_DUE.replace("a3", "b4"));
    let is_read = |from, to| game.parse_position(&format!("{offended} 2 3 call={from}-{to}")).is_ok();
    let cells = (0..17).flat_map(|rank| (0..17).filter_map(move |file| Cell::new(file, rank)));
    assert_eq!(Vec::from_iter(cells.clone().filter(|&from| is_read(from, cell("b4")))), ["a3", "a5", "c5"].map(cell));
    assert_eq!(Vec::from_iter(cells.filter(|&to| is_read(cell("a3"), to))), ["b2", "b4"].map(cell));
}

#[test]
fn a_refused_withdrawal_has_its_reason() {
    use WithdrawError::*;
    for (rules, text, side, reason) in [
        ("ugolki", "start", 2, NoSuchSide(Side::new(2))),
        ("ugolki", "h8/b2 2", 1, GameOver),
        ("ugolki", "a1/b1,c1,a2,b2,a3,c3,h8 1", 0, GameOver),
        ("halma,players=1,armies=2", "start", 0, Solitaire),
        ("chinese-checkers,players=3", "e17/i9/j9 2", 0, NotPlaying(Side::new(0))),
        ("chinese-checkers,players=3", "i9/-/j9 1", 1, NotPlaying(Side::new(1))),
    ] {
        let game = game(rules);
        assert_eq!(game.withdraw(&position(&game, text), Side::new(side)), Err(reason), "{rules} | {text}");
    }
}

#[test]
fn the_round_stops_at_its_greatest() {
    let game = game("ugolki");
    let late = after(&game, position(&game, "a1/h8 1 4294967294"), "a1-a2 h8-h7 a2-a3 h7-h6");
    assert_eq!(game.round(&late), u32::MAX);
    let limited = self::game("ugolki,limit=4294967294");
    let last = after(&limited, position(&limited, "a1/h8 2 4294967294"), "h8-h7");
    assert_eq!(limited.outcome(&last).unwrap().to_string(), "places 1 1 (limit)");
}
