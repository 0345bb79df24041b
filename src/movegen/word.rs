//! What the generator asks of a CPU, and the plain integers that answer on any.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A word for each class: `(file & 1) + 2 * (rank & 1)`.
pub(crate) type Words = [u64; 4];

/// How long an array of men is. It has room to spare, so that it can be written a vector at a time.
pub(super) const ROOM: usize = 32;

/// An array that is worked out at compile time, where there are no closures.
macro_rules! table {
    ($len:expr, $index:ident => $entry:expr) => {{
        let mut $index = 0_usize;
        let mut table = [$entry; $len];
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(crate) use table;

/// Repeats a block for each index below a constant of at most 8. The index is a constant, so that shifts by it are too.
///
/// The compiler checks every copy, also those that never run, so the usual counts have rules of their own.
macro_rules! unroll {
    ($index:ident < 4 => $body:block) => {
        unroll!(@each $index, 4, $body, 0 1 2 3)
    };
    ($index:ident < 3 => $body:block) => {
        unroll!(@each $index, 3, $body, 0 1 2)
    };
    ($index:ident < $count:expr => $body:block) => {
        unroll!(@each $index, $count, $body, 0 1 2 3 4 5 6 7)
    };
    (@each $index:ident, $count:expr, $body:block, $($value:literal)+) => {
        $(if const { $value < $count } {
            const $index: usize = $value;
            $body
        })+
    };
}
pub(crate) use unroll;

/// The numbers of a word's set bits, from the lowest.
#[derive(Clone)]
pub(crate) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let bit = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(bit)
    }
}

/// An integer, or a vector of them. Each is a set of cells.
pub(crate) trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn is_zero(self) -> bool;

    /// Keeps these bits of each integer.
    fn keep(self, bits: u64) -> Self;

    /// Wrapping.
    fn minus(self, other: Self) -> Self;

    /// Where this is one instruction, it keeps the compiler from making the three wait for each other.
    #[inline(always)]
    fn union([a, b, c]: [Self; 3]) -> Self {
        a | b | c
    }

    /// Moves each bit up, or down if `bits` is negative.
    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        if bits < 0 { self >> -bits as u32 } else { self << bits as u32 }
    }
}

/// A flood that [`Isa::flood_quarters`] can run on vectors of its own kind.
pub(crate) trait Flood: Copy {
    #[cfg_attr(not(all(vectors, any(target_arch = "x86", target_arch = "x86_64"))), expect(dead_code))]
    fn ends<W: Word>(self, men: W, landings: [W; 8]) -> W;
}

/// The moves of the first men in a word that has a class in each quarter.
pub(crate) struct Quarters {
    pub slots: [u16; ROOM],
    pub steps: [u8; ROOM],
    /// Each in its man's quarter.
    pub ends: [u16; ROOM],
}

/// An instruction set. Its methods must inline into the function that [`dispatch!`](super::dispatch) makes: a vector
/// operation that stays a call is many times slower.
pub(crate) trait Isa: Copy {
    /// A word for each class.
    type Quad: Word;
    /// A word for each of `LANES` men.
    type Lanes: Word;
    /// As many quads as fit a vector, and at least one.
    type Quads: Word;
    /// Which word of a bitboard each lane's man is in.
    type Choice: Copy;

    const LANES: usize;

    fn quad(self, words: Words) -> Self::Quad;
    fn words(quad: Self::Quad) -> Words;
    /// Keeps as many as there is room for.
    fn join(first: Self::Quad, second: Self::Quad) -> Self::Quads;
    /// Undoes `join`. What there was no room for is 0.
    fn split(quads: Self::Quads) -> [Words; 2];
    /// How many bits are set in them all.
    fn count<const N: usize>(quads: [Self::Quads; N]) -> usize;
    /// The words' bytes, each from its lowest.
    fn bytes(quad: Self::Quad) -> [u8; 32];

    fn splat(self, word: u64) -> Self::Lanes;

    /// These three take the first `LANES` of a slice.
    fn load(self, words: &[u64]) -> Self::Lanes;
    fn store(lanes: Self::Lanes, words: &mut [[u8; 8]]);
    /// Each man's word, and its bit if `presence` has 1 for it rather than 0.
    fn men(self, slots: &[u16], presence: &[u64]) -> (Self::Lanes, Self::Choice);

    /// Gives each lane its man's word, out of four or eight.
    fn pick<const QUADS: usize>(self, words: &[Words; QUADS], choice: Self::Choice) -> Self::Lanes;

    /// All ones in each lane that is 0, and 0 in the others.
    fn if_zero(self, lanes: Self::Lanes) -> Self::Lanes;

