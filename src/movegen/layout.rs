//! Which bit stands for which cell.

use super::bitboard::{Bitboard, Ones, SLOTS, Slot, WORDS};
use super::lookups::{FIVE_AND_THREE, HALF_ROWS, ONE_ROW, Offsets, ROWS_OF_FOUR, ROWS_OF_NINE, table};
use crate::board::{CELLS, Cell, CellSet, SPAN};

/// A way to pack a board into bits. In all but the last, a parity class is rows of bits, from the bottom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Up to 8 × 8. The first word holds all four classes, in rows of 4.
    Small,
    /// Up to 16 × 16. A class is a word, in rows of 8.
    Square,
    /// The full star. It is 17 cells wide, but its rows are short enough to interlock in the words of `Square`.
    Star,
    /// Up to 17 × 17. A class takes two words, in rows of 9.
    Wide,
    /// The dark cells of 10 × 10, for a game with no chains. They are one word, with bit `(11 * rank + file) / 2`.
    Dark,
}

/// A layout, worked out.
pub(super) struct Map {
    slots: [u16; CELLS],
    /// For each slot, its cell's code in both halves: a move that goes nowhere.
    pub standstills: [u32; SLOTS],
    /// For each slot, its cell's code.
    pub codes: [[u32; 64]; WORDS],
    /// For each slot, half its cell's code, which fits a byte. The codes of a class are all even or all odd.
    pub half_codes: [[u8; 64]; WORDS],
    pub rows: Option<Rows>,
}

/// How each byte of a word in the low half is written out as cells.
pub(super) struct Rows {
    /// For each slot, the move from its cell to where the first bit of its class would be.
    pub bases: [u32; SLOTS],
    /// How much further on the first bit of each byte is.
    pub codes: [u32; 8],
    pub offsets: [&'static Offsets; 8],
}

/// Where the cells go that a layout has no room for. No cell of any board is here.
const NOWHERE: u16 = SLOTS as u16 - 1;

/// The star's first row is short of this many cells.
const INDENT: usize = 4;

impl Layout {
    /// The tightest layout for some cells. Long hops have no flood for `Small`.
    pub fn fitting(cells: CellSet, long_hops: bool) -> Self {
        let layouts = [Self::Small, Self::Square, Self::Star].into_iter().skip(long_hops.into());
        layouts.into_iter().find(|layout| cells.iter().all(|cell| layout.slot(cell).0 != NOWHERE)).unwrap_or(Self::Wide)
    }

    const fn place(self, file: usize, rank: usize) -> u16 {
        let (class, x, y) = (file % 2 + rank % 2 * 2, file / 2, rank / 2);
        let in_star = file >= 4 && rank >= 4 && file + rank <= 20 || file <= 12 && rank <= 12 && file + rank >= 12;
        let slot = match self {
            Self::Small if x < 4 && y < 4 => 16 * class + 4 * y + x,
            Self::Square if x < 8 && y < 8 => 64 * class + 8 * y + x,
            Self::Star if in_star => 64 * class + 8 * y + x - INDENT,
            Self::Wide => (9 * y + x) / 64 * 256 + 64 * class + (9 * y + x) % 64,
            Self::Dark if x < 5 && y < 5 && (file + rank).is_multiple_of(2) => (11 * rank + file) / 2,
            _ => return NOWHERE,
        };
        slot as u16
    }

    /// How far the first bit of each byte of a class is from that of the class, in codes.
    const fn byte_codes(self) -> [u32; 8] {
        let (stride, indent) = match self {
            Self::Small => (4, 0),
            Self::Star => (8, INDENT),
            Self::Wide => (9, 0),
            _ => (8, 0),
        };
        table!(8, byte => (2 * ((8 * byte + indent) / stride * SPAN + (8 * byte + indent) % stride)) as u32)
    }

