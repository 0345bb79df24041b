//! One army's [`Limits`] as bitboards, and what they make of a position.

use alloc::vec::Vec;

use super::bitboard::{Bitboard, Words};
use super::layout::Layout;
use super::limits::Limits;
use super::planes::{MAX_ARMIES, Planes, Selector, selector};
use super::word::{Isa, Word, unroll};
use crate::board::{CellSet, Direction};

/// How many bits apart the two windows on a class of the wide board are: two rows.
pub(super) const WINDOW_OFFSET: u32 = 18;
/// A window's seven rows of nine.
pub(super) const WINDOW: u64 = u64::MAX >> 1;

/// For each direction, where a step may start and where a short hop may land.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Links {
    pub steps: [Words; 8],
    pub landings: [Words; 8],
}

/// What only long hops need.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct LongLinks {
    /// For each axis, where the board has room for a short hop to start.
    pub takeoffs: [Words; 4],
    pub landings: Words,
    pub no_hop_out: Words,
}

/// The limits on a chain's two ends, which no mask on single hops can express.
#[derive(Clone)]
pub(super) struct Ends {
    pub no_end: Bitboard,
    pub no_move_out: Bitboard,
    pub no_move_in: Bitboard,
}

#[derive(Clone)]
pub(super) struct Masks {
    /// The wide board has two windows, and the others use the first.
    pub links: [Links; 2],
    pub long: LongLinks,
    pub army: Selector,
    /// The armies that may not be hopped over.
    unhoppable: Vec<Selector>,
    pub ends: Option<Ends>,
    pub limits: Limits,
    pub layout: Layout,
}

impl Masks {
    pub fn new(layout: Layout, army: usize, limits: Limits) -> Self {
        let windows = |cells: CellSet| {
            let bits = layout.pack(cells);
            let window = |offset: u32| [0, 1, 2, 3].map(|class| (bits.class(class) >> offset) as u64 & WINDOW);
            if layout == Layout::Wide { [window(0), window(WINDOW_OFFSET)] } else { [bits.0[0], [0; 4]] }
        };
        let (mut links, mut long) = ([Links::default(); 2], LongLinks::default());
        for (index, way) in Direction::ALL.into_iter().enumerate() {
            [links[0].steps[index], links[1].steps[index]] = windows(limits.step_origins(way));
            if !limits.long_hops {
                [links[0].landings[index], links[1].landings[index]] = windows(limits.landings(way));
            } else if index % 2 == 0 {
                long.takeoffs[index / 2] = windows(limits.takeoffs(way))[0];
            }
        }
        long.landings = (!layout.pack(limits.no_landing)).0[0];
        long.no_hop_out = layout.pack(limits.no_hop_out).0[0];
        let ends = (!(limits.no_end | limits.no_move_out | limits.no_move_in).is_empty()).then(|| Ends {
            no_end: layout.pack(limits.no_end),
            no_move_out: layout.pack(limits.no_move_out),
            no_move_in: layout.pack(limits.no_move_in),
        });
        let unhoppable = (0..MAX_ARMIES).filter(|&army| !limits.may_hop_over(army)).map(selector).collect();
        Self { links, long, army: selector(army), unhoppable, ends, limits, layout }
    }

    /// One half of a position, as this army sees it.
    #[inline(always)]
    pub fn view<I: Isa>(&self, isa: I, planes: &Planes, half: usize) -> View<I::Quad> {
        let [a, b, c] = planes.half(half);
        let planes = [isa.quad(a), isa.quad(b), isa.quad(c)];
        let occupied = planes[0] | planes[1] | planes[2];
        let mut pivots = occupied;
        for army in &self.unhoppable {
            pivots = pivots & !men_of(isa, &planes, army);
        }
        View { own: men_of(isa, &planes, &self.army), occupied, pivots, are_all_pivots: self.limits.unhoppable == 0 }
    }
}

#[inline(always)]
fn men_of<I: Isa>(isa: I, planes: &[I::Quad; 3], army: &Selector) -> I::Quad {
    (planes[0] ^ isa.quad([army[0]; 4])) & (planes[1] ^ isa.quad([army[1]; 4])) & (planes[2] ^ isa.quad([army[2]; 4]))
}

/// A position as one army sees it.
#[derive(Clone, Copy)]
pub(super) struct View<W> {
    pub own: W,
    pub occupied: W,
    /// The men that may be hopped over.
    pub pivots: W,
    pub are_all_pivots: bool,
}

/// How four classes lie in a value.
pub(super) trait Classes: Copy {
    type Word: Word;

    fn load(self, words: Words) -> Self::Word;

    /// The cells whose neighbour one file to the east (1) or west (-1) is in the set. Where there is no neighbour the
    /// answer is noise.
    fn across_files(self, cells: Self::Word, step: i32) -> Self::Word;

