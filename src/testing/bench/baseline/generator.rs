//! What the baseline's generators have in common: boards, the table of neighbours, steps, and the search for chains.
//!
//! A hop, short or long, keeps the parity of both coordinates. So a chain never ends where a step does, and steps need
//! no de-duplication. Nor does a short hop ever pass over the chain's origin, so the mover can stay on the board.

use alloc::string::String;
use alloc::vec::Vec;
use core::array::from_fn;
use core::mem::replace;

/// A file and a rank, from 0.
pub type Xy = (i32, i32);

/// Each of 20 men can hop each of 39 others in at most 4 ways. A power of two, so a mask replaces the bounds check.
pub const CAPACITY: usize = 4096;

/// The number of a cell: a byte where the board allows it.
pub trait Cell: Copy + Default + Into<usize> + TryFrom<usize> + 'static {
    fn at(index: usize) -> Self {
        Self::try_from(index).ok().expect("the board's cells fit their type")
    }
}

impl Cell for u8 {}
impl Cell for u16 {}

#[derive(Clone, Copy, Default)]
#[repr(C, align(2))]
pub struct Move<C> {
    pub from: C,
    pub to: C,
}

pub type MoveList<C> = [Move<C>; CAPACITY];

pub fn move_list<C: Cell>() -> MoveList<C> {
    [Move::default(); CAPACITY]
}

pub trait Generator: 'static {
    type Cell: Cell;
    type Position: Clone + 'static;

    /// The file and rank of each cell, from 0, by its number.
    fn cells(&self) -> &[Xy];

    /// The position with these men, none of whom share a cell, and army 0 or 1 to move.
    fn position(&self, armies: &[Vec<Self::Cell>; 2], turn: u8) -> Result<Self::Position, String>;

    /// Writes the steps and hops of the army to move and returns how many there are; none if the game is over.
    fn list(&mut self, p: &Self::Position, moves: &mut MoveList<Self::Cell>) -> usize;

    fn is_won(p: &Self::Position) -> bool;

    /// Moves a man of `army`, and passes the turn. The reverse move takes it back.
    fn shift(&self, p: &mut Self::Position, army: usize, from: Self::Cell, to: Self::Cell);

    /// Which of an army's men stands on a cell, if they are distinct.
    fn number(_: &Self::Position, _army: usize, _: Self::Cell) -> usize {
        0
    }
}

pub const HEX: [Xy; 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
pub const SQUARE: [Xy; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1), (1, 1), (-1, -1)];

/// Sorted by rank, then file, so turning the board half way round reverses it.
pub fn grid(size: i32) -> Vec<Xy> {
    (0..size * size).map(|i| (i % size, i / size)).collect()
}

pub fn star() -> Vec<Xy> {
    let mut cells = grid(17);
    cells.retain(|&(x, y)| {
        let cube = [x - 8, y - 8, 16 - x - y];
        cube.iter().all(|&c| c >= -4) || cube.iter().all(|&c| c <= 4)
    });
    cells
}

/// The cell `n` steps from cell `i`, or `i` itself if that is off the board.
pub fn away(cells: &[Xy], i: usize, n: i32, (dx, dy): Xy) -> usize {
    let (x, y) = cells[i];
    cells.iter().position(|&cell| cell == (x + n * dx, y + n * dy)).unwrap_or(i)
}

/// The cells one and two away in each of `D` directions. Off the board an entry names the cell itself, so edges need
/// no test: a step there finds the mover, and a hop there lands on the mover or on a visited cell.
#[derive(Clone, Copy)]
pub struct Neighbors<C, const D: usize> {
    pub near: [C; D],
    pub far: [C; D],
}

impl<C: Cell, const D: usize> Neighbors<C, D> {
    pub fn table<const N: usize>(cells: &[Xy], directions: [Xy; D]) -> [Self; N] {
        let mut table = [Neighbors { near: [C::default(); D], far: [C::default(); D] }; N];
        for (i, entry) in table[..cells.len()].iter_mut().enumerate() {
            let near = directions.map(|d| away(cells, i, 1, d));
            let far = directions.map(|d| if away(cells, i, 1, d) == i { i } else { away(cells, i, 2, d) });
            *entry = Neighbors { near: near.map(C::at), far: far.map(C::at) };
        }
        table
    }
}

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
