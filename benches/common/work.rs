//! The calls to the crate that are timed.

use std::hint::black_box;

use fastrand::Rng;
use jumprace::{Game, MoveList, perft};

use super::contestant::Contestant;
use super::positions::any_move;

#[derive(Clone, Copy)]
pub enum Work {
    List,
    Count,
    PlayUnchecked,
    PlayChecked,
    Outcome,
    PlayAndOutcome,
    Hash,
    /// List the moves, play a random one, and test the outcome.
    PlayoutStep,
    Perft(u32),
}

impl Work {
    pub fn contestant<G: Game + 'static>(self, game: G, positions: &[G::Position]) -> Contestant {
        let (mut rng, mut moves) = (Rng::with_seed(0), MoveList::new());
        let mut with_moves = |game: &G| -> Vec<_> {
            positions.iter().map(|position| (*position, any_move(&game.moves(position), &mut rng))).collect()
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
            Self::PlayAndOutcome => Contestant::new(with_moves(&game), move |(position, mv)| {
                let after = game.play_unchecked(position, *mv);
                game.outcome(black_box(&after))
            }),
            Self::Hash => Contestant::new(positions, move |position| game.position_hash(position)),
            Self::PlayoutStep => Contestant::new(positions, move |position| {
                game.moves_into(position, &mut moves);
                let after = game.play_unchecked(position, moves[rng.usize(..moves.len())]);
                game.outcome(black_box(&after))
            }),
            Self::Perft(depth) => Contestant::new(positions, move |position| perft(&game, position, depth)),
        }
    }
}
