//! Sets of cells, in the order of bits that a [`Layout`](super::Layout) gives.

use core::ops::{BitAnd, BitOr, Not};

use super::word::each;

/// A word for each parity class: `(file & 1) + 2 * (rank & 1)`.
pub(crate) type Words = [u64; 4];

/// The low halves of the four classes, then their high halves.
pub(super) const WORDS: usize = 8;
pub(super) const SLOTS: usize = WORDS * 64;

/// How many men are worked on at a time: more than any usual army has.
pub(super) const SQUAD: usize = 24;

/// Arrays of men have room to spare, so that they can be written eight men at a time.
pub(super) const ROOM: usize = SQUAD + 8;

/// A cell's place in a [`Bitboard`]: 64 times the word, plus the bit.
#[derive(Clone, Copy)]
pub(crate) struct Slot(pub(super) u16);

impl Slot {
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

    /// Its bit in the two words of its class.
    #[inline]
    pub const fn in_class(self) -> u8 {
        (64 * self.half() + self.index() % 64) as u8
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

/// The numbers of a word's set bits, from the lowest.
#[derive(Clone)]
pub(crate) struct Ones(pub u64);

impl Ones {
    /// Visits them four at a time, which mispredicts less. The last is visited again to make up the four.
    #[inline(always)]
    pub fn each_at_least_once(self, mut visit: impl FnMut(usize)) {
        let (mut bits, last) = (self.0, 1 << (self.0 | 1).ilog2());
        while bits != 0 {
            each!(turn < 4 => {
                visit((bits | last).trailing_zeros() as usize % 64);
                bits &= bits.wrapping_sub(1);
            });
        }
    }
}

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let bit = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(bit)
    }
}
