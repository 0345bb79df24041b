//! A set of cells, as one bit for each.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};
use core::str::FromStr;

use bitvec::slice::BitSlice;

use super::cell::{CELLS, Cell, Direction, DirectionSet, SPAN};
use super::text::{Joined, ParseError, ParseErrorKind, Scanner, pad};

const WORDS: usize = CELLS.div_ceil(32);

/// A set of cells. It iterates by rank, then file, and combines with `|`, `&`, `^` and `-`. As text it is
/// `a1+b1`, and the empty set is `none`. Serde stores it as a list of cells.
///
/// ```
/// use jumprace::{Cell, CellSet};
///
/// let [a1, b1, c3]: [Cell; 3] = ["a1".parse()?, "b1".parse()?, "c3".parse()?];
/// let set = CellSet::from([c3, a1]) | CellSet::from([b1]);
/// assert_eq!(Vec::from_iter(set - CellSet::from([b1])), [a1, c3]);
/// assert_eq!(set.to_string(), "a1+b1+c3");
/// assert_eq!("c3 + a1 + b1".parse(), Ok(set));
/// # Ok::<(), jumprace::ParseError>(())
/// ```
// Words of 32 bits, because `bitvec` has no 64-bit storage on 32-bit targets.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u32; WORDS]);

impl CellSet {
    /// The empty set.
    #[inline]
    pub const fn new() -> Self {
        Self([0; WORDS])
    }

    /// Whether the set holds `cell`.
    #[inline]
    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.code() / 32] >> (cell.code() % 32) & 1 != 0
    }

    /// Adds `cell`, and says whether it is new.
    #[inline]
    pub const fn insert(&mut self, cell: Cell) -> bool {
        let new = !self.contains(cell);
        self.0[cell.code() / 32] |= 1 << (cell.code() % 32);
        new
    }

    /// Takes `cell` out, and says whether it was there.
    #[inline]
    pub const fn remove(&mut self, cell: Cell) -> bool {
        let held = self.contains(cell);
        self.0[cell.code() / 32] &= !(1 << (cell.code() % 32));
        held
    }

    /// How many cells the set holds.
    #[inline(never)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set holds no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        // Comparing with the empty set would call `memcmp`.
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether `other` holds every cell of this set.
    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// Whether the two sets have no cell in common.
    #[inline]
    pub fn is_disjoint(&self, other: &Self) -> bool {
        (*self & *other).is_empty()
    }

    /// The cells, by rank, then file.
    #[inline(never)]
    pub fn iter(&self) -> Cells {
        let filled = self.0.iter().rev().fold(0, |filled, &word| filled << 1 | u32::from(word != 0));
        Cells { left: *self, filled }
    }

    /// The set as 17 × 17 bits: a cell's bit is its [`code`](Cell::code).
    pub fn as_bitslice(&self) -> &BitSlice<u32> {
        &BitSlice::from_slice(&self.0)[..CELLS]
    }

    /// The set as five 64-bit words. The cell with the [`code`](Cell::code) `n` is bit `n % 64` of word `n / 64`.
    ///
    /// ```
    /// use jumprace::CellSet;
    ///
    /// let set: CellSet = "b1+a2".parse()?;
    /// assert_eq!(set.to_words(), [1 << 1 | 1 << 17, 0, 0, 0, 0]);
    /// assert_eq!(CellSet::from_words(set.to_words()), Some(set));
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    #[inline]
    pub fn to_words(&self) -> [u64; 5] {
        let word = |index: usize| (self.0[2 * index + 1] as u64) << 32 | self.0[2 * index] as u64;
        [word(0), word(1), word(2), word(3), word(4)]
    }

    /// The set with these [words](Self::to_words). `None` if a bit is set past that of `q17`, which is bit 288.
    #[inline]
    pub fn from_words(words: [u64; 5]) -> Option<Self> {
        let half = |index: usize| (words[index / 2] >> (index % 2 * 32)) as u32;
        (words[4] >> (CELLS % 64) == 0).then(|| Self(core::array::from_fn(half)))
    }

    /// The directions in which a cell's neighbour is in the set. Where it has no neighbour the answer is noise.
    pub(crate) fn directions_from(&self, center: Cell) -> DirectionSet {
        let holds = |code: usize| self.0.get(code / 32).is_some_and(|word| word >> (code % 32) & 1 != 0);
        Direction::ALL.into_iter().filter(|way| holds(center.code().wrapping_add_signed(way.code_delta()))).collect()
    }

    /// The cells from which so many steps in a direction, at most two, lead to a cell of this set.
    pub(crate) fn seen_along(self, direction: Direction, steps: u8) -> Self {
        const FIRST_FILE: CellSet = {
            let (mut file, mut rank) = (CellSet::new(), 0);
            while rank < SPAN {
                file.insert(Cell::from_code(rank * SPAN));
                rank += 1;
            }
            file
        };
        // A code that runs off the last file comes back on the first, so the files that would do so are taken out.
        let lost_file = |step: isize| if direction.delta().0 > 0 { step } else { SPAN as isize - 1 - step };
        let lost = (0..isize::from(steps) * isize::from(direction.delta().0.abs())).map(lost_file);
        let kept = lost.fold(self, |kept, file| kept - FIRST_FILE.seen_at(-file));
        let mut seen = kept.seen_at(direction.code_delta() * isize::from(steps));
        seen.0[WORDS - 1] &= (1 << (CELLS % 32)) - 1;
        seen
    }

    /// The cells whose code, plus `delta`, is that of a cell in this set.
    fn seen_at(self, delta: isize) -> Self {
        let word = |index: isize| u64::from(usize::try_from(index).map_or(0, |i| self.0.get(i).copied().unwrap_or(0)));
        let (words, bits) = (delta.div_euclid(32), delta.rem_euclid(32));
        Self(core::array::from_fn(|i| ((word(i as isize + words + 1) << 32 | word(i as isize + words)) >> bits) as u32))
    }

    /// Whether going from one cell to another leads out of the set.
    pub(crate) fn is_left_by(&self, from: Cell, to: Cell) -> bool {
        self.contains(from) && !self.contains(to)
    }

    /// The cells of a `size` × `size` grid whose file and rank pass `test`.
    pub(crate) fn matching(size: u8, test: impl Fn(u8, u8) -> bool) -> Self {
        let mut set = Self::new();
        for rank in 0..size {
            set.extend((0..size).filter(|&file| test(file, rank)).filter_map(|file| Cell::new(file, rank)));
        }
        set
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign_method:ident, |$a:ident, $b:ident| $combined:expr) => {
        impl $trait for CellSet {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..WORDS {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $combined;
                }
                self
            }
        }

        impl $assign_trait for CellSet {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl Extend<Cell> for CellSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| _ = self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::new();
        set.extend(cells);
        set
    }
}

