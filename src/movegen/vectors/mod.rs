//! Vectors of 128 bits, and what the wider ones share with them.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x2, u64x4};

use super::bitboard::Words;
use super::word::{Isa, Word, unroll};

macro_rules! word {
    ([$($generics:tt)*] $vector:ty as $integer:ty, |$value:ident| $is_zero:expr $(, $method:item)?) => {
        impl<$($generics)*> Word for $vector {
            #[inline(always)]
            fn is_zero(self) -> bool {
                let $value = self;
                $is_zero
            }

            #[inline(always)]
            fn keep(self, bits: u64) -> Self {
                self & bits as $integer
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self - other
            }

            $($method)?
        }
    };
}

word!([S: Simd] u64x2<S> as u64, |words| words[0] | words[1] == 0);
word!([S: Simd] u64x4<S> as u64, |words| words[0] | words[1] | words[2] | words[3] == 0);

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
        fn split(quads: Self::Quads) -> [Words; 2] {
            let mut words = [[0; 4]; 2];
            words.as_flattened_mut()[..quads.as_slice().len()].copy_from_slice(quads.as_slice());
            words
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
        fn if_zero(self, lanes: Self::Lanes) -> Self::Lanes {
            lanes.simd_eq(0).select(self.splat(u64::MAX), self.splat(0))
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

// After the macros, which they use.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) mod avx2;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) mod avx512;
