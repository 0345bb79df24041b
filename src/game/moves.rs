//! A move, and the path that its man takes.

use core::fmt;
use core::ops::Deref;
use core::str::FromStr;

use smallvec::SmallVec;

use crate::board::text::{Joined, ParseError, ParseErrorKind, Scanner, pad, serde_as_text};
use crate::board::{CELLS, Cell};

// What stands in place of an origin's code in a move that has none.
const DROP: usize = CELLS;
const PASS: usize = CELLS + 1;
const SALTA: usize = CELLS + 2;

/// A move: `a1-c3`, a drop such as `g8`, `pass`, or the call `salta`.
///
/// A move holds only its origin and its destination, and not the hops between them. It takes four bytes, and you can
/// print and parse it without a game. To read a path such as `a1-c1-c3`, use
/// [`Game::parse_move`](crate::Game::parse_move).
///
/// ```
/// use jumprace::Move;
///
/// let hop = Move::new("a1".parse()?, "c3".parse()?);
/// assert_eq!("A1 x C3".parse(), Ok(hop));
/// assert_eq!("a1c3".parse(), Ok(hop));
/// assert_eq!(hop.to_string(), "a1-c3");
/// assert_eq!(hop.to(), Some("c3".parse()?));
/// # Ok::<(), jumprace::ParseError>(())
/// ```
// The origin's code is the high half and the destination's the low, so that lists are written with vector sums.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u32);

/// The kind of a [`Move`], with its cells, for you to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// A man steps, or makes a chain of hops.
    Travel {
        /// Where it starts.
        from: Cell,
        /// Where it ends.
        to: Cell,
    },
    /// A new man is put on a cell.
    Drop(Cell),
    /// The army does not move. It may pass if it has no other move, or on any turn under `pass=free`.
    Pass,
    /// Salta's call: it takes back a step that the opponent made when they had to jump.
    Salta,
}

impl Move {
    /// The army does not move. It may pass if it has no other move, or on any turn under `pass=free`.
    pub const PASS: Self = Self::from_codes(PASS, 0);

    /// Salta's call, under `duty=called`: it takes back a step that the opponent made when they had to jump.
    pub const SALTA: Self = Self::from_codes(SALTA, 0);

    /// A step, or a chain of hops.
    #[inline]
    pub const fn new(from: Cell, to: Cell) -> Self {
        Self::from_codes(from.code(), to.code())
    }

    /// The drop of a new man.
    #[inline]
    pub const fn drop(cell: Cell) -> Self {
        Self::from_codes(DROP, cell.code())
    }

    /// What kind of move it is, with its cells.
    #[inline]
    pub const fn kind(self) -> MoveKind {
        let to = Cell::from_code(self.0 as usize & 0xffff);
        match (self.0 >> 16) as usize {
            from @ ..DROP => MoveKind::Travel { from: Cell::from_code(from), to },
            DROP => MoveKind::Drop(to),
            PASS => MoveKind::Pass,
            _ => MoveKind::Salta,
        }
    }

    /// Where the man starts. `None` for a drop, `pass` and `salta`.
    #[inline]
    pub const fn from(self) -> Option<Cell> {
        match self.kind() {
            MoveKind::Travel { from, .. } => Some(from),
            _ => None,
        }
    }

    /// Where the man ends, or is dropped. `None` for `pass` and `salta`.
    #[inline]
    pub const fn to(self) -> Option<Cell> {
        match self.kind() {
            MoveKind::Travel { to, .. } | MoveKind::Drop(to) => Some(to),
            _ => None,
        }
    }

    /// The same kind of move, with each cell replaced by `map(cell)`.
    #[must_use]
    #[inline]
    pub fn map(self, mut map: impl FnMut(Cell) -> Cell) -> Self {
        match self.kind() {
            MoveKind::Travel { from, to } => Self::new(map(from), map(to)),
            MoveKind::Drop(cell) => Self::drop(map(cell)),
            MoveKind::Pass | MoveKind::Salta => self,
        }
    }

    /// The origin's code is the high half, and the destination's the low.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// Each of the [`codes`](Self::codes) is less than this.
    pub(crate) const CODES: usize = 512;

    /// The two halves of the bits, as indices that need no test. The first is no cell's code if there is no origin.
    #[inline(always)]
    pub(crate) const fn codes(self) -> [usize; 2] {
        [(self.0 as usize >> 16) % Self::CODES, self.0 as usize % Self::CODES]
    }

    /// The origin and the destination of a move that is known to have both.
    #[inline(always)]
    pub(crate) const fn ends(self) -> [Cell; 2] {
        [Cell::from_code(self.0 as usize >> 16), Cell::from_code(self.0 as usize & 0xffff)]
    }

    #[inline]
    const fn from_codes(from: usize, to: usize) -> Self {
        Self((from << 16 | to) as u32)
    }
}

/// A move as it was written.
pub(crate) enum Spelling {
    Move(Move),
    /// Three or more cells.
    Path(Path),
}

impl Spelling {
    pub fn scan(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        if scanner.eat_word("pass") {
            return Ok(Self::Move(Move::PASS));
        }
        if scanner.eat_word("salta") {
            return Ok(Self::Move(Move::SALTA));
        }
        let path = Path::scan(scanner)?;
        Ok(match *path {
            [cell] => Self::Move(Move::drop(cell)),
            [from, to] => Self::Move(Move::new(from, to)),
            _ => Self::Path(path),
        })
    }
}

impl FromStr for Spelling {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, |scanner| {
            let spelling = Self::scan(scanner)?;
            if matches!(spelling, Self::Move(mv) if mv.from().is_none()) && Cell::scan(&mut scanner.clone()).is_ok() {
                return Err(scanner
                    .expected("`-` between the cells, as in a1-c3")
                    .of_kind(ParseErrorKind::MissingMark('-')));
            }
            scanner.take_while(|mark| matches!(mark, '!' | '?'));
            Ok(spelling)
        })
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse()? {
            Spelling::Move(mv) => Ok(mv),
            Spelling::Path(_) => Err(ParseError::new(
                0,
                "a move holds only its two ends: read a path with `Game::parse_move`, which checks each hop",
            )
            .of_kind(ParseErrorKind::NotAMove)),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            MoveKind::Travel { from, to } => pad(f, format_args!("{from}-{to}")),
            MoveKind::Drop(cell) => cell.fmt(f),
            MoveKind::Pass => pad(f, format_args!("pass")),
            MoveKind::Salta => pad(f, format_args!("salta")),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

serde_as_text!("a move", Move);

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
