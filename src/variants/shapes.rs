//! The seats and the shapes of homes that sheets share.

use crate::board::CellSet;
use crate::options::Seat;

pub(super) const SQUARE_SEATS: &[Seat] = &[Seat::SouthWest, Seat::NorthWest, Seat::NorthEast, Seat::SouthEast];

/// The numbers of men that make a triangle, by its rows.
const TRIANGLES: [u32; 5] = [1, 3, 6, 10, 15];

pub(super) fn triangle_rows(men: u32) -> Option<u8> {
    TRIANGLES.iter().position(|&triangle| triangle == men).map(|index| index as u8 + 1)
}

/// A triangle of men with its right angle at `a1`.
pub(super) fn corner_triangle(men: u32) -> CellSet {
    let rows = triangle_rows(men).unwrap_or(0);
    CellSet::matching(rows, |file, rank| file + rank < rows)
}

/// An array of the cells with these names.
macro_rules! cells {
    ($($name:ident)+) => {
        [$($crate::cell!(stringify!($name))),+]
    };
}
pub(super) use cells;
