use core::fmt;
use core::str::FromStr;

use crate::board::text::{ParseError, ParseErrorKind, Scanner, serde_as_text};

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
        crate::board::text::pad(f, format_args!("{}{}", char::from(b'a' + self.file()), self.rank() + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!("a cell", Cell);
