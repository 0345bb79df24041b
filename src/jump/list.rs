//! Writing bitboards out as moves.
//!
//! How many moves a man has cannot be predicted, so nothing here branches on it. Moves are written a fixed number at a
//! time, whether there are so many or not, and the length advances by the true count.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u32x8, u32x16};

use super::by_man::{Chains, DirectionsByCell};
use super::flood::Sink;
use super::lanes::Lanes;
use super::layout::{BOTH_ENDS, Layout};
use super::shape::Shape;
use super::tables::{NUMBERS, STEPS, SUBSET_SIZES, Subsets, TWO_ROWS};
use crate::board::{Direction, SPAN};

/// A move as the generator writes it: the origin's code in the high half, and the destination's in the low.
pub(crate) trait Packed: Copy {
    fn from_bits(bits: u32) -> Self;
}

/// A whole half of the board, and a burst more. No army is so large, but a position of other rules may look it, and to
/// run out of this room would ask for a longer list for ever.
const NUMBERS_ROOM: usize = 256 + 8;
type Numbers = [u8; NUMBERS_ROOM];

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
    #[cfg_attr(force_inline, inline(always))]
    pub fn new(simd: S, layout: &'a Layout, room: &'a mut [M]) -> Self {
        Self { simd, layout, room, len: 0, compress: S::u8s::LEN == 64 }
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Writes a move of `steps` cells in one direction for each origin in the first word, whose codes must be even.
    #[cfg_attr(force_inline, inline(always))]
    pub fn slides(&mut self, origins: u64, direction: Direction, steps: isize) -> Option<()> {
        let base = (steps * direction.code_delta()) as u32;
        self.cells(Run { word: 0, bits: origins, parity: 0, scale: BOTH_ENDS, base }, 8)
    }

    #[cfg_attr(force_inline, inline(always))]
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
    #[cfg_attr(force_inline, inline(always))]
    fn subset(&mut self, subsets: &Subsets, subset: u8, base: u32) -> Option<()> {
        let moves = u32x8::simd_from(self.simd, subsets.0[usize::from(subset)]) + base;
        store(self.room, self.len, moves.into())?;
        self.len += u32::from(SUBSET_SIZES[usize::from(subset)]);
        Some(())
    }

    /// Writes the class and bit of each man to the front of `numbers`, and says how many there are.
    #[cfg_attr(force_inline, inline(always))]
    fn number_men(&self, men: [u64; 4], numbers: &mut Numbers, burst: usize) -> Option<usize> {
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
    #[cfg_attr(force_inline, inline(always))]
    fn steps<H: Shape<HALVES>>(&mut self, men: Lanes<S, HALVES>, steps: &[Lanes<S, HALVES>; 8]) -> Option<()> {
        let mut numbers = [0; NUMBERS_ROOM];
        for half in 0..HALVES {
            let count = self.number_men(men.words(half), &mut numbers, if half == 0 { H::MEN_BURST } else { 2 })?;
            let directions = DirectionsByCell::new(steps, half);
            for &number in numbers.get(..count)? {
                self.subset(&STEPS, directions.get(number), self.layout.standstill(4 * half, number.into()))?;
            }
        }
        Some(())
    }

    #[cfg_attr(force_inline, inline(always))]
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

#[cfg_attr(force_inline, inline(always))]
fn compress<S: Simd>(simd: S, bytes: &[u8; 64], bits: u64) -> u8x64<S> {
    u8x64::simd_from(simd, *bytes).compress(mask8x64::from_bitmask(simd, bits))
}

#[cfg_attr(force_inline, inline(always))]
fn store<M: Packed, const N: usize>(room: &mut [M], at: u32, moves: [u32; N]) -> Option<()> {
    for (slot, bits) in room.get_mut(at as usize..at as usize + N)?.iter_mut().zip(moves) {
        *slot = M::from_bits(bits);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::super::backend::{Kernel, run_inline};
    use super::*;
    use crate::board::{Board, DirectionSet, Grid};

    impl Packed for u32 {
        fn from_bits(bits: u32) -> Self {
            bits
        }
    }

    /// The compress is written in portable operations, so any CPU can check it against the plain loop.
    #[test]
    fn compressing_writes_what_the_loop_does() {
        struct Compare;

        impl Kernel for Compare {
            type Output = ();

            fn run<S: Simd>(self, simd: S) {
                let layout = Layout::new(&Board::new(Grid::Square, 16, DirectionSet::ALL));
                let mut random = fastrand::Rng::with_seed(1);
                for sparseness in (0..400).map(|case| case % 8) {
                    let words = [(); 4].map(|()| (0..sparseness).fold(u64::MAX, |bits, _| bits & random.u64(..)));
                    let [plain, compressed] = [false, true].map(|compress| {
                        let (mut room, mut numbers) = ([0_u32; 300], [0; NUMBERS_ROOM]);
                        let mut writer = MoveWriter { compress, ..MoveWriter::new(simd, &layout, &mut room) };
                        let men = writer.number_men(words, &mut numbers, 5).unwrap();
                        for (word, bits) in words.into_iter().enumerate() {
                            let parity = layout.standstill(word, 0) & 1;
                            writer.cells(Run { word, bits, parity, scale: 1, base: 7 << 16 }, 8).unwrap();
                        }
                        let len = writer.len();
                        (Vec::from(&numbers[..men]), Vec::from(&room[..len]))
                    });
                    assert_eq!(plain, compressed);
                    assert_eq!(plain.1.len(), words.iter().map(|bits| bits.count_ones() as usize).sum::<usize>());
                }
            }
        }

        run_inline(Compare);
    }
}
