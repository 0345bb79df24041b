//! Writing bitboards out as moves.
//!
//! How many moves a man has cannot be predicted, so nothing here branches on it. Moves are written a fixed number at a
//! time, whether there are so many or not, and the length advances by the true count.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u32x8, u32x16, u64x4};

use super::flood::Sink;
use super::lanes::Lanes;
use super::layout::{BOTH_ENDS, Layout};
use super::shape::Shape;
use crate::board::{Direction, SPAN};

/// A table, worked out at compile time.
macro_rules! table {
    ($len:literal, $index:ident => $entry:expr) => {{
        let (mut table, mut $index) = ([0; $len], 0_usize);
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

/// A move as the generator writes it: the origin's code in the high half, and the destination's in the low.
pub(crate) trait Packed: Copy {
    fn from_bits(bits: u32) -> Self;
}

/// An army's home does not overlap its goal, so it has at most half of the largest board of a race.
const MOST_MEN: usize = 128;

/// For each subset of eight offsets between cells' codes, its members, side by side.
#[repr(align(32))]
struct Subsets([[u32; 8]; 256]);

impl Subsets {
    const fn of(offsets: [isize; 8]) -> Self {
        let (mut table, mut entry) = ([[0; 8]; 256], 0);
        while entry < 256 * 8 {
            let (subset, member) = (entry / 8, entry % 8);
            table[subset][(subset & ((1 << member) - 1)).count_ones() as usize] = offsets[member] as u32;
            entry += 1;
        }
        Self(table)
    }
}

/// The steps in each direction.
static STEPS: Subsets = Subsets::of(table!(8, way => Direction::ALL[way].code_delta()));

/// The cells of two rows of a class that is four wide, from the first.
static TWO_ROWS: Subsets = Subsets::of(table!(8, bit => 2 * (bit / 4 * SPAN + bit % 4) as isize));

/// Population counts, for the CPUs that have no instruction for it.
static SUBSET_SIZES: [u8; 256] = table!(256, set => set.count_ones() as u8);

/// Each number is its own index. A spare one follows, for the trailing zeros of an empty word.
static NUMBERS: [u8; 257] = table!(257, number => number as u8);

/// A move `scale * code + base` for each cell of a word. `scale` is 1, or `BOTH_ENDS` if the cell is the origin.
struct Run {
    word: usize,
    bits: u64,
    /// 1 if the cells' codes are odd.
    parity: u32,
    scale: u32,
    base: u32,
}

/// Appends moves to a slice. Its methods return `None` when the slice is too short.
pub(crate) struct MoveWriter<'a, S, M> {
    simd: S,
    layout: &'a Layout,
    room: &'a mut [M],
    /// Short enough that the compiler can see that adding to it does not overflow.
    len: u32,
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
        self.len as usize
    }

    /// Writes a move of `steps` cells in one direction for each origin in the first word, whose codes must be even.
    #[inline(always)]
    pub fn slides(&mut self, origins: u64, direction: Direction, steps: isize) -> Option<()> {
        let base = (steps * direction.code_delta()) as u32;
        self.cells(Run { word: 0, bits: origins, parity: 0, scale: BOTH_ENDS, base }, 8)
    }

    #[inline(always)]
    fn cells(&mut self, run: Run, burst: usize) -> Option<()> {
        let Run { word, mut bits, parity, scale, base } = run;
        let mut next = self.len;
        self.len += bits.count_ones();
        if self.compress {
            let mut found = compress(self.simd, self.layout.half_codes(word), bits);
            loop {
                let moves: u32x16<S> = found.widen().0.widen().0 * (2 * scale) + base.wrapping_add(parity * scale);
                store(self.room, next, moves.into())?;
                next += 16;
                if next >= self.len {
                    return Some(());
                }
                found = found.slide::<16>(0);
            }
        }
        loop {
            for mv in self.room.get_mut(next as usize..next as usize + burst)? {
                let scaled_code = self.layout.standstill(word, bits.trailing_zeros()) & (0xffff * scale);
                *mv = M::from_bits(scaled_code.wrapping_add(base));
                bits &= bits.wrapping_sub(1);
            }
            next += burst as u32;
            if next >= self.len {
                return Some(());
            }
        }
    }

    /// Writes `base` plus each member of a subset.
    #[inline(always)]
    fn subset(&mut self, subsets: &Subsets, subset: u8, base: u32) -> Option<()> {
        let moves = u32x8::simd_from(self.simd, subsets.0[usize::from(subset)]) + base;
        store(self.room, self.len, moves.into())?;
        self.len += u32::from(SUBSET_SIZES[usize::from(subset)]);
        Some(())
    }

    /// Writes the class and bit of each man to the front of `numbers`, and says how many there are.
    #[inline(always)]
    fn number_men(&self, men: [u64; 4], numbers: &mut [u8; MOST_MEN + 64], burst: usize) -> Option<usize> {
        let mut len = 0;
        for (class, mut bits) in men.into_iter().enumerate() {
            let (all, mut next) = (NUMBERS[64 * class..].first_chunk::<65>()?, len);
            len += bits.count_ones() as usize;
            if self.compress {
                *numbers.get_mut(next..)?.first_chunk_mut()? = compress(self.simd, all.first_chunk()?, bits).into();
                continue;
            }
            loop {
                for number in numbers.get_mut(next..next + burst)? {
                    *number = all[bits.trailing_zeros() as usize];
                    bits &= bits.wrapping_sub(1);
                }
                next += burst;
                if next >= len {
                    break;
                }
            }
        }
        Some(len)
    }
}

impl<S: Simd, M: Packed, const HALVES: usize> Sink<S, HALVES> for MoveWriter<'_, S, M> {
    #[inline(always)]
    fn steps<H: Shape<HALVES>>(&mut self, men: Lanes<S, HALVES>, steps: &[Lanes<S, HALVES>; 8]) -> Option<()> {
        let mut numbers = [0; MOST_MEN + 64];
        for half in 0..HALVES {
            let count = self.number_men(men.words(half), &mut numbers, if half == 0 { H::MEN_BURST } else { 2 })?;
            let directions = DirectionsByCell::new(steps, half);
            for &number in numbers.get(..count)? {
                self.subset(&STEPS, directions.get(number), self.layout.standstill(4 * half, number.into()))?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn hops<H: Shape<HALVES>, const N: usize>(
        &mut self,
        men: &[Lanes<S, HALVES>; N],
        ends: &[Lanes<S, HALVES>; N],
    ) -> Option<()> {
        let mut chains = Chains::new(men, ends);
        while let Some(chain) = chains.next(self.layout) {
            let (parity, base) = (chain.standstill & 1, chain.standstill & !0xffff);
            if H::IS_SMALL && !self.compress {
                let (rows, corner) =
                    (chain.ends[0] | chain.ends[0] >> 4, self.layout.cell(chain.class, 0).code() as u32);
                self.subset(&TWO_ROWS, rows as u8, base + corner)?;
                self.subset(&TWO_ROWS, (rows >> 16) as u8, base + corner + 4 * SPAN as u32)?;
                continue;
            }
            self.cells(Run { word: chain.class, bits: chain.ends[0], parity, scale: 1, base }, H::CHAIN_BURST)?;
            if HALVES == 2 {
                self.cells(Run { word: 4 + chain.class, bits: chain.ends[HALVES - 1], parity, scale: 1, base }, 2)?;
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
fn store<M: Packed, const N: usize>(room: &mut [M], at: u32, moves: [u32; N]) -> Option<()> {
    for (slot, bits) in room.get_mut(at as usize..at as usize + N)?.iter_mut().zip(moves) {
        *slot = M::from_bits(bits);
    }
    Some(())
}

/// For each cell, a byte with a bit for each direction that it can step in.
#[repr(align(32))]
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
    pub fn get(&self, number: u8) -> u8 {
        const BYTE_ORDER: usize = if cfg!(target_endian = "little") { 0 } else { 7 };
        /// Where the transposition leaves each class and bit.
        const PLACES: [u8; 256] = table!(256, number => (number % 8 * 32 + ((number / 8) ^ BYTE_ORDER)) as u8);
        self.0.as_flattened()[usize::from(PLACES[usize::from(number)])]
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
    #[inline(always)]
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

    #[inline(always)]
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
