//! Writing bitboards out as moves.
//!
//! How many moves a man has cannot be predicted, so nothing here branches on it. Moves are written a fixed number at a
//! time, whether there are so many or not, and the length advances by the true count.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u32x8, u32x16, u64x4};

use super::flood::Sink;
use super::lanes::Lanes;
use super::layout::Layout;
use crate::board::Direction;

/// A move as the generator writes it: the origin's code in the high half, and the destination's in the low.
pub(crate) trait Packed: Copy {
    fn from_bits(bits: u32) -> Self;
}

/// Times a cell's code, a move from that cell to itself.
const BOTH_ENDS: u32 = 0x1_0001;

/// For each set of directions, what each step adds to a cell's code.
#[repr(align(32))]
struct StepDeltas([[u32; 8]; 256]);

static STEP_DELTAS: StepDeltas = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (set, direction) = (entry / 8, entry % 8);
        let before = (set & ((1usize << direction) - 1)).count_ones();
        table[set][before as usize] = Direction::ALL[direction].code_delta() as u32;
        entry += 1;
    }
    StepDeltas(table)
};

/// Population counts, for the CPUs that have no instruction for it.
static STEP_COUNTS: [u8; 256] = {
    let mut table = [0; 256];
    let mut set = 0;
    while set < 256 {
        table[set] = set.count_ones() as u8;
        set += 1;
    }
    table
};

/// Appends moves to a slice. Its methods return `None` when the slice is too short.
pub(crate) struct MoveWriter<'a, S, M> {
    simd: S,
    layout: &'a Layout,
    room: &'a mut [M],
    len: usize,
    /// Whether to turn bits into cells with a byte compress, which is one instruction on AVX-512 and slow elsewhere.
    compress: bool,
}

