//! Writing the generator's result out as a list.
//!
//! How many moves a man has cannot be predicted, so little here branches on it. Moves are written a fixed number at a
//! time, whether there are so many or not, and the length advances by the true count.

use core::marker::PhantomData;

use super::army_moves::{ArmyMoves, MEMBERS, MEN};
use super::backend::{Processor, dispatch};
use super::layout::{INDENT, Layout, SLOTS};
use super::word::{Isa, Ones, table, unroll};
use crate::board::{CELLS, Direction, SPAN};
use crate::game::{Move, MoveList};

/// Adds moves at the end of a list.
pub(super) fn append(processor: Processor, layout: Layout, moves: &ArmyMoves, list: &mut MoveList) {
    // Few armies have more than 20 moves for each man.
    let usual = BYTE_ROOM + 20 * moves.len;
    list.append(usual, |room, len| {
        dispatch!(processor, isa => {
            let mut writer = Writer { room, len: len as u32 };
            writer.write(isa, layout, moves).map(|()| writer.len as usize)
        })
    });
}

/// Room for eight items at any index that fits a byte.
const BYTE_ROOM: usize = 256 + 8;

/// Appends moves to a slice. Its methods return `None` when the slice is too short.
struct Writer<'a> {
    room: &'a mut [Move],
    /// Short enough that the compiler can see that adding to it does not overflow.
    len: u32,
}

