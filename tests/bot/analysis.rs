//! Analyses.

use std::collections::HashMap;

use jumprace::bot::{Bot, Level, Proof};
use jumprace::{Game, Position, Record, Side, Variant};

use super::play_out;
use crate::common::{game, position};

/// The exact solution of a small game, by backward induction over all that can be reached.
struct Solution {
    positions: Vec<Position>,
    /// For each side and position, the fewest moves of its own in which the side can force a win.
    wins: Vec<Vec<Option<u32>>>,
    numbers: HashMap<(u64, u32), usize>,
}

fn key(game: &Variant, position: &Position) -> (u64, u32) {
    (game.position_hash(position), game.options().limit().map_or(0, |_| game.round(position)))
}

fn solve(game: &Variant) -> Solution {
    let (mut positions, mut children) = (vec![game.start()], Vec::<Vec<usize>>::new());
    let mut numbers = HashMap::from([(key(game, &game.start()), 0)]);
    while let Some(&position) = positions.get(children.len()) {
        let number_of = |next| {
            *numbers.entry(key(game, &next)).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        children
            .push(game.moves(&position).iter().map(|&mv| game.play(&position, mv).unwrap()).map(number_of).collect());
    }
    let wins_of = |side: Side| {
        let mut wins = vec![None; positions.len()];
        loop {
            let next = Vec::from_iter(positions.iter().zip(&children).map(|(position, children)| {
                let mut below = children.iter().map(|&child| wins[child]);
                match game.outcome(position) {
                    Some(outcome) => (outcome.winner() == Some(side)).then_some(0),
                    None if game.turn(position).side() == side => below.flatten().min().map(|moves: u32| moves + 1),
                    None => below.try_fold(0, |most, moves| Some(moves?.max(most))),
                }
            }));
            if std::mem::replace(&mut wins, next) == wins {
                return wins;
            }
        }
    };
    Solution { wins: game.sides().map(wins_of).collect(), positions, numbers }
}

#[test]
fn what_is_called_proven_is_exact_and_short_wins_are_proven() {
    for rules in [
        "chinese-checkers,board=diamond,size=4,camp=2x1,finish=full",
        "ugolki,size=4,camp=2x1,directions=orthogonal,reply=true",
        "ugolki,size=4,camp=2x1,forward=true",
        "ugolki,size=4,camp=2x1,directions=orthogonal,limit=5,rank=distance",
        "chinese-checkers,size=1,players=3,play-on=false",
        "ugolki,size=5,men=3,players=1",
    ] {
        let game = game(rules);
        let (solution, mut proven) = (solve(&game), 0);
        let count = solution.positions.len();
        for (number, position) in solution.positions.iter().enumerate().step_by(count / 150 + 1) {
            let budget = [100, 20_000][number % 2];
            let Some(analysis) = Bot::new(&game, Level::Hard, 1).with_budget(budget).analyze(position) else {
                continue;
            };
            let (side, case) = (game.turn(position).side(), format!("{rules} at {}", game.setup(position)));
            let proof_of = |winner| if winner == side { Proof::Win } else { Proof::Loss };
            let exact = game.sides().find_map(|winner| solution.wins[winner.index()][number].map(proof_of(winner)));
            let is_short = matches!(exact, Some(Proof::Win(..=3) | Proof::Loss(..=2)));
            if analysis.proof().is_some() || (is_short && budget > 100) {
                assert_eq!(analysis.proof(), exact, "{case}");
                proven += 1;
            }
            match analysis.proof() {
                Some(Proof::Win(moves)) => {
                    let next = solution.numbers[&key(&game, &game.play(position, analysis.mv()).unwrap())];
                    assert_eq!(solution.wins[side.index()][next], Some(moves - 1), "{case}");
                    let is_alone = game.side_count() == 1;
                    assert!(
                        if is_alone { analysis.lead() == -(moves as f32) } else { analysis.lead() > 0.0 },
                        "{case}"
                    );
                }
                Some(_) => assert!(analysis.lead() < 0.0, "{case}"),
                None => {}
            }
        }
        assert!(proven >= 20, "{rules}: {proven}");
    }
}

#[test]
fn the_lead_is_in_moves() {
    // A lone man needs a move for each step: here 5 and 3, then 2 and 6.
    for (rules, text, lead) in [
        ("ugolki,camp=1x1", "c8/d1 1", -1.5),
        ("ugolki,camp=1x1", "c8/d1 2", 2.5),
        ("ugolki,camp=1x1", "f8/g1 1", 4.5),
        ("ugolki,camp=1x1,reply=true", "c8/d1 1", -2.0),
        ("ugolki,camp=1x1,reply=true", "c8/d1 2", 3.0),
        ("ugolki,camp=1x1,players=1", "c8 1", -5.0),
    ] {
        let game = game(rules);
        let analysis = Bot::new(&game, Level::Medium, 1).analyze(&position(&game, text)).unwrap();
        assert_eq!(analysis.lead(), lead, "{rules} at {text}");
    }
}

#[test]
fn the_lead_changes_little_from_one_good_move_to_the_next() {
    let game = game("chinese-checkers");
    let bot = Bot::new(&game, Level::Hard, 1).with_budget(5000);
    let mut record = Record::new(game.clone());
    play_out(&game, &mut bot.clone(), game.start()).0.into_iter().for_each(|mv| record.play(mv).unwrap());
    let leads = Vec::from_iter(bot.review(&record).unwrap().iter().map(|review| review.analysis().lead()));
    assert_eq!(leads.len(), record.ply());
    assert!(leads[0].abs() < 1.5 && leads[leads.len() - 1] > 0.0, "{leads:?}");
    // What one side is ahead, the other is behind.
    let change: f32 = leads.windows(2).map(|pair| (pair[0] + pair[1]).abs()).sum();
    assert!(change < leads.len() as f32, "{leads:?}");
}

#[test]
fn an_analysis_keeps_to_its_budget_and_stops_when_told() {
    let game = game("halma");
    let analysis = Bot::new(&game, Level::Easy, 1).with_budget(20_000).analyze(&game.start()).unwrap();
    assert!((10_000..=20_000).contains(&analysis.nodes()) && analysis.line().len() >= 3, "{analysis:?}");
    assert_eq!(analysis.proof(), None);

    let endless = Bot::new(&game, Level::Hard, 1).with_budget(u64::MAX);
    for nodes in [0, 10_000] {
        let analysis = endless.analyze_until(&game.start(), |so_far| so_far >= nodes).unwrap();
        assert!((nodes..nodes + 1000).contains(&analysis.nodes()) && analysis.lead().abs() < 2.0, "{analysis:?}");
    }
}
