//! Where the men stand.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::lanes::Lanes;
use super::layout::{Bitboard, Slot, Words};
use super::mover::Mover;

pub(crate) const MAX_ARMIES: usize = 6;

/// Each cell's army, counted from 1, written in binary across three bitboards. That is half the size of a bitboard for
/// each army, and any army's men, or all of them, are a few operations away.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Planes {
    low: [Words; 3],
    /// A class has at most 81 bits, so its high half is short.
    high: [[u32; 4]; 3],
}

/// For each plane, what to flip so that an army's men are the cells set in all three.
pub(super) type Selector = [u64; 3];

#[inline(always)]
pub(super) const fn selector(army: usize) -> Selector {
    let number = army as u64 + 1;
    [(number & 1).wrapping_sub(1), (number >> 1 & 1).wrapping_sub(1), (number >> 2 & 1).wrapping_sub(1)]
}

impl Planes {
    #[inline(always)]
    pub(super) fn words(&self, plane: usize, half: usize) -> Words {
        let [a, b, c, d] = self.high[plane];
        if half == 0 { self.low[plane] } else { [a.into(), b.into(), c.into(), d.into()] }
    }

    /// The first word of one of the first two armies, in a game that has no others.
    #[inline(always)]
    pub fn first_word(&self, army: usize) -> u64 {
        self.low[army & 1][0]
    }

    /// Puts a man on an empty cell, or takes it off again.
    #[inline(always)]
    pub fn toggle(&mut self, army: usize, slot: Slot) {
        for (plane, flip) in selector(army).into_iter().enumerate() {
            match slot.half() {
                0 => self.low[plane][slot.class()] ^= slot.bit() & !flip,
                _ => self.high[plane][slot.class()] ^= (slot.bit() & !flip) as u32,
            }
        }
    }

    /// The planes after a man moves between two cells of the low half. It writes whole vectors: a vector that is read
    /// soon after a word of it was written has to wait.
    #[inline(always)]
    pub fn after_move<S: Simd>(&self, simd: S, mover: &Mover, from: Slot, to: Slot) -> Self {
        let ends = Lanes::<S, 1>::single(simd, from) ^ Lanes::single(simd, to);
        let mut low = self.low;
        for (words, flip) in low.iter_mut().zip(mover.selector) {
            *words = (u64x4::simd_from(simd, *words) ^ (ends.0[0] & !flip)).into();
        }
        Self { low, high: self.high }
    }

    #[inline(always)]
    pub fn army_at(&self, slot: Slot) -> Option<usize> {
        let digit = |plane| usize::from(self.word(plane, slot.half(), slot.class()) & slot.bit() != 0) << plane;
        (digit(0) | digit(1) | digit(2)).checked_sub(1)
    }

    #[inline(always)]
    pub fn men(&self, army: usize) -> Bitboard {
        let flips = selector(army);
        Bitboard::from_fn(|half, class| {
            (0..3).fold(!0, |all, plane| all & (self.word(plane, half, class) ^ flips[plane]))
        })
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        Bitboard::from_fn(|half, class| (0..3).fold(0, |any, plane| any | self.word(plane, half, class)))
    }

    #[inline(always)]
    fn word(&self, plane: usize, half: usize, class: usize) -> u64 {
        if half == 0 { self.low[plane][class] } else { self.high[plane][class].into() }
    }
}
