//! The bot ends its games, and lets others end theirs.

use jumprace::bot::{Bot, Level};
use jumprace::options::GameName;
use jumprace::{Army, Game, Reason, Record, Side};

use super::play_out;
use crate::common::{game, position};

fn assert_finishes(rules: &str, start: &str) {
    let game = game(rules);
    let bot = |level| Bot::new(&game, level, 1);
    for mut bot in [bot(Level::Beginner), bot(Level::Easy), bot(Level::Medium).with_budget(500)] {
        let (_, end) = play_out(&game, &mut bot, position(&game, start));
        assert_eq!(game.outcome(&end).unwrap().reason(), Reason::Finished, "{bot:?} from {start}");
    }
}

#[test]
fn it_finishes_the_seven_games() {
    GameName::ALL.iter().for_each(|name| assert_finishes(&name.to_string(), "start"));
}

#[test]
fn it_finishes_at_a_full_table() {
    for rules in ["chinese-checkers,players=6", "halma,players=4,teams=2", "conspirators,players=4"] {
        assert_finishes(rules, "start");
    }
}

/// The men on `c1` and `e1` can leave only by a hop, so they must go while there are men to hop over.
#[test]
fn it_leaves_a_locked_pyramid_in_the_right_order() {
    assert_finishes("pyramid,players=1,directions=orthogonal,home-lock=true", "start");
}

#[test]
fn it_sorts_saltas_men_when_they_have_come_in_the_wrong_order() {
    // Red is far from done.
    let red = "a7,c7,e7,g7,i7,b6,d6,f6,h6,j6,a5,c5,e5,g5,i5";
    for green in
        ["b8,d8,f8,h8,j8,a9,c9,e9,g9,j10,b10,d10,f10,h10,i9", "b8,d8,f8,h8,j8,a9,c9,e9,g9,i9,b10,f10,d10,h10,j10"]
    {
        assert_finishes("salta", &format!("{green}/{red} 1"));
    }
}

#[test]
fn it_lets_out_a_man_that_it_has_walled_in() {
    // Neither army can finish until the other's last man has left its corner.
    let first = "a1,e5,f5,g5,h5,e6,f6,g6,h6,e7,f7,g7,h7,e8,f8,g8";
    let second = "h8,d4,c4,b4,a4,d3,c3,b3,a3,d2,c2,b2,a2,d1,c1,b1";
    assert_finishes("ugolki", &format!("{first}/{second} 1"));
}

#[test]
fn it_leaves_home_though_that_loses() {
    let game = game("ugolki,camp=2x1");
    let position = position(&game, "g7,g8/a1,h8 2");
    for &level in Level::ALL {
        assert_eq!(Bot::new(&game, level, 1).choose(&position).unwrap().from(), "h8".parse().ok(), "{level}");
    }
}

/// Plays army 1 against an army 2 that keeps a man on `e17`, and steps to and fro with another.
fn against_a_stay_at_home(rules: &str) -> (jumprace::Variant, Bot, jumprace::Position) {
    let game = game(rules);
    let mut position = position(&game, "m1,l2,m2,k3,l3,m3,j4,k4,l4,m4/e17,a13 1");
    let mut bot = Bot::new(&game, Level::Medium, 1).with_budget(300);
    while game.outcome(&position).is_none() && !bot.sees_no_end(&position) {
        assert!(game.round(&position) < super::MOST_ROUNDS);
        let shuffle = ["b13-a13", "a13-b13"][game.round(&position) as usize % 2].parse().ok();
        let mv = if game.turn(&position).army() == Army::new(0) { bot.choose(&position) } else { shuffle };
        position = game.play(&position, mv.unwrap()).unwrap();
    }
    (game, bot, position)
}

#[test]
fn it_fills_the_goal_round_a_man_who_stays_at_home() {
    let (game, _, end) = against_a_stay_at_home("chinese-checkers,finish=full");
    assert_eq!(game.outcome(&end).unwrap().winner(), Some(Side::new(0)));
    assert!(game.round(&end) < 50, "{}", game.round(&end));

    let (game, _, end) = against_a_stay_at_home("chinese-checkers,limit=100");
    assert_eq!(game.outcome(&end).unwrap().to_string(), "places 1 2 (limit)");
}

#[test]
fn it_sees_when_there_is_no_end_and_forgets_that_after_an_undo() {
    let (game, mut bot, end) = against_a_stay_at_home("chinese-checkers");
    assert!(bot.sees_no_end(&end) && game.round(&end) > 200);
    assert!(bot.choose(&end).is_some());
    assert!(!bot.sees_no_end(&game.start()));
}

#[test]
fn a_record_shows_a_new_bot_that_there_is_no_end() {
    let game = game("ugolki,camp=1x1,pass=free");
    let (bot, mut record) = (Bot::new(&game, Level::Easy, 1), Record::new(&game));
    for (rounds, has_no_end) in [(199, false), (1, true)] {
        (0..2 * rounds).for_each(|_| record.play_text("pass").unwrap());
        assert_eq!(bot.sees_no_end(&record), has_no_end);
    }
}
