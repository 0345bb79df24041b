//! Halma as a user might write it: the seven required methods of `Game`, and no more.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use jumprace::{Army, Cell, CellSet, Game, Move, MoveList, Outcome, Position, Setup, SetupError, Turn, Variant};

/// The steps and the chains of at most `most_hops` hops.
pub fn halma_moves(setup: &Setup, most_hops: usize) -> Vec<Move> {
    let armies = (0..setup.army_count() as u8).map(Army::new);
    let men = CellSet::from_iter(armies.flat_map(|army| setup.men(army).to_vec()));
    let ways = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let is_free = |cell: &Cell| cell.file() < 16 && cell.rank() < 16 && !men.contains(*cell);
    let hop = |from: Cell, (x, y)| from.offset(x, y).filter(|&over| men.contains(over))?.offset(x, y).filter(is_free);
    let mut moves = Vec::new();
    for &from in setup.men(setup.turn()) {
        let (mut reached, mut front) = (CellSet::new(), vec![from]);
        for _ in 0..most_hops {
            let landings = front.iter().flat_map(|&cell| ways.map(|way| hop(cell, way))).flatten();
            front = landings.filter(|&cell| reached.insert(cell)).collect();
        }
        reached.extend(ways.iter().filter_map(|&(x, y)| from.offset(x, y).filter(is_free)));
        moves.extend(reached.iter().map(|to| Move::new(from, to)));
    }
    moves
}

/// It borrows the crate's positions and endings, and counts its listings.
#[derive(Clone)]
pub struct Engine {
    pub rules: Variant,
    /// If set, it lists with [`halma_moves`].
    pub most_hops: Option<usize>,
    pub listings: Arc<AtomicU64>,
}

impl Game for Engine {
    type Position = Position;

    fn start(&self) -> Position {
        self.rules.start()
    }

    fn turn(&self, position: &Position) -> Turn {
        self.rules.turn(position)
    }

    fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        self.listings.fetch_add(1, Ordering::Relaxed);
        self.rules.moves_into(position, moves);
        if let Some(most_hops) = self.most_hops.filter(|_| moves.iter().any(|&mv| mv != Move::PASS)) {
            *moves = halma_moves(&self.setup(position), most_hops).into_iter().collect();
        }
    }

    fn play_unchecked(&self, position: &Position, mv: Move) -> Position {
        self.rules.play_unchecked(position, mv)
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.rules.outcome(position)
    }

    fn setup(&self, position: &Position) -> Setup {
        self.rules.setup(position)
    }

    /// It knows nothing of withdrawals: it ignores the field, and every army needs a man.
    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        if let Some(army) = self.rules.armies().find(|&army| setup.men(army).is_empty()) {
            return Err(SetupError::TooFewMen { army, least: 1 });
        }
        let mut setup = setup.clone();
        setup.set_withdrawn([]);
        self.rules.position(&setup)
    }
}
