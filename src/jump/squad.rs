//! The generator's result: for each man its cell, a byte of steps and a word of chain ends.

use core::hint::select_unpredictable;

use super::bitboard::{NOBODY, Ones, Slot, Words};
use super::layout::Layout;
use super::masks::Ends;
use super::tables::{MEMBERS, NUMBERS};
use super::word::{Isa, unroll};
use crate::board::{Cell, CellSet, Direction};
use crate::game::Move;

/// How many men are worked on at a time: more than any usual army has.
pub(super) const SQUAD: usize = 24;

/// Each man's slot, then [`NOBODY`]. The room at the end lets slots be written eight at a time.
pub(super) type Slots = [u16; SQUAD + 8];

/// Some men, and their moves. Past `len`, the moves are all zero.
///
/// The moves' order is every man's steps, then every man's `ends`, then every man's `high_ends`.
#[derive(Clone)]
#[repr(C, align(32))]
pub(crate) struct Squad {
    /// Where the man's chains may end, in the low half of its class.
    pub(super) ends: [u64; SQUAD],
    pub(super) high_ends: [u32; SQUAD],
    pub(super) slots: Slots,
    /// A bit for each direction in which it may step.
    pub(super) steps: [u8; SQUAD],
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
    pub const EMPTY: Self =
        Self { ends: [0; SQUAD], high_ends: [0; SQUAD], slots: [NOBODY; SQUAD + 8], steps: [0; SQUAD], len: 0 };

    /// Adds a man with its moves, if there is room.
    #[inline]
    pub fn push(&mut self, slot: Slot, steps: u8, ends: u64) {
        if self.len < SQUAD {
            (self.slots[self.len], self.steps[self.len], self.ends[self.len]) = (slot.0, steps, ends);
            self.len += 1;
        }
    }

    /// Takes the men of a bitboard's low half, or says `false` if they are too many. How many men a class has cannot
    /// be predicted, so they are written `BURST` at a time, whether there are so many or not.
    #[inline(always)]
    pub(super) fn enlist<I: Isa, const BURST: usize>(&mut self, isa: I, men: Words) -> bool {
        let counts = [men[0].count_ones(), men[1].count_ones(), men[2].count_ones(), men[3].count_ones()];
        if counts[0] + counts[1] + counts[2] + counts[3] > SQUAD as u32 {
            return false;
        }
        let mut len = 0;
        unroll!(CLASS < 4 => {
            let (mut bits, mut next) = (men[CLASS % 4], len);
            len += counts[CLASS % 4] as usize;
            let numbers = &NUMBERS.as_chunks().0[CLASS % 4];
            loop {
                let Some(burst) = self.slots[next..].first_chunk_mut::<8>() else { break };
                if let Some(found) = isa.compress(numbers, bits) {
                    unroll!(MAN < 8 => { burst[MAN] = found[MAN].into() });
                    next += 8;
                    if next >= len {
                        break;
                    }
                    bits &= !1 << (found[7] % 64);
                } else {
                    unroll!(MAN < BURST => {
                        burst[MAN] = (64 * CLASS) as u16 + bits.trailing_zeros() as u16;
                        bits &= bits.wrapping_sub(1);
                    });
                    next += BURST;
                    if next >= len {
                        break;
                    }
                }
            }
        });
        self.slots[len..len + 8].fill(NOBODY);
        self.len = len;
        true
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
            Part::Steps => self.steps[man].into(),
            Part::Ends => self.ends[man],
            Part::HighEnds => self.high_ends[man].into(),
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
        unroll!(WORD < 3 => { count += u64::from_le_bytes(self.steps.as_chunks().0[WORD % 3]).count_ones() });
        for four in self.ends.as_chunks::<4>().0.iter().take(self.len.div_ceil(4)) {
            count += four[0].count_ones() + four[1].count_ones() + four[2].count_ones() + four[3].count_ones();
        }
        if layout == Layout::Wide {
            count += self.high_ends.iter().map(|ends| ends.count_ones()).sum::<u32>();
        }
        count as usize
    }

