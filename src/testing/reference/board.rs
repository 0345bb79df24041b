//! The boards, their directions and distances, and the seats round them.

use alloc::vec::Vec;

use crate::board::{Cell, CellSet};
use crate::options::{BoardShape, Directions, GameName, Options, Seat};

/// So many files and so many ranks.
pub(crate) type Offset = (i8, i8);

const HEXAGONAL: [Offset; 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
const ORTHOGONAL: [Offset; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [Offset; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The seats in their clockwise order.
const STAR_SEATS: [Seat; 6] =
    [Seat::South, Seat::SouthWest, Seat::NorthWest, Seat::North, Seat::NorthEast, Seat::SouthEast];
const SQUARE_SEATS: [Seat; 4] = [Seat::SouthWest, Seat::NorthWest, Seat::NorthEast, Seat::SouthEast];

/// The cells whose file and rank, counted from 0, pass `test`.
pub(crate) fn cells_where(test: impl Fn(i8, i8) -> bool) -> CellSet {
    let mut cells = CellSet::new();
    for file in 0..17 {
        for rank in 0..17 {
            if test(file, rank) {
                cells.extend(Cell::new(file as u8, rank as u8));
            }
        }
    }
    cells
}

fn coordinates(cell: Cell) -> Offset {
    (cell.file() as i8, cell.rank() as i8)
}

/// A board, holes and all. Its seats are numbered clockwise: a star's six from S, and a square's four from SW.
#[derive(Clone, Debug)]
pub struct Board {
    name: GameName,
    shape: Option<BoardShape>,
    /// The side of a star's corner, or of any other board.
    size: i8,
    pub cells: CellSet,
}

impl Board {
    pub fn new(name: GameName, shape: Option<BoardShape>, size: u32) -> Self {
        let mut board = Self { name, shape, size: size as i8, cells: CellSet::new() };
        board.cells = cells_where(|file, rank| board.has(file, rank));
        board
    }

    fn has(&self, file: i8, rank: i8) -> bool {
        let size = self.size;
        if self.is_star() {
            let axes = self.axial(file, rank);
            axes.iter().all(|&axis| axis >= -size) || axes.iter().all(|&axis| axis <= size)
        } else {
            let dark = (file + rank) % 2 == 0;
            file < size && rank < size && (dark || self.name != GameName::Salta)
        }
    }

    pub fn is_star(&self) -> bool {
        self.shape == Some(BoardShape::Star)
    }

    /// A star's q, r and s.
    fn axial(&self, file: i8, rank: i8) -> [i8; 3] {
        let (q, r) = (file - 2 * self.size, rank - 2 * self.size);
        [q, r, -q - r]
    }

    /// The cell one step away, if it is on the board.
    pub fn next(&self, cell: Cell, (files, ranks): Offset) -> Option<Cell> {
        cell.offset(files, ranks).filter(|&next| self.cells.contains(next))
    }

    /// The seats, by their numbers.
    pub fn seat_names(&self) -> &'static [Seat] {
        if self.is_star() { &STAR_SEATS } else { &SQUARE_SEATS }
    }

    /// Where each army sits, in the order of play.
    pub fn seats(&self, options: &Options) -> Vec<usize> {
        let number = |seat| self.seat_names().iter().position(|name| name == seat).expect("a seat of this board");
        match options.seats() {
            Some(seats) => seats.iter().map(number).collect(),
            None => self.usual_seats(options.players() * options.armies()).to_vec(),
        }
    }

    fn usual_seats(&self, armies: u32) -> &'static [usize] {
        match (self.is_star(), armies) {
            (_, 1) => &[0],
            (true, 2) => &[0, 3],
            (true, 3) => &[0, 2, 4],
            (true, 4) => &[0, 1, 3, 4],
            (true, 5) => &[0, 1, 2, 3, 4],
            (true, _) => &[0, 1, 2, 3, 4, 5],
            (false, 2) => &[0, 2],
            (false, 3) => &[0, 1, 2],
            (false, _) => &[0, 1, 2, 3],
        }
    }

    /// How many seats make half a turn.
    pub fn half_turn(&self) -> usize {
        if self.is_star() { 3 } else { 2 }
    }

    /// An offset turned clockwise by so many seats.
    fn turn_offset(&self, offset: Offset, seats: usize) -> Offset {
        (0..seats).fold(offset, |(x, y), _| if self.is_star() { (x + y, -x) } else { (y, -x) })
    }

    /// A cell turned clockwise about the centre by so many seats.
    pub fn turn_cell(&self, cell: Cell, seats: usize) -> Cell {
        // Coordinates are doubled, because the centre of an even board lies between cells.
        let centre = if self.is_star() { 4 * self.size } else { self.size - 1 };
        let (file, rank) = coordinates(cell);
        let (x, y) = self.turn_offset((2 * file - centre, 2 * rank - centre), seats);
        Cell::new((x + centre) as u8 / 2, (y + centre) as u8 / 2).expect("a board turns onto itself")
    }

    pub fn turn(&self, cells: CellSet, seats: usize) -> CellSet {
        cells.iter().map(|cell| self.turn_cell(cell, seats)).collect()
    }

    /// The corner of a star at a seat.
    pub fn corner(&self, seat: usize) -> CellSet {
        self.turn(self.cells & cells_where(|_, rank| rank < self.size), seat)
    }

    /// A triangle of so many rows from the first seat's tip.
    pub fn triangle(&self, rows: i8) -> CellSet {
        if !self.is_star() {
            return cells_where(|file, rank| file + rank < rows);
        }
        cells_where(|file, rank| {
            let [q, _, s] = self.axial(file, rank);
            rank < rows && q <= self.size && s <= self.size
        })
    }

    /// Whether a direction gains for the army at seat 0.
    fn gains(&self, (files, ranks): Offset) -> bool {
        if self.is_star() || self.name == GameName::Pyramid { ranks > 0 } else { files + ranks > 0 }
    }

    pub fn all_directions(&self, kind: Directions) -> Vec<Offset> {
        match kind {
            _ if self.shape.is_some() => HEXAGONAL.to_vec(),
            _ if self.name == GameName::Salta => DIAGONAL.to_vec(),
            Directions::Orthogonal => ORTHOGONAL.to_vec(),
            Directions::Diagonal => DIAGONAL.to_vec(),
            _ => [ORTHOGONAL, DIAGONAL].concat(),
        }
    }

    /// The directions of a kind that `forward` and `backward` leave to the army at a seat.
    pub fn directions(&self, options: &Options, kind: Directions, seat: usize) -> Vec<Offset> {
        let mut directions = self.all_directions(kind);
        if options.forward() {
            directions.retain(|&direction| self.gains(direction));
        }
        if !options.backward() {
            directions.retain(|&(files, ranks)| !self.gains((-files, -ranks)));
        }
        directions.into_iter().map(|direction| self.turn_offset(direction, seat)).collect()
    }

    /// The distance between two cells, as the ranking counts it.
    pub fn distance(&self, options: &Options, from: Cell, to: Cell) -> i32 {
        let (from, to) = (coordinates(from), coordinates(to));
        let (files, ranks) = (i32::from(to.0 - from.0), i32::from(to.1 - from.1));
        if self.shape.is_some() {
            (files.abs() + ranks.abs() + (files + ranks).abs()) / 2
        } else if options.directions() == Directions::Orthogonal {
            files.abs() + ranks.abs()
        } else {
            files.abs().max(ranks.abs())
        }
    }
}
