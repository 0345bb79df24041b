//! A board as bits: sets of cells, which bit stands for which cell, and where the men of each army stand.

use core::ops::{BitAnd, BitOr, Not};

use super::backend::portable;
use super::word::{Isa, Ones, Words, table};
use crate::board::{CELLS, Cell, CellSet, SPAN};

/// The low halves of the four classes, then their high halves.
const WORDS: usize = 8;
pub(super) const SLOTS: usize = WORDS * 64;

/// A cell's place in a [`Bitboard`]: 64 times the word, plus the bit.
#[derive(Clone, Copy)]
pub(crate) struct Slot(pub(super) u16);

impl Slot {
    #[inline(always)]
    pub(super) const fn new(half: usize, class: usize, bit: usize) -> Self {
        Self((256 * half + 64 * class + bit) as u16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % SLOTS
    }

    #[inline(always)]
    pub(super) const fn half(self) -> usize {
        self.index() / 256
    }

    #[inline(always)]
    pub(super) const fn class(self) -> usize {
        self.index() / 64 % 4
    }

    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

/// Only the 17 × 17 board reaches the high half.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Bitboard(pub [Words; 2]);

impl Bitboard {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(never)]
    pub fn len(self) -> u32 {
        self.0.as_flattened().iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: Slot) {
        self.0[slot.half()][slot.class()] |= slot.bit();
    }

    /// Takes out the first slot.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Slot> {
        let (index, word) = self.0.as_flattened_mut().iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(Slot((64 * index + bit) as u16))
    }

    /// All of one class, as one number.
    #[inline(always)]
    pub(super) fn class(&self, class: usize) -> u128 {
        u128::from(self.0[1][class]) << 64 | u128::from(self.0[0][class])
    }

    #[inline(always)]
    fn combine(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *word = combine(*word, other);
        }
        self
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.combine(self, |a, _| !a)
    }
}

/// A way to pack a board into bits. A class is rows of bits, from the bottom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Up to 8 × 8. The first word holds all four classes, in rows of 4.
    Small,
    /// Up to 16 × 16. A class is a word, in rows of 8.
    Square,
    /// The full star. It is 17 cells wide, but its rows are short enough to interlock in the words of `Square`.
    Star,
    /// Up to 17 × 17. A class takes two words, in rows of 9.
    Wide,
}

/// A layout, worked out.
pub(super) struct Map {
    slots: [u16; CELLS],
    /// For each slot, its cell's code in both halves: a move that goes nowhere.
    pub standstills: [u32; SLOTS],
    /// For each slot, its cell's code.
    pub codes: [[u32; 64]; WORDS],
}

/// Where the cells go that a layout has no room for. No cell of any board is here.
const NOWHERE: u16 = SLOTS as u16 - 1;

/// The star's first row is short of this many cells.
pub(super) const INDENT: usize = 4;

impl Layout {
    /// The tightest layout for some cells. Long hops have no flood for `Small`.
    pub fn fitting(cells: CellSet, long_hops: bool) -> Self {
        let layouts = [Self::Small, Self::Square, Self::Star].into_iter().skip(long_hops.into());
        layouts.into_iter().find(|layout| cells.iter().all(|cell| layout.slot(cell).0 != NOWHERE)).unwrap_or(Self::Wide)
    }

    pub(super) const fn place(self, file: usize, rank: usize) -> u16 {
        let (class, x, y) = (file % 2 + rank % 2 * 2, file / 2, rank / 2);
        let in_star = file >= 4 && rank >= 4 && file + rank <= 20 || file <= 12 && rank <= 12 && file + rank >= 12;
        let slot = match self {
            Self::Small if x < 4 && y < 4 => 16 * class + 4 * y + x,
            Self::Square if x < 8 && y < 8 => 64 * class + 8 * y + x,
            Self::Star if in_star => 64 * class + 8 * y + x - INDENT,
            Self::Wide => (9 * y + x) / 64 * 256 + 64 * class + (9 * y + x) % 64,
            _ => return NOWHERE,
        };
        slot as u16
    }

