//! How far apart cells are for one army, under the options.

use alloc::vec;
use alloc::vec::Vec;

use super::cell_map::CellMap;
use crate::options::{Directions, Hops, Shelters};
use crate::{Army, Board, Cell, CellSet, Variant};

/// How many steps each cell is from a target.
pub(super) type Steps = CellMap<u8>;

pub(super) const NO_ROUTE: u8 = u8::MAX;
/// A hop needs a man to hop over, so a route counts on one only where steps do not lead.
const HOP: u8 = 10;
/// Holes that add so many steps to a way are a wall. Round smaller ones, a game's usual weights play better.
const WALL: u32 = 3;

/// For each cell, the cells from which a man can come, and how many steps that counts for.
pub(super) struct Routes(CellMap<Vec<(Cell, u8)>>);

impl Routes {
    #[inline]
    pub fn new(game: &Variant, army: Army) -> Self {
        let options = game.options();
        let cells = game.board().cells() - options.holes();
        let held = if options.shelters() == Shelters::Hold { game.shelters() } else { CellSet::new() };
        let (mut ways_in, mut directions) = (CellMap::filled(Vec::new()), Vec::new());
        for from in cells - held {
            for to in game.allowed_steps(army, from) {
                ways_in[to].push((from, 1));
                if !directions.contains(&offset(from, to)) {
                    directions.push(offset(from, to));
                }
            }
        }
        if let Some(chosen) = options.hop_directions() {
            directions = hop_directions(chosen);
        }
        if options.hops() == Hops::None {
            directions.clear();
        }
        for from in cells - held {
            for &(files, ranks) in &directions {
                let along = |steps| from.offset(steps * files, steps * ranks).filter(|&cell| cells.contains(cell));
                if let (Some(_), Some(to)) = (along(1), along(2)) {
                    ways_in[to].push((from, HOP));
                }
            }
        }
        Self(ways_in)
    }

    /// For a game whose moves are not known.
    #[inline]
    pub fn between_neighbors(board: &Board, holes: CellSet) -> Self {
        let mut ways_in = CellMap::filled(Vec::new());
        for to in board.cells() - holes {
            ways_in[to].extend((board.neighbors(to) - holes).iter().map(|from| (from, 1)));
        }
        Self(ways_in)
    }

    /// The cells from which steps alone lead to one of `targets`.
    #[inline]
    pub fn walkable_to(&self, targets: &[Cell]) -> CellSet {
        let (mut reached, mut open) = (CellSet::from_iter(targets.iter().copied()), targets.to_vec());
        while let Some(to) = open.pop() {
            for &(from, length) in &self.0[to] {
                if length < HOP && reached.insert(from) {
                    open.push(from);
                }
            }
        }
        reached
    }

    /// The steps from each cell to `target`.
    #[inline]
    pub fn steps_to(&self, target: Cell) -> Steps {
        let (mut steps, mut queue, mut next) = (CellMap::filled(NO_ROUTE), vec![target], 0);
        steps[target] = 0;
        while let Some(&to) = queue.get(next) {
            next += 1;
            for &(from, length) in &self.0[to] {
                let total = steps[to].saturating_add(length);
                if total < steps[from] {
                    steps[from] = total;
                    queue.push(from);
                }
            }
        }
        steps
    }
}

/// Whether holes make the way from some cell to a goal much longer.
#[inline]
pub(super) fn has_walls(game: &Variant) -> bool {
    let (board, holes) = (game.board(), game.options().holes());
    let is_barred = |target: Cell| {
        let steps = Routes::between_neighbors(board, holes).steps_to(target);
        let is_far =
            |cell: Cell| steps[cell] != NO_ROUTE && u32::from(steps[cell]) >= board.distance(cell, target) + WALL;
        board.cells().iter().any(is_far)
    };
    !holes.is_empty() && game.armies().flat_map(|army| game.goal(army)).any(is_barred)
}

#[inline]
fn hop_directions(chosen: Directions) -> Vec<(i8, i8)> {
    let all = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    match chosen {
        Directions::Orthogonal => all[..4].to_vec(),
        Directions::Diagonal => all[4..].to_vec(),
        _ => all.to_vec(),
    }
}

/// The files and ranks from one cell to another.
#[inline]
fn offset(from: Cell, to: Cell) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}
