//! Where each cell lies in the picture, in whole pixels.

use core::fmt::{self, Display};

use crate::board::{Board, Cell, CellSet, Point};
use crate::diagram::Diagram;

/// The pixels between two cells of a rank.
pub(super) const UNIT: i32 = 40;

/// The room round the board without labels, and with them.
const MARGINS: [i32; 2] = [12, 52];

const SINE_60: f32 = 0.866_025_4;
/// Each way to turn a board, as its cosine and sine.
const SIXTHS: &[[f32; 2]] =
    &[[1.0, 0.0], [0.5, SINE_60], [-0.5, SINE_60], [-1.0, 0.0], [-0.5, -SINE_60], [0.5, -SINE_60]];
const QUARTERS: &[[f32; 2]] = &[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

/// A pixel, or the way from one to another.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    #[inline]
    pub fn way_to(self, other: Self) -> Self {
        other.moved(-self.x, -self.y)
    }

    #[inline]
    pub fn length(self) -> i32 {
        (self.x * self.x + self.y * self.y).isqrt()
    }

    /// The spot that lies so far from this one along a way.
    #[inline]
    pub fn along(self, way: Self, distance: i32) -> Self {
        let length = way.length().max(1);
        self.moved(way.x * distance / length, way.y * distance / length)
    }
}

impl Display for Spot {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Projection<'a> {
    board: &'a Board,
    turn: [f32; 2],
    /// The least `x` and `y` of a cell in the turned plane.
    least: Point,
    margin: i32,
    /// The size of the board with its margin.
    pub size: Spot,
}

impl<'a> Projection<'a> {
    #[inline]
    pub fn of(diagram: &'a Diagram) -> Self {
        let (board, margin) = (&diagram.board, MARGINS[usize::from(diagram.labels)]);
        let seated = diagram.armies.iter().find(|grounds| Some(grounds.army) == diagram.seat);
        let turn = turn_towards(board, seated.map_or(CellSet::new(), |grounds| grounds.home));
        let [least, most] = bounds(board, turn);
        let size = Spot { x: pixels(most.x - least.x), y: pixels(most.y - least.y) };
        Self { board, turn, least, margin, size: size.moved(UNIT + 2 * margin, UNIT + 2 * margin) }
    }

    /// The centre of a cell, or of a light square among the cells.
    #[inline(never)]
    pub fn spot(&self, cell: Cell) -> Spot {
        let (center, edge) = (turned(self.board.center(cell), self.turn), self.margin + UNIT / 2);
        Spot { x: edge + pixels(center.x - self.least.x), y: edge + pixels(center.y - self.least.y) }
    }

    /// The way from a cell to the next of its rank.
    #[inline]
    pub fn east(&self) -> Spot {
        Spot { x: pixels(self.turn[0]), y: pixels(self.turn[1]) }
    }

    /// Where the words under the board begin. A honeycomb has no labels beneath it.
    #[inline]
    pub fn bottom(&self) -> i32 {
        if self.board.grid().is_hexagonal() { self.size.y - self.margin + MARGINS[0] } else { self.size.y }
    }

    /// The cell whose square or hexagon holds a point.
    #[inline]
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for cell in self.board.cells() {
            let spot = self.spot(cell);
            let (x, y) = ((point.x - spot.x as f32).abs(), (point.y - spot.y as f32).abs());
            let height = if self.board.grid().is_hexagonal() { 23.0 - x * 11.0 / 20.0 } else { 20.0 };
            if x <= 20.0 && y <= height && x * x + y * y < least {
                (nearest, least) = (Some(cell), x * x + y * y);
            }
        }
        nearest
    }
}

/// A length of the board's plane, to the nearest pixel.
#[inline]
fn pixels(length: f32) -> i32 {
    (length * UNIT as f32 + 0.5_f32.copysign(length)) as i32
}

fn turned(Point { x, y }: Point, [cosine, sine]: [f32; 2]) -> Point {
    Point { x: x * cosine - y * sine, y: x * sine + y * cosine }
}

/// The top left and the bottom right of the cells' centres.
#[inline(never)]
fn bounds(board: &Board, turn: [f32; 2]) -> [Point; 2] {
    let (mut least, mut most) = (Point { x: f32::MAX, y: f32::MAX }, Point { x: f32::MIN, y: f32::MIN });
    for cell in board.cells() {
        let Point { x, y } = turned(board.center(cell), turn);
        (least, most) = (Point { x: least.x.min(x), y: least.y.min(y) }, Point { x: most.x.max(x), y: most.y.max(y) });
    }
    [least, most]
}

/// The turn that brings a home to the bottom. On squares a home in a corner goes to the bottom left.
#[inline]
fn turn_towards(board: &Board, home: CellSet) -> [f32; 2] {
    let (turns, leftwards) = if board.grid().is_hexagonal() { (SIXTHS, 0.0) } else { (QUARTERS, 0.9) };
    let ([least, most], mut way) = (bounds(board, turns[0]), Point::default());
    for cell in home {
        let Point { x, y } = board.center(cell);
        way = Point { x: way.x + x - (least.x + most.x) / 2.0, y: way.y + y - (least.y + most.y) / 2.0 };
    }
    let (mut best, mut lowest) = (turns[0], f32::MIN);
    for &turn in turns {
        let Point { x, y } = turned(way, turn);
        // Rounding must not break a tie.
        if y - leftwards * x > lowest + 0.01 {
            (best, lowest) = (turn, y - leftwards * x);
        }
    }
    best
}
