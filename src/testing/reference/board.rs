//! The boards with their directions, distances and seats, and where each army starts and is going.

use alloc::vec;
use alloc::vec::Vec;

use crate::board::{Cell, CellSet};
use crate::options::{BoardShape, Directions, GameName, Goal, Options, Seat};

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

const PYRAMID: &str = "a1 c1 e1 g1 b2 d2 f2 c3 e3 d4";
/// Green's stars, moons and suns.
const SALTA_START: &str = "a1 c1 e1 g1 i1  b2 d2 f2 h2 j2  a3 c3 e3 g3 i3";
const SALTA_TARGETS: &str = "b8 d8 f8 h8 j8  a9 c9 e9 g9 i9  b10 d10 f10 h10 j10";

/// What the rules fix for one army.
#[derive(Clone, Debug)]
pub struct ArmyRules {
    pub seat: usize,
    /// Where its men start, in their order.
    pub start: Vec<Cell>,
    pub home: CellSet,
    /// One goal, or two of which it may fill either.
    pub goals: Vec<CellSet>,
    /// In Salta, each man's own target. Otherwise empty.
    pub targets: Vec<Cell>,
    pub step_directions: Vec<Offset>,
    pub hop_directions: Vec<Offset>,
    /// The corners of a star that are neither its seat nor one it aims for.
    pub foreign_corners: CellSet,
}

impl ArmyRules {
    pub fn new(options: &Options, board: &Board, seat: usize) -> Self {
        let seated = |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().map(|cell| board.turn_cell(cell, seat)));
        let first_start = first_start(options, board);
        let first_home = CellSet::from_iter(first_start.iter().copied());
        let aims = match options.goal() {
            Goal::EitherOpponent => vec![seat + 2, seat + 4],
            _ => vec![seat + board.half_turn()],
        };
        let targets = if options.name() == GameName::Salta { seated(named(SALTA_TARGETS)) } else { Vec::new() };
        let goals = match options.name() {
            GameName::Salta => vec![targets.iter().copied().collect()],
            GameName::Conspirators => vec![shelters()],
            _ => aims.iter().map(|&aim| board.turn(first_home, aim)).collect(),
        };
        let mut foreign_corners = CellSet::new();
        for corner in 0..6 {
            if board.is_star() && corner != seat && aims.iter().all(|aim| aim % 6 != corner) {
                foreign_corners |= board.corner(corner);
            }
        }
        let step_directions = board.directions(options, options.directions(), seat);
        let hop_directions = board.directions(options, options.hop_directions().unwrap_or(options.directions()), seat);
        let (start, home) = (seated(first_start), board.turn(first_home, seat));
        Self { seat, start, home, goals, targets, step_directions, hop_directions, foreign_corners }
    }

    pub fn in_goal(&self, cell: Cell) -> bool {
        self.goals.iter().any(|goal| goal.contains(cell))
    }
}

/// Where the men of an army at seat 0 would start.
fn first_start(options: &Options, board: &Board) -> Vec<Cell> {
    let rows = |lengths: &[i8]| cells_where(|file, rank| lengths.get(rank as usize).is_some_and(|&men| file < men));
    let home = match (options.name(), options.home(), options.camp(), options.men()) {
        (GameName::Conspirators, ..) => CellSet::new(),
        (GameName::Salta, ..) => return named(SALTA_START),
        (_, Some(home), ..) => home,
        (GameName::Pyramid, ..) => return named(PYRAMID),
        (_, _, Some(camp), _) => rows(&vec![camp.files as i8; camp.ranks.into()]),
        (.., 19) => rows(&[5, 5, 4, 3, 2]),
        (.., 13) => rows(&[4, 4, 3, 2]),
        (.., 15) => board.triangle(5),
        (.., 10) => board.triangle(4),
        (.., 6) => board.triangle(3),
        (.., 3) => board.triangle(2),
        _ => board.triangle(1),
    };
    home.iter().collect()
}

fn named(cells: &str) -> Vec<Cell> {
    cells.split_whitespace().map(|name| name.parse().expect("the name of a cell")).collect()
}

/// The goal that all Conspirators share.
fn shelters() -> CellSet {
    let on_edge = |line| line == 0 || line == 16;
    let marked = |offset| [0, 1, 3, 5, 7, 8, 9, 11, 13, 15, 16].contains(&offset);
    let i1 = (8, 0);
    cells_where(|file, rank| (on_edge(file) && marked(rank) || on_edge(rank) && marked(file)) && (file, rank) != i1)
}

/// `e7` to `m11`, where Conspirators are dropped.
pub(super) fn drop_zone() -> CellSet {
    cells_where(|file, rank| (4..=12).contains(&file) && (6..=10).contains(&rank))
}
