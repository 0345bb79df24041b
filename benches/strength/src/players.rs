//! The players that can be measured.

use std::collections::HashMap;

use fastrand::Rng;
use jumprace::bot::{Bot, ParseLevelError};
use jumprace::{Army, Cell, Game, Move, Position, Variant};

/// It gives a move, and sets the number to the nodes that it has searched, rounded down to a few hundred.
pub type Player<'a> = Box<dyn FnMut(&Position, &mut u64) -> Option<Move> + 'a>;

pub fn named<'a>(name: &str, game: &'a Variant, seed: u64) -> Result<Player<'a>, ParseLevelError> {
    let mut rng = Rng::with_seed(seed);
    Ok(match name {
        // It takes the greatest gain among steps and chains of at most two hops.
        "child" => Box::new(move |position, _| {
            let is_short = |mv| game.path(position, mv).is_ok_and(|path| path.len() <= 3);
            game.moves(position).into_iter().max_by_key(|&mv| (is_short(mv), game.gain(position, mv), rng.u32(..)))
        }),
        // It shortens its way round the holes as much as it can.
        "path" => {
            let steps = Vec::from_iter(game.armies().map(|army| steps_to_goal(game, army)));
            Box::new(move |position, _| {
                let steps = |cell: Option<Cell>| steps[game.turn(position).army().index()].get(&cell?);
                let gain = |mv: Move| Some(steps(mv.from())? - steps(mv.to())?);
                game.moves(position).into_iter().max_by_key(|&mv| (gain(mv), rng.u32(..)))
            })
        }
        level => {
            let mut bot = Bot::new(game, level.parse()?, seed);
            Box::new(move |position, nodes| {
                bot.choose_until(position, |so_far| {
                    *nodes = so_far;
                    false
                })
            })
        }
    })
}

fn steps_to_goal(game: &Variant, army: Army) -> HashMap<Cell, i32> {
    let (mut steps, mut ring, mut count) = (HashMap::new(), game.goal(army), 0);
    while !ring.is_empty() {
        steps.extend(ring.iter().map(|cell| (cell, count)));
        let around = ring.iter().flat_map(|cell| game.board().neighbors(cell) - game.options().holes());
        (ring, count) = (around.filter(|cell| !steps.contains_key(cell)).collect(), count + 1);
    }
    steps
}
