//! The bot does not draw a won game by repeating a position.

use jumprace::bot::{Bot, Grade, Level, Proof};
use jumprace::{Game, Move, Reason, Record, Side, Variant};

use crate::common::game;

/// Army 1 is far ahead. Its quickest way is `e5-f6`, but then the start stands for the third time.
fn twice_round() -> Record<Variant> {
    r#"[Rules "ugolki,camp=1x1,repetition=3"] [Position "f6/h1 2"] h1-h2 f6-e5 h2-h1 e5-f6 h1-h2 f6-e5 h2-h1"#
        .parse()
        .unwrap()
}

fn draws(record: &Record<Variant>, mv: Move) -> bool {
    let mut record = record.clone();
    record.play(mv).unwrap();
    record.outcome().is_some_and(|outcome| outcome.reason() == Reason::Repetition)
}

#[test]
fn a_new_bot_learns_the_repetitions_from_a_record() {
    let record = twice_round();
    assert!(draws(&record, "e5-f6".parse().unwrap()));
    for &level in Level::ALL {
        let mut bot = Bot::new(record.game(), level, 1).with_budget(20_000);
        let analysis = bot.analyze(&record).unwrap();
        assert_eq!(analysis.proof(), Some(Proof::Win(4)), "{level}");
        for mv in [analysis.mv(), bot.hints(&record, 1)[0].mv(), bot.choose(&record).unwrap()] {
            assert!(!draws(&record, mv), "{level}: {mv}");
        }
    }
}

#[test]
fn a_bot_that_is_kept_remembers_them_though_its_advice_was_not_taken() {
    let record = twice_round();
    let game = record.game();
    for &level in Level::ALL {
        let mut bot = Bot::new(game, level, 1).with_budget(20_000);
        let own_turns = record.positions().filter(|position| game.turn(position).side() == Side::new(0));
        let last = own_turns.map(|position| bot.choose(&position).unwrap()).fold(Move::PASS, |_, mv| mv);
        let analysis = bot.analyze(record.position()).unwrap();
        assert!(!draws(&record, last) && !draws(&record, analysis.mv()), "{level}");
        assert_eq!(analysis.proof(), Some(Proof::Win(4)), "{level}");

        // After an undo, what came later no longer counts.
        assert_eq!(bot.analyze(&record.position_at(1).unwrap()).unwrap().proof(), Some(Proof::Win(2)));
    }
}

#[test]
fn a_review_calls_the_repetition_a_blunder_and_the_ended_record_gets_no_move() {
    let mut record = twice_round();
    record.play_text("e5-f6").unwrap();
    let mut bot = Bot::new(record.game(), Level::Medium, 1);
    assert_eq!(bot.review(&record).unwrap()[7].grade(), Grade::Blunder);
    assert_eq!((bot.choose(&record), bot.analyze(&record), bot.hints(&record, 1)), (None, None, vec![]));
}

#[test]
fn medium_beats_a_side_that_moves_one_man_to_and_fro() {
    let game = game("ugolki,repetition=3,limit=120,rank=distance");
    for seed in 0..10 {
        let [mut bot, mut other] =
            [Level::Medium, Level::Easy].map(|level| Bot::new(&game, level, seed).with_budget(200));
        let (mut record, side, mut back) = (Record::new(&game), Side::new(seed as u8 % 2), None);
        while record.outcome().is_none() {
            let position = *record.position();
            let mv = if game.turn(&position).side() == side {
                bot.choose(&position).unwrap()
            } else {
                let repeats = |&mv: &Move| game.round(&position) >= 8 && game.check_move(&position, mv).is_ok();
                let mv = back.filter(repeats).or_else(|| other.choose(&position)).unwrap();
                back = mv.to().zip(mv.from()).map(|(to, from)| Move::new(to, from));
                mv
            };
            record.play(mv).unwrap();
        }
        assert_eq!(record.outcome().unwrap().winner(), Some(side), "{record}");
    }
}
