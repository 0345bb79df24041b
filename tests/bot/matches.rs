//! Matches between any two players.

use std::cell::RefCell;

use jumprace::bot::{Bot, Level, Match, Score};
use jumprace::{Game, Move, Position, Variant};

use crate::common::game;

/// Takes the greatest gain.
fn eager(game: &Variant) -> impl FnMut(&Position) -> Option<Move> {
    |position| game.moves(position).into_iter().max_by_key(|&mv| (game.gain(position, mv), mv))
}

fn passing(_: &Position) -> Option<Move> {
    Some(Move::PASS)
}

fn counts(score: &Score) -> [u32; 4] {
    [score.wins(), score.draws(), score.losses(), score.unfinished()]
}

#[test]
fn each_opening_is_played_from_each_seat() {
    let game = game("chinese-checkers,players=3");
    let asked = |seed| {
        let asked = RefCell::new(Vec::new());
        let noting = |is_player| {
            let (asked, game) = (&asked, &game);
            move |position: &Position| {
                asked.borrow_mut().push((is_player, *position));
                eager(game)(position)
            }
        };
        let one_round = Match::new(6).with_seed(seed).with_random_rounds(3).with_most_rounds(4);
        let score = one_round.play(&game, noting(true), noting(false)).unwrap();
        assert_eq!((score.unfinished(), score.rounds()), (6, &[5; 6][..]));
        asked.into_inner()
    };
    let turns = asked(1);
    assert_eq!(turns.len(), 18);
    for (number, round) in turns.chunks(3).enumerate() {
        assert_eq!(Vec::from_iter((0..3).filter(|&seat| round[seat].0)), [number % 3]);
        assert_eq!((round[0].1 == turns[0].1, round[0].1 == turns[9].1), (number < 3, number >= 3));
    }
    assert!(turns == asked(1) && turns != asked(2));
}

#[test]
fn wins_draws_and_losses_are_counted_for_the_first_player() {
    let (ten, race) =
        (Match::new(10).with_random_rounds(0), game("ugolki,camp=1x1,seats=sw+nw,pass=free,repetition=3"));
    let won = ten.play(&race, eager(&race), passing).unwrap();
    let lost = ten.play(&race, passing, eager(&race)).unwrap();
    let drawn = ten.play(&race, passing, passing).unwrap();
    assert_eq!([&won, &lost, &drawn].map(counts), [[10, 0, 0, 0], [0, 0, 10, 0], [0, 10, 0, 0]]);
    assert_eq!(won.to_string(), "100% (72 to 100) in 10 games");

    // Wilson's formula, worked out for 10, 0 and 5 of 10.
    for (score, expected) in [(won, [0.7225, 1.0]), (lost, [0.0, 0.2775]), (drawn, [0.2366, 0.7634])] {
        assert_eq!(score.interval().map(|end| (end * 1e4).round() / 1e4), expected);
    }
    let none = Match::new(0).play(&race, passing, passing).unwrap();
    assert_eq!(none.to_string(), "50% (0 to 100) in 0 games");

    let alone = game("ugolki,camp=1x1,players=1,pass=free,limit=9");
    assert_eq!(counts(&ten.play(&alone, eager(&alone), |_| None).unwrap()), [10, 0, 0, 0]);
    assert_eq!(counts(&ten.play(&alone, passing, |_| None).unwrap()), [0, 0, 10, 0]);
}

#[test]
fn a_game_that_is_cut_off_is_judged_by_progress() {
    let (game, short) = (game("chinese-checkers"), Match::new(4).with_most_rounds(60));
    let retreats =
        |position: &Position| game.moves(position).into_iter().min_by_key(|&mv| (game.gain(position, mv), mv));
    let mut bot = Bot::new(&game, Level::Easy, 1);
    let score = short.play(&game, retreats, |position| bot.choose(position)).unwrap();
    assert_eq!((counts(&score), score.share()), ([0, 0, 4, 4], 0.0));
    assert_eq!(score.to_string(), "0% (0 to 49) in 4 games, 4 of them cut off");
    assert_eq!(serde_json::from_str::<Score>(&serde_json::to_string(&score).unwrap()).unwrap(), score);
}

#[test]
fn a_side_that_has_finished_first_wins_though_the_others_never_finish() {
    let (game, mut rng) = (game("chinese-checkers,players=3"), fastrand::Rng::with_seed(1));
    let mut bot = Bot::new(&game, Level::Easy, 1);
    let random = |position: &Position| rng.choice(game.moves(position).to_vec());
    let score = Match::new(3).with_most_rounds(150).play(&game, |position| bot.choose(position), random).unwrap();
    assert_eq!(counts(&score), [3, 0, 0, 3]);
}

#[test]
fn a_solitaire_that_is_cut_off_is_lost() {
    let alone = game("ugolki,camp=1x1,players=1,pass=free");
    let score = Match::new(2).with_random_rounds(0).with_most_rounds(9).play(&alone, passing, |_| None).unwrap();
    assert_eq!(counts(&score), [0, 0, 2, 2]);
}

#[test]
fn a_player_that_fails_stops_the_match() {
    let (game, two) = (game("ugolki,camp=1x1"), Match::new(2).with_random_rounds(0));
    let silent = two.play(&game, eager(&game), |_| None).unwrap_err();
    assert_eq!(silent.to_string(), "a player gave no move at `b2/h8 2 1`");
    let illegal = two.play(&game, passing, eager(&game)).unwrap_err();
    assert_eq!(illegal.to_string(), "a player gave pass at `a1/h8 1 1`: an army that has a move may not pass");
}
