//! Which bit stands for which cell.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, Not};

use crate::board::{Board, CELLS, Cell, CellSet, Grid};

/// A word for each parity class: lane `(file & 1) + 2 * (rank & 1)`.
pub(super) type Words = [u64; 4];

/// Times a cell's code, a move from that cell to itself.
pub(super) const BOTH_ENDS: u32 = 0x1_0001;

/// The low halves of the four classes, then their high halves.
const WORDS: usize = 8;

/// A cell's place in a [`Bitboard`]: 64 times the word, plus the bit.
#[derive(Clone, Copy)]
pub(crate) struct Slot(u16);

impl Slot {
    /// Where the cells that are off the board go. No cell of any board is here.
    const NOWHERE: Self = Self(WORDS as u16 * 64 - 1);

    #[inline(always)]
    pub fn half(self) -> usize {
        usize::from(self.0 >> 8 & 1)
    }

    #[inline(always)]
    pub fn class(self) -> usize {
        usize::from(self.0 >> 6 & 3)
    }

    /// The class and the bit together.
    #[inline(always)]
    pub(super) fn number(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn bit(self) -> u64 {
        1 << (self.0 & 63)
    }
}

/// A set of cells in the order of a [`Layout`]. Only the 17 × 17 board reaches the high half.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Bitboard(pub [Words; 2]);

impl Bitboard {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.as_flattened().iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: Slot) {
        self.0[slot.half()][slot.class()] |= slot.bit();
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: Slot) {
        self.0[slot.half()][slot.class()] &= !slot.bit();
    }

    #[inline(always)]
    pub fn contains(&self, slot: Slot) -> bool {
        self.0[slot.half()][slot.class()] & slot.bit() != 0
    }

    #[inline(always)]
    pub(super) fn from_fn(word: impl Fn(usize, usize) -> u64) -> Self {
        Self(from_fn(|half| from_fn(|class| word(half, class))))
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|half, class| self.0[half][class] & other.0[half][class])
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|half, class| self.0[half][class] | other.0[half][class])
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|half, class| !self.0[half][class])
    }
}

/// The bits in a row of one class: 8 if it fits one word, and 9 if it takes two.
pub(super) const fn stride(halves: usize) -> usize {
    7 + halves
}

/// Maps a board's cells to bits and back.
pub(crate) struct Layout {
    slots: [Slot; CELLS],
    /// For each slot, its cell's code in both halves: a move that goes nowhere. A spare one follows, since the trailing
    /// zeros of an empty word point past it.
    standstills: [u32; WORDS * 64 + 1],
    /// For each slot, half its cell's code, which fits a byte. The codes of a word are all even or all odd.
    half_codes: [[u8; 64]; WORDS],
    halves: usize,
}

impl Layout {
    pub fn new(board: &Board) -> Self {
        let halves = if board.grid() == Grid::Square && board.span() > 16 { 2 } else { 1 };
        // The full star is 17 cells wide too, but its rows are short enough to interlock, and its first is indented.
        let indent = if board.grid() == Grid::Star && board.span() > 16 { 4 } else { 0 };
        let mut layout = Self {
            slots: [Slot::NOWHERE; CELLS],
            half_codes: [[0; 64]; WORDS],
            standstills: [0; WORDS * 64 + 1],
            halves,
        };
        for cell in board.cells() {
            let (file, rank) = (usize::from(cell.file()), usize::from(cell.rank()));
            let (class, place) = match board.grid() {
                // With no chains there is no use for classes. One word holds all, with a gap at each row's end.
                Grid::DarkSquares => (0, (rank * (usize::from(board.span()) + 1) + file) / 2),
                _ => (file % 2 + rank % 2 * 2, rank / 2 * stride(halves) + file / 2 - indent),
            };
            let (word, bit) = (place / 64 * 4 + class, place % 64);
            layout.slots[cell.code()] = Slot((word * 64 + bit) as u16);
            layout.half_codes[word][bit] = (cell.code() / 2) as u8;
            layout.standstills[word * 64 + bit] = cell.code() as u32 * BOTH_ENDS;
        }
        layout
    }

    /// How many words a class takes.
    pub(super) fn halves(&self) -> usize {
        self.halves
    }

    #[inline(always)]
    pub fn slot(&self, cell: Cell) -> Slot {
        self.slots[cell.code()]
    }

    #[inline(always)]
    pub(super) fn half_codes(&self, word: usize) -> &[u8; 64] {
        &self.half_codes[word % WORDS]
    }

    /// `bit` may run on into the next words.
    #[inline(always)]
    pub(super) fn standstill(&self, word: usize, bit: u32) -> u32 {
        self.standstills[word % WORDS * 64 + bit as usize]
    }

    #[inline(always)]
    pub fn cell(&self, word: usize, bit: u32) -> Cell {
        Cell::from_code(self.standstill(word, bit) as usize & 0xffff)
    }

    pub fn pack(&self, cells: CellSet) -> Bitboard {
        let mut bits = Bitboard::default();
        cells.iter().for_each(|cell| bits.insert(self.slot(cell)));
        bits
    }

    #[inline]
    pub fn unpack(&self, bits: Bitboard) -> CellSet {
        let mut cells = CellSet::new();
        self.for_each(bits, |cell| _ = cells.insert(cell));
        cells
    }

    #[inline(always)]
    pub fn for_each(&self, bits: Bitboard, mut visit: impl FnMut(Cell)) {
        for (word, &bits) in bits.0[..self.halves].as_flattened().iter().enumerate() {
            self.for_each_in_word(word, bits, &mut visit);
        }
    }

    #[inline(always)]
    pub fn for_each_in_word(&self, word: usize, mut bits: u64, mut visit: impl FnMut(Cell)) {
        while bits != 0 {
            visit(self.cell(word, bits.trailing_zeros()));
            bits &= bits - 1;
        }
    }
}
