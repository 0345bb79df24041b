//! Vectors of 512 bits, and the instructions that move any byte of a vector to any other.

#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

use fearless_simd::x86::Avx512;
use fearless_simd::{mask8x64, mask16x32, u8x64, u16x8, u16x32, u64x8};

use super::super::bitboard::ROOM;
use super::super::flood::{Shape, flood};
use super::super::lookups::table;
use super::super::word::Single;
use super::*;

/// Each number is its own index.
static NUMBERS: [u8; 256] = table!(256, number => number as u8);

/// A byte for each.
const POWERS_OF_TWO: i64 = 0x8040_2010_0804_0201_u64.cast_signed();

macro_rules! wide_word {
    ($vector:ty as $integer:ty) => {
        word!(
            [] $vector as $integer,
            |words| words.simd_eq(0).all_true(),
            #[inline(always)]
            fn union([a, b, c]: [Self; 3]) -> Self {
                any_of_three(a.simd, a.into(), b.into(), c.into()).simd_into(a.simd)
            }
        );
    };
}

wide_word!(u64x8<Avx512> as u64);
wide_word!(u16x32<Avx512> as u16);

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
    fn memberships<const SETS: usize>(avx512: Avx512, sets: &[u64x4<Avx512>; 8], slots: __m512i, len: u32) -> __m256i {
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

fearless_simd::kernel!(
    #[inline(always)]
    fn gather(avx512: Avx512, set: __m256i, slots: __m512i) -> u64 {
        // The shift leaves noise above each index, so both halves of the vector hold the set.
        let bytes = _mm512_permutexvar_epi8(_mm512_srli_epi16::<3>(slots), _mm512_broadcast_i64x4(set));
        _mm512_test_epi8_mask(bytes, _mm512_permutexvar_epi8(slots, _mm512_set1_epi64(POWERS_OF_TWO)))
    }
);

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

    shared_methods!(Avx512);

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
    fn gather(self, set: Words, slots: &[u8; 64]) -> Option<u64> {
        Some(gather(self.0, self.quad(set).into(), u8x64::simd_from(self.0, *slots).into()))
    }

    #[inline(always)]
    fn expand(self, bits: u64) -> Option<[u8; 64]> {
        Some(mask8x64::from_bitmask(self.0, bits).select(u8x64::splat(self.0, 1), u8x64::splat(self.0, 0)).into())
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
    fn flood_quarters<S: Shape>(self, men: u64, landings: [Single; 8], chains: bool) -> Option<[[u16; ROOM]; 2]> {
        let slots = self.compressed(&NUMBERS.as_chunks().0[0], men).widen().0;
        let present = mask16x32::from_bitmask(self.0, !u64::MAX.unbounded_shl(men.count_ones()));
        let bits = present.select(u16x32::splat(self.0, 1) << (slots & 15), slots.keep(0));
        // The two bytes of each man's quarter.
        let (bytes, mut open) = ((slots >> 4) * 0x0202 + 0x0100, [slots; 8]);
        unroll!(WAY < 8 => { open[WAY] = shuffle(self.0, landings[WAY].0, bytes.into()).simd_into(self.0) });
        Some([slots.into(), flood::<S, _, 1, true>([bits], [open], chains, S::SURE_ROUNDS)[0].into()])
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
