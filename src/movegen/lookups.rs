//! The tables that turn bytes of a bitboard into moves, worked out at compile time.

use crate::board::{Direction, SPAN};

macro_rules! table {
    ($len:expr, $index:ident => $entry:expr) => {{
        let (mut table, mut $index) = ([0; $len], 0_usize);
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

/// What the eight bits of a byte stand for: each is a cell, at some offset from a base cell's code.
#[repr(align(32))]
pub(super) struct Offsets {
    /// For each value of the byte, the offsets of its set bits, side by side.
    pub subsets: [[u32; 8]; 256],
    /// For each value of the byte, its cells as bits of a `CellSet`, from the one at `least`.
    pub patterns: [u64; 256],
    pub least: isize,
}

impl Offsets {
    const fn new(offsets: [isize; 8], least: isize) -> Self {
        let (mut subsets, mut patterns, mut set) = ([[0; 8]; 256], [0; 256], 1_usize);
        while set < 256 {
            let (last, rest) = (set.ilog2() as usize, set ^ 1 << set.ilog2());
            subsets[set] = subsets[rest];
            subsets[set][rest.count_ones() as usize] = offsets[last] as u32;
            patterns[set] = patterns[rest] | 1 << (offsets[last] - least);
            set += 1;
        }
        Self { subsets, patterns, least }
    }

    /// Cells of one class in a row, of which those from bit `next_row` on are in the row above. Rows are `stride` long.
    const fn in_rows(next_row: usize, stride: usize) -> Self {
        Self::new(table!(8, bit => (2 * bit + if bit < next_row { 0 } else { 2 * (SPAN - stride) }) as isize), 0)
    }
}

/// The steps in each direction.
pub(super) static STEPS: Offsets =
    Offsets::new(table!(8, way => Direction::ALL[way].code_delta()), Direction::SouthWest.code_delta());

/// The part of `STEPS` that men need who move only along diagonals, close together.
pub(super) static DIAGONAL_STEPS: [[u32; 4]; 16] = {
    let (mut subsets, mut nibble) = ([[0; 4]; 16], 0);
    while nibble < 16 {
        subsets[nibble] = *STEPS.subsets[nibble << 4].first_chunk().unwrap();
        nibble += 1;
    }
    subsets
};

/// For each bit of the steps of eight men, what it adds to a move that goes nowhere.
pub(super) static STEP_OFFSETS: [u32; 64] = table!(64, bit => Direction::ALL[bit % 8].code_delta() as u32);

pub(super) static ONE_ROW: Offsets = Offsets::in_rows(8, 8);
pub(super) static HALF_ROWS: Offsets = Offsets::in_rows(4, 8);
pub(super) static FIVE_AND_THREE: Offsets = Offsets::in_rows(5, 8);

/// The two bytes of a class whose rows are four long, both from the first cell of the class.
pub(super) static ROWS_OF_FOUR: [Offsets; 2] = {
    const fn byte(n: usize) -> Offsets {
        Offsets::new(table!(8, bit => (2 * ((2 * n + bit / 4) * SPAN + bit % 4)) as isize), (4 * n * SPAN) as isize)
    }
    [byte(0), byte(1)]
};

/// Byte `n` of a class whose rows are nine long begins with the last `n` cells of a row. The first is for byte 1.
pub(super) static ROWS_OF_NINE: [Offsets; 7] = {
    const fn byte(n: usize) -> Offsets {
        Offsets::in_rows(n, 9)
    }
    [byte(1), byte(2), byte(3), byte(4), byte(5), byte(6), byte(7)]
};

/// Population counts, for the CPUs that have no instruction for it.
pub(super) static SIZES: [u8; 256] = table!(256, set => set.count_ones() as u8);

/// The numbers of a byte's set bits, a byte each, from the lowest.
pub(super) static MEMBERS: [u64; 256] = {
    let (mut members, mut set) = ([0; 256], 1_usize);
    while set < 256 {
        members[set] = members[set & (set - 1)] << 8 | set.trailing_zeros() as u64;
        set += 1;
    }
    members
};
