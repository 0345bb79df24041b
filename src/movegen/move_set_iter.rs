//! The moves of a set, one at a time.

use core::fmt;
use core::iter::FusedIterator;

use smallvec::SmallVec;

use super::bitboard::{ROOM, SQUAD};
use super::layout::Layout;
use super::lookups::STEP_OFFSETS;
use super::squad::{Part, Squad};
use crate::board::{CELLS, Cell, CellSet};
use crate::game::Move;

/// The moves that no squad holds.
#[derive(Clone, Default)]
pub(crate) struct Others {
    pub drops: Option<CellSet>,
    /// A pass and a call, where they are legal. Under a house rule, all the steps and hops come before them.
    pub listed: Listed,
}

/// A move with its gain, which takes the top seven bits.
#[derive(Clone, Copy)]
pub(crate) struct Rated(u32);

impl Rated {
    #[inline(always)]
    pub fn new(mv: Move, gain: i32) -> Self {
        Self(mv.bits() | (gain as u32) << 25)
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_bits(self.0 << 7 >> 7)
    }

    #[inline(always)]
    pub fn gain(self) -> i32 {
        self.0 as i32 >> 25
    }
}

#[derive(Clone, Default)]
pub(crate) struct Listed(pub SmallVec<[Rated; 64]>);

impl core::ops::Deref for Listed {
    type Target = SmallVec<[Rated; 64]>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl core::ops::DerefMut for Listed {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Extend<Move> for Listed {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        moves.into_iter().for_each(|mv| self.push(Rated::new(mv, 0)));
    }
}

impl Others {
    #[inline(always)]
    pub fn may_have_any(&self) -> bool {
        self.drops.is_some() || !self.listed.is_empty()
    }

    #[inline]
    pub fn iter(&self) -> OthersIter<'_> {
        OthersIter { drops: self.drops.as_ref(), listed: &self.listed, taken: 0 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OthersIter<'a> {
    drops: Option<&'a CellSet>,
    listed: &'a [Rated],
    /// The code of the first cell that has not been looked at for a drop.
    taken: usize,
}

impl Iterator for OthersIter<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.next_rated().map(Rated::mv)
    }
}

impl OthersIter<'_> {
    #[inline]
    pub fn next_rated(&mut self) -> Option<Rated> {
        let is_drop = |code: &usize| self.drops.is_some_and(|drops| drops.contains(Cell::from_code(*code)));
        if let Some(code) = self.drops.and_then(|_| (self.taken..CELLS).find(is_drop)) {
            self.taken = code + 1;
            return Some(Rated::new(Move::drop(Cell::from_code(code)), 0));
        }
        self.drops = None;
        self.listed.split_off_first().copied()
    }
}

/// The moves of a [`MoveSet`](crate::MoveSet), in order.
#[derive(Clone)]
pub struct MoveSetIter<'a> {
    squads: &'a [Squad],
    layout: Layout,
    cursor: Cursor,
    pub(super) others: OthersIter<'a>,
}

impl<'a> MoveSetIter<'a> {
    #[inline]
    pub(super) fn new(squads: &'a [Squad], layout: Layout, others: OthersIter<'a>) -> Self {
        Self { squads, layout, cursor: Cursor::START, others }
    }

    /// The next move of a man.
    #[inline(always)]
    pub(super) fn next_travel(&mut self) -> Option<Move> {
        self.cursor.next(self.squads, self.layout)
    }
}

/// A place among the moves of a set. It reads a squad word by word: the steps of eight men, or the chain ends of one.
#[derive(Clone)]
pub(super) struct Cursor {
    /// How many squads have been begun.
    begun: usize,
    /// A bit for each word that is still to come, and not empty: 8 for steps, then 24 for each half of the ends.
    words: u64,
    /// What is left of this word.
    bits: u64,
    /// A bit's man is the first plus the bit shifted down by so much.
    first_man: usize,
    shift: u32,
    /// A bit's move is what the mask keeps of its man's standstill, plus its offset.
    mask: u32,
    offsets: &'static [u32; 64],
    /// How many of the listed moves have been passed.
    pub listed: usize,
}

impl Cursor {
    pub const START: Self =
        Self { begun: 0, words: 0, bits: 0, first_man: 0, shift: 0, mask: 0, offsets: &STEP_OFFSETS, listed: 0 };

    #[inline(always)]
    pub fn next(&mut self, squads: &[Squad], layout: Layout) -> Option<Move> {
        if self.bits == 0 {
            while self.words == 0 {
                self.words = filled_words(squads.get(self.begun)?, layout);
                self.begun += 1;
            }
            self.take_word(&squads[self.begun - 1], layout);
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        let man = (self.first_man + (bit >> self.shift)) % ROOM;
        let standstill = layout.map().standstills[squads[self.begun - 1].slot(man).index()];
        Some(Move::from_bits((standstill & self.mask).wrapping_add(self.offsets[bit])))
    }

    #[inline(always)]
    fn take_word(&mut self, squad: &Squad, layout: Layout) {
        let word = self.words.trailing_zeros() as usize;
        self.words &= self.words - 1;
        let Some(ends) = word.checked_sub(8) else {
            self.bits = u64::from_le_bytes(squad.steps.as_chunks().0[word % 4]);
            (self.first_man, self.shift, self.mask, self.offsets) = (8 * word, 3, u32::MAX, &STEP_OFFSETS);
            return;
        };
        let (half, man) = (ends / SQUAD, ends % SQUAD);
        (self.bits, self.first_man, self.shift, self.mask) = (squad.ends_in(half, man), man, 6, !0xffff);
        self.offsets = &layout.map().codes[4 * half + squad.slot(man).class()];
    }
}

fn filled_words(squad: &Squad, layout: Layout) -> u64 {
    let steps =
        squad.steps.as_chunks::<8>().0.iter().rev().fold(0, |words, &eight| words << 1 | u64::from(eight != [0; 8]));
    let high_ends = if layout == Layout::Wide { squad.men_with(Part::HighEnds) } else { 0 };
    steps | u64::from(squad.men_with(Part::Ends)) << 8 | u64::from(high_ends) << (8 + SQUAD)
}

impl Iterator for MoveSetIter<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.next_travel().or_else(|| self.others.next())
    }
}

impl FusedIterator for MoveSetIter<'_> {}

impl fmt::Debug for MoveSetIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
