//! A bitboard in a vector register, and what is done across its classes.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::bits::{Bits, each_half};
use super::layout::{Bitboard, Slot, Words, stride};
use super::planes::{Planes, Selector};
use crate::board::Direction;

/// Runs a block for each of the first `count` directions, with the direction a constant so that shifts are too.
macro_rules! for_each_direction {
    ($direction:ident in $count:expr => $body:block) => {
        for_each_direction!(@unroll $direction, $count, $body, 0 1 2 3 4 5 6 7)
    };
    (@unroll $direction:ident, $count:expr, $body:block, $($index:literal)+) => {
        $(if $index < $count {
            let $direction = const { $crate::board::Direction::ALL[$index] };
            $body
        })+
    };
}
pub(super) use for_each_direction;

/// A parity class in each of four lanes.
pub(super) type Lanes<S, const HALVES: usize> = Bits<u64x4<S>, HALVES>;

impl<S: Simd, const HALVES: usize> Lanes<S, HALVES> {
    #[cfg_attr(force_inline, inline(always))]
    pub fn empty(simd: S) -> Self {
        Self([u64x4::splat(simd, 0); HALVES])
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn load(simd: S, bits: &Bitboard) -> Self {
        each_half!(half => bits.0[half].simd_into(simd))
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn single(simd: S, slot: Slot) -> Self {
        let zero = u64x4::splat(simd, 0);
        let words = u64x4::simd_from(simd, [0, 1, 2, 3]);
        let word = (4 * slot.half() + slot.class()) as u64;
        each_half!(half => (words + 4 * half as u64).simd_eq(word).select(zero + slot.bit(), zero))
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn occupied(simd: S, planes: &Planes) -> Self {
        Self::plane(simd, planes, 0) | Self::plane(simd, planes, 1) | Self::plane(simd, planes, 2)
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn army(simd: S, planes: &Planes, selector: &Selector) -> Self {
        let mut men = !Self::empty(simd);
        for (plane, &flip) in selector.iter().enumerate() {
            men = men & (Self::plane(simd, planes, plane) ^ Self([u64x4::splat(simd, flip); HALVES]));
        }
        men
    }

    #[cfg_attr(force_inline, inline(always))]
    fn plane(simd: S, planes: &Planes, plane: usize) -> Self {
        each_half!(half => planes.words(plane, half).simd_into(simd))
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn simd(self) -> S {
        self.0[0].simd
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn words(self, half: usize) -> Words {
        self.0[half].into()
    }

    /// All ones in the lanes that are not empty.
    #[cfg_attr(force_inline, inline(always))]
    pub fn filled(self) -> Self {
        let zero = u64x4::splat(self.simd(), 0);
        Self([self.merged().simd_eq(zero).select(zero, !zero); HALVES])
    }

    /// A bit for each lane that is not empty.
    #[cfg_attr(force_inline, inline(always))]
    pub fn filled_lanes(self) -> u32 {
        self.merged().simd_eq(0).to_bitmask() as u32 ^ 0xf
    }

    #[cfg_attr(force_inline, inline(always))]
    fn merged(self) -> u64x4<S> {
        self.0[0] | self.0[HALVES - 1]
    }

    /// Takes the lowest bit out of each lane.
    #[cfg_attr(force_inline, inline(always))]
    pub fn pop_lowest(&mut self) -> Self {
        let mut rest = *self;
        rest.0[0] &= self.0[0] - 1;
        if HALVES == 2 {
            // The borrow: all ones where the low half was empty.
            let borrow = u64x4::splat(self.simd(), 0) - ((!self.0[0] & (self.0[0] - 1)) >> 63);
            rest.0[HALVES - 1] &= self.0[HALVES - 1] + borrow;
        }
        core::mem::replace(self, rest) ^ rest
    }

    /// The cells whose neighbour in `direction` is in the set. Where there is no neighbour the answer is noise.
    #[cfg_attr(force_inline, inline(always))]
    pub fn seen_along(self, direction: Direction) -> Self {
        let (files, ranks) = direction.delta();
        self.across::<1>(files, 1).across::<2>(ranks, stride(HALVES) as i32)
    }

    /// Exchanges each class with the one that differs from it in the bits of `FLIP`.
    #[cfg_attr(force_inline, inline(always))]
    pub fn swap<const FLIP: usize>(self) -> Self {
        each_half!(half => {
            let words = self.words(half);
            [words[FLIP], words[1 ^ FLIP], words[2 ^ FLIP], words[3 ^ FLIP]].simd_into(self.simd())
        })
    }

    /// One axis of `seen_along`. The neighbour is in the class that differs in bit `AXIS`: at the same bit when going
    /// up from an even line or down from an odd one, and otherwise `pitch` bits on.
    #[cfg_attr(force_inline, inline(always))]
    fn across<const AXIS: usize>(self, step: i8, pitch: i32) -> Self {
        if step == 0 {
            return self;
        }
        let simd = self.simd();
        let swapped = self.swap::<AXIS>();
        let moved = swapped.shift(-i32::from(step) * pitch);
        let (even, odd) = if step > 0 { (swapped, moved) } else { (moved, swapped) };
        each_half!(half => {
            let lines = [even.words(half), odd.words(half)];
            [lines[0][0], lines[AXIS & 1][1], lines[AXIS >> 1][2], lines[1][3]].simd_into(simd)
        })
    }
}
