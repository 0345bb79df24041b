//! Where the men stand.

use super::bitboard::{Bitboard, Slot, Words};
use super::word::Isa;

pub(crate) const MAX_ARMIES: usize = 6;

/// Each cell's army, counted from 1, written in binary across three bitboards. That is half the size of a bitboard for
/// each army, and any army's men, or all of them, are a few operations away.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Planes {
    low: [Words; 3],
    /// A class has at most 81 bits, so two high halves fit a word.
    high: [[u64; 2]; 3],
}

/// For each plane, what to flip so that an army's men are the cells set in all three.
pub(super) type Selector = [u64; 3];

/// By army. The last two are spare, so that any bit of a byte is an index.
pub(super) static SELECTORS: [Selector; 8] =
    [[0, !0, !0], [!0, 0, !0], [0, 0, !0], [!0, !0, 0], [0, !0, 0], [!0, 0, 0], [0, 0, 0], [0, 0, 0]];

impl Planes {
    /// The men of the first two armies, which must not overlap.
    pub(super) fn of_two(first: Bitboard, second: Bitboard) -> Self {
        let high = |men: Bitboard| [men.0[1][0] | men.0[1][1] << 32, men.0[1][2] | men.0[1][3] << 32];
        Self { low: [first.0[0], second.0[0], [0; 4]], high: [high(first), high(second), [0; 2]] }
    }

    /// The three planes of one half.
    #[inline(always)]
    pub(super) fn half(&self, half: usize) -> [Words; 3] {
        #[inline(always)]
        fn widen([first, second]: [u64; 2]) -> Words {
            [first & 0xffff_ffff, first >> 32, second & 0xffff_ffff, second >> 32]
        }
        if half == 0 { self.low } else { [widen(self.high[0]), widen(self.high[1]), widen(self.high[2])] }
    }

    /// The first word of one of the first two armies, in a game that has no others.
    #[inline(always)]
    pub fn first_word(&self, army: usize) -> u64 {
        self.low[army & 1][0]
    }

    /// Puts a man on an empty cell, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, army: usize, slot: Slot) {
        for (plane, flip) in SELECTORS[army % 8].into_iter().enumerate() {
            match slot.half() {
                0 => self.low[plane][slot.class()] ^= slot.bit() & !flip,
                _ => self.high[plane][slot.class() / 2] ^= high_bit(slot) & !flip,
            }
        }
    }

    /// The planes after a man moves. It writes whole vectors: a vector that is read soon after a word of it was written
    /// has to wait.
    #[inline(always)]
    pub(super) fn after_move<I: Isa>(&self, isa: I, army: &Selector, from: Slot, to: Slot) -> Self {
        /// For each word of a bitboard, which word of a quad it is, if it is in the low half.
        static LANES: [Words; 8] =
            [[!0, 0, 0, 0], [0, !0, 0, 0], [0, 0, !0, 0], [0, 0, 0, !0], [0; 4], [0; 4], [0; 4], [0; 4]];
        let ends = isa.quad(LANES[from.index() / 64]) & isa.quad([from.bit(); 4])
            ^ isa.quad(LANES[to.index() / 64]) & isa.quad([to.bit(); 4]);
        let low = [
            I::words(isa.quad(self.low[0]) ^ ends & !isa.quad([army[0]; 4])),
            I::words(isa.quad(self.low[1]) ^ ends & !isa.quad([army[1]; 4])),
            I::words(isa.quad(self.low[2]) ^ ends & !isa.quad([army[2]; 4])),
        ];
        let changed = if from.half() | to.half() == 0 { (0, 0) } else { high_bits([from, to]) };
        let high = |plane: usize| {
            [self.high[plane][0] ^ changed.0 & !army[plane], self.high[plane][1] ^ changed.1 & !army[plane]]
        };
        Self { low, high: [high(0), high(1), high(2)] }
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
        let mut bits = Bitboard::default();
        for (word, bits) in bits.0.as_flattened_mut().iter_mut().enumerate() {
            let (half, class) = (word / 4, word % 4);
            *bits = combine([self.word(0, half, class), self.word(1, half, class), self.word(2, half, class)]);
        }
        bits
    }

    #[inline(always)]
    fn word(&self, plane: usize, half: usize, class: usize) -> u64 {
        if half == 0 { self.low[plane][class] } else { self.high[plane][class / 2] >> (class % 2 * 32) & 0xffff_ffff }
    }
}

/// A slot of the high half as a bit of its word in `high`.
fn high_bit(slot: Slot) -> u64 {
    (slot.bit() & 0xffff_ffff) << (slot.class() % 2 * 32)
}

#[inline(never)]
fn high_bits(slots: [Slot; 2]) -> (u64, u64) {
    let mut bits = [0; 2];
    slots.into_iter().for_each(|slot| bits[slot.class() / 2] ^= high_bit(slot) * slot.half() as u64);
    bits.into()
}
