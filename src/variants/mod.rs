//! The seven games, a file each. A sheet states a game's facts; Salta and Conspirators add moves of their own.

pub(crate) mod chinese_checkers;
pub(crate) mod conspirators;
pub(crate) mod halma;
pub(crate) mod pyramid;
pub(crate) mod salta;
pub(crate) mod super_chinese_checkers;
pub(crate) mod ugolki;

use crate::board::{Cell, CellSet};

/// The numbers of men that make a triangle, by its rows.
const TRIANGLES: [u32; 5] = [1, 3, 6, 10, 15];

fn triangle_rows(men: u32) -> Option<u8> {
    TRIANGLES.iter().position(|&triangle| triangle == men).map(|index| index as u8 + 1)
}

/// A triangle of men with its right angle at `a1`.
fn corner_triangle(men: u32) -> CellSet {
    let rows = triangle_rows(men).unwrap_or(0);
    CellSet::matching(rows, |file, rank| file + rank < rows)
}

/// The cells that a sheet names, with a space after each but the last.
const fn cells<const N: usize>(names: &str) -> [Cell; N] {
    let (names, mut cells) = (names.as_bytes(), [Cell::from_code(0); N]);
    let (mut at, mut count) = (0, 0);
    while at < names.len() {
        let (file, mut rank) = (names[at] - b'a', 0);
        at += 1;
        while at < names.len() && names[at] != b' ' {
            rank = 10 * rank + (names[at] - b'0');
            at += 1;
        }
        cells[count] = Cell::new(file, rank - 1).expect("a sheet names real cells");
        (at, count) = (at + 1, count + 1);
    }
    assert!(count == N, "a sheet names as many cells as it says");
    cells
}
