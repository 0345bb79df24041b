//! A board: its cells, where to draw them, and how it can be turned.

use alloc::vec::Vec;
use core::fmt;

use super::cell::{CELLS, Cell, Direction, DirectionSet};
use super::cell_set::CellSet;

/// How far apart the ranks of a hexagonal grid lie: √3 / 2.
pub(crate) const HEXAGONAL_PITCH: f32 = 0.866_025_4;
const OFF_BOARD: u16 = u16::MAX;

/// The pattern of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// The six-pointed star of Chinese Checkers.
    Star,
    /// A rhombus with the star's six directions.
    Diamond,
    /// Every cell of a square.
    Square,
    /// The dark cells of a chequered square. `a1` is dark.
    DarkSquares,
}

impl Grid {
    /// Whether cells lie in a honeycomb, with up to six neighbours.
    pub fn is_hexagonal(self) -> bool {
        matches!(self, Self::Star | Self::Diamond)
    }
}

/// A point in the plane, as on a screen: `x` grows to the right and `y` downwards. Cells in a rank lie 1 apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The distance from the left edge.
    pub x: f32,
    /// The distance from the top edge.
    pub y: f32,
}

/// How steps are counted.
#[derive(Clone, Copy)]
pub(crate) enum Metric {
    Hexagonal,
    Taxicab,
    King,
}

impl Metric {
    #[inline]
    pub fn between(self, from: Cell, to: Cell) -> u32 {
        self.length(to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8).into()
    }

    #[inline(always)]
    pub const fn length(self, files: i8, ranks: i8) -> u8 {
        const fn max(a: u8, b: u8) -> u8 {
            if a > b { a } else { b }
        }
        let longer = max(files.unsigned_abs(), ranks.unsigned_abs());
        match self {
            Self::Hexagonal => max(longer, files.wrapping_add(ranks).unsigned_abs()),
            Self::Taxicab => files.unsigned_abs().wrapping_add(ranks.unsigned_abs()),
            Self::King => longer,
        }
    }
}

/// A board's geometry: which cells there are, which are neighbours, and where to draw them. Get one from
/// [`Rules::board`](crate::Rules::board), or make your own with [`from_cells`](Self::from_cells).
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    span: u8,
    directions: DirectionSet,
    cells: CellSet,
    by_index: Vec<Cell>,
    index_by_code: [u16; CELLS],
    /// Twice the least `x` of a cell, were `a1` drawn at 0.
    left: u8,
    top_rank: u8,
}

impl Board {
    /// `size` is the side of a star's corner, or of any other board.
    pub(crate) fn new(grid: Grid, size: u8, directions: DirectionSet) -> Self {
        let span = if grid == Grid::Star { 4 * size + 1 } else { size };
        let cells = CellSet::matching(span, |file, rank| match grid {
            Grid::Star => {
                let (cube, size) = (cube(size, file, rank), size as i8);
                cube.iter().all(|&axis| axis >= -size) || cube.iter().all(|&axis| axis <= size)
            }
            Grid::Diamond | Grid::Square => true,
            Grid::DarkSquares => (file + rank) % 2 == 0,
        });
        Self::with_cells(grid, cells, directions)
    }

    /// A board of any shape. The grid says which cells are neighbours: `Star` and `Diamond` both give six, `Square`
    /// eight, and `DarkSquares` the four diagonal ones. Pass the board to a [`Generator`](crate::Generator).
    ///
    /// `None` if there are no cells, or if the grid is `DarkSquares` and one of them is light.
    ///
    /// ```
    /// use jumprace::{Board, Grid, cell};
    ///
    /// let plus = Board::from_cells(Grid::Square, "b1+a2+b2+c2+b3".parse()?).unwrap();
    /// assert_eq!(plus.neighbors(cell!("b1")).to_string(), "a2+b2+c2");
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    #[inline]
    pub fn from_cells(grid: Grid, cells: CellSet) -> Option<Self> {
        let directions = match grid {
            Grid::Star | Grid::Diamond => DirectionSet::HEXAGONAL,
            Grid::Square => DirectionSet::ALL,
            Grid::DarkSquares => DirectionSet::DIAGONAL,
        };
        let fits = grid != Grid::DarkSquares || cells.iter().all(Cell::is_dark);
        (fits && !cells.is_empty()).then(|| Self::with_cells(grid, cells, directions))
    }

