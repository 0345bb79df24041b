//! Reviews of whole games. `benches/strength` measures how often they are right.

use jumprace::bot::{Analysis, Bot, Grade, Hint, Level, Proof, Review};
use jumprace::{Game, Record, Variant};

use super::play_out;
use crate::common::game;

fn record(rules: &str, position: &str, moves: &str) -> Record<Variant> {
    format!("[Rules \"{rules}\"] [Position \"{position}\"] {moves}").parse().unwrap()
}

#[test]
fn a_review_counts_the_moves_that_were_thrown_away() {
    // A step to the side costs one move, and a step back two.
    let text = r#"[Rules "ugolki,camp=1x1"] [Position "c8/h1 1"] 1. c8-d8 h1-h2 2. d8-c8 h2-g2 resign=1"#;
    let record: Record<Variant> = text.parse().unwrap();
    let bot = Bot::new(record.game(), Level::Medium, 1);
    let reviews = bot.review(&record).unwrap();
    let costs = Vec::from_iter(reviews.iter().map(|review| (review.ply(), review.cost(), review.better().is_some())));
    assert_eq!(costs, [(0, 0.0, false), (1, 1.0, true), (2, 2.0, true), (3, 0.0, false)]);
    assert_eq!(reviews[2].played().to_string(), "d8-c8");
    assert_eq!(record.game().gain(&record.position_at(2).unwrap(), reviews[2].better().unwrap()), 1);
    let grades = Vec::from_iter(reviews.iter().map(|review| review.grade().to_string()));
    assert_eq!(grades, ["fine", "inaccurate", "mistake", "fine"]);
}

#[test]
fn a_review_finds_a_blunder_in_the_opening() {
    let record: Record<Variant> = r#"[Rules "chinese-checkers"] 1. k3-k5 g15-g13 2. k5-k3"#.parse().unwrap();
    let reviews = Bot::new(record.game(), Level::Hard, 1).with_budget(10_000).review(&record).unwrap();
    // The man is back where it began, so about two moves are lost.
    let costs = Vec::from_iter(reviews.iter().map(|review| review.cost()));
    assert!(costs[0] < costs[2] / 2.0 && (1.0..4.0).contains(&costs[2]), "{costs:?}");
}

#[test]
fn to_throw_the_game_away_is_a_blunder() {
    for (rules, position, played, better) in [
        // At the limit, the first draws a won game, and the second loses a drawn one.
        ("ugolki,limit=80,rank=count", "a1,e4/d5,h8 2 80", "h8-g7", "d5-d4"),
        ("ugolki,camp=1x1,limit=80,rank=distance", "e5/d5 2 80", "d5-d6", "d5-c4"),
        ("ugolki,camp=1x1", "g7/b2 1", "g7-g8", "g7-h8"),
        ("ugolki,camp=1x1,reply=true", "h8/b2 2", "b2-b1", "b2-a1"),
    ] {
        let record = record(rules, position, played);
        let review = Bot::new(record.game(), Level::Medium, 1).review(&record).unwrap().remove(0);
        assert_eq!(review.grade(), Grade::Blunder, "{rules}: {review:?}");
        let [found, expected] = [review.better().unwrap(), better.parse().unwrap()]
            .map(|mv| record.game().outcome(&record.game().play(record.start(), mv).unwrap()).map(|end| *end.places()));
        assert!(found == expected && expected.is_some(), "{rules}: {review:?}");
    }
}

#[test]
fn a_slower_win_costs_the_moves_that_it_adds() {
    let record = record("ugolki,camp=1x1", "f8/h1 1", "f8-e8");
    let review = Bot::new(record.game(), Level::Hard, 1).review(&record).unwrap().remove(0);
    assert_eq!((review.analysis().proof(), review.cost(), review.grade()), (Some(Proof::Win(2)), 2.0, Grade::Mistake));
}

#[test]
fn a_good_game_has_few_faults_and_a_backward_step_is_the_worst() {
    let game = game("chinese-checkers");
    let mut player = Bot::new(&game, Level::Hard, 1).with_budget(5000);
    let mut record = Record::new(&game);
    while let Some(best) = player.choose(&record) {
        let back = record.legal_moves().into_iter().filter(|&mv| game.gain(record.position(), mv) == -1).min();
        record.play(if record.ply() == 20 { back.unwrap() } else { best }).unwrap();
    }
    let reviews = Bot::new(&game, Level::Medium, 1).review(&record).unwrap();
    let (fine, faults): (Vec<_>, Vec<_>) = reviews.iter().partition(|review| review.grade() == Grade::Fine);
    assert!(fine.iter().all(|review| review.cost() == 0.0 && review.better().is_none()));
    assert!(faults.iter().all(|review| review.better().is_some_and(|better| better != review.played())));
    assert!(10 * faults.len() < reviews.len(), "{faults:?}");
    assert!(faults.iter().all(|other| other.ply() % 2 == 1 || other.cost() <= reviews[20].cost()), "{faults:?}");
    assert!(reviews[20].grade() > Grade::Fine);
}

#[test]
fn a_review_stops_when_told_and_then_gives_the_last_moves() {
    let game = game("chinese-checkers,size=2");
    let (bot, mut record) = (Bot::new(&game, Level::Medium, 1), Record::new(&game));
    play_out(&game, &mut bot.clone(), game.start()).0.into_iter().for_each(|mv| record.play(mv).unwrap());
    let mut last_asked = 0;
    let reviews = bot.review_until(&record, |nodes| {
        last_asked = nodes;
        nodes >= 4000
    });
    let plies = Vec::from_iter(reviews.unwrap().iter().map(Review::ply));
    assert!((4000..4500).contains(&last_asked) && (1..record.ply()).contains(&plies.len()), "{plies:?}");
    assert_eq!(plies, Vec::from_iter(record.ply() - plies.len()..record.ply()));
}

#[test]
fn advice_goes_through_serde() {
    let record = record("ugolki,camp=1x1", "f8/h1 1", "f8-e8");
    let bot = Bot::new(record.game(), Level::Hard, 1);
    let advice = (bot.review(&record).unwrap(), bot.hints(&record, 2), Grade::Inaccurate);
    let json = serde_json::to_value(&advice).unwrap();
    assert_eq!((json[0][0]["cost"].as_f64(), json[2].as_str()), (Some(2.0), Some("inaccurate")));
    assert_eq!(serde_json::from_value::<(Vec<Review>, Vec<Hint>, Grade)>(json).unwrap(), advice);

    let empty = serde_json::from_str::<Analysis>(r#"{"lead":0.5,"proof":null,"line":[],"nodes":1}"#);
    assert!(empty.unwrap_err().to_string().contains("at least one move"));
}
