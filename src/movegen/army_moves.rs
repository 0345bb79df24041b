//! The generator's result: for each man its cell, a byte of steps and a word of chain ends.

use core::hint::select_unpredictable;

use super::layout::{Layout, Slot};
use super::masks::{Ends, StepsByCell};
use super::word::{Isa, Ones, ROOM, Words, table, unroll};
use crate::board::{Cell, Direction};
use crate::game::Move;

/// How many men are worked on at a time: more than any usual army has.
pub(super) const MEN: usize = ROOM - 8;

/// For each bit of the steps of eight men, what it adds to a move that goes nowhere.
static STEP_OFFSETS: [u32; 64] = table!(64, bit => Direction::ALL[bit % 8].code_delta() as u32);

/// The numbers of a byte's set bits, a byte each, from the lowest.
pub(super) static MEMBERS: [u64; 256] = {
    let (mut members, mut set) = ([0; 256], 1_usize);
    while set < 256 {
        members[set] = members[set & (set - 1)] << 8 | set.trailing_zeros() as u64;
        set += 1;
    }
    members
};

/// The moves of an army, or of [`MEN`] men of a larger one. Past `len` the moves are all zero, and the slots are noise.
///
/// The moves' order is every man's steps, then every man's `ends`, then every man's `high_ends`.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct ArmyMoves {
    /// Where the man's chains may end, in the low half of its class. It is a word, kept as bytes for the listing.
    pub ends: [[u8; 8]; ROOM],
    pub slots: [u16; ROOM],
    pub high_ends: [u32; MEN],
    /// A bit for each direction in which it may step.
    pub steps: [u8; ROOM],
    pub len: usize,
}