    pub(super) const fn rows(self) -> Option<Rows> {
        let (half, nine) = (&HALF_ROWS, &ROWS_OF_NINE);
        let offsets = match self {
            Self::Small => [&ROWS_OF_FOUR[0]; 8],
            Self::Square => [&ONE_ROW; 8],
            // The tip of the star's widest rank is a ninth cell in its row.
            Self::Star => [half, half, &FIVE_AND_THREE, half, half, half, half, half],
            Self::Wide => [&ONE_ROW, &nine[0], &nine[1], &nine[2], &nine[3], &nine[4], &nine[5], &nine[6]],
            Self::Dark => return None,
        };
        let (mut bases, mut code) = ([0; SLOTS], 0);
        while code < CELLS {
            let (file, rank) = (code % SPAN, code / SPAN);
            bases[self.place(file, rank) as usize] = (code << 16 | (rank % 2 * SPAN + file % 2)) as u32;
            code += 1;
        }
        Some(Rows { bases, codes: self.byte_codes(), offsets })
    }

    const fn work_out(self) -> Map {
        let slots = table!(CELLS, code => self.place(code % SPAN, code / SPAN));
        let mut map = Map {
            slots,
            standstills: [0; SLOTS],
            codes: [[0; 64]; WORDS],
            half_codes: [[0; 64]; WORDS],
            rows: self.rows(),
        };
        let mut code = 0;
        while code < CELLS {
            let slot = slots[code] as usize;
            map.standstills[slot] = code as u32 * 0x1_0001;
            map.codes[slot / 64][slot % 64] = code as u32;
            map.half_codes[slot / 64][slot % 64] = (code / 2) as u8;
            code += 1;
        }
        map
    }

    #[inline(always)]
    pub(super) fn map(self) -> &'static Map {
        use Layout::*;
        static MAPS: [Map; 5] =
            [Small.work_out(), Square.work_out(), Star.work_out(), Wide.work_out(), Dark.work_out()];
        &MAPS[self as usize]
    }

    #[inline(always)]
    pub fn slot(self, cell: Cell) -> Slot {
        Slot(self.map().slots[cell.code()])
    }

    #[inline(always)]
    pub fn cell(self, word: usize, bit: usize) -> Cell {
        Cell::from_code(self.map().standstills[(64 * word + bit) % SLOTS] as usize & 0xffff)
    }

    #[inline(never)]
    pub fn pack(self, cells: CellSet) -> Bitboard {
        let mut bits = Bitboard::default();
        for (index, word) in cells.to_words().into_iter().enumerate() {
            Ones(word).for_each(|bit| bits.insert(self.slot(Cell::from_code(64 * index + bit))));
        }
        bits.0[1][3] &= !Slot(NOWHERE).bit();
        bits
    }

    #[inline(never)]
    pub fn unpack(self, bits: Bitboard) -> CellSet {
        let mut cells = CellSet::new();
        self.for_each(bits, |cell| _ = cells.insert(cell));
        cells
    }

    #[inline]
    pub fn for_each(self, bits: Bitboard, mut visit: impl FnMut(Cell)) {
        self.words(&bits).for_each(|(word, bits)| bits.for_each(|bit| visit(self.cell(word, bit))));
    }

    /// Like `for_each`, but quicker, and it visits some cells more than once.
    #[inline(always)]
    pub fn each_at_least_once(self, bits: Bitboard, mut visit: impl FnMut(Cell)) {
        match self {
            // One word holds a whole army, whose size is easy to predict.
            Self::Small => Ones(bits.0[0][0]).for_each(|bit| visit(self.cell(0, bit))),
            _ => self.words(&bits).for_each(|(word, bits)| bits.each_at_least_once(|bit| visit(self.cell(word, bit)))),
        }
    }

    #[inline(always)]
    fn words(self, bits: &Bitboard) -> impl Iterator<Item = (usize, Ones)> {
        let words = if self == Self::Wide { WORDS } else { WORDS / 2 };
        bits.0.as_flattened()[..words].iter().map(|&word| Ones(word)).enumerate()
    }
}