    const fn work_out(self) -> Map {
        let slots = table!(CELLS, code => self.place(code % SPAN, code / SPAN));
        let mut map = Map { slots, standstills: [0; SLOTS], codes: [[0; 64]; WORDS] };
        let mut code = 0;
        while code < CELLS {
            let slot = slots[code] as usize;
            map.standstills[slot] = code as u32 * 0x1_0001;
            map.codes[slot / 64][slot % 64] = code as u32;
            code += 1;
        }
        map
    }

    #[inline(always)]
    pub(super) fn map(self) -> &'static Map {
        use Layout::*;
        static MAPS: [Map; 4] = [Small.work_out(), Square.work_out(), Star.work_out(), Wide.work_out()];
        &MAPS[self as usize]
    }

    #[inline(always)]
    pub fn slot(self, cell: Cell) -> Slot {
        Slot(self.map().slots[cell.code()])
    }

    #[inline(always)]
    pub fn cell(self, slot: Slot) -> Cell {
        Cell::from_code(self.map().standstills[slot.index()] as usize & 0xffff)
    }

    #[inline(never)]
    pub fn pack(self, cells: CellSet) -> Bitboard {
        let mut bits = Bitboard::default();
        for (index, word) in cells.to_words().into_iter().enumerate() {
            Ones(word).for_each(|bit| bits.insert(self.slot(Cell::from_code(64 * index + bit))));
        }
        bits.0[1][3] &= !Slot(NOWHERE).bit();
        bits
    }

    #[inline(never)]
    pub fn unpack(self, bits: Bitboard) -> CellSet {
        let mut cells = CellSet::new();
        self.for_each(bits, |cell| _ = cells.insert(cell));
        cells
    }

    #[inline]
    pub fn for_each(self, bits: Bitboard, mut visit: impl FnMut(Cell)) {
        let words = if self == Self::Wide { WORDS } else { WORDS / 2 };
        for (word, &bits) in bits.0.as_flattened()[..words].iter().enumerate() {
            Ones(bits).for_each(|bit| visit(self.cell(Slot((64 * word + bit) as u16))));
        }
    }
}

pub(crate) const MAX_ARMIES: usize = 6;

/// The planes' low halves come first, four words each. Then each plane has one word for its high half.
const HIGH: usize = 12;
/// A class has at most 81 cells, and so at most this many in its high half.
const HIGH_BITS: usize = 17;

/// Each cell's army, counted from 1, written in binary across three bitboards. That is half the size of a bitboard for
/// each army, and any army's men, or all of them, are a few operations away.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Planes(pub [u64; HIGH + 3]);

/// For each plane, what to flip so that an army's men are the cells set in all three.
pub(super) type Selector = [u64; 3];

/// By army. The last two are spare, so that any bit of a byte is an index.
pub(super) static SELECTORS: [Selector; 8] =
    [[0, !0, !0], [!0, 0, !0], [0, 0, !0], [!0, !0, 0], [0, !0, 0], [!0, 0, 0], [0, 0, 0], [0, 0, 0]];

/// What moves one army's men: its selector, with each word twice over to fill a vector.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct ArmyMask([[u64; 2]; 3]);

impl ArmyMask {
    pub fn of(army: usize) -> Self {
        Self(SELECTORS[army].map(|flip| [flip; 2]))
    }
}

/// One cell of the low half.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct CellMask(Words);

impl CellMask {
    pub fn new(slot: Slot) -> Option<Self> {
        (slot.half() == 0).then(|| Self(core::array::from_fn(|class| u64::from(class == slot.class()) * slot.bit())))
    }
}

impl Planes {
    /// The men of the first two armies, which must not overlap.
    pub fn of_two(first: Bitboard, second: Bitboard) -> Self {
        let mut planes = Self::default();
        for (plane, Bitboard([low, high])) in [first, second].into_iter().enumerate() {
            planes.0[4 * plane..][..4].copy_from_slice(&low);
            planes.0[HIGH + plane] = high.iter().rfold(0, |word, class| word << HIGH_BITS | class);
        }
        planes
    }