    /// The greater in each lane, of numbers that fit an `i16`.
    fn max_of_small(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;

    /// A bit for each byte that is not zero.
    fn filled_bytes(self, words: &[[u8; 8]; 4]) -> u32;

    // Shortcuts, which give `None` unless they take only a few instructions.

    /// The bytes that `bits` selects, side by side.
    #[inline(always)]
    fn compress(self, _bytes: &[u8; 64], _bits: u64) -> Option<[u8; 64]> {
        None
    }

    /// The slots of a low half's first men.
    #[inline(always)]
    fn slots(self, _men: Words) -> Option<[u16; ROOM]> {
        None
    }

    /// Floods each man in a lane of 16 bits. `links` are the open steps and the landings.
    #[inline(always)]
    fn flood_quarters(self, _men: u64, _links: [[u64; 8]; 2], _: impl Flood) -> Option<Quarters> {
        None
    }

    /// For each of the first `len` slots, a bit for each direction whose set has it. The other bytes are 0.
    #[inline(always)]
    fn steps_by_man<const WAYS: usize>(
        self,
        _: &[Self::Quad; 8],
        _slots: &[u16; ROOM],
        _len: usize,
    ) -> Option<[u8; ROOM]> {
        None
    }
}

impl Word for u64 {
    #[inline(always)]
    fn is_zero(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn keep(self, bits: u64) -> Self {
        self & bits
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    /// Unlike the operators of the trait, these are no calls in a build that is not optimised.
    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        if bits < 0 { self >> -bits } else { self << bits }
    }
}

impl Word for u128 {
    #[inline(always)]
    fn is_zero(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn keep(self, bits: u64) -> Self {
        self & Self::from(bits)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
}

#[cfg(any(test, not(vectors)))]
pub(crate) use plain::Plain;

#[cfg(any(test, not(vectors)))]
mod plain {
    use super::*;

    #[derive(Clone, Copy)]
    pub(crate) struct Four(Words);

    macro_rules! operators {
        (|$a:ident, $b:ident| $($trait:ident<$other:ty>::$method:ident = $value:expr;)+) => {$(
            impl $trait<$other> for Four {
                type Output = Self;

                #[inline(always)]
                fn $method(self, $b: $other) -> Self {
                    let $a = self.0;
                    Self($value)
                }
            }
        )+};
    }

    operators! { |a, b|
        BitAnd<Self>::bitand = [a[0] & b.0[0], a[1] & b.0[1], a[2] & b.0[2], a[3] & b.0[3]];
        BitOr<Self>::bitor = [a[0] | b.0[0], a[1] | b.0[1], a[2] | b.0[2], a[3] | b.0[3]];
        BitXor<Self>::bitxor = [a[0] ^ b.0[0], a[1] ^ b.0[1], a[2] ^ b.0[2], a[3] ^ b.0[3]];
        Shl<u32>::shl = [a[0] << b, a[1] << b, a[2] << b, a[3] << b];
        Shr<u32>::shr = [a[0] >> b, a[1] >> b, a[2] >> b, a[3] >> b];
    }

    impl Not for Four {
        type Output = Self;

        #[inline(always)]
        fn not(self) -> Self {
            self ^ Self([u64::MAX; 4])
        }
    }

    impl Word for Four {
        #[inline(always)]
        fn is_zero(self) -> bool {
            self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
        }

        #[inline(always)]
        fn keep(self, bits: u64) -> Self {
            self & Self([bits; 4])
        }

        #[inline(always)]
        fn minus(self, Self(b): Self) -> Self {
            let a = self.0;
            Self([a[0].wrapping_sub(b[0]), a[1].wrapping_sub(b[1]), a[2].wrapping_sub(b[2]), a[3].wrapping_sub(b[3])])
        }
    }

    /// No vectors: each man has an integer to itself.
    #[derive(Clone, Copy)]
    pub(crate) struct Plain;

    impl Isa for Plain {
        type Quad = Four;
        type Quads = Four;
        type Lanes = u64;
        type Choice = usize;

        const LANES: usize = 1;

        #[inline(always)]
        fn quad(self, words: Words) -> Four {
            Four(words)
        }

        #[inline(always)]
        fn words(quad: Four) -> Words {
            quad.0
        }

        #[inline(always)]
        fn join(first: Four, _: Four) -> Four {
            first
        }

        #[inline(always)]
        fn split(quads: Four) -> [Words; 2] {
            [quads.0, [0; 4]]
        }

        #[inline(always)]
        fn count<const N: usize>(quads: [Four; N]) -> usize {
            quads
                .iter()
                .map(|Four([a, b, c, d])| a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones())
                .sum::<u32>() as usize
        }

        #[inline(always)]
        fn bytes(quad: Four) -> [u8; 32] {
            let [a, b, c, d] = quad.0;
            let words = [a.to_le_bytes(), b.to_le_bytes(), c.to_le_bytes(), d.to_le_bytes()];
            *words.as_flattened().first_chunk().expect("four words have 32 bytes")
        }

        #[inline(always)]
        fn load(self, words: &[u64]) -> u64 {
            words[0]
        }

        #[inline(always)]
        fn splat(self, word: u64) -> u64 {
            word
        }

        #[inline(always)]
        fn store(lanes: u64, words: &mut [[u8; 8]]) {
            words[0] = lanes.to_le_bytes();
        }

        #[inline(always)]
        fn men(self, slots: &[u16], presence: &[u64]) -> (u64, usize) {
            (presence[0] << (slots[0] % 64), slots[0] as usize / 64)
        }

        #[inline(always)]
        fn pick<const QUADS: usize>(self, words: &[Words; QUADS], word: usize) -> u64 {
            words[word / 4 % QUADS][word % 4]
        }

        #[inline(always)]
        fn if_zero(self, lanes: u64) -> u64 {
            u64::from(lanes == 0).wrapping_neg()
        }

        #[inline(always)]
        fn max_of_small(self, a: u64, b: u64) -> u64 {
            a.max(b)
        }

        #[inline(always)]
        fn filled_bytes(self, words: &[[u8; 8]; 4]) -> u32 {
            const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
            let mut filled = 0;
            unroll!(WORD < 4 => {
                let word = u64::from_le_bytes(words[WORD]);
                let top_bits = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
                // The product gathers the eight top bits in the highest byte.
                filled |= (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * WORD);
            });
            filled as u32
        }
    }
}