impl Writer<'_> {
    /// Lets `write` add up to `ROOM` - 8 moves, and at most 255. The room is checked once, not for each of them.
    #[inline(always)]
    fn burst<I: Isa, const ROOM: usize>(&mut self, write: impl FnOnce(&mut Burst<'_, I, ROOM>)) -> Option<()> {
        let room = self.room.get_mut(self.len as usize..self.len as usize + ROOM)?.first_chunk_mut()?;
        let mut burst = Burst { room, len: 0, isa: PhantomData };
        write(&mut burst);
        self.len += burst.len as u32;
        Some(())
    }

    #[inline(always)]
    fn write<I: Isa>(&mut self, isa: I, layout: Layout, moves: &ArmyMoves) -> Option<()> {
        let standstills = &layout.map().standstills;
        self.burst::<I, BYTE_ROOM>(
            #[inline(always)]
            |burst| {
                for man in moves.men() {
                    burst.byte(&STEPS, moves.steps[man], standstills[moves.slots[man] as usize]);
                }
            },
        )?;
        let rows = &ROWS[layout as usize];
        match layout {
            Layout::Small => self.small_ends::<I>(rows, moves)?,
            _ if I::LANES == 8 => self.compressed_ends(isa, layout, moves)?,
            _ => self.ends_by_byte(isa, rows, moves)?,
        }
        if layout == Layout::Wide && moves.has_high_end() { self.high_ends(layout, moves) } else { Some(()) }
    }

    /// A class of the small board is two bytes, so it is quickest to write both.
    #[inline(always)]
    fn small_ends<I: Isa>(&mut self, rows: &Rows, moves: &ArmyMoves) -> Option<()> {
        // A class of 16 cells has at most 8 × 8 pairs of a man and an empty cell, and 24 men cannot fill four so.
        self.burst::<I, BYTE_ROOM>(
            #[inline(always)]
            |burst| {
                for man in moves.men() {
                    let slot = moves.slots[man] as usize;
                    let (base, [low, high]) = (rows.bases[slot], moves.ends[man].as_chunks().0[slot / 16 % 4]);
                    burst.byte(&ROWS_OF_FOUR[0], low, base);
                    burst.byte(&ROWS_OF_FOUR[1], high, base);
                }
            },
        )
    }

    #[inline(always)]
    fn ends_by_byte<I: Isa>(&mut self, isa: I, rows: &Rows, moves: &ArmyMoves) -> Option<()> {
        // The far end of the list serves as scratch space, since it is initialised already. It must hold no moves.
        let (room, bases) = self.room.split_last_chunk_mut().filter(|(room, _)| room.len() >= self.len as usize)?;
        let (mut writer, mut numbers) = (Writer { room, len: self.len }, [0; 256]);
        let count = number_filled_bytes(isa, rows, moves, &mut numbers, bases);
        for four in &numbers.as_chunks::<4>().0[..count.div_ceil(4)] {
            writer.burst::<I, 40>(
                #[inline(always)]
                |burst| {
                    unroll!(INDEX < 4 => {
                        let byte = four[INDEX] as usize;
                        burst.byte(rows.offsets[byte % 8], moves.ends.as_flattened()[byte], bases[byte].bits());
                    });
                },
            )?;
        }
        self.len = writer.len;
        Some(())
    }

    #[inline(always)]
    fn compressed_ends<I: Isa>(&mut self, isa: I, layout: Layout, moves: &ArmyMoves) -> Option<()> {
        for man in moves.men() {
            let (slot, mut ends) = (moves.slot(man), moves.ends(0, man));
            // The origin, and the lowest bit of its code, which its whole class shares.
            let base = layout.map().standstills[slot.index()] & !0xfffe;
            let mut at = self.len;
            self.len += ends.count_ones();
            loop {
                let halves = isa.compress(&ROWS[layout as usize].half_codes[slot.class()], ends)?;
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

    /// Few men have any.
    #[inline(always)]
    fn high_ends(&mut self, layout: Layout, moves: &ArmyMoves) -> Option<()> {
        for man in Ones(moves.men_with_ends(1).into()) {
            for bit in Ones(moves.ends(1, man)) {
                *self.room.get_mut(self.len as usize)? = moves.chain(layout, 1, man, bit);
                self.len += 1;
            }
        }
        Some(())
    }
}

/// Finds the bytes of the chain ends that are not empty, and says how many they are. A byte's number is eight times
/// its man, plus its place. `numbers` gets theirs, and then that of an empty one. `bases` gets, by number, the move to
/// the cell of each byte's first bit.
#[inline(always)]
fn number_filled_bytes<I: Isa>(
    isa: I,
    rows: &Rows,
    moves: &ArmyMoves,
    numbers: &mut [u8; 256],
    bases: &mut [Move; 256],
) -> usize {
    let mut filled = [[0; 4]; MEN / 4];
    unroll!(FOUR < MEN / 4 => {
        if FOUR < 3 || moves.len > 12 {
            filled[FOUR % 6] = isa.filled_bytes(&moves.ends.as_chunks().0[FOUR]).to_le_bytes();
        }
    });
    let (mut count, mut first_numbers, codes) = (0_u8, 0, rows.codes);
    for man in moves.men() {
        let (base, filled) = (rows.bases[moves.slots[man] as usize], filled.as_flattened()[man]);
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
        let (room, offsets) = (&mut self.room[self.len as usize..][..8], offsets.0[byte as usize]);
        unroll!(BIT < 8 => { room[BIT] = Move::from_bits(base.wrapping_add(offsets[BIT])) });
        self.len += size::<I>(byte);
    }
}

/// How many bits of a byte are set.
#[inline(always)]
fn size<I: Isa>(byte: u8) -> u8 {
    static SIZES: [u8; 256] = table!(256, set => set.count_ones() as u8);
    // Without an instruction for it, the table is faster.
    if I::LANES > 2 { byte.count_ones() as u8 } else { SIZES[byte as usize] }
}

/// What a byte stands for, where each of its bits is a cell at some offset from a base cell's code. For each value of
/// the byte, it has the offsets of the set bits, side by side.
#[repr(align(32))]
struct Offsets([[u32; 8]; 256]);

impl Offsets {
    const fn new(offsets: [isize; 8]) -> Self {
        let (mut subsets, mut set) = ([[0; 8]; 256], 1_usize);
        while set < 256 {
            let (last, rest) = (set.ilog2() as usize, set ^ 1 << set.ilog2());
            subsets[set] = subsets[rest];
            subsets[set][rest.count_ones() as usize] = offsets[last] as u32;
            set += 1;
        }
        Self(subsets)
    }

    /// Cells of one class in a row, of which those from bit `next_row` on are in the row above. Rows are `stride` long.
    const fn in_rows(next_row: usize, stride: usize) -> Self {
        Self::new(table!(8, bit => (2 * bit + if bit < next_row { 0 } else { 2 * (SPAN - stride) }) as isize))
    }
}

static STEPS: Offsets = Offsets::new(table!(8, way => Direction::ALL[way].code_delta()));
static ONE_ROW: Offsets = Offsets::in_rows(8, 8);
static HALF_ROWS: Offsets = Offsets::in_rows(4, 8);
static FIVE_AND_THREE: Offsets = Offsets::in_rows(5, 8);

/// The two bytes of a class whose rows are four long, both from the first cell of the class.
static ROWS_OF_FOUR: [Offsets; 2] = {
    const fn byte(n: usize) -> Offsets {
        Offsets::new(table!(8, bit => (2 * ((2 * n + bit / 4) * SPAN + bit % 4)) as isize))
    }
    [byte(0), byte(1)]
};

/// Byte `n` of a class whose rows are nine long begins with the last `n` cells of a row. The first is for byte 1.
static ROWS_OF_NINE: [Offsets; 7] = {
    const fn byte(n: usize) -> Offsets {
        Offsets::in_rows(n, 9)
    }
    [byte(1), byte(2), byte(3), byte(4), byte(5), byte(6), byte(7)]
};

/// How each byte of a word in the low half is written out as cells.
struct Rows {
    /// For each slot, the move from its cell to where the first bit of its class would be.
    bases: [u32; SLOTS],
    /// How much further on the first bit of each byte is.
    codes: [u32; 8],
    offsets: [&'static Offsets; 8],
    /// For each slot, half its cell's code, which fits a byte. The codes of a class are all even or all odd.
    half_codes: [[u8; 64]; SLOTS / 64],
}

static ROWS: [Rows; 4] =
    [Rows::of(Layout::Small), Rows::of(Layout::Square), Rows::of(Layout::Star), Rows::of(Layout::Wide)];

impl Rows {
    const fn of(layout: Layout) -> Self {
        let (half, nine) = (&HALF_ROWS, &ROWS_OF_NINE);
        let (stride, indent, offsets) = match layout {
            Layout::Small => (4, 0, [&ROWS_OF_FOUR[0]; 8]),
            Layout::Square => (8, 0, [&ONE_ROW; 8]),
            // The tip of the star's widest rank is a ninth cell in its row.
            Layout::Star => (8, INDENT, [half, half, &FIVE_AND_THREE, half, half, half, half, half]),
            Layout::Wide => (9, 0, [&ONE_ROW, &nine[0], &nine[1], &nine[2], &nine[3], &nine[4], &nine[5], &nine[6]]),
        };
        let codes =
            table!(8, byte => (2 * ((8 * byte + indent) / stride * SPAN + (8 * byte + indent) % stride)) as u32);
        let (mut bases, mut half_codes, mut code) = ([0; SLOTS], [[0; 64]; SLOTS / 64], 0);
        while code < CELLS {
            let (file, rank) = (code % SPAN, code / SPAN);
            let slot = layout.place(file, rank) as usize;
            bases[slot] = (code << 16 | (rank % 2 * SPAN + file % 2)) as u32;
            half_codes[slot / 64][slot % 64] = (code / 2) as u8;
            code += 1;
        }
        Self { bases, codes, offsets, half_codes }
    }
}
