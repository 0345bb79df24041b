//! A game, with its baseline and its positions.

use std::cell::OnceCell;

use jumprace::{Backend, Game, MoveList, Position, Variant};

use super::work::Work;
use super::{Contestant, backends, mid_game, on_backend, rules};

const GAMES: [&str; 7] =
    ["chinese-checkers", "halma", "ugolki", "pyramid", "conspirators", "super-chinese-checkers", "salta"];

pub struct Subject {
    pub name: &'static str,
    pub game: Variant,
    positions: OnceCell<Vec<Position>>,
}

impl Subject {
    pub fn all() -> Vec<Self> {
        GAMES.map(|name| Self { name, game: rules(name), positions: OnceCell::new() }).into()
    }

    /// Panics unless the baseline gives the crate's moves in all the positions.
    pub fn baseline(&self, positions: &[Position]) -> Contestant {
        Contestant::baseline(&self.game, positions).expect("the baseline plays by the rules")
    }

    pub fn contestant(&self, work: Work, backend: Backend, positions: &[Position]) -> Contestant {
        work.contestant(on_backend(&self.game, backend), positions)
    }

    /// The mid-game positions, in all of which every back end has given the same moves.
    pub fn positions(&self) -> &[Position] {
        self.positions.get_or_init(|| {
            let positions = mid_game(&self.game);
            check_backends(&self.game, &positions);
            positions
        })
    }
}

/// Panics unless every back end lists and counts the same moves in all the positions.
pub fn check_backends(game: &Variant, positions: &[Position]) {
    let (mut expected, mut moves) = (MoveList::new(), MoveList::new());
    for backend in backends() {
        let forced = on_backend(game, backend);
        for position in positions {
            game.moves_into(position, &mut expected);
            forced.moves_into(position, &mut moves);
            let same = moves == expected && forced.count_moves(position) == expected.len();
            assert!(same, "{backend} differs in {game} | {}", game.setup(position));
        }
    }
}
