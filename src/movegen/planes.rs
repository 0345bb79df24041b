//! Where the men stand.

use super::backend::portable;
use super::layout::{Bitboard, Slot};
use super::word::{Isa, Words};

pub(crate) const MAX_ARMIES: usize = 6;

/// The planes' low halves come first, four words each. Then each plane has one word for its high half.
const HIGH: usize = 12;
/// A class has at most 81 cells, and so at most this many in its high half.
const HIGH_BITS: usize = 17;

/// Each cell's army, counted from 1, written in binary across three bitboards. That is half the size of a bitboard for
/// each army, and any army's men, or all of them, are a few operations away.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Planes(pub [u64; HIGH + 3]);

/// For each plane, what to flip so that an army's men are the cells set in all three.
pub(super) type Selector = [u64; 3];

/// By army. The last two are spare, so that any bit of a byte is an index.
pub(super) static SELECTORS: [Selector; 8] =
    [[0, !0, !0], [!0, 0, !0], [0, 0, !0], [!0, !0, 0], [0, !0, 0], [!0, 0, 0], [0, 0, 0], [0, 0, 0]];

/// What moves one army's men: its selector, with each word twice over to fill a vector.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct ArmyMask([[u64; 2]; 3]);

impl ArmyMask {
    pub fn of(army: usize) -> Self {
        Self(SELECTORS[army].map(|flip| [flip; 2]))
    }
}

/// One cell of the low half.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct CellMask(Words);

impl CellMask {
    pub fn new(slot: Slot) -> Option<Self> {
        (slot.half() == 0).then(|| Self(core::array::from_fn(|class| u64::from(class == slot.class()) * slot.bit())))
    }
}

impl Planes {
    /// The men of the first two armies, which must not overlap.
    pub fn of_two(first: Bitboard, second: Bitboard) -> Self {
        let mut planes = Self::default();
        for (plane, Bitboard([low, high])) in [first, second].into_iter().enumerate() {
            planes.0[4 * plane..][..4].copy_from_slice(&low);
            planes.0[HIGH + plane] = high.iter().rfold(0, |word, class| word << HIGH_BITS | class);
        }
        planes
    }

    /// The three planes of one half.
    #[inline(always)]
    pub(super) fn half(&self, half: usize) -> [Words; 3] {
        #[inline(always)]
        fn plane(planes: &Planes, plane: usize, half: usize) -> Words {
            let (words, high) = (&planes.0, planes.0[HIGH + plane]);
            match half {
                0 => [words[4 * plane], words[4 * plane + 1], words[4 * plane + 2], words[4 * plane + 3]],
                _ => [high_class(high, 0), high_class(high, 1), high_class(high, 2), high_class(high, 3)],
            }
        }
        [plane(self, 0, half), plane(self, 1, half), plane(self, 2, half)]
    }

    #[inline(always)]
    pub fn low_word(&self, plane: usize, class: usize) -> u64 {
        self.0[4 * plane + class]
    }

    /// The men of all armies in the low half of a class.
    #[inline(always)]
    pub(super) fn taken(&self, class: usize) -> u64 {
        self.low_word(0, class) | self.low_word(1, class) | self.low_word(2, class)
    }

    /// Puts a man on an empty cell, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, army: usize, slot: Slot) {
        let (word, stride, bit) = match slot.half() {
            0 => (slot.class(), 4, slot.bit()),
            _ => (HIGH, 1, high_class(slot.bit(), 0) << (HIGH_BITS * slot.class())),
        };
        (0..3).for_each(|plane| self.0[word + stride * plane] ^= bit & !SELECTORS[army % 8][plane]);
    }

    /// Like `toggle` twice, but it rewrites all the words.
    #[inline(always)]
    pub fn with_man_moved(&self, army: &ArmyMask, from: &CellMask, to: &CellMask) -> Self {
        #[inline(always)]
        fn in_vectors<I: Isa>(isa: I, plane: Words, [first, second]: [u64; 2], from: Words, to: Words) -> Words {
            I::words(isa.quad(plane) ^ (isa.quad(from) ^ isa.quad(to)) & !isa.quad([first, second, first, second]))
        }
        let (low, words) = (self.half(0), &self.0);
        let [a, b, c, d] = in_vectors(portable(), low[0], army.0[0], from.0, to.0);
        let [e, f, g, h] = in_vectors(portable(), low[1], army.0[1], from.0, to.0);
        let [i, j, k, l] = in_vectors(portable(), low[2], army.0[2], from.0, to.0);
        Self([a, b, c, d, e, f, g, h, i, j, k, l, words[HIGH], words[HIGH + 1], words[HIGH + 2]])
    }

    #[inline]
    pub fn army_at(&self, slot: Slot) -> Option<usize> {
        let digit = |plane| usize::from(self.word(plane, slot.half(), slot.class()) & slot.bit() != 0) << plane;
        (digit(0) | digit(1) | digit(2)).checked_sub(1)
    }

    #[inline(never)]
    pub fn men(&self, army: usize) -> Bitboard {
        let [a, b, c] = SELECTORS[army % 8];
        self.combine(|planes| (planes[0] ^ a) & (planes[1] ^ b) & (planes[2] ^ c))
    }

    pub fn occupied(&self) -> Bitboard {
        self.combine(|planes| planes[0] | planes[1] | planes[2])
    }

    #[inline(always)]
    fn combine(&self, combine: impl Fn([u64; 3]) -> u64) -> Bitboard {
        let (words, mut bits) = (&self.0, Bitboard::default());
        let high = combine([words[HIGH], words[HIGH + 1], words[HIGH + 2]]);
        for class in 0..4 {
            bits.0[0][class] = combine([words[class], words[4 + class], words[8 + class]]);
            bits.0[1][class] = high_class(high, class);
        }
        bits
    }

    #[inline(always)]
    fn word(&self, plane: usize, half: usize, class: usize) -> u64 {
        if half == 0 { self.low_word(plane, class) } else { high_class(self.0[HIGH + plane], class) }
    }
}

#[inline(always)]
fn high_class(word: u64, class: usize) -> u64 {
    word >> (HIGH_BITS * class) & ((1 << HIGH_BITS) - 1)
}
