//! Quick checks that the levels are as strong, and as gentle, as they should be.

use std::collections::HashMap;

use fastrand::Rng;
use jumprace::bot::{Bot, Level, Match, Score, choose_move};
use jumprace::options::GameName;
use jumprace::{Cell, Game, Move, Position, Reason, Variant};

use super::play_out;
use crate::common::game;

fn against(game: &Variant, games: u32, level: Level, opponent: impl FnMut(&Position) -> Option<Move>) -> Score {
    let mut bot = Bot::new(game, level, 5);
    Match::new(games).play(game, |position| bot.choose(position), opponent).unwrap()
}

#[test]
fn medium_beats_easy() {
    let mut wins = 0;
    for &name in GameName::ALL {
        let game = Variant::builder_for(name).limit(300).build().unwrap();
        let mut easy = Bot::new(&game, Level::Easy, 5);
        wins += against(&game, 2, Level::Medium, |position| easy.choose(position)).wins();
    }
    // Between equals, 12 wins in 14 games come less than once in a hundred times.
    assert!(wins >= 12, "{wins}");
}

fn hops(game: &Variant, position: &Position, mv: Move) -> usize {
    game.path(position, mv).unwrap().len().saturating_sub(1)
}

#[test]
fn a_child_beats_beginner_in_most_games() {
    for rules in ["chinese-checkers,limit=200", "conspirators,limit=300"] {
        let (game, mut rng) = (game(rules), Rng::with_seed(1));
        let child = |position: &Position| {
            let appeal = |&mv: &Move| (hops(&game, position, mv) <= 2, game.gain(position, mv), rng.u32(..));
            game.moves(position).into_iter().max_by_key(appeal)
        };
        let score = against(&game, 200, Level::Beginner, child);
        assert!((0.25..0.5).contains(&score.share()), "{rules}: {score}");
    }
}

#[test]
fn beginner_hops_but_plays_no_long_chain_and_does_not_dawdle() {
    let game = game("chinese-checkers");
    let (moves, _) = play_out(&game, &mut Bot::new(&game, Level::Beginner, 1), game.start());
    let (mut position, mut long_moves) = (game.start(), 0);
    for &mv in &moves[..60] {
        assert!(hops(&game, &position, mv) <= 2 && game.gain(&position, mv) >= 0, "{mv}");
        long_moves += u32::from(game.gain(&position, mv) >= 2);
        position = game.play(&position, mv).unwrap();
    }
    assert!(long_moves >= 10 && moves.len() < 2 * 90, "{moves:?}");
}

#[test]
fn medium_beats_a_player_who_follows_the_shortest_path_round_walls() {
    for rules in [
        // In this passage the armies jam. To squeeze one man past wins by count, but loses by distance.
        "ugolki,size=10,men=6,holes=c5+d5+e5+f5+g5+h5+i5+j5+a7+b7+c7+d7+e7+f7+g7+h7,limit=100",
        "ugolki,size=10,men=6,holes=c5+d5+e5+f5+g5+h5+i5+j5+a7+b7+c7+d7+e7+f7+g7+h7,limit=100,rank=count",
        "ugolki,size=10,men=6,holes=c8+d7+e6+f5+g4+h3+d8+e7+f6+g5+h4,limit=100",
        "chinese-checkers,holes=g9+h9+i9+j9+k9,limit=100",
    ] {
        let (game, mut rng) = (game(rules), Rng::with_seed(1));
        let steps = Vec::from_iter(game.armies().map(|army| {
            let (mut steps, mut ring, mut count) = (HashMap::new(), game.goal(army), 0);
            while !ring.is_empty() {
                steps.extend(ring.iter().map(|cell| (cell, count)));
                let around = ring.iter().flat_map(|cell| game.board().neighbors(cell) - game.options().holes());
                (ring, count) = (around.filter(|cell| !steps.contains_key(cell)).collect(), count + 1);
            }
            steps
        }));
        let follower = |position: &Position| {
            let steps = |cell: Option<Cell>| cell.map_or(0, |cell| steps[game.turn(position).army().index()][&cell]);
            game.moves(position).into_iter().max_by_key(|mv| (steps(mv.from()) - steps(mv.to()), rng.u32(..)))
        };
        let score = against(&game, 10, Level::Medium, follower);
        assert!(score.wins() > 5, "{rules}: {score}");
    }
}

#[test]
fn the_search_finishes_and_wins_when_it_knows_only_the_board() {
    for rules in ["chinese-checkers,size=2", "chinese-checkers,size=2,players=4,teams=2", "halma,size=6,men=3,holes=c4"]
    {
        let game = game(rules);
        let player = |level| {
            let game = &game;
            move |position: &Position| choose_move(game, position, level, 1)
        };
        let score = Match::new(6).with_most_rounds(60).play(&game, player(Level::Medium), player(Level::Beginner));
        assert!(score.as_ref().unwrap().wins() >= 5, "{rules}: {score:?}");
    }
    let game = game("ugolki,players=1,size=6,camp=2x2");
    let mut position = game.start();
    while let Some(mv) = choose_move(&game, &position, Level::Medium, 1).filter(|_| game.round(&position) < 20) {
        position = game.play(&position, mv).unwrap();
    }
    assert_eq!(game.outcome(&position).map(|outcome| outcome.reason()), Some(Reason::Finished));
}
