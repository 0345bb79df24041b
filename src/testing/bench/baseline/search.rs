//! Whole searches on the baseline. They make and unmake moves, and keep a running score.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::generator::{Cell, Generator, Move, MoveList};

/// What a position is worth to the army to move when the game is over.
const LOST: i32 = -10_000;

/// By army, by the number of a man, and by cell, the steps that the man has left.
pub type Distances = [[[i32; 512]; 16]; 2];

pub struct Searcher<B: Generator> {
    pub game: B,
    pub distances: Box<Distances>,
    pub nodes: u64,
}

impl<B: Generator> Searcher<B> {
    fn gain(&self, p: &B::Position, army: usize, mv: Move<B::Cell>) -> i32 {
        let distances = &self.distances[army % 2][B::number(p, army, mv.from) % 16];
        distances[mv.from.into() % 512] - distances[mv.to.into() % 512]
    }

    /// Plays and scores every move, as many plies deep as there are lists. `army` is to move.
    pub fn walk(&mut self, p: &mut B::Position, army: usize, score: i32, lists: &mut [MoveList<B::Cell>]) -> i32 {
        self.nodes += 1;
        if B::is_won(p) {
            return LOST;
        }
        let Some((moves, deeper)) = lists.split_first_mut() else { return score };
        let (len, army) = (self.game.list(p, moves), army % 2);
        let value = |&mv: &Move<B::Cell>| {
            let gain = self.gain(p, army, mv);
            self.game.shift(p, army, mv.from, mv.to);
            let value = -self.walk(p, 1 - army, -score - gain, deeper);
            self.game.shift(p, army, mv.to, mv.from);
            value
        };
        moves[..len].iter().map(value).max().unwrap_or(0)
    }

    pub fn alpha_beta(
        &mut self,
        p: &mut B::Position,
        army: usize,
        score: i32,
        moves: &mut MoveList<B::Cell>,
        keys: &mut [Vec<u32>],
    ) -> i32 {
        self.prune(p, (army, score), (LOST, -LOST), moves, keys)
    }

    /// A move's key holds its gain, its origin and its destination. The greatest is tried first.
    fn prune(
        &mut self,
        p: &mut B::Position,
        (army, score): (usize, i32),
        (mut alpha, beta): (i32, i32),
        moves: &mut MoveList<B::Cell>,
        keys: &mut [Vec<u32>],
    ) -> i32 {
        self.nodes += 1;
        if B::is_won(p) {
            return LOST;
        }
        let Some((mine, deeper)) = keys.split_first_mut() else { return score };
        let (len, army) = (self.game.list(p, moves), army % 2);
        let gaining = moves[..len].iter().map(|&mv| (self.gain(p, army, mv), mv)).filter(|&(gain, _)| gain > 0);
        mine.clear();
        mine.extend(gaining.map(|(gain, mv)| (gain as u32) << 20 | (mv.from.into() << 10 | mv.to.into()) as u32));
        while alpha < beta
            && let Some(key) = take_greatest(mine)
        {
            let [from, to] = [key >> 10, key].map(|cell| B::Cell::at(cell as usize % 1024));
            self.game.shift(p, army, from, to);
            alpha = alpha.max(-self.prune(p, (1 - army, -score - (key >> 20) as i32), (-beta, -alpha), moves, deeper));
            self.game.shift(p, army, to, from);
        }
        alpha
    }
}

/// Most nodes are cut off after a move or two, so this is cheaper than sorting.
fn take_greatest(keys: &mut Vec<u32>) -> Option<u32> {
    let most = *keys.iter().max()?;
    Some(keys.swap_remove(keys.iter().position(|&key| key == most)?))
}