    /// The part, man and bit of the move at an index, or else how many moves there are.
    #[inline(always)]
    pub(super) fn nth(&self, index: usize) -> Result<(Part, usize, usize), usize> {
        // The steps are read eight men to a word. Nothing branches on where the move is.
        let (mut count, mut found, mut before) = (0, 0, 0);
        let mut pass = |word: u64| {
            count += word.count_ones() as usize;
            found += usize::from(count <= index);
            before = select_unpredictable(count <= index, count, before);
        };
        let steps = self.steps.as_chunks::<8>().0;
        steps.iter().for_each(|&eight| pass(u64::from_le_bytes(eight)));
        self.ends[self.men()].iter().for_each(|&ends| pass(ends));
        if index >= count {
            return self.nth_high_end(index - count).map_err(|high_ends| count + high_ends);
        }
        let (is_step, man) = (found < steps.len(), found.saturating_sub(steps.len()) % SQUAD);
        let word = select_unpredictable(is_step, u64::from_le_bytes(steps[found % steps.len()]), self.ends[man]);
        let bit = nth_bit(word, index - before);
        Ok(select_unpredictable(is_step, (Part::Steps, 8 * found + bit / 8, bit % 8), (Part::Ends, man, bit)))
    }

    fn nth_high_end(&self, index: usize) -> Result<(Part, usize, usize), usize> {
        let mut count = 0;
        for man in Ones(self.men_with(Part::HighEnds).into()) {
            if let Some(bit) = Ones(self.high_ends[man].into()).nth(index - count) {
                return Ok((Part::HighEnds, man, bit));
            }
            count += self.high_ends[man].count_ones() as usize;
        }
        Err(count)
    }

    /// A bit for each man that has such a move.
    #[inline(always)]
    pub(super) fn men_with(&self, part: Part) -> u32 {
        #[inline(always)]
        fn filled<T: Default + PartialEq>(words: &[T; SQUAD]) -> u32 {
            (0..SQUAD).fold(0, |men, man| men | u32::from(words[man] != T::default()) << man)
        }
        match part {
            Part::Steps => filled(&self.steps),
            Part::Ends => filled(&self.ends),
            Part::HighEnds => filled(&self.high_ends),
        }
    }

    pub(super) fn has_no_move(&self) -> bool {
        self.steps == [0; SQUAD] && self.ends == [0; SQUAD] && self.high_ends == [0; SQUAD]
    }

    pub(super) fn has_end(&self, man: usize, end: Slot) -> bool {
        let part = if end.half() == 0 { Part::Ends } else { Part::HighEnds };
        self.slot(man).class() == end.class() && self.bits(part, man) & end.bit() != 0
    }

    pub(super) fn find(&self, layout: Layout, from: Cell) -> Option<usize> {
        self.men().find(|&man| self.slots[man] == layout.slot(from).0)
    }

    pub(super) fn destinations(&self, layout: Layout, man: usize) -> CellSet {
        let mut cells = CellSet::new();
        for part in Part::ALL {
            Ones(self.bits(part, man)).for_each(|bit| _ = cells.insert(self.destination(layout, part, man, bit)));
        }
        cells
    }

    /// Keeps those of a man's moves that are among these steps and chain ends.
    #[inline(always)]
    pub(super) fn narrow(&mut self, man: usize, steps: u8, ends: u128) {
        self.steps[man] &= steps;
        self.ends[man] &= ends as u64;
        self.high_ends[man] &= (ends >> 64) as u32;
    }

    /// Keeps the moves whose man and destination pass `test`.
    pub(super) fn retain(&mut self, layout: Layout, test: &dyn Fn(usize, Cell, Cell) -> bool) {
        for man in self.men() {
            let [steps, low, high] = Part::ALL.map(|part| {
                let passes =
                    |&bit: &usize| test(man, self.origin(layout, man), self.destination(layout, part, man, bit));
                Ones(self.bits(part, man)).filter(passes).fold(0_u128, |kept, bit| kept | 1 << bit)
            });
            self.narrow(man, steps as u8, high << 64 | low);
        }
    }

    /// Takes out the chain ends on which a move may not end.
    #[inline(never)]
    pub(super) fn limit_ends(&mut self, limits: &Ends) {
        for man in self.men() {
            // Only races have these limits, and their classes fit the low half.
            let (class, bit) = (self.slot(man).class(), self.slot(man).bit());
            let (no_move_out, no_move_in) = (limits.no_move_out.0[0][class], limits.no_move_in.0[0][class]);
            let leaving = select_unpredictable(no_move_out & bit != 0, !no_move_out, 0);
            let entering = select_unpredictable(no_move_in & bit != 0, 0, no_move_in);
            self.ends[man] &= !(limits.no_end.0[0][class] | leaving | entering);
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