impl ArmyMoves {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { ends: [[0; 8]; ROOM], high_ends: [0; MEN], slots: [0; ROOM], steps: [0; ROOM], len: 0 }
    }

    /// Adds a man with its moves, if there is room.
    #[inline]
    pub fn push(&mut self, slot: Slot, steps: u8, ends: u128) {
        if self.len < MEN {
            (self.slots[self.len], self.steps[self.len]) = (slot.0, steps);
            self.set_ends(self.len, ends);
            self.len += 1;
        }
    }

    #[inline(always)]
    pub fn set_ends(&mut self, man: usize, ends: u128) {
        (self.ends[man], self.high_ends[man]) = ((ends as u64).to_le_bytes(), (ends >> 64) as u32);
    }

    /// Takes the men of a bitboard's low half, or says `false` if they are too many. How many men a class has cannot
    /// be predicted, so a `usual` number, at most 8, is written, whether there are so many or not.
    #[inline(always)]
    pub fn set_men<I: Isa>(&mut self, isa: I, men: Words, usual: usize) -> bool {
        if let Some(slots) = isa.slots(men) {
            (self.slots, self.len) = (slots, men.iter().map(|bits| bits.count_ones() as usize).sum());
            return self.len <= MEN;
        }
        let (mut len, mut most) = (0, 0);
        unroll!(CLASS < 4 => {
            let (mut bits, first) = (men[CLASS], len.min(MEN));
            let slots = &mut self.slots[first..first + 8];
            len += bits.count_ones() as usize;
            most = most.max(bits.count_ones() as usize);
            // Packed into words by hand, since the compiler would otherwise gather them in a vector, slowly.
            let mut words = [0x0040_0040_0040_0040 * CLASS as u64; 2];
            unroll!(MAN < 8 => {
                if MAN < usual {
                    words[MAN / 4] += u64::from(bits.trailing_zeros()) << (16 * (MAN % 4));
                    bits &= bits.wrapping_sub(1);
                }
            });
            unroll!(MAN < 8 => { slots[MAN] = (words[MAN / 4] >> (16 * (MAN % 4))) as u16 });
        });
        self.len = len;
        if most > usual { self.set_men_one_by_one(men) } else { len <= MEN }
    }

    #[inline(never)]
    fn set_men_one_by_one(&mut self, men: Words) -> bool {
        self.len = 0;
        for (class, bits) in men.into_iter().enumerate() {
            for bit in Ones(bits).take(ROOM - self.len) {
                self.slots[self.len] = (64 * class + bit) as u16;
                self.len += 1;
            }
        }
        self.len <= MEN
    }

    /// Gives each man its steps, from the cells where each of the first `WAYS` directions is open.
    #[inline(always)]
    pub fn set_steps<I: Isa, const WAYS: usize>(&mut self, isa: I, open: [I::Quad; 8]) {
        if let Some(steps) = isa.steps_by_man::<WAYS>(&open, &self.slots, self.len) {
            return self.steps = steps;
        }
        let (len, by_cell) = (self.men().end, StepsByCell::new::<I>(open));
        for (steps, slots) in
            self.steps.as_chunks_mut::<4>().0.iter_mut().zip(&self.slots.as_chunks::<4>().0[..len.div_ceil(4)])
        {
            unroll!(MAN < 4 => { steps[MAN] = by_cell.get(slots[MAN]) });
        }
        self.steps[len..len + 4].fill(0);
    }

    /// Where a man's chains end, in the low half (0) or the high half (1) of its class.
    #[inline(always)]
    pub fn ends(&self, half: usize, man: usize) -> u64 {
        if half == 0 { u64::from_le_bytes(self.ends[man]) } else { self.high_ends[man].into() }
    }

    /// The steps of the men from `8 * word` on.
    #[inline(always)]
    pub fn steps_of_eight(&self, word: usize) -> u64 {
        u64::from_le_bytes(self.steps.as_chunks().0[word])
    }

    /// The indices of the men.
    #[inline(always)]
    pub fn men(&self) -> core::ops::Range<usize> {
        0..if self.len < MEN { self.len } else { MEN }
    }

    #[inline(always)]
    pub fn slot(&self, man: usize) -> Slot {
        Slot(self.slots[man])
    }

    #[inline(always)]
    pub fn origin(&self, layout: Layout, man: usize) -> Cell {
        layout.cell(self.slot(man))
    }

    /// The chain that one of a man's bits stands for.
    #[inline(always)]
    pub fn chain(&self, layout: Layout, half: usize, man: usize, bit: usize) -> Move {
        let (map, slot) = (layout.map(), self.slot(man));
        Move::from_bits(map.standstills[slot.index()] & !0xffff | map.codes[4 * half + slot.class()][bit % 64])
    }

    /// The step that a bit of `steps_of_eight` stands for.
    #[inline(always)]
    pub fn step(&self, layout: Layout, word: usize, bit: usize) -> Move {
        let standstill = layout.map().standstills[self.slot((8 * word + bit / 8) % ROOM).index()];
        Move::from_bits(standstill.wrapping_add(STEP_OFFSETS[bit % 64]))
    }

    #[inline(always)]
    pub fn count(&self, layout: Layout) -> usize {
        let mut count = 0;
        unroll!(WORD < 3 => { count += self.steps_of_eight(WORD).count_ones() });
        let mut lanes = [0; 4];
        for four in &self.ends.as_chunks::<4>().0[..self.men().end.div_ceil(4)] {
            unroll!(MAN < 4 => { lanes[MAN] += u64::from(u64::from_le_bytes(four[MAN]).count_ones()) });
        }
        count += lanes.iter().sum::<u64>() as u32;
        if layout == Layout::Wide {
            count += self.high_ends.iter().map(|ends| ends.count_ones()).sum::<u32>();
        }
        count as usize
    }

    /// The move at an index, or else how many moves there are.
    #[inline(always)]
    pub fn nth(&self, layout: Layout, index: usize) -> Result<Move, usize> {
        // The steps are read eight men to a word. Nothing branches on where the move is.
        let (mut count, mut found, mut before) = (0, 0, 0);
        let mut pass = |word: &[u8; 8]| {
            count += u64::from_le_bytes(*word).count_ones() as usize;
            found += usize::from(count <= index);
            before = select_unpredictable(count <= index, count, before);
        };
        let steps = self.steps.as_chunks::<8>().0;
        steps[..MEN / 8].iter().for_each(&mut pass);
        self.ends[self.men()].iter().for_each(pass);
        if index >= count {
            return self.nth_high_end(layout, index - count).map_err(|high_ends| count + high_ends);
        }
        let (is_step, hopper) = (found < MEN / 8, found.wrapping_sub(MEN / 8) % ROOM);
        let bit = nth_bit(
            select_unpredictable(is_step, u64::from_le_bytes(steps[found % 4]), self.ends(0, hopper)),
            index - before,
        ) % 64;
        Ok(select_unpredictable(is_step, self.step(layout, found, bit), self.chain(layout, 0, hopper, bit)))
    }

    #[inline(never)]
    fn nth_high_end(&self, layout: Layout, index: usize) -> Result<Move, usize> {
        let mut count = 0;
        for man in Ones(self.men_with_ends(1).into()) {
            if let Some(bit) = Ones(self.high_ends[man].into()).nth(index - count) {
                return Ok(self.chain(layout, 1, man, bit));
            }
            count += self.high_ends[man].count_ones() as usize;
        }
        Err(count)
    }

    /// A bit for each man whose chains end in one half.
    #[inline(always)]
    pub fn men_with_ends(&self, half: usize) -> u32 {
        let (mut men, mut first) = (0, 0);
        while first < self.men().end {
            unroll!(MAN < 4 => { men |= ((self.ends(half, first + MAN) != 0) as u32) << (first + MAN) });
            first += 4;
        }
        men
    }

    /// Whether any man has a step, as is nearly always so.
    #[inline(always)]
    pub fn has_step(&self) -> bool {
        self.steps.as_chunks().0.iter().fold(0, |any, &eight| any | u64::from_le_bytes(eight)) != 0
    }

    #[inline(always)]
    pub fn has_high_end(&self) -> bool {
        self.high_ends.iter().fold(0, |any, ends| any | ends) != 0
    }

    pub fn has_end(&self, man: usize, end: Slot) -> bool {
        self.slot(man).class() == end.class() && self.ends(end.half(), man) & end.bit() != 0
    }

    pub fn find(&self, layout: Layout, from: Cell) -> Option<usize> {
        self.men().find(|&man| self.slots[man] == layout.slot(from).0)
    }

    /// Keeps those of a man's moves that are among these steps and chain ends.
    #[inline(always)]
    pub fn narrow(&mut self, man: usize, steps: u8, ends: u128) {
        self.steps[man] &= steps;
        self.ends[man] = (self.ends(0, man) & ends as u64).to_le_bytes();
        self.high_ends[man] &= (ends >> 64) as u32;
    }

    /// Keeps the moves that pass `test`.
    #[inline(never)]
    pub fn retain(&mut self, layout: Layout, test: impl Fn(Move) -> bool) {
        for man in self.men() {
            let steps = Ones(self.steps[man].into()).filter(|way| test(self.step(layout, 0, 8 * man + way)));
            let is_kept = |place: &usize| test(self.chain(layout, place / 64, man, place % 64));
            let ends = Ones(self.ends(0, man)).chain(Ones(self.ends(1, man)).map(|bit| 64 + bit)).filter(is_kept);
            self.narrow(man, steps.map(|way| 1 << way).sum(), ends.map(|bit| 1 << bit).sum());
        }
    }

    /// Takes out the chain ends on which a move may not end.
    #[inline(never)]
    pub fn limit_ends(&mut self, limits: &Ends<Words>) {
        for man in self.men() {
            self.narrow(man, u8::MAX, limits.allowed_for(self.slot(man)).into());
        }
    }
}

/// The number of the set bit that has `index` others below it.
#[inline(always)]
fn nth_bit(word: u64, mut index: usize) -> usize {
    let mut first = 0;
    for width in [32, 16, 8] {
        let below = (word >> first & ((1 << width) - 1)).count_ones() as usize;
        (first, index) =
            select_unpredictable(index < below, (first, index), (first + width, index.wrapping_sub(below)));
    }
    first + (MEMBERS[(word >> first) as u8 as usize] >> (8 * (index % 8))) as u8 as usize
}
