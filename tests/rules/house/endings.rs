//! House rules that decide the ending.

use jumprace::house::{HouseGame, HouseRule, LegalMoves, Verdict};
use jumprace::{Army, Game, Move, MoveError, Position, Record, SetupError, Side, Variant};

use super::rules::{Deadline, Lift, Margin};
use crate::common::{after, game, position};

fn under<R: HouseRule>(rules: &str) -> Variant {
    game(rules).with_house_rule::<R>().into()
}

fn outcome(game: &Variant, position: &Position) -> String {
    game.outcome(position).map_or("in play".into(), |outcome| outcome.to_string())
}

#[test]
fn the_last_man_is_lifted_and_that_wins() {
    let game = under::<Lift>("chinese-checkers");
    let two_left = after(&game, position(&game, "e13,h13/i9 1 30"), "e13-e14");
    assert_eq!((&*game.setup(&two_left).to_string(), &*outcome(&game, &two_left)), ("h13/i9 2 30", "in play"));
    let end = after(&game, two_left, "i9-i8 h13-h14");
    assert_eq!((&*game.setup(&end).to_string(), &*outcome(&game, &end)), ("-/i8 2 31", "places 1 2 (finished)"));
    assert!(game.has_finished(&end, Army::new(0)) && !game.has_withdrawn(&end, Side::new(0)));
    assert_eq!(position(&game, "-/i8 2 31"), end);
}

#[test]
fn an_army_that_resigned_has_not_finished_by_having_no_men() {
    let game = under::<Lift>("chinese-checkers,players=3");
    let next = game.withdraw(&position(&game, "i5/i9/k9 1 7"), Side::new(1)).unwrap();
    assert_eq!(game.setup(&next).to_string(), "i5/-/k9 1 7 withdrawn=2");
    assert_eq!(position(&game, "i5/-/k9 1 7 withdrawn=2"), next);
    assert_eq!(game.standings(&next).to_string(), "1 3 1");
    assert_eq!(game.standings(&position(&game, "i5/-/k9 1 7")).to_string(), "2 1 2");
}

#[test]
fn a_rule_ranks_the_sides_at_the_limit_and_before_it() {
    // By distance the second side would lead.
    let game = under::<Lift>("chinese-checkers,limit=50");
    assert_eq!(outcome(&game, &position(&game, "i5/j5,k5 1 51")), "places 1 2 (limit)");
    let before = position(&game, "i5/j5,k5 1 9");
    assert_eq!([game.standings(&before), game.cutoff_places(&before)].map(|places| places.to_string()), ["1 2"; 2]);
}

#[test]
fn a_side_that_misses_the_deadline_loses_and_two_draw() {
    let game = under::<Deadline>("ugolki");
    for (text, expected) in [
        ("e1/a8 2 30", "in play"),
        ("e1/a8 1 31", "places 2 1 (house-rule)"),
        ("f1/d8 1 31", "places 1 2 (house-rule)"),
        ("e1/d8 1 31", "places 1 1 (house-rule)"),
        ("f1/c8 1 31", "in play"),
    ] {
        assert_eq!(outcome(&game, &position(&game, text)), expected, "{text}");
    }
    let mut record = Record::try_from_position(game.clone(), position(&game, "e1/a8 2 30")).unwrap();
    record.play_text("a8-a7").unwrap();
    assert_eq!(game.setup(record.position()).to_string(), "e1/a7 1 31");
    assert_eq!(game.play(record.position(), "e1-f1".parse().unwrap()), Err(MoveError::GameOver));
    let sentence = record.ending().unwrap().to_string().to_lowercase();
    assert!(sentence.contains("a man was still near its home after round 30") && sentence.contains("player 2 wins"));
}

#[test]
fn the_loser_plays_on_and_the_margin_is_the_score() {
    for rules in ["ugolki", "ugolki,reply=true"] {
        let game = game(rules).with_house_rule::<Margin>();
        let mut record = Record::try_from_position(game.clone(), game.parse_position("d5/g1 1 9").unwrap()).unwrap();
        for mv in ["d5-e5", "g1-f1", "f1-e1"] {
            record.play_text(mv).unwrap();
            assert_eq!((record.outcome(), game.turn(record.position()).army()), (None, Army::new(1)), "{rules} {mv}");
        }
        assert_eq!(game.setup(record.position()).to_string(), "e5/e1 2 11 tally=2");
        let resigned = game.withdraw(record.position(), Side::new(1)).unwrap();
        assert_eq!(game.outcome(&resigned).unwrap().places().to_string(), "1 2");
        record.play_text("e1-d1").unwrap();
        assert_eq!(record.outcome().unwrap().to_string(), "places 1 2 (finished, 3 points)");
        assert_eq!(record.to_string().parse::<Record<HouseGame<Margin>>>().as_ref(), Ok(&record));
    }
}

#[test]
fn a_tally_is_part_of_the_position_and_needs_a_house_rule() {
    let margin = under::<Margin>("ugolki");
    let [one, two] = ["e5/e1 2 11 tally=1", "e5/e1 2 11 tally=2"].map(|text| position(&margin, text));
    assert!(one != two && margin.position_hash(&one) != margin.position_hash(&two));
    let error = game("ugolki").parse_position("d5/e1 2 11 tally=2").unwrap_err();
    assert!(matches!(&error, SetupError::Other(message) if message.contains("tally")), "{error}");
}

/// The game ends when anyone withdraws, and the later a side sits the better its place.
struct Whim;

impl HouseRule for Whim {
    const NAME: &str = "whim";

    fn judge(game: &Variant, position: &Position, verdict: &mut Verdict<'_>) {
        if game.sides().any(|side| game.has_withdrawn(position, side)) {
            verdict.end("somebody left", |side| std::cmp::Reverse(side.index()));
        }
    }
}

#[test]
fn a_side_that_withdrew_is_last_whatever_the_rule_says() {
    for (rules, side, expected) in
        [("halma,players=3", 2, "places 2 1 3 (house-rule)"), ("halma", 1, "places 1 2 (withdrawal)")]
    {
        let game = under::<Whim>(rules);
        assert_eq!(outcome(&game, &game.withdraw(&game.start(), Side::new(side)).unwrap()), expected);
    }
}

/// Nobody may move after round 3.
struct Curfew;

impl HouseRule for Curfew {
    const NAME: &str = "curfew";

    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        moves.forbid("it is late", |_| game.round(position) > 3);
    }
}

#[test]
fn a_game_that_is_stuck_has_no_call() {
    let game = under::<Curfew>("salta,duty=called");
    // Red could jump e5 from f6, and steps instead.
    let end = after(&game, game.start(), "e3-d4 f8-e7 d4-e5 e7-f6 a3-b4 b8-a7");
    assert!(game.setup(&end).open_call().is_some() && outcome(&game, &end).contains("stuck"));
    assert_eq!((game.moves(&end).len(), game.count_moves(&end), game.move_set(&end).len()), (0, 0, 0));
    assert_eq!((game.best_first(&end).next(), game.play(&end, Move::SALTA)), (None, Err(MoveError::GameOver)));
    assert_eq!(game.position(&game.setup(&end)), Ok(end));
}
