use core::fmt;
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use bitvec::slice::BitSlice;

use super::{CELLS, Cell, Direction, DirectionSet};

const WORDS: usize = CELLS.div_ceil(32);

/// A set of cells. It iterates by rank, then file, and combines with `|`, `&`, `^` and `-`.
///
/// ```
/// use jumprace::{Cell, CellSet};
///
/// let [a1, b1, c3]: [Cell; 3] = ["a1".parse()?, "b1".parse()?, "c3".parse()?];
/// let set = CellSet::from([c3, a1]) | CellSet::from([b1]);
/// assert_eq!(Vec::from_iter(set - CellSet::from([b1])), [a1, c3]);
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
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set holds no cell.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::new()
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
    #[inline]
    pub fn iter(&self) -> Cells {
        let filled = self.0.iter().rev().fold(0, |filled, &word| filled << 1 | u32::from(word != 0));
        Cells { left: *self, filled }
    }

    /// The set as 17 × 17 bits: a cell's bit is `17 * rank + file`.
    ///
    /// ```
    /// let set = jumprace::CellSet::from(["b2".parse()?]);
    /// assert_eq!(set.as_bitslice().first_one(), Some(18));
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn as_bitslice(&self) -> &BitSlice<u32> {
        &BitSlice::from_slice(&self.0)[..CELLS]
    }

    /// The cells one step from `center` in each of `directions`, all of which must have a name.
    #[inline(always)]
    pub(crate) fn around(center: Cell, directions: DirectionSet) -> Self {
        let mut set = Self::new();
        for direction in Direction::ALL {
            let code = center.code().wrapping_add_signed(direction.code_delta());
            set.0[(code / 32).min(WORDS - 1)] |= u32::from(directions.contains(direction)) << (code % 32);
        }
        set
    }

    /// The cells whose code, plus `delta`, is that of a cell in this set.
    pub(super) fn seen_at(self, delta: isize) -> Self {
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
    ($trait:ident::$method:ident, $assign_trait:ident::$assign_method:ident, $combine:expr) => {
        impl $trait for CellSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine: fn(u32, u32) -> u32 = $combine;
                Self(core::array::from_fn(|i| combine(self.0[i], other.0[i])))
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

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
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

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left.len(), Some(self.left.len()))
    }
}

impl ExactSizeIterator for Cells {}
impl FusedIterator for Cells {}
