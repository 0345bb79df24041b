//! Conspirators after the drops: Halma's moves, for the men outside the shelters. Its 289 cells need 16 bits.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::chains::Chains;
use super::generator::{Generator, MoveList, Xy};
use super::layout::{Neighbors, SQUARE, grid};

const MEN: usize = 20;
const SLOTS: usize = 512;
const SHELTER_OFFSETS: [i32; 11] = [0, 1, 3, 5, 7, 8, 9, 11, 13, 15, 16];

#[derive(Clone)]
pub struct Position {
    /// 1 where a man of either army stands, else 0.
    occupied: [u8; SLOTS],
    /// The men that are not sheltered: no other is ever looked at.
    exposed: [[u16; MEN]; 2],
    count: [u8; 2],
    turn: u8,
}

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
    type Position = Position;

    fn cells(&self) -> &[Xy] {
        &self.cells
    }

    fn position(&self, armies: &[Vec<u16>; 2], turn: u8) -> Result<Position, String> {
        let mut p = Position { occupied: [0; SLOTS], exposed: [[0; MEN]; 2], count: [0; 2], turn };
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
    fn list(&mut self, p: &Position, moves: &mut MoveList<u16>) -> usize {
        if Self::is_won(p) {
            return 0;
        }
        let army = p.turn as usize & 1;
        self.chains.list(&p.exposed[army][..p.count[army] as usize], &p.occupied, &self.neighbors, moves)
    }

    /// With forty men for 39 shelters, the shelters cannot fill before an army has finished.
    fn is_won(p: &Position) -> bool {
        p.count.contains(&0)
    }

    fn shift(&self, p: &mut Position, army: usize, from: u16, to: u16) {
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
