//! The flood's bitboards, taken apart man by man.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::lanes::Lanes;
use super::layout::Layout;
use super::tables::PLACES;

/// For each cell, a byte with a bit for each direction that it can step in.
#[repr(align(32))]
pub(super) struct DirectionsByCell([[u8; 32]; 8]);

impl DirectionsByCell {
    pub const NONE: Self = Self([[0; 32]; 8]);

    /// Transposes the 8 × 8 bits that each byte of the eight sets makes, by swapping ever smaller blocks.
    #[cfg_attr(force_inline, inline(always))]
    pub fn new<S: Simd, const HALVES: usize>(steps: &[Lanes<S, HALVES>; 8], half: usize) -> Self {
        let mut rows: [u64x4<S>; 8] = [steps[0].0[half]; 8];
        for i in 0..8 {
            rows[i] = steps[i].0[half];
        }
        swap_blocks::<S, 4>(&mut rows, 0x0f0f_0f0f_0f0f_0f0f);
        swap_blocks::<S, 2>(&mut rows, 0x3333_3333_3333_3333);
        swap_blocks::<S, 1>(&mut rows, 0x5555_5555_5555_5555);
        let mut bytes = [[0; 32]; 8];
        for i in 0..8 {
            bytes[i] = rows[i].to_bytes().into();
        }
        Self(bytes)
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn get(&self, number: u8) -> u8 {
        self.0.as_flattened()[usize::from(PLACES[usize::from(number)])]
    }
}

#[cfg_attr(force_inline, inline(always))]
fn swap_blocks<S: Simd, const SIZE: usize>(rows: &mut [u64x4<S>; 8], low_bits: u64) {
    for pair in 0..4 {
        let upper = pair / SIZE * 2 * SIZE + pair % SIZE;
        let differing = (rows[upper] >> SIZE as u32 ^ rows[upper + SIZE]) & low_bits;
        rows[upper + SIZE] ^= differing;
        rows[upper] ^= differing << SIZE as u32;
    }
}

/// One man, and where its chains may end.
pub(super) struct Chain<const HALVES: usize> {
    /// Its origin's code, in both halves.
    pub standstill: u32,
    pub class: usize,
    pub ends: [u64; HALVES],
}

/// Takes a group of floods apart, man by man. Not an `Iterator`, whose adapters might not be inlined.
pub(super) struct Chains<const HALVES: usize, const N: usize> {
    men: [[[u64; 4]; N]; HALVES],
    ends: [[[u64; 4]; N]; HALVES],
    /// A bit for each lane that has a man. Unlike the ends that is known early, so a loop on it is put right early.
    lanes: u32,
}

impl<const HALVES: usize, const N: usize> Chains<HALVES, N> {
    #[cfg_attr(force_inline, inline(always))]
    pub fn new<S: Simd>(men: &[Lanes<S, HALVES>; N], ends: &[Lanes<S, HALVES>; N]) -> Self {
        let mut chains = Self { men: [[[0; 4]; N]; HALVES], ends: [[[0; 4]; N]; HALVES], lanes: 0 };
        for i in 0..N {
            for half in 0..HALVES {
                (chains.men[half][i], chains.ends[half][i]) = (men[i].words(half), ends[i].words(half));
            }
            chains.lanes |= men[i].filled_lanes() << (4 * i);
        }
        chains
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn next(&mut self, layout: &Layout) -> Option<Chain<HALVES>> {
        let lane = core::num::NonZero::new(self.lanes)?.trailing_zeros() as usize;
        self.lanes &= self.lanes - 1;
        let half = usize::from(HALVES == 2 && *self.men[0].as_flattened().get(lane)? == 0);
        let bit = self.men[half].as_flattened().get(lane)?.trailing_zeros();
        let standstill = layout.standstill(4 * half + lane % 4, bit);
        let mut ends = [0; HALVES];
        for (half, ends) in ends.iter_mut().enumerate() {
            *ends = self.ends[half].as_flattened()[lane];
        }
        Some(Chain { standstill, class: lane % 4, ends })
    }
}
