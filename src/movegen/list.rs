//! Writing a squad's moves out.
//!
//! How many moves a man has cannot be predicted, so little here branches on it. Moves are written a fixed number at a
//! time, whether there are so many or not, and the length advances by the true count.

use core::marker::PhantomData;

use super::backend::{Processor, dispatch};
use super::bitboard::{Ones, SQUAD};
use super::layout::{Layout, Rows};
use super::lookups::{DIAGONAL_STEPS, MEMBERS, Offsets, ROWS_OF_FOUR, SIZES, STEP_OFFSETS, STEPS};
use super::squad::{Part, Squad};
use super::word::{Isa, unroll};
use crate::game::{Move, MoveList};

/// Room for eight items at any index that fits a byte.
const BYTE_ROOM: usize = 256 + 8;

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
        if self.len as usize >= self.room.len() {
            return None;
        }
        self.room[self.len as usize] = mv;
        self.len += 1;
        Some(())
    }

    /// Lets `write` add up to `ROOM` - 8 moves, and at most 255. The room is checked once, not for each of them.
    #[inline(always)]
    fn burst<I: Isa, const ROOM: usize>(&mut self, write: impl FnOnce(&mut Burst<'_, I, ROOM>)) -> Option<()> {
        let room = self.room.get_mut(self.len as usize..self.len as usize + ROOM)?.first_chunk_mut()?;
        let mut burst = Burst { room, len: 0, isa: PhantomData };
        write(&mut burst);
        self.len += burst.len as u32;
        Some(())
    }

    /// Writes the diagonal steps of up to 63 men, each given by its slot and the high nibble of its byte of steps.
    #[inline(always)]
    pub fn diagonal_steps<I: Isa>(
        &mut self,
        _: I,
        layout: Layout,
        men: impl Iterator<Item = (usize, u8)>,
    ) -> Option<()> {
        let standstills = &layout.map().standstills;
        self.burst::<I, BYTE_ROOM>(
            #[inline(always)]
            |burst| {
                for (slot, nibble) in men {
                    burst.moves(DIAGONAL_STEPS[nibble as usize % 16], size::<I>(nibble), standstills[slot]);
                }
            },
        )
    }

    #[inline(always)]
    pub(super) fn squad<I: Isa>(&mut self, isa: I, layout: Layout, squad: &Squad) -> Option<()> {
        if I::IS_LEAN {
            return self.bit_by_bit(layout, squad);
        }
        let standstills = &layout.map().standstills;
        self.burst::<I, BYTE_ROOM>(
            #[inline(always)]
            |burst| {
                for man in squad.men() {
                    burst.byte(&STEPS, squad.steps[man], standstills[squad.slots[man] as usize]);
                }
            },
        )?;
        match &layout.map().rows {
            Some(rows) if layout == Layout::Small => self.small_ends::<I>(rows, squad)?,
            Some(_) if I::LANES == 8 => self.compressed_ends(isa, layout, squad)?,
            Some(rows) => self.ends_by_byte(isa, rows, squad)?,
            None if squad.has_low_end() => self.one_by_one(layout, squad, Part::Ends, 0)?,
            None => {}
        }
        self.high_ends(layout, squad)
    }

    /// Writes only the moves that there are. This uses no iterator, each step of which is a call in a build that is
    /// not optimised.
    #[inline(always)]
    fn bit_by_bit(&mut self, layout: Layout, squad: &Squad) -> Option<()> {
        let (map, mut man) = (layout.map(), 0);
        while man < squad.len {
            self.word(squad.steps[man] as u64, map.standstills[squad.slots[man] as usize], &STEP_OFFSETS)?;
            man += 1;
        }
        man = 0;
        while man < squad.len {
            let slot = squad.slot(man);
            self.word(squad.ends(man), map.standstills[slot.index()] & !0xffff, &map.codes[slot.class()])?;
            man += 1;
        }
        self.high_ends(layout, squad)
    }

    /// Writes a move for each bit of a word: `base`, with the bit's offset added to its destination.
    #[inline(always)]
    fn word(&mut self, mut bits: u64, base: u32, offsets: &[u32; 64]) -> Option<()> {
        while bits != 0 {
            self.push(Move::from_bits(base.wrapping_add(offsets[bits.trailing_zeros() as usize])))?;
            bits &= bits - 1;
        }
        Some(())
    }

    /// A class of the small board is two bytes, so it is quickest to write both.
    #[inline(always)]
    fn small_ends<I: Isa>(&mut self, rows: &Rows, squad: &Squad) -> Option<()> {
        // A class of 16 cells has at most 8 × 8 pairs of a man and an empty cell, and 24 men cannot fill four so.
        self.burst::<I, BYTE_ROOM>(
            #[inline(always)]
            |burst| {
                for man in squad.men() {
                    let slot = squad.slots[man] as usize;
                    let (base, [low, high]) = (rows.bases[slot], squad.ends[man].as_chunks().0[slot / 16 % 4]);
                    burst.byte(&ROWS_OF_FOUR[0], low, base);
                    burst.byte(&ROWS_OF_FOUR[1], high, base);
                }
            },
        )
    }

    #[inline(always)]
    fn ends_by_byte<I: Isa>(&mut self, isa: I, rows: &Rows, squad: &Squad) -> Option<()> {
        // The far end of the list serves as scratch space, since it is initialised already. It must hold no moves.
        let (room, bases) = self.room.split_last_chunk_mut().filter(|(room, _)| room.len() >= self.len as usize)?;
        let (mut writer, mut numbers) = (Writer { room, len: self.len }, [0; 256]);
        let count = number_filled_bytes(isa, rows, squad, &mut numbers, bases);
        for four in &numbers.as_chunks::<4>().0[..count.div_ceil(4)] {
            writer.burst::<I, 40>(
                #[inline(always)]
                |burst| {
                    unroll!(INDEX < 4 => {
                        let byte = four[INDEX] as usize;
                        burst.byte(rows.offsets[byte % 8], squad.ends.as_flattened()[byte], bases[byte].bits());
                    });
                },
            )?;
        }
        self.len = writer.len;
        Some(())
    }

    #[inline(always)]
    fn compressed_ends<I: Isa>(&mut self, isa: I, layout: Layout, squad: &Squad) -> Option<()> {
        for man in squad.men() {
            let (slot, mut ends) = (squad.slot(man), squad.ends(man));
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

    #[inline(always)]
    fn high_ends(&mut self, layout: Layout, squad: &Squad) -> Option<()> {
        if matches!(layout, Layout::Wide) && squad.has_high_end() {
            self.one_by_one(layout, squad, Part::HighEnds, 4)
        } else {
            Some(())
        }
    }

    /// For chain ends that few men have. Their class's word is so many past its number.
    #[inline(always)]
    fn one_by_one(&mut self, layout: Layout, squad: &Squad, part: Part, words: usize) -> Option<()> {
        for man in Ones(squad.men_with(part) as u64) {
            let (map, slot) = (layout.map(), squad.slot(man));
            self.word(
                squad.bits(part, man),
                map.standstills[slot.index()] & !0xffff,
                &map.codes[words + slot.class()],
            )?;
        }
        Some(())
    }
}

/// Finds the bytes of a squad's chain ends that are not empty, and says how many they are. A byte's number is eight times
/// its man, plus its place. `numbers` gets theirs, and then that of an empty one. `bases` gets, by number, the move to
/// the cell of each byte's first bit.
#[inline(always)]
fn number_filled_bytes<I: Isa>(
    isa: I,
    rows: &Rows,
    squad: &Squad,
    numbers: &mut [u8; 256],
    bases: &mut [Move; 256],
) -> usize {
    let mut filled = [[0; 4]; SQUAD / 4];
    unroll!(FOUR < SQUAD / 4 => {
        if FOUR < 3 || squad.len > 12 {
            filled[FOUR % 6] = isa.filled_bytes(&squad.ends.as_chunks().0[FOUR]).to_le_bytes();
        }
    });
    let (mut count, mut first_numbers, codes) = (0_u8, 0, rows.codes);
    for man in squad.men() {
        let (base, filled) = (rows.bases[squad.slots[man] as usize], filled.as_flattened()[man]);
        unroll!(BYTE < 8 => { bases[8 * man + BYTE] = Move::from_bits(base + codes[BYTE]) });
        numbers[count as usize..][..8].copy_from_slice(&(MEMBERS[filled as usize] + first_numbers).to_le_bytes());
        (count, first_numbers) = (count + size::<I>(filled), first_numbers + 0x0808_0808_0808_0808);
    }
    numbers[count as usize..][..4].fill(u8::MAX);
    count as usize
}

struct Burst<'a, I, const ROOM: usize> {
    room: &'a mut [Move; ROOM],
    /// A byte, so that the compiler can see that there is room.
    len: u8,
    isa: PhantomData<I>,
}

impl<I: Isa, const ROOM: usize> Burst<'_, I, ROOM> {
    /// Writes a move for each bit of a byte: `base`, with the bit's offset added to its destination.
    #[inline(always)]
    fn byte(&mut self, offsets: &Offsets, byte: u8, base: u32) {
        self.moves(offsets.subsets[byte as usize], size::<I>(byte), base);
    }

    /// Writes `base` plus each of the first `count` offsets.
    #[inline(always)]
    fn moves<const N: usize>(&mut self, offsets: [u32; N], count: u8, base: u32) {
        let room = &mut self.room[self.len as usize..][..N];
        unroll!(BIT < N => { room[BIT] = Move::from_bits(base.wrapping_add(offsets[BIT % N])) });
        self.len += count;
    }
}

/// How many bits of a byte are set.
#[inline(always)]
fn size<I: Isa>(byte: u8) -> u8 {
    // Without an instruction for it, the table is faster.
    if I::LANES > 2 { byte.count_ones() as u8 } else { SIZES[byte as usize] }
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
