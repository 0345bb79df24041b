//! The instruction sets that have vectors of 128, 256 and 512 bits.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x2, u64x4};

use super::bitboard::Words;
use super::word::{Isa, Word, unroll};

macro_rules! word {
    ($vector:ident, |$value:ident| $is_zero:expr) => {
        impl<S: Simd> Word for $vector<S> {
            #[inline(always)]
            fn is_zero(self) -> bool {
                let $value = self;
                $is_zero
            }

            #[inline(always)]
            fn keep(self, bits: u64) -> Self {
                self & bits
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self - other
            }
        }
    };
}

word!(u64x2, |words| words[0] | words[1] == 0);
word!(u64x4, |words| words[0] | words[1] | words[2] | words[3] == 0);

/// The methods that are the same for every width.
macro_rules! shared_methods {
    ($simd:ty) => {
        type Quad = u64x4<$simd>;

        #[inline(always)]
        fn quad(self, words: Words) -> Self::Quad {
            words.simd_into(self.0)
        }

        #[inline(always)]
        fn words(quad: Self::Quad) -> Words {
            quad.into()
        }

        #[inline(always)]
        fn count<const N: usize>(quads: [Self::Quads; N]) -> usize {
            // Where counting takes many instructions, three words are first added into two.
            let (threes, mut counts) = (if Self::LANES == 2 { N / 3 } else { 0 }, quads[0].keep(0));
            unroll!(QUAD < N => {
                if QUAD >= 3 * threes {
                    counts += quads[QUAD % N].count_ones();
                } else if QUAD % 3 == 0 {
                    let [a, b, c] = [quads[QUAD % N], quads[(QUAD + 1) % N], quads[(QUAD + 2) % N]];
                    counts += (a ^ b ^ c).count_ones() + ((a & b | c & (a ^ b)).count_ones() << 1);
                }
            });
            counts.reduce_sum() as usize
        }

        #[inline(always)]
        fn bytes(quad: Self::Quad) -> [u8; 32] {
            quad.to_bytes().into()
        }

        #[inline(always)]
        fn load(self, words: &[u64]) -> Self::Lanes {
            Self::Lanes::from_slice(self.0, &words[..Self::LANES])
        }

        #[inline(always)]
        fn splat(self, word: u64) -> Self::Lanes {
            Self::Lanes::splat(self.0, word)
        }

        #[inline(always)]
        fn store(lanes: Self::Lanes, words: &mut [[u8; 8]]) {
            lanes.to_bytes().store_slice(words[..Self::LANES].as_flattened_mut());
        }

        #[inline(always)]
        fn filled_bytes(self, words: &[[u8; 8]; 4]) -> u32 {
            let bytes = u8x32::from_slice(self.0, words.as_flattened());
            !(bytes.simd_eq(0).to_bitmask() as u32)
        }
    };
}

/// SSE2, NEON and WebAssembly's `simd128`.
#[derive(Clone, Copy)]
pub(crate) struct Bits128<S>(pub S);

impl<S: Simd> Isa for Bits128<S> {
    type Quads = u64x4<S>;
    type Lanes = u64x2<S>;
    type Choice = [usize; 2];

    const LANES: usize = 2;

    shared_methods!(S);

    #[inline(always)]
    fn join(first: Self::Quad, _: Self::Quad) -> Self::Quads {
        first
    }

    #[inline(always)]
    fn men(self, slots: &[u16], presence: &[u64]) -> (u64x2<S>, [usize; 2]) {
        let (first, second) = (slots[0], slots[1]);
        let bits = [presence[0] << (first % 64), presence[1] << (second % 64)];
        (bits.simd_into(self.0), [usize::from(first / 64), usize::from(second / 64)])
    }

    #[inline(always)]
    fn pick<const QUADS: usize>(self, words: &[Words; QUADS], choice: [usize; 2]) -> u64x2<S> {
        let words = words.as_flattened();
        [words[choice[0] % words.len()], words[choice[1] % words.len()]].simd_into(self.0)
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) use x86::{Bits256, Bits512};

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use core::arch::x86::{__m256i, _mm256_permutevar8x32_epi32};
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64::{__m256i, _mm256_permutevar8x32_epi32};

    use fearless_simd::x86::Avx2;
    use fearless_simd::{mask8x64, u8x64, u64x8};

    use super::*;

    word!(u64x8, |words| words.simd_eq(0).all_true());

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

    /// AVX-512. It is written in portable operations, so that the tests can run it on any CPU.
    #[derive(Clone, Copy)]
    pub(crate) struct Bits512<S>(pub S);

    impl<S: Simd> Isa for Bits512<S> {
        type Quads = u64x8<S>;
        type Lanes = u64x8<S>;
        /// The indices of the word's bytes.
        type Choice = u8x64<S>;

        const LANES: usize = 8;

        shared_methods!(S);

        #[inline(always)]
        fn join(first: Self::Quad, second: Self::Quad) -> Self::Quads {
            first.combine(second)
        }

        #[inline(always)]
        fn men(self, slots: &[u16], presence: &[u64]) -> (u64x8<S>, u8x64<S>) {
            let slots = fearless_simd::u16x8::from_slice(self.0, &slots[..8]).widen();
            let slots = slots.0.combine(slots.1).widen();
            let slots: u64x8<S> = slots.0.combine(slots.1);
            let first_bytes = const {
                let (mut indices, mut byte) = ([0; 64], 0);
                while byte < 64 {
                    indices[byte] = byte as u8 & !7;
                    byte += 1;
                }
                indices
            };
            let starts = (slots >> 3 & 56).to_bytes().swizzle_dyn(u8x64::simd_from(self.0, first_bytes));
            let choice = starts | u64x8::splat(self.0, 0x0706_0504_0302_0100).to_bytes();
            (self.load(presence) << (slots & 63), choice)
        }

        #[inline(always)]
        fn pick<const QUADS: usize>(self, words: &[Words; QUADS], choice: u8x64<S>) -> u64x8<S> {
            self.quad(words[0]).combine(self.quad(words[QUADS - 1])).swizzle_dyn(choice)
        }

        #[inline(always)]
        fn compress(self, bytes: &[u8; 64], bits: u64) -> Option<[u8; 64]> {
            Some(u8x64::simd_from(self.0, *bytes).compress(mask8x64::from_bitmask(self.0, bits)).into())
        }
    }
}
