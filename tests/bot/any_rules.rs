//! Whatever the rules and the position, the bot's moves and lines are legal.

use jumprace::bot::{Analysis, Bot, Hint, Level, choose_move};
use jumprace::{Game, Position, Record, Variant, strategy};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::common::game;

pub fn assert_plays_legally(game: &Variant, mut position: Position, mut bot: Bot, plies: usize) {
    let case = format!("{bot:?} from {}", game.setup(&position));
    let hints = bot.hints(&position, 2);
    assert_eq!(hints.is_empty(), game.outcome(&position).is_some(), "{case}");
    let analysis = bot.analyze(&position);
    assert_eq!(analysis.is_none(), hints.is_empty(), "{case}");
    assert!(analysis.as_ref().is_none_or(|analysis| analysis.nodes() <= bot.budget()), "{case}");
    let modest = choose_move(game, &position, Level::Easy, 1);
    assert_eq!(modest.is_some_and(|mv| game.check_move(&position, mv).is_ok()), !hints.is_empty(), "{case}");
    for line in hints.iter().map(Hint::line).chain(analysis.iter().map(Analysis::line)) {
        line.iter().try_fold(position, |position, &mv| game.play(&position, mv)).expect(&case);
    }
    for _ in 0..plies {
        let Some(mv) = bot.choose(&position) else { return assert!(game.outcome(&position).is_some(), "{case}") };
        position = game.play(&position, mv).expect(&case);
    }
}

fn check_random_cases(count: usize) {
    let (mut runner, samples) = (TestRunner::deterministic(), strategy::positions::<Variant>(strategy::rules()));
    for case in 0..count {
        let sample = samples.new_tree(&mut runner).unwrap().current();
        let (level, budget) = (Level::ALL[case % 4], [0, 1, 30, 200][case / 4 % 4]);
        let bot = Bot::new(sample.game(), level, case as u64).with_budget(budget);
        assert_plays_legally(sample.game(), *sample.position(), bot, 30);
    }
}

#[test]
fn every_choice_is_legal() {
    check_random_cases(240);
}

/// `cargo test --all-features --test bot any_rules -- --ignored`
#[test]
#[ignore = "takes a minute"]
fn every_choice_is_legal_in_many_more_cases() {
    check_random_cases(6000);
}

#[test]
fn the_largest_armies_and_the_last_round_are_no_trouble() {
    for rules in ["halma,camp=16x7", "halma,camp=16x7,directions=diagonal", "conspirators,men=22"] {
        let game = game(rules);
        let mut setup = game.setup(&game.start());
        setup.set_round(u32::MAX - 1);
        let bot = Bot::new(&game, Level::Hard, 1).with_budget(50);
        assert_plays_legally(&game, game.position(&setup).unwrap(), bot, 6);
    }
}

#[test]
fn a_position_or_a_record_of_other_rules_gets_no_advice() {
    let all =
        ["chinese-checkers,players=6", "halma", "ugolki", "ugolki,players=1", "ugolki,limit=1", "pyramid", "salta"];
    for (own, other) in all.into_iter().flat_map(|own| all.map(|other| (own, other))) {
        let (mut bot, record) = (Bot::new(&game(own), Level::Medium, 1).with_budget(50), Record::new(game(other)));
        let answers = [
            bot.analyze(record.position()).is_some(),
            !bot.hints(record.position(), 1).is_empty(),
            bot.choose(record.position()).is_some(),
            bot.choose(&record).is_some(),
            bot.review(&record).is_ok(),
            choose_move(&game(own), record.position(), Level::Easy, 1).is_some(),
        ];
        assert_eq!(answers, [own == other; 6], "{own} asked about {other}");
        assert!(!bot.sees_no_end(&record));
    }
}