    fn with_cells(grid: Grid, cells: CellSet, directions: DirectionSet) -> Self {
        let (mut last_file, mut top_rank, mut left) = (0, 0, if grid.is_hexagonal() { u8::MAX } else { 0 });
        for cell in cells {
            (last_file, top_rank) = (last_file.max(cell.file()), cell.rank());
            left = left.min(2 * cell.file() + cell.rank());
        }
        let span = last_file.max(top_rank) + 1;
        let mut by_index = Vec::with_capacity(cells.len());
        let mut index_by_code = [OFF_BOARD; CELLS];
        for rank in (0..span).rev() {
            for cell in (0..span).filter_map(|file| Cell::new(file, rank)).filter(|&cell| cells.contains(cell)) {
                index_by_code[cell.code()] = by_index.len() as u16;
                by_index.push(cell);
            }
        }
        Self { grid, span, directions, cells, by_index, index_by_code, left, top_rank }
    }

    /// The pattern of the cells.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The side of the smallest square that starts at `a1` and holds the whole board.
    ///
    /// ```
    /// assert_eq!(jumprace::Halma::default().board().span(), 16);
    /// assert_eq!(jumprace::ChineseCheckers::default().board().span(), 17);
    /// ```
    pub fn span(&self) -> u8 {
        self.span
    }

    /// Every cell.
    pub fn cells(&self) -> CellSet {
        self.cells
    }

    /// How many cells there are.
    pub fn cell_count(&self) -> usize {
        self.by_index.len()
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    /// The cell's number, counted from left to right and from top to bottom: 0 to 120 on the usual star. `None` if the
    /// cell is off the board.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::default();
    /// assert_eq!(game.board().index("e17".parse()?), Some(0));
    /// assert_eq!(game.board().index("m1".parse()?), Some(120));
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let index = self.index_by_code[cell.code()];
        (index != OFF_BOARD).then_some(usize::from(index))
    }

    /// The cell with this [`index`](Self::index).
    #[inline]
    pub fn cell(&self, index: usize) -> Option<Cell> {
        self.by_index.get(index).copied()
    }

    /// The cells one step away, along the directions that the rules give the board.
    ///
    /// ```
    /// let neighbors = jumprace::ChineseCheckers::default().board().neighbors("i9".parse()?);
    /// assert_eq!(format!("{neighbors:?}"), "{i8, j8, h9, j9, h10, i10}");
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn neighbors(&self, cell: Cell) -> CellSet {
        if !self.contains(cell) {
            return CellSet::new();
        }
        self.directions.iter().filter_map(|direction| self.walk(cell, direction, 1)).collect()
    }

    /// The number of steps between two cells, as the rules count them.
    ///
    /// On the star and the diamond, steps are counted along the six directions. On other boards, take the difference in
    /// files and the difference in ranks: the distance is the larger of the two, or their sum under
    /// `directions=orthogonal`.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::default();
    /// assert_eq!(game.board().distance("m1".parse()?, "e17".parse()?), 16);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        self.metric().between(from, to)
    }

    /// Where to draw the centre of a cell. The board fills the rectangle from 0, 0 to [`extent`](Self::extent). That
    /// includes a margin of 0.5 round the centres of the outer cells.
    ///
    /// ```
    /// let center = jumprace::Ugolki::default().board().center("a1".parse()?);
    /// assert_eq!(center, jumprace::Point { x: 0.5, y: 7.5 });
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn center(&self, cell: Cell) -> Point {
        let (file, rank) = (f32::from(cell.file()), f32::from(cell.rank()));
        let (x, y) = match f32::from(self.top_rank) - rank {
            down if self.grid.is_hexagonal() => (file + (rank - f32::from(self.left)) / 2.0, down * HEXAGONAL_PITCH),
            down => (file, down),
        };
        Point { x: x + 0.5, y: y + 0.5 }
    }

    /// The bottom right corner of the drawn board.
    pub fn extent(&self) -> Point {
        let centers = self.cells.iter().map(|cell| self.center(cell));
        centers.fold(Point::default(), |far, Point { x, y }| Point { x: far.x.max(x + 0.5), y: far.y.max(y + 0.5) })
    }

    /// The cell whose [`center`](Self::center) is nearest to `point`, however far that is.
    pub fn nearest(&self, point: Point) -> Cell {
        let squared_distance = |&cell: &Cell| {
            let center = self.center(cell);
            let (x, y) = (f64::from(center.x) - f64::from(point.x), f64::from(center.y) - f64::from(point.y));
            x * x + y * y
        };
        let nearest = self.cells.iter().min_by(|a, b| squared_distance(a).total_cmp(&squared_distance(b)));
        nearest.expect("every board has cells")
    }

    pub(crate) fn by_index(&self) -> &[Cell] {
        &self.by_index
    }

    pub(crate) fn directions(&self) -> DirectionSet {
        self.directions
    }

    /// The cell `steps` away, if it is on the board.
    #[inline]
    pub(crate) fn walk(&self, from: Cell, direction: Direction, steps: u8) -> Option<Cell> {
        direction.walk(from, steps).filter(|&cell| self.contains(cell))
    }

    pub(crate) fn metric(&self) -> Metric {
        match self.directions {
            DirectionSet::HEXAGONAL => Metric::Hexagonal,
            DirectionSet::ORTHOGONAL => Metric::Taxicab,
            _ => Metric::King,
        }
    }

    /// The clockwise turns that fit the board onto itself, the identity first.
    pub(crate) fn turns(&self) -> impl ExactSizeIterator<Item = Transform> + Clone + use<> {
        let (matrix, count) = match self.grid {
            Grid::Star => (SIXTH_TURN, 6),
            Grid::Square => (QUARTER_TURN, 4),
            Grid::Diamond | Grid::DarkSquares => (HALF_TURN, 2),
        };
        let (identity, turn) = (Transform::new(IDENTITY, self.span), Transform::new(matrix, self.span));
        (0..count).map(move |turns| (0..turns).fold(identity, |so_far, _| so_far.then(turn)))
    }

    /// Every turn and mirroring that fits the board onto itself, the identity first.
    pub(crate) fn transforms(&self) -> impl Iterator<Item = Transform> + use<> {
        let mirror = Transform::new(TRANSPOSITION, self.span);
        self.turns().chain(self.turns().map(move |turn| mirror.then(turn)))
    }
}

