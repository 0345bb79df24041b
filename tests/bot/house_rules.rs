//! Under a house rule the bot obeys it, and uses the moves that it adds.

#[path = "../../examples/house_rules/home_first.rs"]
mod home_first;
#[path = "../rules/house/rules.rs"]
#[allow(dead_code)]
mod rules;

use fastrand::Rng;
use jumprace::bot::{Bot, Level, Match, Proof};
use jumprace::{CellSet, Game, Move, Reason, Side, Variant, strategy};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rules::{Capture, Deadline, Havoc, HopOut, Knights, Lift, Margin, OnlyHops, StopInShelter, Swap};

use super::any_rules::assert_plays_legally;
use super::play_out;
use crate::common::{after, game, position};

#[test]
fn every_level_swaps_its_way_through_a_wall() {
    let game: Variant = game("chinese-checkers").with_house_rule::<Swap>().into();
    let wall: CellSet = "e15+g15+e16+f16".parse().unwrap();
    for (&level, seed) in Level::ALL.iter().flat_map(|level| (0..3).map(move |seed| (level, seed))) {
        let (mut bot, mut rng) = (Bot::new(&game, level, seed).with_budget(100 << seed), Rng::with_seed(seed));
        let (mut position, mut swaps) = (after(&game, game.start(), "k3-k5 e15-e13 m3-m5 e17-e15"), 0);
        while game.outcome(&position).is_none() {
            assert!(game.round(&position) < 150, "{bot:?} at {}", game.setup(&position));
            let mv = if game.turn(&position).side() == Side::new(0) {
                let mv = bot.choose(&position).unwrap();
                swaps += u32::from(mv.to().is_some_and(|to| game.occupied(&position).contains(to)));
                mv
            } else {
                let keeps_wall = |mv: Move| !mv.from().is_some_and(|man| wall.contains(man));
                let appeal = |&mv: &Move| (keeps_wall(mv), game.gain(&position, mv), rng.u32(..));
                game.moves(&position).into_iter().max_by_key(appeal).unwrap()
            };
            position = game.play(&position, mv).unwrap();
        }
        assert_eq!(game.outcome(&position).unwrap().to_string(), "places 1 2 (finished)", "{bot:?}");
        assert!(swaps >= 4, "{bot:?}");
    }
}

#[test]
fn every_level_finishes_its_own_game() {
    let games: [Variant; 5] = [
        game("chinese-checkers,size=3").with_house_rule::<Swap>().into(),
        game("halma,size=8,men=6,goal-lock=move,home-lock=true").with_house_rule::<home_first::HomeFirst>().into(),
        game("ugolki,camp=3x3").with_house_rule::<Capture>().into(),
        game("ugolki,camp=2x2").with_house_rule::<Knights>().into(),
        game("conspirators,men=5").with_house_rule::<StopInShelter>().into(),
    ];
    for (game, &level) in games.iter().flat_map(|game| Level::ALL.iter().map(move |level| (game, level))) {
        let mut bot = Bot::new(game, level, 1).with_budget(100);
        let (_, end) = play_out(game, &mut bot, game.start());
        assert!(matches!(game.outcome(&end).unwrap().reason(), Reason::Finished | Reason::Withdrawal), "{bot:?}");
    }
}

#[test]
fn medium_leaves_a_rules_zone_in_time() {
    for rules in ["halma", "ugolki,camp=4x3", "pyramid", "chinese-checkers,players=3"] {
        let game: Variant = game(rules).with_house_rule::<Deadline>().into();
        let (mut bot, mut position) = (Bot::new(&game, Level::Medium, 1).with_budget(100), game.start());
        while let Some(mv) = bot.choose(&position).filter(|_| game.round(&position) <= 30) {
            position = game.play(&position, mv).unwrap();
        }
        let reason = game.outcome(&position).map(|outcome| outcome.reason());
        assert_ne!(reason, Some(Reason::HouseRule), "{rules} at {}", game.setup(&position));
    }
}

#[test]
fn medium_plans_its_way_out_when_steps_would_be_too_slow() {
    // Ugolki's sixteen men are 46 steps deep in the zone, and have 26 rounds.
    let game: Variant = game("ugolki").with_house_rule::<Deadline>().into();
    let mut setup = game.setup(&game.start());
    setup.set_round(5);
    for seed in 0..8 {
        let (mut position, side) = (game.position(&setup).unwrap(), Side::new(seed as u8 % 2));
        let mut bots = [Level::Easy, Level::Medium].map(|level| Bot::new(&game, level, seed));
        while game.round(&position) <= 30 {
            let mv = bots[usize::from(game.turn(&position).side() == side)].choose(&position).unwrap();
            position = game.play(&position, mv).unwrap();
        }
        let is_in_time = game.outcome(&position).is_none_or(|outcome| outcome.winner() == Some(side));
        assert!(is_in_time, "seed {seed}: {}", game.setup(&position));
    }
}

