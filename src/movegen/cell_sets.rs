//! A squad's moves as an origin with a set of destinations.

use super::backend::{Processor, dispatch};
use super::bitboard::Ones;
use super::layout::{Layout, Rows};
use super::lookups::{Offsets, STEPS};
use super::roster::NUMBERED_MEN;
use super::squad::{Part, Squad};
use super::word::unroll;
use crate::board::{Cell, CellSet};

/// The words of a `CellSet`, and room for what spills over.
type Spread = [u64; 6];

/// A man, and where it may go.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    words: Spread,
    pub cell: Cell,
}

impl Origin {
    const NONE: Self = Self { words: [0; 6], cell: Cell::from_code(0) };

    pub fn new(cell: Cell, destinations: CellSet) -> Self {
        let [a, b, c, d, e] = destinations.to_words();
        Self { words: [a, b, c, d, e, 0], cell }
    }

    #[inline(always)]
    pub fn destinations(&self) -> CellSet {
        CellSet::from_low_words([self.words[0], self.words[1], self.words[2], self.words[3], self.words[4]])
    }
}

/// Visits the men that have a move. They come several at a time, since reading a set just after it was written is slow.
pub(super) fn for_each_origin(processor: Processor, layout: Layout, squad: &Squad, visit: &mut dyn FnMut(&[Origin])) {
    let Some(rows) = &layout.map().rows else { return for_each_on_dark_cells(squad, visit) };
    let mut origins = [Origin::NONE; BATCH];
    for first in squad.men().step_by(BATCH) {
        let room = &mut origins;
        let count = dispatch!(processor, _ => match layout {
            Layout::Square => gather::<8>(rows, const { meanings(Layout::Square) }, layout, squad, first, room),
            Layout::Star => gather::<8>(rows, const { meanings(Layout::Star) }, layout, squad, first, room),
            Layout::Small => gather::<2>(rows, const { meanings(Layout::Small) }, layout, squad, first, room),
            _ => gather::<8>(rows, const { meanings(Layout::Wide) }, layout, squad, first, room),
        });
        visit(&origins[..count]);
    }
}

/// For each byte of a class, its first bit's code and what its bits stand for.
type ByteMeanings = ([u32; 8], [&'static Offsets; 8]);

const fn meanings(layout: Layout) -> ByteMeanings {
    let rows = layout.rows().expect("the layout has classes");
    (rows.codes, rows.offsets)
}

const BATCH: usize = 10;

/// How many moves a man has cannot be predicted, so this reads its words whole, a byte at a time.
#[inline(always)]
fn gather<const BYTES: usize>(
    rows: &Rows,
    (codes, offsets): ByteMeanings,
    layout: Layout,
    squad: &Squad,
    first: usize,
    room: &mut [Origin; BATCH],
) -> usize {
    let (mut count, mut steps) = (0, [0; BATCH]);
    for man in first..squad.men().end.min(first + BATCH) {
        let (slot, origin) = (squad.slot(man).index(), &mut room[count]);
        let ends = if BYTES == 2 { squad.ends(man) >> (slot & 48) } else { squad.ends(man) };
        *origin =
            Origin { words: spread::<BYTES>(rows, (codes, offsets), slot, ends), cell: squad.origin(layout, man) };
        steps[count] = squad.steps[man];
        let has_high_end = layout == Layout::Wide && squad.high_ends[man] != 0;
        if has_high_end {
            insert_ends(origin, layout, squad, Part::HighEnds, man);
        }
        count += usize::from(ends | u64::from(squad.steps[man]) | u64::from(has_high_end) != 0);
    }
    // Apart from the first loop, so as not to read words that have only just been written.
    room[..count].iter_mut().zip(steps).for_each(|(origin, steps)| insert_steps(origin, steps));
    count
}

/// For the board of one word, whose men seldom have a jump.
#[inline(never)]
fn for_each_on_dark_cells(squad: &Squad, visit: &mut dyn FnMut(&[Origin])) {
    let (mut origins, mut count) = ([Origin::NONE; NUMBERED_MEN + 1], 0);
    for man in 0..NUMBERED_MEN {
        let (steps, ends, origin) = (squad.steps[man], squad.ends(man), &mut origins[count % 16]);
        origin.cell = squad.origin(Layout::Dark, man);
        // A man with no move leaves the words empty for the next.
        let first = origin.cell.code() as isize + STEPS.least;
        let cells = u128::from(STEPS.patterns[steps as usize] >> -first.min(0)) << (first.max(0) % 64);
        let word = first.max(0) as usize / 64 % 4;
        (origin.words[word], origin.words[word + 1]) = (cells as u64, (cells >> 64) as u64);
        if ends != 0 {
            insert_ends(origin, Layout::Dark, squad, Part::Ends, man);
        }
        count += usize::from(ends | u64::from(steps) != 0);
    }
    visit(&origins[..count]);
}

pub(super) fn origin(layout: Layout, squad: &Squad, man: usize) -> Origin {
    let mut origin = Origin { words: [0; 6], cell: squad.origin(layout, man) };
    insert_steps(&mut origin, squad.steps[man]);
    insert_ends(&mut origin, layout, squad, Part::Ends, man);
    insert_ends(&mut origin, layout, squad, Part::HighEnds, man);
    origin
}

#[inline(never)]
fn insert_ends(origin: &mut Origin, layout: Layout, squad: &Squad, part: Part, man: usize) {
    for bit in Ones(squad.bits(part, man)) {
        insert(&mut origin.words, 1, squad.destination(layout, part, man, bit).code());
    }
}

#[inline(always)]
fn insert_steps(origin: &mut Origin, steps: u8) {
    let first = origin.cell.code() as isize + STEPS.least;
    insert(&mut origin.words, STEPS.patterns[steps as usize] >> -first.min(0), first.max(0) as usize);
}

/// The cells of the first `BYTES` bytes of a man's chain ends. With constant `codes`, all is done in registers.
#[inline(always)]
fn spread<const BYTES: usize>(rows: &Rows, (codes, offsets): ByteMeanings, slot: usize, ends: u64) -> Spread {
    let mut words = [0; 6];
    unroll!(BYTE < BYTES => {
        insert(&mut words, offsets[BYTE].patterns[(ends >> (8 * BYTE)) as u8 as usize], codes[BYTE] as usize);
    });
    // So far the class begins on a1.
    let (start, mut moved) = (rows.bases[slot] % 32, [0; 6]);
    moved[0] = words[0] << start;
    unroll!(WORD < 4 => {
        moved[WORD + 1] = words[WORD + 1] << start | words[WORD] >> 1 >> (63 - start);
    });
    moved
}

#[inline(always)]
fn insert(words: &mut Spread, pattern: u64, first: usize) {
    let (word, bit) = ((first / 64).min(4), first % 64);
    words[word] |= pattern << bit;
    words[word + 1] |= pattern >> 1 >> (63 - bit);
}
