//! The tables that listing reads, worked out at compile time.

use crate::board::{Direction, SPAN};

macro_rules! table {
    ($len:literal, $index:ident => $entry:expr) => {{
        let (mut table, mut $index) = ([0; $len], 0_usize);
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

/// For each subset of eight offsets between cells' codes, its members, side by side.
#[repr(align(32))]
pub(super) struct Subsets(pub [[u32; 8]; 256]);

impl Subsets {
    const fn of(offsets: [isize; 8]) -> Self {
        let (mut table, mut entry) = ([[0; 8]; 256], 0);
        while entry < 256 * 8 {
            let (subset, member) = (entry / 8, entry % 8);
            table[subset][(subset & ((1 << member) - 1)).count_ones() as usize] = offsets[member] as u32;
            entry += 1;
        }
        Self(table)
    }
}

/// The steps in each direction.
pub(super) static STEPS: Subsets = Subsets::of(table!(8, way => Direction::ALL[way].code_delta()));

/// The cells of two rows of a class that is four wide, from the first.
pub(super) static TWO_ROWS: Subsets = Subsets::of(table!(8, bit => 2 * (bit / 4 * SPAN + bit % 4) as isize));

/// Population counts, for the CPUs that have no instruction for it.
pub(super) static SUBSET_SIZES: [u8; 256] = table!(256, set => set.count_ones() as u8);

/// Each number is its own index. A spare one follows, for the trailing zeros of an empty word.
pub(super) static NUMBERS: [u8; 257] = table!(257, number => number as u8);

/// For each class and bit, where transposing eight bitboards leaves its byte.
pub(super) static PLACES: [u8; 256] = {
    const BYTE_ORDER: usize = if cfg!(target_endian = "little") { 0 } else { 7 };
    table!(256, number => (number % 8 * 32 + ((number / 8) ^ BYTE_ORDER)) as u8)
};
