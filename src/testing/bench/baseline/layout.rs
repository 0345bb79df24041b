//! Boards, and the table of neighbours that is built from one.

use alloc::vec::Vec;

use super::generator::{Cell, Xy};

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
