//! Super Chinese Checkers.
//!
//! Walking along a ray to the first man would mispredict at every cell. So a position also keeps a word for each
//! straight line of the board, with a bit for each man, and a table reads the hop from the twelve bits on either side
//! of a cell. A long hop can cross the mover's origin, so each man searches a copy of the lines without himself.

use alloc::string::String;
use alloc::vec::Vec;
use core::array::from_fn;

use super::generator::{Generator, MoveList, Xy};
use super::layout::{HEX, away};
use super::race::{self, Mailbox};

/// The cells of the longest line, less one.
const SIGHT: usize = 12;
const VIEWS: usize = 1 << SIGHT;

/// Seventeen lines for each of three axes, rounded up to a power of two.
type Lines = [u16; 64];

#[derive(Clone)]
pub struct Position {
    men: race::Position,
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

pub struct LongHops {
    race: Mailbox<6>,
    rays: [Rays; 256],
    /// How far away the man to hop over is, or 0 for no hop: by the bits above a cell's own, and by those below.
    hurdle: [[u8; VIEWS]; 2],
    lines_without: [Lines; 16],
}

pub fn super_chinese_checkers() -> LongHops {
    let race = race::chinese_checkers();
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
    type Position = Position;

    fn cells(&self) -> &[Xy] {
        self.race.cells()
    }

    fn position(&self, armies: &[Vec<u8>; 2], turn: u8) -> Result<Position, String> {
        let mut lines = [0; 64];
        armies.iter().flatten().for_each(|&cell| self.rays[cell as usize].toggle(&mut lines));
        Ok(Position { men: self.race.position(armies, turn)?, lines })
    }

    #[inline(never)]
    fn list(&mut self, p: &Position, moves: &mut MoveList<u8>) -> usize {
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

    fn is_won(p: &Position) -> bool {
        Mailbox::<6>::is_won(&p.men)
    }

    fn shift(&self, p: &mut Position, army: usize, from: u8, to: u8) {
        self.race.shift(&mut p.men, army, from, to);
        self.rays[from as usize].toggle(&mut p.lines);
        self.rays[to as usize].toggle(&mut p.lines);
    }
}
