//! Seeds, budgets, stopping and hints.

use jumprace::bot::{Bot, Level, Proof};
use jumprace::{Game, Halma, Move, Side};

use super::play_out;
use crate::common::{after, game, position};

#[test]
fn a_seed_fixes_the_game_and_hints_do_not_change_it() {
    let game = game("pyramid");
    let bot = |seed| Bot::new(&game, Level::Medium, seed).with_budget(200);
    let (moves, _) = play_out(&game, &mut bot(7), game.start());
    assert!((8..12).any(|seed| play_out(&game, &mut bot(seed), game.start()).0 != moves));

    let (mut bot, mut position) = (bot(7), game.start());
    for mv in moves {
        assert_eq!((bot.hints(&position, 1)[0].mv(), bot.choose(&position)), (mv, Some(mv)));
        position = game.play(&position, mv).unwrap();
    }
}

#[test]
fn after_an_undo_it_plays_as_a_new_bot_would() {
    let game = game("ugolki");
    let new = || Bot::new(&game, Level::Medium, 3).with_budget(200);
    let mut used = new();
    let (moves, _) = play_out(&game, &mut used, game.start());
    let earlier = moves[..20].iter().fold(game.start(), |position, &mv| game.play(&position, mv).unwrap());
    assert_eq!(play_out(&game, &mut used, earlier), play_out(&game, &mut new(), earlier));
}

#[test]
fn it_keeps_to_its_budget_and_stops_when_told() {
    for rules in ["halma", "halma,players=1", "chinese-checkers,players=3"] {
        let game = game(rules);
        let mut most = 0;
        Bot::new(&game, Level::Hard, 1).with_budget(5000).choose_until(&game.start(), |nodes| {
            most = nodes;
            false
        });
        assert!((2500..=5000).contains(&most), "{rules}: {most}");

        for last_call in [1, 4] {
            let (mut bot, mut calls) = (Bot::new(&game, Level::Hard, 1).with_budget(u64::MAX), 0);
            let mv = bot.choose_until(&game.start(), |_| {
                calls += 1;
                calls >= last_call
            });
            assert_eq!((calls, game.check_move(&game.start(), mv.unwrap())), (last_call, Ok(())), "{rules}");
        }
    }
}

#[test]
fn hints_are_different_moves_with_the_best_first() {
    let game = game("chinese-checkers");
    let bot = Bot::new(&game, Level::Medium, 1);
    let hints = bot.hints(&game.start(), usize::MAX);
    assert_eq!(
        crate::common::sorted(hints.iter().map(|hint| hint.mv())),
        crate::common::sorted(game.moves(&game.start()))
    );
    assert!(hints.is_sorted_by_key(|hint| -hint.lead()) && hints[0].lead() > hints[13].lead());
    assert!(hints[0].line().len() >= 3);
    assert_eq!(bot.hints(&game.start(), 0), []);
}

#[test]
fn a_hints_lead_is_in_moves() {
    // The lone men need 5 moves and 7. Two steps bring the first nearer, one does not, and two take it back.
    let game = game("ugolki,camp=1x1");
    let hints = Bot::new(&game, Level::Medium, 1).hints(&position(&game, "c8/h1 1"), 5);
    assert_eq!(Vec::from_iter(hints.iter().map(|hint| hint.lead())), [2.5, 2.5, 1.5, 0.5, 0.5]);
}

#[test]
fn it_climbs_a_ladder() {
    let game = Halma::default();
    let position = game.parse_position("c3,d4,f6,h7,l10/j8,m12 1").unwrap();
    let mv = Bot::new(&game, Level::Medium, 1).choose(&position).unwrap();
    assert!(game.gain(&position, mv) >= 8, "{mv}");
}

#[test]
fn it_calls_a_missed_jump_and_misses_none() {
    let game = game("salta,duty=called");
    let due = after(&game, position(&game, "start"), "e3-d4 f8-e7 d4-e5 e7-f6");
    let missed = after(&game, due, "a3-b4");
    for &level in Level::ALL {
        let mut bot = Bot::new(&game, level, 1).with_budget(100);
        assert_eq!(bot.choose(&due), "e5-g7".parse().ok());
        assert_eq!((bot.choose(&missed), bot.hints(&missed, 1)[0].mv()), (Some(Move::SALTA), Move::SALTA));
    }
}

#[test]
fn a_win_in_one_comes_first_in_every_kind_of_advice() {
    let salta =
        "a1,c3,e1,h2,i1,d4,d2,f2,h6,i3,b4,f6,e3,g5,g7/j10,f8,e7,c9,a9,i9,f10,e9,d8,a7,j6,h8,e5,c5,b6 1 23 call=i7-j6";
    for (rules, text) in [("ugolki,camp=1x3", "g5,h7,h8/b3,e7,g7 1 11"), ("salta,first=2,limit=23,duty=called", salta)]
    {
        let game = game(rules);
        let position = position(&game, text);
        let wins =
            |mv| game.outcome(&game.play(&position, mv).unwrap()).and_then(|end| end.winner()) == Some(Side::new(0));
        for &level in Level::ALL {
            let mut bot = Bot::new(&game, level, 0);
            let (hints, analysis) = (bot.hints(&position, 2), bot.analyze(&position).unwrap());
            assert!(wins(hints[0].mv()) && hints[0].lead() >= hints[1].lead().max(0.5), "{bot:?}");
            assert!(wins(analysis.mv()) && analysis.proof() == Some(Proof::Win(1)), "{bot:?}");
            assert!(wins(bot.choose(&position).unwrap()), "{bot:?}");
        }
    }
}

#[test]
fn levels_are_read_and_written() {
    assert_eq!(Vec::from_iter(Level::ALL.iter().map(Level::to_string)), ["beginner", "easy", "medium", "hard"]);
    assert!(Level::ALL.is_sorted());
    assert_eq!(" Hard ".parse(), Ok(Level::Hard));
    assert_eq!(
        "expert".parse::<Level>().unwrap_err().to_string(),
        "expected a level: `beginner`, `easy`, `medium` or `hard`"
    );
}