    /// The same, to the north (1) or south (-1).
    fn across_ranks(self, cells: Self::Word, step: i32) -> Self::Word;

    /// For each direction, the cells whose neighbour that way is in the set.
    #[inline(always)]
    fn neighbors(self, cells: Self::Word) -> [Self::Word; 8] {
        let (east, west) = (self.across_files(cells, 1), self.across_files(cells, -1));
        let (north, south) = (self.across_ranks(cells, 1), self.across_ranks(cells, -1));
        let (north_west, south_east) = (self.across_ranks(west, 1), self.across_ranks(east, -1));
        [east, west, north, south, north_west, south_east, self.across_ranks(east, 1), self.across_ranks(west, -1)]
    }

    /// For each of the first `WAYS` directions, the cells from which a step is open, and those on which a hop may land.
    ///
    /// The cell that the mover has left changes nothing, since landing there again leads nowhere new.
    #[inline(always)]
    fn open_links<const WAYS: usize>(self, view: &View<Self::Word>, links: &Links) -> [[Self::Word; 8]; 2] {
        let [mut steps, mut landings] = [[self.load([0; 4]); 8]; 2];
        let mut blocked = self.neighbors(view.occupied);
        unroll!(WAY < WAYS => { steps[WAY] = self.load(links.steps[WAY]) & !blocked[WAY] });
        if !view.are_all_pivots {
            blocked = self.neighbors(view.pivots);
        }
        unroll!(WAY < WAYS => { landings[WAY] = self.load(links.landings[WAY]) & !view.occupied & blocked[WAY ^ 1] });
        [steps, landings]
    }
}

/// A class in each word of a quad, in rows of `STRIDE` bits.
#[derive(Clone, Copy)]
pub(super) struct InQuad<I, const STRIDE: i32>(pub I);

/// A neighbour is in the class that differs along that axis. It has the same bit when going up from an even line or
/// down from an odd one, and is otherwise one column or row on.
impl<I: Isa, const STRIDE: i32> Classes for InQuad<I, STRIDE> {
    type Word = I::Quad;

    #[inline(always)]
    fn load(self, words: Words) -> I::Quad {
        self.0.quad(words)
    }

    #[inline(always)]
    fn across_files(self, cells: I::Quad, step: i32) -> I::Quad {
        let (same, moved) = (I::words(cells), I::words(cells.shift(-step)));
        let (even, odd) = if step > 0 { (same, moved) } else { (moved, same) };
        self.0.quad([even[1], odd[0], even[3], odd[2]])
    }

    #[inline(always)]
    fn across_ranks(self, cells: I::Quad, step: i32) -> I::Quad {
        let (same, moved) = (I::words(cells), I::words(cells.shift(-step * STRIDE)));
        let (even, odd) = if step > 0 { (same, moved) } else { (moved, same) };
        self.0.quad([even[2], even[3], odd[0], odd[1]])
    }
}

/// Turns a set of cells for each direction into a byte of directions for each cell. That of bit `8 * n + i` is byte
/// `n` of word `i`. It transposes 8 × 8 bits by swapping ever smaller blocks.
#[inline(always)]
pub(crate) fn directions_by_cell<W: Word>(mut sets: [W; 8]) -> [W; 8] {
    swap_blocks::<W, 4>(&mut sets, 0x0f0f_0f0f_0f0f_0f0f);
    swap_blocks::<W, 2>(&mut sets, 0x3333_3333_3333_3333);
    swap_blocks::<W, 1>(&mut sets, 0x5555_5555_5555_5555);
    sets
}

#[inline(always)]
fn swap_blocks<W: Word, const SIZE: usize>(sets: &mut [W; 8], low_bits: u64) {
    unroll!(PAIR < 4 => {
        let upper = const { PAIR % 4 / SIZE * 2 * SIZE + PAIR % SIZE };
        let differing = (sets[upper] >> SIZE as u32 ^ sets[upper + SIZE]).keep(low_bits);
        sets[upper + SIZE] = sets[upper + SIZE] ^ differing;
        sets[upper] = sets[upper] ^ differing << SIZE as u32;
    });
}

/// `directions_by_cell` for a quad, in a form that one load reads.
#[repr(align(32))]
pub(super) struct StepsByCell([[u8; 32]; 8]);

impl StepsByCell {
    #[inline(always)]
    pub fn new<I: Isa>(steps: [I::Quad; 8]) -> Self {
        let (words, mut bytes) = (directions_by_cell(steps), [[0; 32]; 8]);
        unroll!(WORD < 8 => { bytes[WORD] = I::bytes(words[WORD]) });
        Self(bytes)
    }

    #[inline(always)]
    pub fn get(&self, slot: u16) -> u8 {
        self.0.as_flattened()[(slot as u8).rotate_right(3) as usize]
    }
}
