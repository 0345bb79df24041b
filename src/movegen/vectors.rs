//! The instruction sets that have vectors: of 128 bits, of 256 and of 512.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, u8x32, u64x2, u64x4};

use super::word::{Isa, Word, Words, unroll};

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
    ($simd:ty, $shorts:ty) => {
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
        fn max_of_small(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes {
            a.bitcast::<$shorts>().max(b.bitcast::<$shorts>()).bitcast()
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

    shared_methods!(S, i16x8<S>);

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
pub(crate) mod x86 {
    #[cfg(target_arch = "x86")]
    use core::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64::*;

    use fearless_simd::x86::{Avx2, Avx512};
    use fearless_simd::{i16x16, i16x32, mask8x64, mask16x32, u8x64, u16x8, u16x16, u16x32, u64x8};

    use super::*;
    use crate::movegen::word::{Flood, Quarters, ROOM, table};

    fearless_simd::kernel!(
        #[inline(always)]
        fn permute_halves(avx2: Avx2, halves: __m256i, indices: __m256i) -> __m256i {
            _mm256_permutevar8x32_epi32(halves, indices)
        }
    );

    type Shorts = u16x16<Avx2>;

    word!([] Shorts as u16, |words| words.simd_eq(0).all_true());

    fearless_simd::kernel!(
        #[inline(always)]
        fn shuffle_bytes(avx2: Avx2, word: u64, bytes: __m256i) -> __m256i {
            _mm256_shuffle_epi8(_mm256_set1_epi64x(word.cast_signed()), bytes)
        }
    );

    /// AVX2.
    #[derive(Clone, Copy)]
    pub(crate) struct Bits256(pub Avx2);

    impl Bits256 {
        /// Each index picks a byte of the word, or 0 if its top bit is set.
        #[inline(always)]
        fn pick_bytes(self, word: u64, indices: u8x32<Avx2>) -> u8x32<Avx2> {
            shuffle_bytes(self.0, word, indices.into()).simd_into(self.0)
        }

        /// `bits` has each man's bit in its byte.
        #[inline(always)]
        fn flood_sixteen(self, slots: Shorts, bits: Shorts, landings: &[u64; 8], flood: impl Flood) -> Shorts {
            // The two bytes of each man's quarter.
            let (bytes, mut open) = ((slots >> 4) * 0x0202 + 0x0100, [slots; 8]);
            unroll!(WAY < 8 => { open[WAY] = self.pick_bytes(landings[WAY], bytes.bitcast()).bitcast() });
            flood.ends((slots & 8).simd_eq(0).select(bits, bits << 8), open)
        }
    }

    impl Isa for Bits256 {
        type Quads = u64x4<Avx2>;
        type Lanes = u64x4<Avx2>;
        /// The indices of the word's two halves in a quad, and all ones if that quad is the second.
        type Choice = [u64x4<Avx2>; 2];

        const LANES: usize = 4;

        shared_methods!(Avx2, i16x16<Avx2>);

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
            let first = u64x4::simd_from(self.0, permute_halves(self.0, self.quad(words[0]).into(), halves.into()));
            if QUADS == 1 {
                return first;
            }
            let second =
                u64x4::simd_from(self.0, permute_halves(self.0, self.quad(words[QUADS - 1]).into(), halves.into()));
            first & !in_second | second & in_second
        }

        #[inline(always)]
        fn flood_quarters(self, men: u64, [steps, landings]: [[u64; 8]; 2], flood: impl Flood) -> Option<Quarters> {
            // A lane without a man gets slot 64. Few armies need the second vector.
            let (mut left, mut words, is_large) = (men, [0x4040_4040_4040_4040; 4], men.count_ones() > 16);
            unroll!(WORD < 3 => {
                if WORD < 2 || is_large {
                    words[WORD] = 0;
                    unroll!(MAN < 8 => {
                        words[WORD] |= u64::from(left.trailing_zeros()) << (8 * MAN);
                        left &= left.wrapping_sub(1);
                    });
                }
            });
            let (slots, none): (u8x32<Avx2>, _) = (self.quad(words).bitcast(), u8x32::splat(self.0, 0));
            let bits = self.pick_bytes(POWERS_OF_TWO.cast_unsigned(), slots & 7 | (slots & 64) << 1);
            let mut ways = none;
            unroll!(WAY < 8 => {
                let is_barred = (self.pick_bytes(steps[WAY], slots >> 3) & bits).simd_eq(0);
                ways |= is_barred.select(none, u8x32::splat(self.0, 1 << WAY));
            });
            let (slots, bits) = (slots.widen(), bits.widen());
            let first = self.flood_sixteen(slots.0, bits.0, &landings, flood);
            let rest = if is_large { self.flood_sixteen(slots.1, bits.1, &landings, flood) } else { first.keep(0) };
            Some(Quarters {
                slots: slots.0.combine(slots.1).into(),
                steps: ways.into(),
                ends: first.combine(rest).into(),
            })
        }
    }

    /// Each number is its own index.
    static NUMBERS: [u8; 256] = table!(256, number => number as u8);

    /// A byte for each.
    const POWERS_OF_TWO: i64 = 0x8040_2010_0804_0201_u64.cast_signed();

    word!(
        [] u64x8<Avx512> as u64,
        |words| words.simd_eq(0).all_true(),
        #[inline(always)]
        fn union([a, b, c]: [Self; 3]) -> Self {
            any_of_three(a.simd, a.into(), b.into(), c.into()).simd_into(a.simd)
        }
    );

    word!(
        [] u16x32<Avx512> as u16,
        |words| words.simd_eq(0).all_true(),
        #[inline(always)]
        fn union([a, b, c]: [Self; 3]) -> Self {
            any_of_three(a.simd, a.into(), b.into(), c.into()).simd_into(a.simd)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn shuffle(avx512: Avx512, word: u64, bytes: __m512i) -> __m512i {
            _mm512_shuffle_epi8(_mm512_set1_epi64(word.cast_signed()), bytes)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn any_of_three(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
            _mm512_ternarylogic_epi64::<0xfe>(a, b, c)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        fn permute(avx512: Avx512, words: __m512i, indices: __m512i) -> __m512i {
            _mm512_permutexvar_epi64(indices, words)
        }
    );

    fearless_simd::kernel!(
        /// The first `len` bytes of `list`, and then those of `more`.
        #[inline(always)]
        fn append(avx512: Avx512, list: __m256i, len: u32, more: __m512i) -> __m256i {
            _mm256_mask_expand_epi8(list, u32::MAX.unbounded_shl(len), _mm512_castsi512_si256(more))
        }
    );

    fearless_simd::kernel!(
        /// For each of the first `len` slots, a byte with a bit for each of the sets that has it.
        #[inline(always)]
        fn memberships<const SETS: usize>(
            avx512: Avx512,
            sets: &[u64x4<Avx512>; 8],
            slots: __m512i,
            len: u32,
        ) -> __m256i {
            let bytes = _mm512_cvtepi16_epi8(_mm512_srli_epi16::<3>(slots));
            let powers_of_two = _mm256_set1_epi64x(POWERS_OF_TWO);
            let bits =
                _mm256_maskz_permutexvar_epi8(!u32::MAX.unbounded_shl(len), _mm512_cvtepi16_epi8(slots), powers_of_two);
            let mut found = _mm256_setzero_si256();
            unroll!(SET < SETS => {
                let members = _mm256_test_epi8_mask(_mm256_permutexvar_epi8(bytes, sets[SET].into()), bits);
                found = _mm256_mask_add_epi8(found, members, found, _mm256_set1_epi8(1 << SET));
            });
            found
        }
    );

    /// AVX-512, which can also move any byte of a vector to any other.
    #[derive(Clone, Copy)]
    pub(crate) struct Bits512(pub Avx512);

    impl Bits512 {
        #[inline(always)]
        fn compressed(self, bytes: &[u8; 64], bits: u64) -> u8x64<Avx512> {
            u8x64::simd_from(self.0, *bytes).compress(mask8x64::from_bitmask(self.0, bits))
        }
    }

    impl Isa for Bits512 {
        type Quads = u64x8<Avx512>;
        type Lanes = u64x8<Avx512>;
        /// The word's index.
        type Choice = u64x8<Avx512>;

        const LANES: usize = 8;

        shared_methods!(Avx512, i16x32<Avx512>);

        #[inline(always)]
        fn join(first: Self::Quad, second: Self::Quad) -> Self::Quads {
            first.combine(second)
        }

        #[inline(always)]
        fn men(self, slots: &[u16], presence: &[u64]) -> (Self::Lanes, Self::Choice) {
            let slots = u16x8::from_slice(self.0, &slots[..8]).widen();
            let slots = slots.0.combine(slots.1).widen();
            let slots = slots.0.combine(slots.1);
            (self.load(presence) << (slots & 63), slots >> 6)
        }

        #[inline(always)]
        fn pick<const QUADS: usize>(self, words: &[Words; QUADS], choice: Self::Choice) -> Self::Lanes {
            let words = self.quad(words[0]).combine(self.quad(words[QUADS - 1]));
            permute(self.0, words.into(), choice.into()).simd_into(self.0)
        }

        #[inline(always)]
        fn compress(self, bytes: &[u8; 64], bits: u64) -> Option<[u8; 64]> {
            Some(self.compressed(bytes, bits).into())
        }

        #[inline(always)]
        fn slots(self, men: Words) -> Option<[u16; ROOM]> {
            let mut slots = u8x32::splat(self.0, 0);
            unroll!(CLASS < 4 => {
                let more = self.compressed(&NUMBERS.as_chunks().0[CLASS], men[CLASS]);
                let len = men[..CLASS].iter().map(|bits| bits.count_ones()).sum();
                slots = append(self.0, slots.into(), len, more.into()).simd_into(self.0);
            });
            let (first, second) = slots.widen();
            Some(first.combine(second).into())
        }

        #[inline(always)]
        fn flood_quarters(self, men: u64, [steps, landings]: [[u64; 8]; 2], flood: impl Flood) -> Option<Quarters> {
            let slots = self.compressed(&NUMBERS.as_chunks().0[0], men).widen().0;
            let present = mask16x32::from_bitmask(self.0, !u64::MAX.unbounded_shl(men.count_ones()));
            let bits = present.select(u16x32::splat(self.0, 1) << (slots & 15), slots.keep(0));
            // The two bytes of each man's quarter.
            let (bytes, mut open) = ((slots >> 4) * 0x0202 + 0x0100, [slots; 8]);
            unroll!(WAY < 8 => { open[WAY] = shuffle(self.0, landings[WAY], bytes.into()).simd_into(self.0) });
            let (ends, slots, mut quads) = (flood.ends(bits, open).into(), slots.into(), [self.quad([0; 4]); 8]);
            unroll!(WAY < 8 => { quads[WAY] = self.quad([steps[WAY]; 4]) });
            Some(Quarters { slots, steps: self.steps_by_man::<8>(&quads, &slots, men.count_ones() as usize)?, ends })
        }

        #[inline(always)]
        fn steps_by_man<const WAYS: usize>(
            self,
            steps: &[Self::Quad; 8],
            slots: &[u16; ROOM],
            len: usize,
        ) -> Option<[u8; ROOM]> {
            let found = memberships::<WAYS>(self.0, steps, u16x32::simd_from(self.0, *slots).into(), len as u32);
            Some(u8x32::simd_from(self.0, found).into())
        }
    }
}
