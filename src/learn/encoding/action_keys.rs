//! Finding a move's action index quickly, from one army's viewpoint.
//!
//! A table of every pair of cells would take too long to build, and would not fit the fastest cache. So each cell has a
//! small [`Key`], and a move's index is put together from the keys of its two ends.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::mask::Mask;
use crate::board::{CELLS, Cell, CellSet, Direction, Transform};
use crate::game::{Move, MoveKind};
use crate::movegen::{Isa, Layout, MoveSet, Processor, dispatch};

/// The bit of a move among those of its man: two words of chain ends, and then the steps.
#[inline]
pub(super) fn source(layout: Layout, from: Cell, to: Cell) -> u8 {
    Direction::between(from, to).map_or(layout.slot(to).in_class(), |way| 128 + way as u8)
}

/// The numbering as one army sees it. It takes moves on the board as it lies.
pub(super) struct TurnedKeys {
    /// By a cell's code, the key of the cell that it is seen on.
    keys: Box<[Key; CELLS]>,
    /// For each set of directions on the board as it lies, a byte of ones for each direction that they are seen as.
    seen_directions: Box<[u64; 256]>,
    /// For each step and chain, the bit that stands for it among its man's moves. Then a vector's worth of room.
    sources: Vec<u8>,
    /// By the code of a cell that is seen, the cell on the board as it lies.
    pub back: Box<[Cell; CELLS]>,
}

/// The tables of [`TurnedKeys`]. It is passed by value, so that a loop can keep it in registers.
#[derive(Clone, Copy)]
pub(super) struct KeyLookup<'a> {
    pub keys: &'a [Key; CELLS],
    seen_directions: &'a [u64; 256],
    sources: &'a [u8],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    /// At the `slot` of each near cell, four bits that give its place among them.
    pub near_places: u64,
    /// A byte for each direction. It has the bit of that step's place among the steps, if there is such a step.
    pub step_bits: u64,
    pub first: u16,
    pub first_chain: u16,
    /// How many actions start on it.
    pub len: u8,
    /// Cells that a chain can join have the same group.
    pub group: u8,
    /// Its place in its group.
    pub place: u8,
    pub slot: u8,
    /// The index of the drop on it, or 0.
    pub drop: u8,
}

/// A number of bits, below 64, that differs among a cell's eight neighbours, and among its four diagonal steps and four
/// diagonal jumps.
#[inline]
pub(super) fn slot(cell: Cell) -> u8 {
    (2 * cell.file() + 3 * cell.rank()) % 16 * 4
}

#[inline]
fn seen_directions(turn: Transform) -> Box<[u64; 256]> {
    let mut book = Box::new([0; 256]);
    for (bit, direction) in Direction::ALL.into_iter().enumerate() {
        let byte = turn.apply_to_direction(direction).map_or(0, |seen| 0xff << (8 * seen as u8));
        (0..1 << bit).for_each(|lower| book[1 << bit | lower] = book[lower] | byte);
    }
    book
}

impl Key {
    #[inline(always)]
    fn chain_to(&self, end: &Self) -> u16 {
        self.first_chain + u16::from(end.place) - u16::from(end.place > self.place)
    }
}

impl TurnedKeys {
    /// `keys` are by a cell's code, on the board as it lies.
    #[inline]
    pub fn new(keys: &[Key], cells: CellSet, turn: Transform, sources: Vec<u8>) -> Self {
        let (mut seen, mut back) = (keys.to_vec(), Box::new([Cell::from_code(0); CELLS]));
        for cell in cells {
            let code = turn.apply(cell).code();
            (seen[cell.code()], back[code]) = (keys[code], cell);
        }
        let keys = seen.try_into().ok().expect("each code has a key");
        Self { keys, seen_directions: seen_directions(turn), sources, back }
    }

    #[inline(always)]
    pub fn lookup(&self) -> KeyLookup<'_> {
        KeyLookup { keys: &self.keys, seen_directions: &self.seen_directions, sources: &self.sources }
    }
}

impl KeyLookup<'_> {
    /// Sets a set's steps and chains in a mask. Every cell must have at least eight actions.
    #[inline(always)]
    pub fn set_travels<M: Mask + ?Sized>(self, processor: Processor, set: &MoveSet<'_>, mask: &mut M) {
        if M::TAKES_WORDS {
            dispatch!(processor, isa => match isa.gathers() {
                true => self.set_by_words(isa, set, mask),
                false => self.set_one_by_one(set, mask),
            })
        } else {
            self.set_one_by_one(set, mask)
        }
    }

    /// Nothing here branches on how many moves a man has.
    #[inline(always)]
    fn set_by_words(self, isa: impl Isa, set: &MoveSet<'_>, mask: &mut (impl Mask + ?Sized)) {
        set.for_each_man(
            #[inline(always)]
            |from, steps, [low, high]| {
                let Key { first, len, .. } = self.keys[from.code()];
                let (mut first, end) = (usize::from(first), usize::from(first) + usize::from(len));
                while first < end {
                    let sources = self.sources[first..].first_chunk().expect("there is room at the end");
                    let bits = isa.gather([low, high, steps.0.into(), 0], sources).unwrap_or(0);
                    mask.set_word(isa, first, bits & !u64::MAX.unbounded_shl((end - first) as u32));
                    first += 64;
                }
            },
        );
    }

    #[inline(always)]
    fn set_one_by_one(self, set: &MoveSet<'_>, mask: &mut (impl Mask + ?Sized)) {
        set.for_each_man(|from, steps, _| {
            let from = &self.keys[from.code()];
            // The product adds up the eight bytes, which have no bit in common.
            let bits =
                (from.step_bits & self.seen_directions[usize::from(steps.0)]).wrapping_mul(u64::MAX / 0xff) >> 56;
            mask.set_eight(from.first.into(), bits as u8);
        });
        set.for_each_hopper(|from, ends, codes| {
            let from = self.keys[from.code()];
            mask.set_each(ends, |bit| from.chain_to(&self.keys[codes[bit] as usize]).into());
        });
    }

    /// The index of a move that the board has room for. Any other move gets some number.
    #[inline(always)]
    pub fn index(self, mv: Move) -> u16 {
        let ends = (self.keys.get(mv.bits() as usize >> 16), self.keys.get(mv.bits() as usize & 0xffff));
        let (Some(from), Some(to)) = ends else { return self.special_index(mv) };
        // A list has the steps of all its men before their chains, so this branch is well predicted.
        if from.group == to.group { from.chain_to(to) } else { from.first + (from.near_places >> to.slot) as u16 % 16 }
    }

    #[cold]
    fn special_index(self, mv: Move) -> u16 {
        match mv.kind() {
            MoveKind::Drop(cell) => self.keys[cell.code()].drop.into(),
            kind => (kind == MoveKind::Salta).into(),
        }
    }
}
