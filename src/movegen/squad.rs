//! The generator's result: for each man its cell, a byte of steps and a word of chain ends.

use core::hint::select_unpredictable;

use super::bitboard::{Ones, ROOM, SQUAD, Slot, Words};
use super::layout::Layout;
use super::lookups::{MEMBERS, STEP_OFFSETS};
use super::masks::{Ends, StepsByCell};
use super::word::{Isa, unroll};
use crate::board::{Cell, Direction};
use crate::game::Move;

/// Some men, and their moves. Past `len` the moves are all zero, and the slots are noise.
///
/// The moves' order is every man's steps, then every man's `ends`, then every man's `high_ends`.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Squad {
    /// Where the man's chains may end, in the low half of its class. It is a word, kept as bytes for the listing.
    pub(super) ends: [[u8; 8]; ROOM],
    pub(super) slots: [u16; ROOM],
    pub(super) high_ends: [u32; SQUAD],
    /// A bit for each direction in which it may step.
    pub(super) steps: [u8; ROOM],
    pub(super) len: usize,
}

/// The three kinds of move that a man has a word for.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Steps,
    Ends,
    HighEnds,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Steps, Self::Ends, Self::HighEnds];
}

impl Squad {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { ends: [[0; 8]; ROOM], high_ends: [0; SQUAD], slots: [0; ROOM], steps: [0; ROOM], len: 0 }
    }

    /// Adds a man with its moves, if there is room.
    #[inline]
    pub(super) fn push(&mut self, slot: Slot, steps: u8, ends: u128) {
        if self.len < SQUAD {
            (self.slots[self.len], self.steps[self.len]) = (slot.0, steps);
            self.set_ends(self.len, ends);
            self.len += 1;
        }
    }

    /// Fills an empty squad with the men of a bitboard's first word, as far as there is room.
    #[inline(always)]
    pub fn fill_from_word(&mut self, men: u64, steps: impl Fn(usize) -> u8, ends: Option<impl Fn(usize) -> u64>) {
        self.len = (men.count_ones() as usize).min(SQUAD);
        for (man, bit) in self.men().zip(Ones(men)) {
            (self.slots[man], self.steps[man]) = (bit as u16, steps(bit));
        }
        if let Some(ends) = ends {
            self.men().for_each(|man| self.ends[man] = ends(self.slots[man].into()).to_le_bytes());
        }
    }

    #[inline(always)]
    pub(super) fn set_ends(&mut self, man: usize, ends: u128) {
        (self.ends[man], self.high_ends[man]) = ((ends as u64).to_le_bytes(), (ends >> 64) as u32);
    }

    /// Takes the men of a bitboard's low half, or says `false` if they are too many. How many men a class has cannot
    /// be predicted, so `BURST` are written, whether there are so many or not.
    #[inline(always)]
    pub(super) fn enlist<I: Isa, const BURST: usize>(&mut self, isa: I, men: Words) -> bool {
        if I::IS_LEAN {
            return self.enlist_one_by_one(men);
        }
        if let Some(slots) = isa.slots(men) {
            (self.slots, self.len) = (slots, men.iter().map(|bits| bits.count_ones() as usize).sum());
            return self.len <= SQUAD;
        }
        let (mut len, mut most) = (0, 0);
        unroll!(CLASS < 4 => {
            let (mut bits, first) = (men[CLASS], len.min(SQUAD));
            let burst = &mut self.slots[first..first + 8];
            len += bits.count_ones() as usize;
            most = most.max(bits.count_ones() as usize);
            // Packed into words by hand, since the compiler would otherwise gather them in a vector, slowly.
            let mut words = [0x0040_0040_0040_0040 * CLASS as u64; 2];
            unroll!(MAN < BURST => {
                words[MAN / 4] += u64::from(bits.trailing_zeros()) << (16 * (MAN % 4));
                bits &= bits.wrapping_sub(1);
            });
            unroll!(MAN < 8 => { burst[MAN] = (words[MAN / 4] >> (16 * (MAN % 4))) as u16 });
        });
        self.len = len;
        if most > BURST { self.enlist_one_by_one(men) } else { len <= SQUAD }
    }

    #[inline(never)]
    fn enlist_one_by_one(&mut self, men: Words) -> bool {
        self.len = 0;
        unroll!(CLASS < 4 => {
            let mut bits = men[CLASS];
            while bits != 0 && self.len < ROOM {
                self.slots[self.len] = (64 * CLASS) as u16 + bits.trailing_zeros() as u16;
                (self.len, bits) = (self.len + 1, bits & (bits - 1));
            }
        });
        self.len <= SQUAD
    }

    /// Gives each man its steps, from the cells where each of the first `WAYS` directions is open.
    #[inline(always)]
    pub(super) fn set_steps<I: Isa, const WAYS: usize>(&mut self, isa: I, open: [I::Quad; 8]) {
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

    #[inline(always)]
    pub(super) fn ends(&self, man: usize) -> u64 {
        u64::from_le_bytes(self.ends[man])
    }

    #[inline(always)]
    pub(super) fn ends_in(&self, half: usize, man: usize) -> u64 {
        if half == 0 { self.ends(man) } else { self.high_ends[man].into() }
    }

    #[inline(always)]
    pub(super) fn remove_end(&mut self, man: usize, end: Slot) {
        match end.half() {
            0 => self.ends[man] = (self.ends(man) ^ end.bit()).to_le_bytes(),
            _ => self.high_ends[man] ^= end.bit() as u32,
        }
    }

    /// The indices of the men.
    #[inline(always)]
    pub(super) fn men(&self) -> core::ops::Range<usize> {
        0..if self.len < SQUAD { self.len } else { SQUAD }
    }

    #[inline(always)]
    pub(super) fn slot(&self, man: usize) -> Slot {
        Slot(self.slots[man])
    }

    #[inline(always)]
    pub(super) fn origin(&self, layout: Layout, man: usize) -> Cell {
        layout.cell(0, self.slot(man).index())
    }

    #[inline(always)]
    pub(super) fn bits(&self, part: Part, man: usize) -> u64 {
        match part {
            Part::Steps => self.steps[man] as u64,
            Part::Ends => self.ends(man),
            Part::HighEnds => self.high_ends[man] as u64,
        }
    }

    /// The cell that one of a man's bits stands for.
    #[inline]
    pub(super) fn destination(&self, layout: Layout, part: Part, man: usize, bit: usize) -> Cell {
        match part {
            Part::Steps => {
                let delta = Direction::ALL[bit % 8].code_delta();
                Cell::from_code(self.origin(layout, man).code().wrapping_add_signed(delta))
            }
            Part::Ends => layout.cell(self.slot(man).class(), bit),
            Part::HighEnds => layout.cell(4 + self.slot(man).class(), bit),
        }
    }

    #[inline]
    pub(super) fn mv(&self, layout: Layout, part: Part, man: usize, bit: usize) -> Move {
        Move::new(self.origin(layout, man), self.destination(layout, part, man, bit))
    }

    #[inline(always)]
    pub(super) fn count(&self, layout: Layout) -> usize {
        let mut count = 0;
        unroll!(WORD < 3 => { count += u64::from_le_bytes(self.steps.as_chunks().0[WORD]).count_ones() });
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
    pub(super) fn nth(&self, layout: Layout, index: usize) -> Result<Move, usize> {
        // The steps are read eight men to a word. Nothing branches on where the move is.
        let (mut count, mut found, mut before) = (0, 0, 0);
        let mut pass = |word: &[u8; 8]| {
            count += u64::from_le_bytes(*word).count_ones() as usize;
            found += usize::from(count <= index);
            before = select_unpredictable(count <= index, count, before);
        };
        let steps = self.steps.as_chunks::<8>().0;
        steps[..SQUAD / 8].iter().for_each(&mut pass);
        self.ends[self.men()].iter().for_each(pass);
        if index >= count {
            return self.nth_high_end(layout, index - count).map_err(|high_ends| count + high_ends);
        }
        let (is_step, hopper) = (found < SQUAD / 8, found.wrapping_sub(SQUAD / 8) % ROOM);
        let bit = nth_bit(
            select_unpredictable(is_step, u64::from_le_bytes(steps[found % 4]), self.ends(hopper)),
            index - before,
        ) % 64;
        let (map, slot) =
            (layout.map(), self.slot(select_unpredictable(is_step, (8 * found + bit / 8) % ROOM, hopper)));
        let standstill = map.standstills[slot.index()];
        let (step, hop) =
            (standstill.wrapping_add(STEP_OFFSETS[bit]), standstill & !0xffff | map.codes[slot.class()][bit]);
        Ok(Move::from_bits(select_unpredictable(is_step, step, hop)))
    }

    #[inline(never)]
    fn nth_high_end(&self, layout: Layout, index: usize) -> Result<Move, usize> {
        let mut count = 0;
        for man in Ones(self.men_with(Part::HighEnds).into()) {
            if let Some(bit) = Ones(self.high_ends[man].into()).nth(index - count) {
                return Ok(self.mv(layout, Part::HighEnds, man, bit));
            }
            count += self.high_ends[man].count_ones() as usize;
        }
        Err(count)
    }

    /// A bit for each man that has such a move.
    #[inline(always)]
    pub(super) fn men_with(&self, part: Part) -> u32 {
        let (mut men, mut first) = (0, 0);
        while first < self.men().end {
            unroll!(MAN < 4 => { men |= ((self.bits(part, first + MAN) != 0) as u32) << (first + MAN) });
            first += 4;
        }
        men
    }

    /// Folds over the origin and the destination of each step.
    #[inline(always)]
    pub(super) fn fold_steps<B>(&self, layout: Layout, mut sum: B, mut add: impl FnMut(B, Cell, Cell) -> B) -> B {
        let (standstills, words) = (&layout.map().standstills, self.men().end.div_ceil(8));
        for (eight, slots) in self.steps.as_chunks::<8>().0[..words].iter().zip(self.slots.as_chunks::<8>().0) {
            for bit in Ones(u64::from_le_bytes(*eight)) {
                let standstill = standstills[Slot(slots[bit / 8]).index()];
                let [from, to] = Move::from_bits(standstill.wrapping_add(STEP_OFFSETS[bit])).ends();
                sum = add(sum, from, to);
            }
        }
        sum
    }

    /// Each word of chain ends that is not empty, with its man's cell and the codes that its bits stand for.
    #[inline(always)]
    pub(super) fn chains(&self, layout: Layout) -> impl Iterator<Item = (Cell, Ones, &'static [u32; 64])> {
        let high = if layout == Layout::Wide && self.has_high_end() { self.men_with(Part::HighEnds) } else { 0 };
        Ones(u64::from(high) << ROOM | u64::from(self.men_with(Part::Ends))).map(move |word| {
            let (half, man) = (word / ROOM, word % ROOM);
            let ends = Ones(self.bits(if half == 0 { Part::Ends } else { Part::HighEnds }, man));
            (self.origin(layout, man), ends, &layout.map().codes[4 * half + self.slot(man).class()])
        })
    }

    /// Whether any man has a step, as is nearly always so.
    #[inline(always)]
    pub(super) fn has_step(&self) -> bool {
        self.steps.as_chunks().0.iter().fold(0, |any, &eight| any | u64::from_le_bytes(eight)) != 0
    }

    #[inline(always)]
    pub(super) fn has_low_end(&self) -> bool {
        self.ends[..SQUAD].iter().fold(0, |any, &ends| any | u64::from_le_bytes(ends)) != 0
    }

    #[inline(always)]
    pub(super) fn has_high_end(&self) -> bool {
        self.high_ends.iter().fold(0, |any, ends| any | ends) != 0
    }

    pub(super) fn has_end(&self, man: usize, end: Slot) -> bool {
        let part = if end.half() == 0 { Part::Ends } else { Part::HighEnds };
        self.slot(man).class() == end.class() && self.bits(part, man) & end.bit() != 0
    }

    pub(super) fn find(&self, layout: Layout, from: Cell) -> Option<usize> {
        self.men().find(|&man| self.slots[man] == layout.slot(from).0)
    }

    /// Keeps those of a man's moves that are among these steps and chain ends.
    #[inline(always)]
    pub(super) fn narrow(&mut self, man: usize, steps: u8, ends: u128) {
        self.steps[man] &= steps;
        self.ends[man] = (self.ends(man) & ends as u64).to_le_bytes();
        self.high_ends[man] &= (ends >> 64) as u32;
    }

    /// Keeps those of each man's steps that `allowed` gives for its slot.
    #[inline(always)]
    pub(super) fn narrow_steps(&mut self, allowed: impl Fn(Slot) -> u8) {
        // The steps of eight men are written as one word, since that is how they are read next.
        let words = self.men().end.div_ceil(8);
        for (eight, slots) in self.steps.as_chunks_mut().0[..words].iter_mut().zip(self.slots.as_chunks::<8>().0) {
            let mut kept = 0;
            unroll!(MAN < 8 => { kept |= u64::from(allowed(Slot(slots[MAN]))) << (8 * MAN) });
            *eight = (u64::from_le_bytes(*eight) & kept).to_le_bytes();
        }
    }

    /// Keeps the moves whose origin and destination pass `test`.
    pub(super) fn retain(&mut self, layout: Layout, test: impl Fn(Cell, Cell) -> bool) {
        for man in self.men() {
            let (from, mut kept) = (self.origin(layout, man), [0; 3]);
            for part in Part::ALL {
                for bit in Ones(self.bits(part, man)) {
                    kept[part as usize] |= u64::from(test(from, self.destination(layout, part, man, bit))) << bit;
                }
            }
            self.narrow(man, kept[0] as u8, u128::from(kept[2]) << 64 | u128::from(kept[1]));
        }
    }

    /// Takes out the chain ends on which a move may not end.
    #[inline(never)]
    pub(super) fn limit_ends(&mut self, limits: &Ends<Words>) {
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
