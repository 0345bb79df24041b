//! Vectors of 256 bits.

#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

use fearless_simd::x86::Avx2;

use super::*;

fearless_simd::kernel!(
    #[inline(always)]
    fn permute(avx2: Avx2, halves: __m256i, indices: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(halves, indices)
    }
);

#[derive(Clone, Copy)]
pub(crate) struct Bits256(pub Avx2);

impl Isa for Bits256 {
    type Quads = u64x4<Avx2>;
    type Lanes = u64x4<Avx2>;
    /// The indices of the word's two halves in a quad, and all ones if that quad is the second.
    type Choice = [u64x4<Avx2>; 2];

    const LANES: usize = 4;

    shared_methods!(Avx2);

    #[inline(always)]
    fn join(first: Self::Quad, _: Self::Quad) -> Self::Quads {
        first
    }

    #[inline(always)]
    fn men(self, slots: &[u16], presence: &[u64]) -> (Self::Lanes, Self::Choice) {
        let slots = self.quad([slots[0].into(), slots[1].into(), slots[2].into(), slots[3].into()]);
        let low_half = slots >> 5 & 6;
        let in_second = self.quad([0; 4]) - (slots >> 8 & 1);
        (self.load(presence) << (slots & 63), [low_half | low_half << 32 | 1 << 32, in_second])
    }

    #[inline(always)]
    fn pick<const QUADS: usize>(self, words: &[Words; QUADS], [halves, in_second]: Self::Choice) -> Self::Lanes {
        let first = u64x4::simd_from(self.0, permute(self.0, self.quad(words[0]).into(), halves.into()));
        if QUADS == 1 {
            return first;
        }
        let second = u64x4::simd_from(self.0, permute(self.0, self.quad(words[QUADS - 1]).into(), halves.into()));
        first & !in_second | second & in_second
    }
}