impl<'a, S: Simd, M: Packed> MoveWriter<'a, S, M> {
    #[inline(always)]
    pub fn new(simd: S, layout: &'a Layout, room: &'a mut [M]) -> Self {
        Self { simd, layout, room, len: 0, compress: S::u8s::LEN == 64 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Writes a move of `steps` cells in one direction for each origin in the first word.
    #[inline(always)]
    pub fn slides(&mut self, origins: u64, direction: Direction, steps: isize) -> Option<()> {
        self.cells(0, origins, BOTH_ENDS, (steps * direction.code_delta()) as u32)
    }

    /// Writes `scale * code + base` for each cell of a word.
    #[inline(always)]
    pub fn cells(&mut self, word: usize, mut bits: u64, scale: u32, base: u32) -> Option<()> {
        let half_codes = self.layout.half_codes(word);
        let (scale, base) = (2 * scale, base.wrapping_add(scale * Layout::parity(word)));
        let mut next = self.len;
        self.len += bits.count_ones() as usize;
        if self.compress {
            let mut found = compress(self.simd, half_codes.first_chunk()?, bits);
            loop {
                let moves: u32x16<S> = found.widen().0.widen().0 * scale + base;
                store(self.room, next, moves.into())?;
                next += 16;
                if next >= self.len {
                    return Some(());
                }
                found = found.slide::<16>(0);
            }
        }
        loop {
            for mv in self.room.get_mut(next..)?.first_chunk_mut::<8>()? {
                let half_code = half_codes[bits.trailing_zeros() as usize];
                *mv = M::from_bits((u32::from(half_code) * scale).wrapping_add(base));
                bits &= bits.wrapping_sub(1);
            }
            next += 8;
            if bits == 0 {
                return Some(());
            }
        }
    }

    /// Writes the numbers of the set bits to the front of `numbers`, and says how many there are.
    #[inline(always)]
    fn bit_numbers(&self, words: [u64; 4], numbers: &mut [u8; 320]) -> Option<usize> {
        let mut len = 0;
        for (class, mut bits) in words.into_iter().enumerate() {
            let (first, mut next) = (class as u8 * 64, len);
            len += bits.count_ones() as usize;
            if self.compress {
                let all = core::array::from_fn(|bit| first + bit as u8);
                *numbers.get_mut(next..)?.first_chunk_mut()? = compress(self.simd, &all, bits).into();
                continue;
            }
            loop {
                for number in numbers.get_mut(next..)?.first_chunk_mut::<8>()? {
                    *number = first.wrapping_add(bits.trailing_zeros() as u8);
                    bits &= bits.wrapping_sub(1);
                }
                next += 8;
                if bits == 0 {
                    break;
                }
            }
        }
        Some(len)
    }
}

impl<S: Simd, M: Packed, const HALVES: usize> Sink<S, HALVES> for MoveWriter<'_, S, M> {
    #[inline(always)]
    fn steps(&mut self, men: Lanes<S, HALVES>, steps: &[Lanes<S, HALVES>; 8]) -> Option<()> {
        let mut numbers = [0; 320];
        for half in 0..HALVES {
            let directions = DirectionsByCell::new(steps, half);
            let count = self.bit_numbers(men.words(half), &mut numbers)?;
            for &number in numbers.get(..count)? {
                let (class, bit) = (usize::from(number / 64), u32::from(number % 64));
                let origin = self.layout.cell(4 * half + class, bit).code() as u32;
                let set = usize::from(directions.get(class, bit));
                let moves = u32x8::simd_from(self.simd, STEP_DELTAS.0[set]) + origin * BOTH_ENDS;
                store(self.room, self.len, moves.into())?;
                self.len += usize::from(STEP_COUNTS[set]);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn hops<const N: usize>(&mut self, men: &[Lanes<S, HALVES>; N], ends: &[Lanes<S, HALVES>; N]) -> Option<()> {
        let mut chains = Chains::new(men, ends);
        while let Some(chain) = chains.next(self.layout) {
            let origin = (chain.origin.code() as u32) << 16;
            self.cells(chain.class, chain.ends[0], 1, origin)?;
            if HALVES == 2 && chain.ends[HALVES - 1] != 0 {
                self.cells(4 + chain.class, chain.ends[HALVES - 1], 1, origin)?;
            }
        }
        Some(())
    }
}

#[inline(always)]
fn compress<S: Simd>(simd: S, bytes: &[u8; 64], bits: u64) -> u8x64<S> {
    u8x64::simd_from(simd, *bytes).compress(mask8x64::from_bitmask(simd, bits))
}

#[inline(always)]
fn store<M: Packed, const N: usize>(room: &mut [M], at: usize, moves: [u32; N]) -> Option<()> {
    for (slot, bits) in room.get_mut(at..)?.first_chunk_mut::<N>()?.iter_mut().zip(moves) {
        *slot = M::from_bits(bits);
    }
    Some(())
}

/// For each cell, a byte with a bit for each direction that it can step in.
pub(super) struct DirectionsByCell([[u8; 32]; 8]);

impl DirectionsByCell {
    pub const NONE: Self = Self([[0; 32]; 8]);

    /// Transposes the 8 × 8 bits that each byte of the eight sets makes, by swapping ever smaller blocks.
    #[inline(always)]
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

    #[inline(always)]
    pub fn get(&self, class: usize, bit: u32) -> u8 {
        let byte = if cfg!(target_endian = "little") { bit / 8 } else { 7 - bit / 8 };
        self.0[bit as usize % 8][(8 * class + byte as usize) % 32]
    }
}

#[inline(always)]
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
    pub origin: crate::board::Cell,
    pub class: usize,
    pub ends: [u64; HALVES],
}

/// Takes a group of floods apart, man by man. Not an `Iterator`, whose adapters might not be inlined.
pub(super) struct Chains<const HALVES: usize, const N: usize> {
    men: [[[u64; 4]; N]; HALVES],
    ends: [[[u64; 4]; N]; HALVES],
    /// A bit for each lane that has ends to report.
    lanes: u32,
}

impl<const HALVES: usize, const N: usize> Chains<HALVES, N> {
    #[inline(always)]
    pub fn new<S: Simd>(men: &[Lanes<S, HALVES>; N], ends: &[Lanes<S, HALVES>; N]) -> Self {
        let mut chains = Self { men: [[[0; 4]; N]; HALVES], ends: [[[0; 4]; N]; HALVES], lanes: 0 };
        for i in 0..N {
            for half in 0..HALVES {
                (chains.men[half][i], chains.ends[half][i]) = (men[i].words(half), ends[i].words(half));
            }
            chains.lanes |= ends[i].filled_lanes() << (4 * i);
        }
        chains
    }

    #[inline(always)]
    pub fn next(&mut self, layout: &Layout) -> Option<Chain<HALVES>> {
        let lane = core::num::NonZero::new(self.lanes)?.trailing_zeros() as usize;
        self.lanes &= self.lanes - 1;
        let half = usize::from(HALVES == 2 && *self.men[0].as_flattened().get(lane)? == 0);
        let origin = layout.cell(4 * half + lane % 4, self.men[half].as_flattened().get(lane)?.trailing_zeros());
        let mut ends = [0; HALVES];
        for (half, ends) in ends.iter_mut().enumerate() {
            *ends = self.ends[half].as_flattened()[lane];
        }
        Some(Chain { origin, class: lane % 4, ends })
    }
}
