//! A cell, and the directions that lead from it.

use core::fmt;
use core::str::FromStr;

use super::text::{ParseError, ParseErrorKind, Scanner, pad, serde_as_text};

/// The files, and the ranks, of the largest board.
pub(crate) const SPAN: usize = 17;
/// How many cells have a name.
pub(crate) const CELLS: usize = SPAN * SPAN;

/// A cell from `a1` to `q17`. On every board it is named as in chess: the letter is its *file* (column), and the number
/// is its *rank* (row). Cells sort by rank, then file.
///
/// ```
/// use jumprace::Cell;
///
/// let cell: Cell = "c5".parse()?;
/// assert_eq!((cell.file(), cell.rank()), (2, 4));
/// assert_eq!(Cell::new(2, 4), Some(cell));
/// # Ok::<(), jumprace::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell on a file and a rank, both counted from 0. `None` if either is above 16.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if (file as usize) < SPAN && (rank as usize) < SPAN {
            Some(Self(rank as u16 * SPAN as u16 + file as u16))
        } else {
            None
        }
    }

    /// The cell with a name such as `c3`, in lower case. To write a cell as a constant, use [`cell!`](crate::cell).
    pub const fn named(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'z', rank @ b'1'..=b'9'] => Self::new(file - b'a', rank - b'1'),
            [file @ b'a'..=b'z', b'1', rank @ b'0'..=b'9'] => Self::new(file - b'a', 9 + (rank - b'0')),
            _ => None,
        }
    }

    /// The file, counted from 0: `a` is 0.
    #[inline]
    pub const fn file(self) -> u8 {
        (self.0 % SPAN as u16) as u8
    }

    /// The rank, counted from 0: the rank of `a1` is 0.
    #[inline]
    pub const fn rank(self) -> u8 {
        (self.0 / SPAN as u16) as u8
    }

    /// The cell that is `files` files and `ranks` ranks away. `None` if that is outside `a1` to `q17`. This does not
    /// check that the cell is on your board.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// `17 * rank + file`, which is below 289 and the same on every board. It is the fastest index into a table of
    /// your own that has a value for each cell. For numbers without gaps, use [`Board::index`](crate::Board::index).
    ///
    /// ```
    /// assert_eq!(jumprace::cell!("c5").code(), 17 * 4 + 2);
    /// ```
    #[inline]
    pub const fn code(self) -> usize {
        self.0 as usize
    }

    /// Whether it is a dark square of a chequered board, as `a1` is.
    #[inline]
    pub(crate) const fn is_dark(self) -> bool {
        self.file() % 2 == self.rank() % 2
    }

    /// Its parity class, from 0 to 3, which no hop leads out of.
    #[inline]
    pub(crate) const fn class(self) -> usize {
        (self.file() % 2 + self.rank() % 2 * 2) as usize
    }

    #[inline]
    pub(crate) const fn from_code(code: usize) -> Self {
        debug_assert!(code < CELLS);
        Self(code as u16)
    }

    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        let start = scanner.clone();
        let mut read = || {
            let file = scanner.take_if(|next| next.is_ascii_lowercase())? as u8 - b'a';
            Self::new(file, scanner.attached_digits().parse::<u8>().ok()?.checked_sub(1)?)
        };
        read().ok_or_else(|| start.expected("a cell from a1 to q17").of_kind(ParseErrorKind::NotACell))
    }
}

/// A [`Cell`] as a constant. The code does not compile unless the name is a cell from `a1` to `q17`.
///
/// ```
/// use jumprace::{Cell, cell};
///
/// const CENTER: Cell = cell!("i9");
/// assert_eq!((CENTER.file(), CENTER.rank()), (8, 8));
/// ```
///
/// ```compile_fail
/// let nowhere = jumprace::cell!("r1");
/// ```
#[macro_export]
macro_rules! cell {
    ($name:expr) => {
        const { $crate::Cell::named($name).expect("a cell's name is from a1 to q17, in lower case") }
    };
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, Self::scan)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}{}", char::from(b'a' + self.file()), self.rank() + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!("a cell", Cell);

/// One of the eight directions from a cell to a neighbour. North leads from `a1` to `a2`, and east from `a1` to `b1`.
///
/// A hexagonal grid has six of them: all except `NorthEast` and `SouthWest`. Its files slant, so there `North` is drawn
/// upwards to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the next file.
    East,
    /// To the file before.
    West,
    /// To the next rank.
    North,
    /// To the rank before.
    South,
    /// Both `North` and `West`.
    NorthWest,
    /// Both `South` and `East`.
    SouthEast,
    /// Both `North` and `East`.
    NorthEast,
    /// Both `South` and `West`.
    SouthWest,
}

impl Direction {
    /// All eight. Opposites stand in pairs, and the first six are those of a hexagonal grid.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [East, West, North, South, NorthWest, SouthEast, NorthEast, SouthWest]
    };

    /// The files and the ranks that one step gains.
    ///
    /// ```
    /// use jumprace::Direction;
    ///
    /// assert_eq!(Direction::NorthWest.delta(), (-1, 1));
    /// assert_eq!(Direction::NorthWest.opposite().delta(), (1, -1));
    /// ```
    #[inline(always)]
    pub const fn delta(self) -> (i8, i8) {
        [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1), (1, -1), (1, 1), (-1, -1)][self as usize]
    }

    /// What one step adds to a cell's code.
    #[inline(always)]
    pub(crate) const fn code_delta(self) -> isize {
        self.delta().1 as isize * SPAN as isize + self.delta().0 as isize
    }

    /// The direction that leads back.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The cell `steps` away, if it has a name.
    #[inline]
    pub(crate) const fn walk(self, from: Cell, steps: u8) -> Option<Cell> {
        from.offset(self.delta().0 * steps as i8, self.delta().1 * steps as i8)
    }

    /// The direction from one cell to another in a straight line, and how many steps apart they are.
    pub(crate) fn line(from: Cell, to: Cell) -> Option<(Self, u8)> {
        let steps = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()));
        Self::ALL.into_iter().find(|way| steps > 0 && way.walk(from, steps) == Some(to)).map(|way| (way, steps))
    }

    /// The direction of the step between two cells, if they are adjacent.
    #[inline]
    pub(crate) fn between(from: Cell, to: Cell) -> Option<Self> {
        use Direction::*;
        const BY_OFFSET: [[Option<Direction>; 3]; 3] = [
            [Some(SouthWest), Some(South), Some(SouthEast)],
            [Some(West), None, Some(East)],
            [Some(NorthWest), Some(North), Some(NorthEast)],
        ];
        let column = (to.file() + 1).wrapping_sub(from.file());
        let row = (to.rank() + 1).wrapping_sub(from.rank());
        *BY_OFFSET.get(usize::from(row))?.get(usize::from(column))?
    }
}

/// A set of directions: bit `n` stands for `Direction::ALL[n]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DirectionSet(pub u8);

impl DirectionSet {
    pub const ALL: Self = Self(0xff);
    pub const HEXAGONAL: Self = Self(0x3f);
    pub const ORTHOGONAL: Self = Self(0x0f);
    pub const DIAGONAL: Self = Self(0xf0);

    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(move |&direction| self.contains(direction))
    }
}

impl FromIterator<Direction> for DirectionSet {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}
