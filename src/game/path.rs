use core::fmt;
use core::ops::Deref;
use core::str::FromStr;

use smallvec::SmallVec;

use crate::board::Cell;
use crate::board::text::{Joined, ParseError, Scanner, pad, serde_as_text};

/// Enough for a chain that visits every cell it could: 9 × 9 on the largest board.
const INLINE_CELLS: usize = 81;

/// The cells that a man stands on during one move, starting with its origin: `a1-c1-c3`. It derefs to a slice.
///
/// A path is only a list of cells. [`Game::check_path`](crate::Game::check_path) says whether it is legal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(SmallVec<[Cell; INLINE_CELLS]>);

impl Path {
    /// A path of no cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cell at the end.
    pub fn push(&mut self, cell: Cell) {
        self.0.push(cell);
    }

    /// Removes the last cell, and returns it.
    pub fn pop(&mut self) -> Option<Cell> {
        self.0.pop()
    }

    /// Removes every cell.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        let mut path = Self::from_iter([Cell::scan(scanner)?]);
        while scanner.take_if(|next| matches!(next, '-' | ':' | 'x')).is_some() || scanner.is_cell_attached() {
            path.push(Cell::scan(scanner)?);
        }
        Ok(path)
    }
}

impl Deref for Path {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.0
    }
}

impl AsRef<[Cell]> for Path {
    fn as_ref(&self) -> &[Cell] {
        self
    }
}

impl From<&[Cell]> for Path {
    fn from(cells: &[Cell]) -> Self {
        Self(SmallVec::from_slice(cells))
    }
}

impl Extend<Cell> for Path {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        self.0.extend(cells);
    }
}

impl FromIterator<Cell> for Path {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self(SmallVec::from_iter(cells))
    }
}

impl<'a> IntoIterator for &'a Path {
    type Item = &'a Cell;
    type IntoIter = core::slice::Iter<'a, Cell>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl FromStr for Path {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, |scanner| if scanner.peek().is_none() { Ok(Self::new()) } else { Self::scan(scanner) })
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}", Joined(self, "-")))
    }
}

serde_as_text!("a path", Path);

/// One hop of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hop {
    /// Where the man began its move.
    pub origin: Cell,
    /// Where this hop starts.
    pub from: Cell,
    /// The man that it goes over.
    pub over: Cell,
    /// Where it lands.
    pub to: Cell,
}
