//! House rules: each does what it says, and all the rest is inherited.

mod endings;
mod inherited;
mod rules;

use jumprace::house::{HouseGame, HouseRule, LegalMoves};
use jumprace::{Army, Game, Move, MoveError, Path, Position, Record, RulesErrorKind, Variant};

use crate::common::{after, game, position};
use rules::{Capture, HopOut, Knights, OnlyHops, StopInShelter, Swap};

fn moves(game: &Variant, position: &Position) -> String {
    let mut moves = Vec::from_iter(game.moves(position).iter().map(Move::to_string));
    moves.sort();
    moves.join(" ")
}

fn refusal(game: &Variant, position: &Position, text: &str) -> String {
    game.parse_move(position, text).unwrap_err().to_string()
}

fn path(game: &Variant, position: &Position, mv: &str) -> String {
    game.path(position, mv.parse().unwrap()).unwrap().to_string()
}

/// The next cells, and the move that stopping makes.
fn next_hops(game: &Variant, position: &Position, path: &str) -> (String, Option<String>) {
    let next = game.next_hops(position, &path.parse::<Path>().unwrap()).unwrap();
    (format!("{:?}", next.cells()), next.stop().map(|mv| mv.to_string()))
}

#[test]
fn a_swap_exchanges_two_men_and_can_finish() {
    let game: Variant = game("chinese-checkers").with_house_rule::<Swap>().into();
    let start = position(&game, "e13/e14,i9 1 5");
    assert_eq!(next_hops(&game, &start, "e13").0, "{e12, f12, d13, f13, e14, e15}");
    assert_eq!(next_hops(&game, &start, "e13-e14"), ("{}".into(), Some("e13-e14".into())));
    let end = after(&game, start, "e13-e14");
    assert_eq!(game.setup(&end).to_string(), "e14/i9,e13 2 5");
    assert_eq!(game.outcome(&end).unwrap().to_string(), "places 1 2 (finished)");
    assert_eq!(refusal(&game, &position(&game, "e12/e13 1"), "e12-e13"), "e13 is taken");
}

#[test]
fn hopped_enemies_are_captured_and_the_last_one_loses() {
    let game: Variant = game("ugolki").with_house_rule::<Capture>().into();
    let start = position(&game, "a1,b1/c2,d4,h1 1");
    assert_eq!(game.setup(&after(&game, start, "a1-e5")).to_string(), "b1,e5/h1 2 1");

    let mut record = Record::try_from_position(game.clone(), position(&game, "a5/b6 1")).unwrap();
    record.play_text("a5-c7").unwrap();
    assert_eq!(record.outcome().unwrap().to_string(), "places 1 2 (withdrawal)");
    assert_eq!(record.ending().unwrap().to_string(), "Player 2 had no man left, so player 1 wins.");
    assert_eq!(game.parse_position(&game.setup(record.position()).to_string()).as_ref(), Ok(record.position()));
}

#[test]
fn a_path_that_would_capture_other_men_is_refused() {
    let game: Variant = game("ugolki,directions=orthogonal").with_house_rule::<Capture>().into();
    let start = position(&game, "a1/b1,c2,a2,b3,h1 1");
    let usual = path(&game, &start, "a1-c3");
    let other = if usual == "a1-c1-c3" { "a1-a3-c3" } else { "a1-c1-c3" };
    assert!(game.parse_move(&start, &usual).is_ok());
    assert!(refusal(&game, &start, other).contains("other hops"));
    assert_eq!(next_hops(&game, &start, other).1, None);
}

#[test]
fn a_captured_conspirator_is_dropped_again() {
    let game: Variant = game("conspirators,men=1").with_house_rule::<Capture>().into();
    let next = after(&game, position(&game, "e7/f7 1 3"), "e7-g7");
    assert_eq!((game.men_to_drop(&next, Army::new(1)), game.count_moves(&next)), (1, 44));
}

#[test]
fn a_chain_ends_in_a_shelter() {
    let usual = game("conspirators,men=3");
    let game: Variant = usual.with_house_rule::<StopInShelter>().into();
    // The only way from c4 to c2 is through the shelter a4.
    let start = position(&game, "c4,i9,j12/b4,b3,m9 1 9");
    assert_eq!(
        usual.destinations(&usual.position(&game.setup(&start)).unwrap(), "c4".parse().unwrap()).to_string(),
        "a2+c2+c3+d3+a4+d4+b5+c5+d5"
    );
    assert_eq!(game.destinations(&start, "c4".parse().unwrap()).to_string(), "a2+c3+d3+a4+d4+b5+c5+d5");
    assert_eq!(refusal(&game, &start, "c4-c2"), "a chain ends in a shelter");
    assert_eq!(refusal(&game, &start, "c4-a4-c2"), "a chain ends in a shelter");
    assert_eq!(next_hops(&game, &start, "c4-a4"), ("{}".into(), Some("c4-a4".into())));
}