/// The three axial coordinates of a place on a star, which sum to 0.
fn cube(size: u8, file: u8, rank: u8) -> [i8; 3] {
    let [q, r] = [file, rank].map(|coordinate| coordinate as i8 - 2 * size as i8);
    [q, r, -q - r]
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("grid", &self.grid).field("span", &self.span).finish_non_exhaustive()
    }
}

/// A rotation or a reflection that maps a board onto itself. Get one from [`Rules::viewpoint`](crate::Rules::viewpoint)
/// or [`Symmetry::transform`](crate::Symmetry::transform).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Acts on (file, rank), about the centre.
    matrix: [[i8; 2]; 2],
    /// The last file and rank, which is twice the centre's.
    last: i8,
}

const IDENTITY: [[i8; 2]; 2] = [[1, 0], [0, 1]];
const SIXTH_TURN: [[i8; 2]; 2] = [[1, 1], [-1, 0]];
const QUARTER_TURN: [[i8; 2]; 2] = [[0, 1], [-1, 0]];
const HALF_TURN: [[i8; 2]; 2] = [[-1, 0], [0, -1]];
const TRANSPOSITION: [[i8; 2]; 2] = [[0, 1], [1, 0]];

impl Transform {
    fn new(matrix: [[i8; 2]; 2], span: u8) -> Self {
        Self { matrix, last: span as i8 - 1 }
    }

    /// The cell that `cell` is moved to. A cell off the board could be moved outside `a1` to `q17`. In that case it is
    /// returned unchanged.
    pub fn apply(self, cell: Cell) -> Cell {
        let doubled = |coordinate: u8| 2 * coordinate as i8 - self.last;
        let (file, rank) = self.turn((doubled(cell.file()), doubled(cell.rank())));
        Cell::new(((file + self.last) >> 1) as u8, ((rank + self.last) >> 1) as u8).unwrap_or(cell)
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let [[a, b], [c, d]] = self.matrix;
        let sign = a * d - b * c;
        Self { matrix: [[d * sign, -b * sign], [-c * sign, a * sign]], ..self }
    }

    /// This transform, and `next` after it.
    pub(crate) fn then(self, next: Self) -> Self {
        let [(a, c), (b, d)] = [(1, 0), (0, 1)].map(|axis| next.turn(self.turn(axis)));
        Self { matrix: [[a, b], [c, d]], ..self }
    }

    /// Where a direction of the board goes.
    pub(crate) fn apply_to_direction(self, direction: Direction) -> Option<Direction> {
        let delta = self.turn(direction.delta());
        Direction::ALL.into_iter().find(|turned| turned.delta() == delta)
    }

    fn turn(self, (file, rank): (i8, i8)) -> (i8, i8) {
        let [[a, b], [c, d]] = self.matrix;
        (a * file + b * rank, c * file + d * rank)
    }
}
