//! The six games in which hops make chains.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::array::from_fn;

use super::generator::{Chains, Generator, HEX, MoveList, Neighbors, SQUARE, Xy, away, grid, star};

const MAX_MEN: usize = 19;

#[derive(Clone)]
pub struct Position {
    /// 1 where a man of either army stands, else 0.
    occupied: [u8; 256],
    men: [[u8; MAX_MEN]; 2],
    count: [u8; 2],
    /// How many men of each army are not yet in its goal.
    outside: [u8; 2],
    turn: u8,
}

impl Position {
    /// The men of the army to move.
    fn movers(&self) -> &[u8] {
        let army = self.turn as usize & 1;
        &self.men[army][..self.count[army] as usize]
    }
}

/// Chinese Checkers, Halma, Ugolki and Pyramid.
pub struct Mailbox<const D: usize> {
    cells: Vec<Xy>,
    neighbors: [Neighbors<u8, D>; 256],
    goal: [[u8; 256]; 2],
    army_size: usize,
    chains: Chains<u8, 256>,
}

pub fn chinese_checkers() -> Mailbox<6> {
    Mailbox::new(star(), HEX, |(_, y)| y < 4)
}

pub fn halma() -> Mailbox<8> {
    Mailbox::new(grid(16), SQUARE, |(x, y)| x < 5 && y < 5 && x + y < 6)
}

pub fn ugolki() -> Mailbox<8> {
    Mailbox::new(grid(8), SQUARE, |(x, y)| x < 4 && y < 4)
}

pub fn pyramid() -> Mailbox<8> {
    Mailbox::new(grid(8), SQUARE, |(x, y)| y <= x && x + y <= 6 && (x + y) % 2 == 0)
}

impl<const D: usize> Mailbox<D> {
    fn new(cells: Vec<Xy>, directions: [Xy; D], in_home: impl Fn(Xy) -> bool) -> Self {
        let first: Vec<usize> = (0..cells.len()).filter(|&i| in_home(cells[i])).collect();
        let second: Vec<usize> = first.iter().map(|&i| cells.len() - 1 - i).collect();
        let goal = [&second, &first].map(|home| from_fn(|i| home.contains(&i) as u8));
        let (neighbors, army_size) = (Neighbors::table(&cells, directions), first.len());
        Mailbox { cells, neighbors, goal, army_size, chains: Chains::new(army_size) }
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
        *p.men[army].iter_mut().find(|cell| **cell == from).unwrap() = to;
        p.occupied[from as usize] = 0;
        p.occupied[to as usize] = 1;
        p.outside[army] = p.outside[army] + self.goal[army][from as usize] - self.goal[army][to as usize];
        p.turn ^= 1;
    }
}

/// The cells of the longest line, less one.
const SIGHT: usize = 12;
const VIEWS: usize = 1 << SIGHT;

/// Seventeen lines for each of three axes, rounded up to a power of two.
type Lines = [u16; 64];

#[derive(Clone)]
pub struct LongHopsPosition {
    men: Position,
    lines: Lines,
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Rays {
    /// `landing[direction][n]` is where a hop over a man `n` away lands. Off the board, it is the cell itself.
    landing: [[u8; 8]; 6],
    /// For each axis, the line through the cell, and the cell's bit in it.
    line: [u8; 3],
    bit: [u8; 3],
}

/// Super Chinese Checkers.
///
/// Walking along a ray to the first man would mispredict at every cell. So a position also keeps a word for each
/// straight line of the board, with a bit for each man, and a table reads the hop from the twelve bits on either side
/// of a cell. A long hop can cross the mover's origin, so each man searches a copy of the lines without himself.
pub struct LongHops {
    race: Mailbox<6>,
    rays: [Rays; 256],
    /// How far away the man to hop over is, or 0 for no hop: by the bits above a cell's own, and by those below.
    hurdle: [[u8; VIEWS]; 2],
    lines_without: [Lines; 16],
}

pub fn super_chinese_checkers() -> LongHops {
    let race = chinese_checkers();
    let cells = race.cells();
    let rays = from_fn(|i| {
        let i = i.min(cells.len() - 1);
        let (x, y) = cells[i];
        let behind = |axis: usize| (1..=SIGHT as i32).filter(|&n| away(cells, i, n, HEX[2 * axis + 1]) != i).count();
        Rays {
            landing: HEX.map(|d| from_fn(|n| away(cells, i, 2 * n as i32, d) as u8)),
            line: [y, 17 + x, 34 + x + y - 8].map(|line| line as u8),
            bit: from_fn(|axis| behind(axis) as u8),
        }
    });
    let hurdle = |ahead: usize| {
        let n = ahead.trailing_zeros() as usize + 1;
        if 2 * n <= SIGHT && (ahead >> n).trailing_zeros() as usize >= n { n as u8 } else { 0 }
    };
    let mirrored = |view: usize| view.reverse_bits() >> (usize::BITS as usize - SIGHT);
    let hurdle = [from_fn(hurdle), from_fn(|view| hurdle(mirrored(view)))];
    LongHops { race, rays, hurdle, lines_without: [[0; 64]; 16] }
}

impl Rays {
    /// Puts a man on the cell, or lifts the one that is there.
    #[inline(always)]
    fn toggle(&self, lines: &mut Lines) {
        for axis in 0..3 {
            lines[self.line[axis] as usize % 64] ^= 1 << self.bit[axis];
        }
    }
}

impl Generator for LongHops {
    type Cell = u8;
    type Position = LongHopsPosition;

    fn cells(&self) -> &[Xy] {
        self.race.cells()
    }

