//! The calls to the crate that are timed.

use std::hint::black_box;

use fastrand::Rng;
use jumprace::{Game, Move, MoveList, Position, Variant, perft};

use super::Contestant;

#[derive(Clone, Copy)]
pub enum Work {
    List,
    Count,
    PlayUnchecked,
    PlayChecked,
    Outcome,
    Hash,
    Gain,
    /// List the moves, play a random one, and test the outcome.
    PlayoutStep,
    MoveSet,
    /// The first move of `best_first`, and all those that gain.
    BestMove,
    GainingInOrder,
    RandomGaining,
    Perft(u32),
}

impl Work {
    pub fn contestant(self, game: Variant, positions: &[Position]) -> Contestant {
        let (mut rng, mut moves) = (Rng::with_seed(0), MoveList::new());
        let mut with_moves = |game: &Variant| -> Vec<_> {
            positions.iter().map(|position| (*position, any_move(game.moves(position), &mut rng))).collect()
        };
        let positions = positions.to_vec();
        match self {
            Self::List => Contestant::new(positions, move |position| {
                game.moves_into(position, black_box(&mut moves));
                moves.len()
            }),
            Self::Count => Contestant::new(positions, move |position| game.count_moves(position)),
            Self::PlayUnchecked => Contestant::new(with_moves(&game), move |(p, mv)| game.play_unchecked(p, *mv)),
            Self::PlayChecked => Contestant::new(with_moves(&game), move |(p, mv)| game.play(p, *mv)),
            Self::Outcome => Contestant::new(positions, move |position| game.outcome(position)),
            Self::Hash => Contestant::new(positions, move |position| game.position_hash(position)),
            Self::Gain => Contestant::new(with_moves(&game), move |(position, mv)| game.gain(position, *mv)),
            Self::PlayoutStep => Contestant::new(positions, move |position| {
                game.moves_into(position, &mut moves);
                let after = game.play_unchecked(position, moves[rng.usize(..moves.len())]);
                game.outcome(black_box(&after))
            }),
            Self::MoveSet => Contestant::new(positions, move |position| _ = black_box(&game.move_set(position))),
            Self::BestMove => Contestant::new(positions, move |position| game.best_first(position).next()),
            Self::GainingInOrder => Contestant::new(positions, move |position| {
                game.best_first(position).take_while(|&(_, gain)| gain > 0).for_each(|pair| _ = black_box(pair));
            }),
            Self::RandomGaining => Contestant::new(positions, move |p| random_gaining(&game, p, &mut rng)),
            Self::Perft(depth) => Contestant::new(positions, move |position| perft(&game, position, depth)),
        }
    }
}

/// Sorts the moves first, so that the choice does not depend on the order of the list.
fn any_move(mut moves: MoveList, rng: &mut Rng) -> Move {
    moves.sort_unstable();
    moves[rng.u32(..moves.len() as u32) as usize]
}

#[inline]
pub fn random_gaining(game: &Variant, position: &Position, rng: &mut Rng) -> Option<Move> {
    let mut set = game.move_set(position);
    set.retain_gaining();
    set.nth(rng.usize(..set.len().max(1)))
}
