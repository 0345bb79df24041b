//! Writing a squad's moves out.
//!
//! How many moves a man has cannot be predicted, so little here branches on it. Moves are written a fixed number at a
//! time, whether there are so many or not, and the length advances by the true count.

use super::backend::{Processor, dispatch};
use super::bitboard::Ones;
use super::layout::{Layout, Rows};
use super::squad::{Part, SQUAD, Squad};
use super::tables::{MEMBERS, Offsets, SIZES, STEPS};
use super::word::{Isa, unroll};
use crate::board::{Cell, CellSet};
use crate::game::{Move, MoveList};

/// Appends moves to a slice. Its methods return `None` when the slice is too short.
pub(crate) struct Writer<'a> {
    room: &'a mut [Move],
    /// Short enough that the compiler can see that adding to it does not overflow.
    len: u32,
}

impl<'a> Writer<'a> {
    /// The first `len` moves of `room` stay.
    #[inline(always)]
    pub fn new(room: &'a mut [Move], len: usize) -> Self {
        Self { room, len: len as u32 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move) -> Option<()> {
        *self.room.get_mut(self.len as usize)? = mv;
        self.len += 1;
        Some(())
    }

    /// Writes a move for each bit of a byte: `base`, with the bit's offset added to its destination.
    #[inline(always)]
    fn byte(&mut self, offsets: &Offsets, byte: u8, base: u32) -> Option<()> {
        let (subset, at) = (offsets.subsets[byte as usize], self.len as usize);
        if at + 8 > self.room.len() {
            return None;
        }
        unroll!(BIT < 8 => { self.room[at + BIT] = Move::from_bits(base.wrapping_add(subset[BIT])) });
        self.len += SIZES[byte as usize] as u32;
        Some(())
    }

    /// Writes the steps of the man on a slot.
    #[inline(always)]
    pub fn steps(&mut self, layout: Layout, slot: usize, directions: u8) -> Option<()> {
        self.byte(&STEPS, directions, layout.map().standstills[slot])
    }

    #[inline(always)]
    pub(super) fn squad<I: Isa>(&mut self, isa: I, layout: Layout, squad: &Squad) -> Option<()> {
        for man in squad.men() {
            self.steps(layout, squad.slot(man).index(), squad.steps[man])?;
        }
        match &layout.map().rows {
            _ if I::LANES == 8 => self.compressed_ends(isa, layout, squad)?,
            Some(rows) => self.ends_by_byte(isa, layout, rows, squad)?,
            None => self.one_by_one(layout, squad, Part::Ends)?,
        }
        if layout == Layout::Wide { self.one_by_one(layout, squad, Part::HighEnds) } else { Some(()) }
    }

    #[inline(always)]
    fn ends_by_byte<I: Isa>(&mut self, isa: I, layout: Layout, rows: &Rows, squad: &Squad) -> Option<()> {
        let mut bytes = FilledBytes::NONE;
        bytes.find(isa, layout, rows, squad);
        for burst in bytes.bursts() {
            unroll!(INDEX < BURST => {
                let byte = burst[INDEX % BURST] as usize;
                self.byte(rows.offsets[byte % 8], bytes.values.as_flattened()[byte], bytes.bases.as_flattened()[byte])?;
            });
        }
        Some(())
    }

    #[inline(always)]
    fn compressed_ends<I: Isa>(&mut self, isa: I, layout: Layout, squad: &Squad) -> Option<()> {
        for man in squad.men() {
            let (slot, mut ends) = (squad.slot(man), squad.ends[man]);
            // The origin, and the lowest bit of its code, which its whole class shares.
            let base = layout.map().standstills[slot.index()] & !0xfffe;
            let mut at = self.len;
            self.len += ends.count_ones();
            loop {
                let halves = isa.compress(&layout.map().half_codes[slot.class()], ends)?;
                for (mv, &half) in self.room.get_mut(at as usize..at as usize + 16)?.iter_mut().zip(&halves) {
                    *mv = Move::from_bits(base | (2 * u32::from(half)));
                }
                at += 16;
                if at >= self.len {
                    break;
                }
                (0..16).for_each(|_| ends &= ends - 1);
            }
        }
        Some(())
    }

    /// For moves that few men have.
    #[inline(always)]
    fn one_by_one(&mut self, layout: Layout, squad: &Squad, part: Part) -> Option<()> {
        for man in Ones(squad.men_with(part).into()) {
            for bit in Ones(squad.bits(part, man)) {
                self.push(squad.mv(layout, part, man, bit))?;
            }
        }
        Some(())
    }
}

const BURST: usize = 4;

/// The bytes of a squad's chain ends that are not empty. A byte's number is eight times its man, plus its place.
struct FilledBytes {
    values: [[u8; 32]; 8],
    /// For each byte, the move to the cell of its first bit.
    bases: [[u32; 8]; 32],
    /// The numbers of those that are not empty, and then of one that is.
    numbers: [u8; 8 * SQUAD + 8],
    count: usize,
}

impl FilledBytes {
    const NONE: Self = Self { values: [[0; 32]; 8], bases: [[0; 8]; 32], numbers: [0; 8 * SQUAD + 8], count: 0 };