#[test]
fn no_level_finishes_where_the_rule_makes_that_a_loss() {
    // The goal's corner `d4` is next to the home, so the last move of round 30 must not go there.
    let game: Variant = game("ugolki").with_house_rule::<Deadline>().into();
    let position = position(&game, "h1/a1,b1,c1,d1,a2,b2,c2,d2,a3,b3,c3,d3,a4,b4,c4,c5 2 30");
    assert_eq!(game.outcome(&after(&game, position, "c5-d4")).unwrap().to_string(), "places 1 2 (house-rule)");
    for &level in Level::ALL {
        let mv = Bot::new(&game, level, 1).with_budget(100).choose(&position).unwrap();
        assert_eq!(game.outcome(&game.play(&position, mv).unwrap()), None, "{level} plays {mv}");
    }
}

#[test]
fn medium_wins_when_men_are_lifted_at_the_goal() {
    let game: Variant = game("chinese-checkers").with_house_rule::<Lift>().into();
    let [mut medium, mut easy] = [Level::Medium, Level::Easy].map(|level| Bot::new(&game, level, 1).with_budget(200));
    let score = Match::new(4).play(&game, |at| medium.choose(at), |at| easy.choose(at)).unwrap();
    assert_eq!((score.wins(), score.unfinished()), (4, 0));
}

#[test]
fn a_loser_that_must_play_on_finishes_and_a_win_is_still_proven() {
    let game: Variant = game("ugolki,camp=1x1").with_house_rule::<Margin>().into();
    let (mut bot, start) = (Bot::new(&game, Level::Medium, 1), position(&game, "f8/h1 1"));
    assert_eq!(bot.analyze(&start).unwrap().proof(), Some(Proof::Win(2)));
    // The loser has made one of its seven moves when the winner arrives.
    assert_eq!(game.outcome(&play_out(&game, &mut bot, start).1).unwrap().points(), Some(6));
}

#[test]
fn proofs_follow_the_rule() {
    // The hop takes the enemy's last man.
    let plain = game("ugolki,camp=2x1");
    let capturing: Variant = plain.with_house_rule::<Capture>().into();
    let analyze = |game: &Variant| Bot::new(game, Level::Medium, 1).analyze(&position(game, "c3,a8/d4 1")).unwrap();
    assert_eq!(
        (analyze(&capturing).proof(), analyze(&capturing).mv().to_string()),
        (Some(Proof::Win(1)), "c3-e5".into())
    );
    assert!(analyze(&capturing).lead() > 1.0 && analyze(&plain).lead() < 0.0);
}

#[test]
fn an_analysis_ends_when_one_of_three_sides_can_lose_its_last_man() {
    let game: Variant = game("chinese-checkers,players=3").with_house_rule::<Capture>().into();
    for text in ["i9/k9,f12/m12,l13 1", "i9/j9,f12/m12,l13 2"] {
        let position = position(&game, text);
        let analysis = Bot::new(&game, Level::Hard, 1).with_budget(20_000).analyze(&position).unwrap();
        assert_eq!(game.check_move(&position, analysis.mv()), Ok(()), "{text}");
    }
}

#[test]
fn every_choice_is_legal_whatever_the_rule_does() {
    let amendments: [fn(&Variant) -> Variant; 6] = [
        |game| game.with_house_rule::<Havoc>().into(),
        |game| game.with_house_rule::<Capture>().into(),
        |game| game.with_house_rule::<Knights>().into(),
        |game| game.with_house_rule::<OnlyHops>().into(),
        |game| game.with_house_rule::<HopOut>().into(),
        |game| game.with_house_rule::<Swap>().into(),
    ];
    let (mut runner, samples) = (TestRunner::deterministic(), strategy::positions::<Variant>(strategy::rules()));
    for case in 0..120 {
        let sample = samples.new_tree(&mut runner).unwrap().current();
        let game = amendments[case % 6](sample.game());
        let start = game.position(&sample.game().setup(sample.position())).unwrap_or(game.start());
        let bot = Bot::new(&game, Level::ALL[case / 6 % 4], case as u64).with_budget(20);
        assert_plays_legally(&game, start, bot, 12);
    }
}