    fn position(&self, armies: &[Vec<u8>; 2], turn: u8) -> Result<LongHopsPosition, String> {
        let mut lines = [0; 64];
        armies.iter().flatten().for_each(|&cell| self.rays[cell as usize].toggle(&mut lines));
        Ok(LongHopsPosition { men: self.race.position(armies, turn)?, lines })
    }

    #[inline(never)]
    fn list(&mut self, p: &LongHopsPosition, moves: &mut MoveList<u8>) -> usize {
        if Self::is_won(p) {
            return 0;
        }
        let (men, chains) = (p.men.movers(), &mut self.race.chains);
        let len = chains.steps(men, &p.men.occupied, &self.race.neighbors, moves);
        for (man, &from) in men.iter().enumerate() {
            let lines = &mut self.lines_without[man % 16];
            *lines = p.lines;
            self.rays[from as usize].toggle(lines);
            chains.forbid(man, from);
        }
        chains.hops(men, moves, len, |visit| {
            let (rays, lines) = (&self.rays[visit.cell as usize], &self.lines_without[visit.man as usize % 16]);
            let mut far = [0; 6];
            for axis in 0..3 {
                let around = (lines[rays.line[axis] as usize % 64] as usize) << SIGHT >> rays.bit[axis];
                for (way, view) in [around >> (SIGHT + 1), around].into_iter().enumerate() {
                    let d = 2 * axis + way;
                    far[d] = rays.landing[d][self.hurdle[way][view % VIEWS] as usize % 8];
                }
            }
            (far, far.map(|cell| (cell != visit.cell) as u8))
        })
    }

    fn is_won(p: &LongHopsPosition) -> bool {
        Mailbox::<6>::is_won(&p.men)
    }

    fn shift(&self, p: &mut LongHopsPosition, army: usize, from: u8, to: u8) {
        self.race.shift(&mut p.men, army, from, to);
        self.rays[from as usize].toggle(&mut p.lines);
        self.rays[to as usize].toggle(&mut p.lines);
    }
}

const MEN: usize = 20;
const SLOTS: usize = 512;
const SHELTER_OFFSETS: [i32; 11] = [0, 1, 3, 5, 7, 8, 9, 11, 13, 15, 16];

#[derive(Clone)]
pub struct ConspiratorsPosition {
    /// 1 where a man of either army stands, else 0.
    occupied: [u8; SLOTS],
    /// The men that are not sheltered: no other is ever looked at.
    exposed: [[u16; MEN]; 2],
    count: [u8; 2],
    turn: u8,
}

/// Conspirators after the drops: Halma's moves, for the men outside the shelters. Its 289 cells need 16 bits.
pub struct Conspirators {
    cells: Vec<Xy>,
    is_shelter: [bool; SLOTS],
    neighbors: [Neighbors<u16, 8>; SLOTS],
    chains: Chains<u16, SLOTS>,
}

pub fn conspirators() -> Conspirators {
    let cells = grid(17);
    let is_shelter = core::array::from_fn(|i| cells.get(i).copied().is_some_and(is_shelter));
    Conspirators { is_shelter, neighbors: Neighbors::table(&cells, SQUARE), cells, chains: Chains::new(MEN) }
}

fn is_shelter((x, y): Xy) -> bool {
    let on_edge = |across, along| across % 16 == 0 && SHELTER_OFFSETS.contains(&along);
    (on_edge(x, y) || on_edge(y, x)) && (x, y) != (8, 0)
}

impl Generator for Conspirators {
    type Cell = u16;
    type Position = ConspiratorsPosition;

    fn cells(&self) -> &[Xy] {
        &self.cells
    }

    fn position(&self, armies: &[Vec<u16>; 2], turn: u8) -> Result<ConspiratorsPosition, String> {
        let mut p = ConspiratorsPosition { occupied: [0; SLOTS], exposed: [[0; MEN]; 2], count: [0; 2], turn };
        for (army, men) in armies.iter().enumerate() {
            if men.len() != MEN {
                return Err(format!("army {} has {} men, not {MEN}", army + 1, men.len()));
            }
            for &cell in men {
                p.occupied[cell as usize] = 1;
                if !self.is_shelter[cell as usize] {
                    p.exposed[army][p.count[army] as usize] = cell;
                    p.count[army] += 1;
                }
            }
        }
        Ok(p)
    }

    #[inline(never)]
    fn list(&mut self, p: &ConspiratorsPosition, moves: &mut MoveList<u16>) -> usize {
        if Self::is_won(p) {
            return 0;
        }
        let army = p.turn as usize & 1;
        self.chains.list(&p.exposed[army][..p.count[army] as usize], &p.occupied, &self.neighbors, moves)
    }

    /// With forty men for 39 shelters, the shelters cannot fill before an army has finished.
    fn is_won(p: &ConspiratorsPosition) -> bool {
        p.count.contains(&0)
    }

    fn shift(&self, p: &mut ConspiratorsPosition, army: usize, from: u16, to: u16) {
        let (men, count) = (&mut p.exposed[army], &mut p.count[army]);
        if self.is_shelter[from as usize % SLOTS] {
            men[*count as usize] = to;
            *count += 1;
        } else if let Some(man) = men.iter().position(|&cell| cell == from) {
            men[man] = to;
            if self.is_shelter[to as usize % SLOTS] {
                *count -= 1;
                men[man] = men[*count as usize];
            }
        }
        (p.occupied[from as usize % SLOTS], p.occupied[to as usize % SLOTS]) = (0, 1);
        p.turn ^= 1;
    }
}
