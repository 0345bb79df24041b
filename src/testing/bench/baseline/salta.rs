//! Salta, with the compulsory jump and the ban on blockades.
//!
//! The dark cells are numbered along the ranks, with a wall after every second rank. Then a man's neighbours are always
//! 5 and 6 away, and no table of them is needed.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;

use super::generator::{Generator, Move, MoveList, Xy, grid};

const MEN: usize = 15;
/// The two forward steps of each army.
const FORWARD: [[i8; 2]; 2] = [[5, 6], [-5, -6]];
const STEPS: [i8; 4] = [5, 6, -5, -6];
/// The longest jump, and so the depth of the wall at each end.
const MARGIN: usize = 12;
/// More than the 60 steps that the men could have. A power of two, so a mask replaces the bounds check.
const MOST_MOVES: usize = 64;

/// A byte a cell, and 0 for a wall.
type Board = [u8; MARGIN + 64 + MARGIN];

#[inline(always)]
fn at(board: &Board, cell: u8, offset: i8) -> u8 {
    board[cell as usize % 64 + MARGIN.wrapping_add_signed(offset as isize)]
}

/// Each cell's four steps, ready to be stored.
type Steps = [[Move<u8>; 4]; 64];

#[derive(Clone)]
pub struct Position {
    /// 1 where a cell is empty. Where an army has a man, 1 more than twice its number.
    empty: Board,
    held: [Board; 2],
    men: [[u8; MEN]; 2],
    /// How many men of each army are not yet on their own targets.
    outside: [u8; 2],
    turn: u8,
}

impl Position {
    /// Puts a man of `army` on the cell, or lifts it from there.
    fn toggle(&mut self, army: usize, man: usize, cell: u8) {
        self.empty[cell as usize + MARGIN] ^= 1;
        self.held[army][cell as usize + MARGIN] ^= 2 * man as u8 + 1;
    }

    /// 1 if the man of `army` on `cell` can jump this way, else 0.
    #[inline(always)]
    fn can_jump(&self, army: usize, cell: u8, step: i8) -> u8 {
        at(&self.held[1 - army], cell, step) & at(&self.empty, cell, 2 * step)
    }

    #[inline(always)]
    fn step_count(&self, cell: u8) -> u8 {
        STEPS.iter().map(|&step| at(&self.empty, cell, step)).sum()
    }

    #[inline(always)]
    fn list<const MOVER: usize>(&self, steps: &Steps, moves: &mut MoveList<u8>) -> usize {
        let (mut len, mut jump_due) = (0, 0);
        for &from in &self.men[MOVER] {
            for (&mv, step) in steps[from as usize % 64].iter().zip(STEPS) {
                moves[len % MOST_MOVES] = mv;
                len += at(&self.empty, from, step) as usize;
            }
            for step in FORWARD[MOVER] {
                jump_due |= self.can_jump(MOVER, from, step);
            }
        }
        if jump_due != 0 {
            len = 0;
            for &from in &self.men[MOVER] {
                for step in FORWARD[MOVER] {
                    moves[len % MOST_MOVES] = Move { from, to: from.wrapping_add_signed(2 * step) };
                    len += self.can_jump(MOVER, from, step) as usize;
                }
            }
            return len;
        }
        // A step fills one cell, so it cannot shut in a man who has two to go to. The front men are the likeliest to.
        let is_free = |men: &[u8]| men.iter().fold(0, |steps, &man| steps | self.step_count(man)) >= 2;
        if self.men[1 - MOVER].rchunks_exact(3).any(is_free) { len } else { self.drop_blockades(&mut moves[..len]) }
    }

    /// Keeps the steps that leave the opponent a move, or all if none does, and returns how many are kept.
    #[cold]
    fn drop_blockades(&self, steps: &mut [Move<u8>]) -> usize {
        let (mover, other) = (self.turn as usize, 1 - self.turn as usize);
        let (mut after, mut kept) = (self.clone(), 0);
        for i in 0..steps.len() {
            let Move { from, to } = steps[i];
            after.toggle(mover, 0, from);
            after.toggle(mover, 0, to);
            let can_jump = |man| FORWARD[other].iter().any(|&step| after.can_jump(other, man, step) != 0);
            if self.men[other].iter().any(|&man| after.step_count(man) > 0 || can_jump(man)) {
                steps[kept] = steps[i];
                kept += 1;
            }
            after.toggle(mover, 0, from);
            after.toggle(mover, 0, to);
        }
        if kept == 0 { steps.len() } else { kept }
    }
}

pub struct Salta {
    cells: Vec<Xy>,
    steps: Steps,
    targets: [[u8; MEN]; 2],
}

/// What stands for a wall among the cells.
const NOWHERE: Xy = (i32::MIN, i32::MIN);

pub fn salta() -> Salta {
    let number = |(x, y): Xy| ((11 * y + x) / 2) as u8;
    let mut cells = vec![NOWHERE; number((9, 9)) as usize + 1];
    for cell in grid(10).into_iter().filter(|(x, y)| (x + y) % 2 == 0) {
        cells[number(cell) as usize] = cell;
    }
    let green: [Xy; MEN] = from_fn(|man| {
        let rank = 7 + man as i32 / 5;
        (2 * (man as i32 % 5) + rank % 2, rank)
    });
    let steps = from_fn(|i| STEPS.map(|step| Move { from: i as u8, to: (i as u8).wrapping_add_signed(step) }));
    Salta { cells, steps, targets: [green.map(number), green.map(|(x, y)| number((9 - x, 9 - y)))] }
}

impl Generator for Salta {
    type Cell = u8;
    type Position = Position;

    fn cells(&self) -> &[Xy] {
        &self.cells
    }

    fn position(&self, armies: &[Vec<u8>; 2], turn: u8) -> Result<Position, String> {
        let mut p = Position { empty: [0; _], held: [[0; _]; 2], men: [[0; MEN]; 2], outside: [0; 2], turn };
        (0..self.cells.len()).filter(|&i| self.cells[i] != NOWHERE).for_each(|i| p.empty[i + MARGIN] = 1);
        for (army, men) in armies.iter().enumerate() {
            p.men[army] = men[..].try_into().map_err(|_| format!("army {} does not have {MEN} men", army + 1))?;
            men.iter().enumerate().for_each(|(man, &cell)| p.toggle(army, man, cell));
            p.outside[army] = men.iter().zip(self.targets[army]).filter(|&(&cell, own)| cell != own).count() as u8;
        }
        Ok(p)
    }

    #[inline(never)]
    fn list(&mut self, p: &Position, moves: &mut MoveList<u8>) -> usize {
        match p.turn {
            _ if Self::is_won(p) => 0,
            0 => p.list::<0>(&self.steps, moves),
            _ => p.list::<1>(&self.steps, moves),
        }
    }

    fn is_won(p: &Position) -> bool {
        p.outside.contains(&0)
    }

    fn shift(&self, p: &mut Position, army: usize, from: u8, to: u8) {
        let man = Self::number(p, army, from);
        p.toggle(army, man, from);
        p.toggle(army, man, to);
        p.men[army][man] = to;
        p.outside[army] =
            p.outside[army] + u8::from(from == self.targets[army][man]) - u8::from(to == self.targets[army][man]);
        p.turn ^= 1;
    }

    fn number(p: &Position, army: usize, cell: u8) -> usize {
        at(&p.held[army], cell, 0) as usize / 2
    }
}
