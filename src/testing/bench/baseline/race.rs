//! Chinese Checkers, Halma, Ugolki and Pyramid.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::array::from_fn;

use super::chains::Chains;
use super::generator::{Generator, Move, MoveList, Xy};
use super::layout::{self, HEX, Neighbors, SQUARE, grid};

const MAX_MEN: usize = 19;

#[derive(Clone)]
pub struct Position {
    /// 1 where a man of either army stands, else 0.
    pub(super) occupied: [u8; 256],
    men: [[u8; MAX_MEN]; 2],
    count: [u8; 2],
    /// How many men of each army are not yet in its goal.
    outside: [u8; 2],
    turn: u8,
}

impl Position {
    /// The men of the army to move.
    pub(super) fn movers(&self) -> &[u8] {
        let army = self.turn as usize & 1;
        &self.men[army][..self.count[army] as usize]
    }
}

pub struct Mailbox<const D: usize> {
    cells: Vec<Xy>,
    pub(super) neighbors: [Neighbors<u8, D>; 256],
    goal: [[u8; 256]; 2],
    army_size: usize,
    /// A player with no move passes (true) or the game ends (false).
    passes: bool,
    pub(super) chains: Chains<u8, 256>,
}

pub fn chinese_checkers() -> Mailbox<6> {
    Mailbox::new(layout::star(), HEX, |(_, y)| y < 4, true)
}

pub fn halma() -> Mailbox<8> {
    Mailbox::new(grid(16), SQUARE, |(x, y)| x < 5 && y < 5 && x + y < 6, true)
}

pub fn ugolki() -> Mailbox<8> {
    Mailbox::new(grid(8), SQUARE, |(x, y)| x < 4 && y < 4, false)
}

pub fn pyramid() -> Mailbox<8> {
    Mailbox::new(grid(8), SQUARE, |(x, y)| y <= x && x + y <= 6 && (x + y) % 2 == 0, false)
}

impl<const D: usize> Mailbox<D> {
    fn new(cells: Vec<Xy>, directions: [Xy; D], in_home: impl Fn(Xy) -> bool, passes: bool) -> Self {
        let first: Vec<usize> = (0..cells.len()).filter(|&i| in_home(cells[i])).collect();
        let second: Vec<usize> = first.iter().map(|&i| cells.len() - 1 - i).collect();
        let goal = [&second, &first].map(|home| from_fn(|i| home.contains(&i) as u8));
        let (neighbors, army_size) = (Neighbors::table(&cells, directions), first.len());
        Mailbox { cells, neighbors, goal, army_size, passes, chains: Chains::new(army_size) }
    }

    /// Moves a man of `army`, and leaves the turn as it is.
    fn carry(&self, p: &mut Position, army: usize, from: u8, to: u8) {
        *p.men[army].iter_mut().find(|cell| **cell == from).unwrap() = to;
        p.occupied[from as usize] = 0;
        p.occupied[to as usize] = 1;
        p.outside[army] = p.outside[army] + self.goal[army][from as usize] - self.goal[army][to as usize];
    }

    /// Counts the move sequences as long as `lists`, which lends each ply its list.
    pub fn perft(&mut self, p: &mut Position, lists: &mut [MoveList<u8>]) -> u64 {
        let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
        let len = self.list(p, moves);
        if len > 0 && deeper.is_empty() {
            return len as u64;
        }
        let army = p.turn as usize;
        let mut total = 0;
        p.turn ^= 1;
        if len == 0 && self.passes && self.list(p, moves) > 0 {
            total = self.perft(p, deeper);
        }
        for &Move { from, to } in &moves[..len] {
            self.carry(p, army, from, to);
            total += self.perft(p, deeper);
            self.carry(p, army, to, from);
        }
        p.turn ^= 1;
        total
    }
}

impl<const D: usize> Generator for Mailbox<D> {
    type Cell = u8;
    type Position = Position;

    fn cells(&self) -> &[Xy] {
        &self.cells
    }

    fn position(&self, armies: &[Vec<u8>; 2], turn: u8) -> Result<Position, String> {
        let mut p = Position { occupied: [0; 256], men: [[0; MAX_MEN]; 2], count: [0; 2], outside: [0; 2], turn };
        for (army, men) in armies.iter().enumerate() {
            if men.len() > self.army_size {
                return Err(format!("army {} has too many men", army + 1));
            }
            for (man, &cell) in men.iter().enumerate() {
                p.occupied[cell as usize] = 1;
                p.men[army][man] = cell;
                p.outside[army] += 1 - self.goal[army][cell as usize];
            }
            p.count[army] = men.len() as u8;
        }
        Ok(p)
    }

    #[inline(never)]
    fn list(&mut self, p: &Position, moves: &mut MoveList<u8>) -> usize {
        if Self::is_won(p) {
            return 0;
        }
        self.chains.list(p.movers(), &p.occupied, &self.neighbors, moves)
    }

    fn is_won(p: &Position) -> bool {
        p.outside.contains(&0)
    }

    fn shift(&self, p: &mut Position, army: usize, from: u8, to: u8) {
        self.carry(p, army, from, to);
        p.turn ^= 1;
    }
}