#[test]
fn a_man_at_home_must_hop_over_an_enemy() {
    let game: Variant = game("ugolki,directions=orthogonal").with_house_rule::<HopOut>().into();
    let start = position(&game, "a1,b1,c2,b3,g7/a2,h1 1");
    assert_eq!(moves(&game, &start), "a1-a3 a1-c1 a1-c3");
    assert_eq!(path(&game, &start, "a1-c1"), "a1-a3-c3-c1");
    for text in ["g7-g8", "b1-c1", "a1-c1-c3"] {
        assert_eq!(refusal(&game, &start, text), "a man at home must hop over the enemy", "{text}");
    }
    assert_eq!(next_hops(&game, &start, "a1").0, "{a3}");
    assert_eq!(next_hops(&game, &start, "b1").0, "{}");
    assert_eq!(moves(&game, &position(&game, "d5/d6 1")), "d5-c5 d5-d4 d5-d7 d5-e5");
}

#[test]
fn an_army_that_the_rule_leaves_no_move_passes_or_is_stuck() {
    let [passing, ending]: [Variant; 2] =
        ["ugolki,stuck=pass", "ugolki"].map(|rules| game(rules).with_house_rule::<OnlyHops>().into());
    let outcome = |game: &Variant, text| game.outcome(&position(game, text)).map(|outcome| outcome.to_string());
    assert_eq!(moves(&passing, &position(&passing, "a1/g4,h4 1")), "pass");
    assert_eq!(passing.play(&position(&passing, "a1/g4,h4 2"), Move::PASS), Err(MoveError::NeedlessPass));
    assert_eq!(outcome(&passing, "a1/g4,h4 1"), None);
    assert_eq!(outcome(&ending, "a1/g4,h4 1").unwrap(), "places 1 1 (stuck)");
    assert_eq!(outcome(&passing, "a1/h4 1").unwrap(), "places 1 1 (stuck)");
}

/// Forbids every move, after it has asked the game without the rule for its own.
struct Asks;

impl HouseRule for Asks {
    const NAME: &str = "asks";

    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        assert_eq!(game.position(&game.setup(position)).as_ref(), Ok(position));
        assert_eq!(Vec::from_iter(&game.move_set(position)), **moves);
        moves.forbid("the first army waits", |_| game.turn(position).army() == Army::new(0));
    }
}

#[test]
fn a_rule_is_shown_a_position_of_the_game_without_it() {
    let game: Variant = game("halma").with_house_rule::<Asks>().into();
    assert_eq!(moves(&game, &game.start()), "pass");
    assert_eq!(game.count_moves(&after(&game, game.start(), "pass")), 40);
}

#[test]
fn distinct_men_keep_their_symbols_when_they_change_places() {
    let game: Variant = game("salta").with_house_rule::<Knights>().into();
    let (start, cells) = (after(&game, game.start(), "a3-b4 j8-i7"), ["a1", "b4"].map(|name| name.parse().unwrap()));
    let next = after(&game, start, "a1-b4");
    assert_eq!(cells.map(|cell| game.man_at(&next, cell)), [1, 0].map(|index| game.man_at(&start, cells[index])));
}

#[test]
fn the_text_names_the_rule_and_reads_only_as_that_rule() {
    let usual = game("halma,limit=9");
    let swap = usual.with_house_rule::<Swap>();
    assert_eq!((&*swap.to_string(), swap.house_rule()), ("halma,limit=9,rank=progress,house-rule=swap", Some("swap")));
    assert!(swap != usual && swap != usual.with_house_rule::<Capture>());
    assert_eq!("Halma, House Rule = Swap, limit=9".parse::<HouseGame<Swap>>().unwrap(), swap);
    assert_eq!(swap.to_builder().unset("limit").build().unwrap().to_string(), "halma,house-rule=swap");
    assert_eq!(swap.with_backend(jumprace::Backend::Portable).unwrap(), swap);
    let mut settings = jumprace::Settings::from(Variant::from(swap.clone()));
    settings.set("limit", "5").unwrap();
    assert_eq!(settings.rules().to_string(), "halma,limit=5,rank=progress,house-rule=swap");
    for (error, words, offset) in [
        ("halma,house-rule=swap".parse::<Variant>().unwrap_err(), "have the house rule `swap`", 6),
        ("halma,house-rule=swap".parse::<HouseGame<Capture>>().unwrap_err(), "have the house rule `swap`", 6),
        ("halma".parse::<HouseGame<Swap>>().unwrap_err(), "lack `house-rule=swap`", 5),
    ] {
        assert_eq!((error.kind(), error.offset()), (RulesErrorKind::HouseRule, Some(offset)));
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!("halma,house-rule=swap,limit=0".parse::<HouseGame<Swap>>().unwrap_err().offset(), Some(22));
}
