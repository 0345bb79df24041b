//! Steps, and the search for chains of hops.
//!
//! A hop, short or long, keeps the parity of both coordinates. So a chain never ends where a step does, and steps need
//! no de-duplication. Nor does a short hop ever pass over the chain's origin, so the mover can stay on the board.

use core::array::from_fn;
use core::mem::replace;

use super::generator::{CAPACITY, Cell, Move, MoveList};
use super::layout::Neighbors;

/// A cell that one man has reached and may hop on from.
#[derive(Clone, Copy, Default)]
#[repr(C, align(2))]
pub struct Visit<C> {
    pub man: C,
    pub cell: C,
}

/// The memory of a search on at most `N` cells. `N` is a power of two, so a mask replaces the bounds checks.
pub struct Chains<C, const N: usize> {
    /// `seen[man][cell] == stamp` once that man has reached that cell in the current position.
    seen: [[u8; N]; 32],
    stamp: u8,
    most_men: usize,
    queue: [Visit<C>; CAPACITY],
}

impl<C: Cell + From<u8>, const N: usize> Chains<C, N> {
    pub fn new(most_men: usize) -> Self {
        Chains { seen: [[0; N]; 32], stamp: 0, most_men, queue: [Visit::default(); CAPACITY] }
    }

    /// Writes the steps and short hops of `men`, and returns how many there are.
    #[inline(always)]
    pub fn list<const D: usize>(
        &mut self,
        men: &[C],
        occupied: &[u8; N],
        neighbors: &[Neighbors<C, D>; N],
        moves: &mut MoveList<C>,
    ) -> usize {
        let len = self.steps(men, occupied, neighbors, moves);
        self.hops(men, moves, len, |visit| {
            let Neighbors { near, far } = neighbors[visit.cell.into() % N];
            (far, from_fn(|d| occupied[near[d].into() % N] & !occupied[far[d].into() % N]))
        })
    }

    /// Writes the steps and returns how many there are. Each man also starts a search for hops from his own cell.
    #[inline(always)]
    pub fn steps<const D: usize>(
        &mut self,
        men: &[C],
        occupied: &[u8; N],
        neighbors: &[Neighbors<C, D>; N],
        moves: &mut MoveList<C>,
    ) -> usize {
        if self.stamp == u8::MAX {
            self.seen[..self.most_men].fill([0; N]);
            self.stamp = 0;
        }
        self.stamp += 1;
        let mut len = 0;
        for (man, &from) in men.iter().enumerate() {
            for &to in &neighbors[from.into() % N].near {
                moves[len % CAPACITY] = Move { from, to };
                len += 1 - occupied[to.into() % N] as usize;
            }
            self.queue[man] = Visit { man: C::from(man as u8), cell: from };
        }
        len
    }

    /// Keeps a man from landing on a cell.
    #[inline(always)]
    pub fn forbid(&mut self, man: usize, cell: C) {
        self.seen[man % 32][cell.into() % N] = self.stamp;
    }

    /// Writes the hops after the `len` [`steps`](Self::steps), and returns the new length. For each direction
    /// `hops_from` gives where a hop would land, and 1 if it is open.
    ///
    /// It is one breadth-first search for all the men, a level at a time, so that few loop exits are mispredicted.
    #[inline(always)]
    pub fn hops<const D: usize>(
        &mut self,
        men: &[C],
        moves: &mut MoveList<C>,
        mut len: usize,
        hops_from: impl Fn(Visit<C>) -> ([C; D], [u8; D]),
    ) -> usize {
        let stamp = self.stamp;
        let (mut head, mut tail) = (0, men.len());
        while head < tail {
            // Append every hop from this level...
            let mut end = tail;
            for i in head..tail {
                let visit = self.queue[i % CAPACITY];
                let (far, open) = hops_from(visit);
                for d in 0..D {
                    self.queue[end % CAPACITY] = Visit { man: visit.man, cell: far[d] };
                    end += open[d] as usize;
                }
            }
            // ...and keep those that land where that man has not been.
            head = tail;
            for i in head..end {
                let visit = self.queue[i % CAPACITY];
                let seen = &mut self.seen[visit.man.into() % 32][visit.cell.into() % N];
                let new = replace(seen, stamp) != stamp;
                self.queue[tail % CAPACITY] = visit;
                tail += new as usize;
            }
        }
        for visit in &self.queue[men.len()..tail] {
            moves[len % CAPACITY] = Move { from: men[visit.man.into()], to: visit.cell };
            len += 1;
        }
        len
    }
}
