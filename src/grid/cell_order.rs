//! Which cell each place in a grid stands for.

use alloc::vec::Vec;

use crate::{Board, Cell, CellSet, Grid};

/// The corner of a grid's text at which the board's bottom left lies. That is the cell `a1`, where army 1 has its home
/// unless the rules seat it elsewhere.
///
/// On the star, army 1's tip is the last line for the two bottom corners, and the first line for the two top corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridCorner {
    /// The start of the last line. The grid looks like a [`Diagram`](crate::Diagram).
    BottomLeft,
    /// The end of the last line. Left and right are exchanged.
    BottomRight,
    /// The start of the first line. Top and bottom are exchanged, as in an array whose row 0 is printed first.
    TopLeft,
    /// The end of the first line. The board is turned half way round.
    TopRight,
}

/// The places of a grid, line by line.
pub(super) type Places = Vec<Vec<Cell>>;

#[derive(Clone, Debug)]
pub(super) struct CellOrder {
    cells: CellSet,
    /// The cells on which a man can stand.
    pub in_play: CellSet,
    pub is_star: bool,
    pub transposed: bool,
    corner: GridCorner,
}

impl CellOrder {
    #[inline]
    pub fn new(board: &Board, holes: CellSet, corner: GridCorner) -> Self {
        let cells = board.cells();
        Self { cells, in_play: cells - holes, is_star: board.grid() == Grid::Star, transposed: false, corner }
    }

    /// The two forms of a grid: the one that is written, and then the other, which is read too.
    #[inline]
    pub fn forms(&self) -> [Places; 2] {
        let rectangle = self.rectangle();
        let mut cells_only = rectangle.clone();
        cells_only.retain_mut(|row| {
            row.retain(|&cell| self.cells.contains(cell));
            !row.is_empty()
        });
        if self.is_star { [cells_only, rectangle] } else { [rectangle, cells_only] }
    }

    /// The smallest rectangle that holds the board.
    #[inline]
    fn rectangle(&self) -> Places {
        let lines = |coordinate: fn(Cell) -> u8, reversed: bool| {
            let all = self.cells.iter().map(coordinate);
            let (least, most) = all.fold((u8::MAX, 0), |(least, most), next| (next.min(least), next.max(most)));
            (least..=most).map(move |line| if reversed { least + most - line } else { line })
        };
        let at_bottom = matches!(self.corner, GridCorner::BottomLeft | GridCorner::BottomRight);
        let at_right = matches!(self.corner, GridCorner::BottomRight | GridCorner::TopRight);
        let down = if self.transposed { Cell::file } else { Cell::rank };
        let across = if self.transposed { Cell::rank } else { Cell::file };
        let cell = |row, column| if self.transposed { Cell::new(row, column) } else { Cell::new(column, row) };
        let row = |row| lines(across, at_right).filter_map(|column| cell(row, column)).collect();
        lines(down, at_bottom).map(row).collect()
    }
}