    /// The three planes of one half.
    #[inline(always)]
    pub(super) fn half(&self, half: usize) -> [Words; 3] {
        #[inline(always)]
        fn plane(planes: &Planes, plane: usize, half: usize) -> Words {
            let (words, high) = (&planes.0, planes.0[HIGH + plane]);
            match half {
                0 => [words[4 * plane], words[4 * plane + 1], words[4 * plane + 2], words[4 * plane + 3]],
                _ => [high_class(high, 0), high_class(high, 1), high_class(high, 2), high_class(high, 3)],
            }
        }
        [plane(self, 0, half), plane(self, 1, half), plane(self, 2, half)]
    }

    #[inline(always)]
    pub fn low_word(&self, plane: usize, class: usize) -> u64 {
        self.0[4 * plane + class]
    }

    /// The men of all armies in the low half of a class.
    #[inline(always)]
    pub(super) fn taken(&self, class: usize) -> u64 {
        self.low_word(0, class) | self.low_word(1, class) | self.low_word(2, class)
    }

    /// Puts a man on an empty cell, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, army: usize, slot: Slot) {
        let (word, stride, bit) = match slot.half() {
            0 => (slot.class(), 4, slot.bit()),
            _ => (HIGH, 1, high_bit(slot)),
        };
        (0..3).for_each(|plane| self.0[word + stride * plane] ^= bit & !SELECTORS[army % 8][plane]);
    }

    /// Like `toggle` twice, but it rewrites all the words.
    #[inline(always)]
    pub fn with_man_moved(&self, army: &ArmyMask, from: &CellMask, to: &CellMask) -> Self {
        #[inline(always)]
        fn in_vectors<I: Isa>(isa: I, plane: Words, [first, second]: [u64; 2], from: Words, to: Words) -> Words {
            I::words(isa.quad(plane) ^ (isa.quad(from) ^ isa.quad(to)) & !isa.quad([first, second, first, second]))
        }
        let (low, words) = (self.half(0), &self.0);
        let [a, b, c, d] = in_vectors(portable(), low[0], army.0[0], from.0, to.0);
        let [e, f, g, h] = in_vectors(portable(), low[1], army.0[1], from.0, to.0);
        let [i, j, k, l] = in_vectors(portable(), low[2], army.0[2], from.0, to.0);
        Self([a, b, c, d, e, f, g, h, i, j, k, l, words[HIGH], words[HIGH + 1], words[HIGH + 2]])
    }

    #[inline(always)]
    pub fn army_at(&self, slot: Slot) -> Option<usize> {
        let digit = |plane: usize| match slot.half() {
            0 => usize::from(self.low_word(plane, slot.class()) & slot.bit() != 0) << plane,
            _ => usize::from(self.0[HIGH + plane] & high_bit(slot) != 0) << plane,
        };
        (digit(0) | digit(1) | digit(2)).checked_sub(1)
    }

    #[inline(never)]
    pub fn men(&self, army: usize) -> Bitboard {
        let [a, b, c] = SELECTORS[army % 8];
        self.combine(|planes| (planes[0] ^ a) & (planes[1] ^ b) & (planes[2] ^ c))
    }

    pub fn occupied(&self) -> Bitboard {
        self.combine(|planes| planes[0] | planes[1] | planes[2])
    }

    #[inline(always)]
    fn combine(&self, combine: impl Fn([u64; 3]) -> u64) -> Bitboard {
        let (words, mut bits) = (&self.0, Bitboard::default());
        let high = combine([words[HIGH], words[HIGH + 1], words[HIGH + 2]]);
        for class in 0..4 {
            bits.0[0][class] = combine([words[class], words[4 + class], words[8 + class]]);
            bits.0[1][class] = high_class(high, class);
        }
        bits
    }
}

#[inline(always)]
fn high_class(word: u64, class: usize) -> u64 {
    word >> (HIGH_BITS * class) & ((1 << HIGH_BITS) - 1)
}

/// A cell's bit in the word that the high halves share.
#[inline(always)]
fn high_bit(slot: Slot) -> u64 {
    high_class(slot.bit(), 0) << (HIGH_BITS * slot.class())
}
