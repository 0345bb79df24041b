//! Under a `limit`, the bot plays for the ranking that will decide the game.

use jumprace::bot::{Bot, Level};
use jumprace::{CellSet, Game, Move, Position, Side, Variant};

use crate::common::{after, game, position};

/// Lets `Medium` play one side to the end, and gives the winner.
fn winner_against(
    game: &Variant,
    mut position: Position,
    side: Side,
    seed: u64,
    mut opponent: impl FnMut(&Position) -> Option<Move>,
) -> Option<Side> {
    let mut bot = Bot::new(game, Level::Medium, seed).with_budget(300);
    while game.outcome(&position).is_none() {
        let mv = if game.turn(&position).side() == side { bot.choose(&position) } else { opponent(&position) };
        position = game.play(&position, mv.unwrap()).unwrap();
    }
    game.outcome(&position)?.winner()
}

#[test]
fn a_side_that_keeps_men_at_home_loses() {
    for (rules, opening, kept) in
        [("chinese-checkers,limit=100", "k3-k5 g15-g13 m1-k3 e15-e13", "l2+m2+k3+m3"), ("ugolki,limit=60", "", "d4")]
    {
        let (game, kept): (_, CellSet) = (game(rules), kept.parse().unwrap());
        for seed in 0..3 {
            let mut good = Bot::new(&game, Level::Easy, seed);
            let stays = |position: &Position| {
                let may_move = |mv: &Move| !mv.from().is_some_and(|man| kept.contains(man));
                let greatest_gain =
                    || game.moves(position).into_iter().filter(may_move).max_by_key(|&mv| game.gain(position, mv));
                good.choose(position).filter(may_move).or_else(greatest_gain)
            };
            let start = after(&game, game.start(), opening);
            assert_eq!(
                winner_against(&game, start, Side::new(1), seed, stays),
                Some(Side::new(1)),
                "{rules}, seed {seed}"
            );
        }
    }
}

#[test]
fn every_level_leaves_home_before_the_limit() {
    let game = game("chinese-checkers,limit=20");
    for &level in Level::ALL {
        let (_, end) = super::play_out(&game, &mut Bot::new(&game, level, 1).with_budget(300), game.start());
        assert!(game.armies().all(|army| (game.men(&end, army) & game.home(army)).is_empty()), "{level}");
    }
}

#[test]
fn the_lead_and_the_moves_follow_the_ranking() {
    // Army 1 has six men in the goal to five, and four at home.
    let text = "l2,m2,k3,m3,e17,e16,f16,e15,f15,g15/l3,j4,k4,l4,m4,i5,j5,k5,l5,m5 1 90";
    for (rank, wins) in [("count", true), ("distance", false), ("progress", false)] {
        let game = game(&format!("chinese-checkers,limit=100,rank={rank}"));
        let (start, mut other) = (position(&game, text), Bot::new(&game, Level::Medium, 2));
        let leads = [other.analyze(&start).unwrap().lead(), other.hints(&start, 1)[0].lead()];
        assert_eq!(leads.map(|lead| lead > 0.0), [wins; 2], "{rank}: {leads:?}");
        let winner = winner_against(&game, start, Side::new(0), 1, |position| other.choose(position));
        assert_eq!(winner, Some(Side::new(u8::from(!wins))), "{rank}");
    }
}
