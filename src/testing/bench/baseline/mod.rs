//! Mailbox move generators for the seven two-player games: the speed baseline. They share no code with the rules.
//!
//! A byte a cell, a neighbour table, a list of men, visited stamps, a fixed queue; no allocation, no `unsafe`.
//!
//! Whether a cell is empty is hard to predict, so the inner loops do not branch on it. They write every candidate and
//! advance the length by 0 or 1.

pub mod chain_games;
pub mod generator;
pub mod salta;

use alloc::boxed::Box;

use self::generator::{CAPACITY, Cell, Generator, Move, MoveList};

/// What a position is worth to the army to move when the game is over.
pub const LOST: i32 = -10_000;

/// By army, by the number of a man, and by cell, the steps that the man has left.
pub type Distances = [[[i32; 512]; 16]; 2];

/// Whole searches. They make and unmake moves, and keep a running score.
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

    /// Searches the moves that gain, as many plies deep as there are buckets.
    pub fn alpha_beta(
        &mut self,
        p: &mut B::Position,
        (army, score): (usize, i32),
        (mut alpha, beta): (i32, i32),
        moves: &mut MoveList<B::Cell>,
        buckets: &mut [Buckets<B::Cell>],
    ) -> i32 {
        self.nodes += 1;
        if B::is_won(p) {
            return LOST;
        }
        let Some((mine, deeper)) = buckets.split_first_mut() else { return score };
        let (len, army, mut gaining) = (self.game.list(p, moves), army % 2, 0);
        for index in 0..len {
            let mv = moves[index % CAPACITY];
            moves[gaining % CAPACITY] = mv;
            gaining += usize::from(self.gain(p, army, mv) > 0);
        }
        mine.fill(&moves[..gaining], |mv| self.gain(p, army, mv));
        while alpha < beta
            && let Some((mv, gain)) = mine.pop()
        {
            self.game.shift(p, army, mv.from, mv.to);
            alpha = alpha.max(-self.alpha_beta(p, (1 - army, -score - gain), (-beta, -alpha), moves, deeper));
            self.game.shift(p, army, mv.to, mv.from);
        }
        if gaining == 0 { score } else { alpha }
    }
}

/// Up to 255 moves, in a linked list for each gain. Neither filling them nor taking a move branches.
#[derive(Clone)]
pub struct Buckets<C> {
    /// A bit for each gain that has a move.
    gains: u32,
    /// By gain, the index of its first move. 0 ends a list.
    heads: [u8; 32],
    links: [(Move<C>, u8); 256],
}

impl<C: Cell> Buckets<C> {
    pub fn new() -> Self {
        Self { gains: 0, heads: [0; 32], links: [Default::default(); 256] }
    }

    fn fill(&mut self, moves: &[Move<C>], gain: impl Fn(Move<C>) -> i32) {
        (self.gains, self.heads) = (0, [0; 32]);
        for (&mv, index) in moves.iter().zip(1..=u8::MAX) {
            let gain = gain(mv) as usize % 32;
            self.links[index as usize] = (mv, self.heads[gain]);
            self.heads[gain] = index;
            self.gains |= 1 << gain;
        }
    }

    /// Takes a move of the greatest gain.
    fn pop(&mut self) -> Option<(Move<C>, i32)> {
        let gain = self.gains.checked_ilog2()? as usize;
        let (mv, next) = self.links[self.heads[gain] as usize];
        self.heads[gain] = next;
        self.gains ^= u32::from(next == 0) << gain;
        Some((mv, gain as i32))
    }
}
