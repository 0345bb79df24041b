//! A record's words under a house rule that decides the ending.

use jumprace::house::{HouseGame, HouseRule, Verdict};
use jumprace::{Game, Position, Record, Variant};

use crate::common::game;
use crate::lift::Lift;

/// Side 2 wins by 3 points when round 2 begins. Until then, a loser plays on.
struct Curfew;

impl HouseRule for Curfew {
    const NAME: &str = "curfew";

    fn judge(game: &Variant, position: &Position, verdict: &mut Verdict<'_>) {
        verdict.play_on();
        if game.round(position) == 2 {
            verdict.end("the bell rang", |side| side.index() != 1);
            verdict.score(3);
        }
    }
}

fn played<R: HouseRule>(rules: &str, position: &str, moves: &str) -> Record<HouseGame<R>> {
    let game = game(rules).with_house_rule::<R>();
    let mut record = Record::try_from_position(game.clone(), game.parse_position(position).unwrap()).unwrap();
    moves.split(' ').for_each(|mv| record.play_text(mv).unwrap());
    record
}

fn words<R: HouseRule>(record: &Record<HouseGame<R>>) -> String {
    let ending = record.ending().unwrap();
    format!("{}, {}: {ending}", ending.cause(), ending.verdict())
}

#[test]
fn an_ending_has_the_rules_sentence_and_score() {
    let record = played::<Curfew>("ugolki", "a1/h8 2", "h8-h7");
    assert_eq!(words(&record), "house-rule, win: The bell rang, so player 2 wins. The score is 3 points.");
    #[cfg(feature = "serde")]
    {
        let outcome = &serde_json::to_value(record.view()).unwrap()["outcome"];
        assert_eq!(outcome["ending"]["message"], record.ending().unwrap().to_string());
        assert_eq!((outcome["reason"].as_str(), outcome["points"].as_u64()), (Some("house-rule"), Some(3)));
    }
}

#[test]
fn an_ending_claims_nothing_that_the_rule_has_replaced() {
    let lifted = played::<Lift>("ugolki", "d5/h1 1", "d5-e5");
    assert_eq!(words(&lifted), "house-finish, win: Player 1 finished, and wins.");
    // By progress side 2 would win, since side 1 is still at home.
    let cut_short = played::<Lift>("ugolki,limit=9", "a1/e1,f1 2 9", "f1-f2");
    assert_eq!(words(&cut_short), "limit, win-by-house-rule: Round 9 was the last. Player 1 wins by the house rule.");
}

#[cfg(feature = "serde")]
#[test]
fn no_last_move_is_announced_where_the_loser_plays_on() {
    let view = serde_json::to_value(played::<Curfew>("ugolki,reply=true", "d5/h1 1 5", "d5-e5").view()).unwrap();
    assert_eq!((view["reply_due"].as_bool(), view["outcome"].is_null()), (Some(false), true));
}