    #[inline(always)]
    fn find<I: Isa>(&mut self, isa: I, layout: Layout, rows: &Rows, squad: &Squad) {
        let mut count = 0;
        for (four, ends) in squad.ends.as_chunks::<4>().0.iter().enumerate().take(squad.len.div_ceil(4)) {
            let filled = isa.filled_bytes(*ends);
            self.values[four] = I::bytes(isa.quad(*ends));
            unroll!(LANE < 4 => {
                let (man, filled) = (4 * four + LANE % 4, (filled >> (8 * (LANE % 4))) as u8 as usize);
                let (slot, numbers) = (squad.slot(man), MEMBERS[filled] + 0x0808_0808_0808_0808 * man as u64);
                let (origin, codes) = (layout.map().standstills[slot.index()] & !0xffff, rows.codes[slot.class()]);
                unroll!(BYTE < 8 => { self.bases[man][BYTE] = origin | codes[BYTE] });
                self.numbers[count..count + 8].copy_from_slice(&numbers.to_le_bytes());
                count += SIZES[filled] as usize;
            });
        }
        self.numbers[count..count + 8].fill(u8::MAX);
        self.count = count;
    }

    #[inline(always)]
    fn bursts(&self) -> &[[u8; BURST]] {
        &self.numbers.as_chunks().0[..self.count.div_ceil(BURST)]
    }
}

/// Each man's destinations, as the words of a `CellSet` and room to spare.
type Sets = [[u64; 8]; SQUAD];

#[inline(always)]
fn gather<I: Isa>(isa: I, layout: Layout, rows: &Rows, squad: &Squad, sets: &mut Sets) {
    let mut insert = |man: usize, pattern: u64, first: usize| {
        let (word, bit) = ((first / 64).min(4), first % 64);
        sets[man][word] |= pattern << bit;
        sets[man][word + 1] |= pattern >> 1 >> (63 - bit);
    };
    for man in squad.men() {
        let first = squad.origin(layout, man).code() as isize + STEPS.least;
        insert(man, STEPS.pattern(squad.steps[man]) >> -first.min(0), first.max(0) as usize);
    }
    let mut bytes = FilledBytes::NONE;
    bytes.find(isa, layout, rows, squad);
    for &byte in &bytes.numbers[..bytes.count] {
        let (byte, value) = (usize::from(byte), bytes.values.as_flattened()[usize::from(byte)]);
        insert(byte / 8, rows.offsets[byte % 8].pattern(value), bytes.bases.as_flattened()[byte] as usize & 0xffff);
    }
}

/// Adds a squad's moves at the end of a list.
pub(super) fn append(processor: Processor, layout: Layout, squad: &Squad, moves: &mut MoveList) {
    moves.append(|room, len| {
        dispatch!(processor, isa => {
            let mut writer = Writer::new(room, len);
            writer.squad(isa, layout, squad).map(|()| writer.len())
        })
    });
}

pub(super) fn count(processor: Processor, layout: Layout, squad: &Squad) -> usize {
    dispatch!(processor, _ => squad.count(layout))
}

/// Visits each man that has a move, with its destinations.
pub(super) fn for_each_origin(
    processor: Processor,
    layout: Layout,
    squad: &Squad,
    visit: &mut dyn FnMut(Cell, CellSet),
) {
    let (mut sets, rows) = ([[0; 8]; SQUAD], layout.map().rows.as_ref());
    if let Some(rows) = rows {
        let sets = &mut sets;
        dispatch!(processor, isa => gather(isa, layout, rows, squad, sets));
    }
    let can_move = |man: usize| squad.ends[man] | u64::from(squad.high_ends[man]) | u64::from(squad.steps[man]) != 0;
    for man in Ones(squad.men().fold(0, |men, man| men | u64::from(can_move(man)) << man)) {
        let is_gathered = rows.is_some() && squad.high_ends[man] == 0;
        let cells = if is_gathered { CellSet::from_low_words(&sets[man]) } else { squad.destinations(layout, man) };
        visit(squad.origin(layout, man), cells);
    }
}