impl<const N: usize> From<[Cell; N]> for CellSet {
    fn from(cells: [Cell; N]) -> Self {
        Self::from_iter(cells)
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl IntoIterator for &CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { pad(f, format_args!("none")) } else { pad(f, format_args!("{}", Joined(self, "+"))) }
    }
}

/// A cell that is named twice is an error.
impl FromStr for CellSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, |scanner| {
            let mut cells = Self::new();
            let mut has_more = scanner.peek().is_some() && !scanner.eat_word("none");
            while has_more {
                let (start, cell) = (scanner.offset(), Cell::scan(scanner)?);
                if !cells.insert(cell) {
                    return Err(ParseError::new(start, alloc::format!("{cell} is named twice"))
                        .of_kind(ParseErrorKind::Repeated));
                }
                has_more = scanner.eat('+');
            }
            if scanner.peek().is_some() {
                Err(scanner.expected("`+` between cells, as in a1+b1").of_kind(ParseErrorKind::MissingMark('+')))
            } else {
                Ok(cells)
            }
        })
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for CellSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

/// A cell that is named twice is an error.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for CellSet {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut cells = Self::new();
        match alloc::vec::Vec::<Cell>::deserialize(deserializer)?.into_iter().find(|&cell| !cells.insert(cell)) {
            Some(cell) => Err(serde::de::Error::custom(format_args!("{cell} is named twice"))),
            None => Ok(cells),
        }
    }
}

/// The cells of a [`CellSet`], by rank, then file.
#[derive(Clone, Debug)]
pub struct Cells {
    left: CellSet,
    /// A bit for each word of `left` that is not zero, so that skipping the others takes no branch.
    filled: u32,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let index = self.filled.trailing_zeros() as usize;
        let word = self.left.0.get_mut(index)?;
        let cell = Cell::from_code(index * 32 + word.trailing_zeros() as usize);
        *word &= *word - 1;
        self.filled ^= u32::from(*word == 0) << index;
        Some(cell)
    }

    #[inline(never)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.left.len();
        (len, Some(len))
    }
}

impl ExactSizeIterator for Cells {}
impl FusedIterator for Cells {}
