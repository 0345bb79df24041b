//! How many steps nearer to its goal a move brings a man.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::army_moves::{ArmyMoves, MEN};
use super::layout::{Bitboard, Layout, SLOTS, Slot};
use super::word::{Isa, Word, Words, table};
use crate::board::{CELLS, Cell, CellSet, Direction, Metric, SPAN};
use crate::game::{Move, MoveKind};

/// No two cells are further apart, however steps are counted.
const FARTHEST: usize = 2 * (SPAN - 1);

/// Cells for men to reach, and how far each cell is from them.
#[derive(Clone)]
pub(crate) struct GoalMap {
    pub cells: CellSet,
    pub bits: Bitboard,
    /// By a cell's code, the steps to the nearest of them.
    distances: [u8; CELLS],
    /// For each distance, the cells that are nearer than that.
    nearer: Vec<Bitboard>,
    /// For each binary digit of a distance, from the highest, the cells of the low half in whose distance it is 0.
    zeros: Vec<Words>,
    /// By slot.
    outlooks: Box<[Outlook; SLOTS]>,
}

/// What lies around a man, in the form of [`ArmyMoves`].
#[derive(Clone, Copy, Default)]
struct Outlook {
    /// The cells of its class that are nearer to the goal.
    nearer: u64,
    high_nearer: u32,
    /// The directions in which a step gains -1, 0 and 1.
    steps: [u8; 3],
    distance: u8,
}

impl GoalMap {
    /// There must be cells.
    pub fn new(layout: Layout, board: CellSet, metric: Metric, cells: CellSet) -> Self {
        let distances = distances_to(cells, metric);
        let mut nearer = alloc::vec![Bitboard::default(); FARTHEST + 2];
        board.iter().for_each(|cell| nearer[usize::from(distances[cell.code()]) + 1].insert(layout.slot(cell)));
        (1..nearer.len()).for_each(|distance| nearer[distance] = nearer[distance] | nearer[distance - 1]);
        let farthest = board.iter().map(|cell| usize::from(distances[cell.code()])).max().unwrap_or(0);
        let with_zero = |digit: u32| {
            let distances = (0..=farthest).filter(|distance| distance >> digit & 1 == 0);
            distances.fold(Bitboard::default(), |all, distance| all | nearer[distance + 1] & !nearer[distance]).0[0]
        };
        let zeros = (0..=farthest.max(1).ilog2()).rev().map(with_zero).collect();
        let mut outlooks = alloc::vec![Outlook::default(); SLOTS];
        for cell in board {
            let (slot, distance, mut steps) = (layout.slot(cell), distances[cell.code()], [0; 3]);
            for way in Direction::ALL {
                // What lies past an edge does not matter, since no step leads there.
                let beyond = distances.get(cell.code().wrapping_add_signed(way.code_delta())).unwrap_or(&distance);
                steps[(distance.cmp(beyond) as isize + 1) as usize] |= 1 << way as u8;
            }
            let ends = nearer[usize::from(distance)].class(slot.class());
            outlooks[slot.index()] = Outlook { nearer: ends as u64, high_nearer: (ends >> 64) as u32, steps, distance };
        }
        let outlooks = outlooks.try_into().ok().expect("there is one for each slot");
        Self { cells, bits: layout.pack(cells), distances, nearer, zeros, outlooks }
    }

    #[inline]
    pub fn distance(&self, cell: Cell) -> u8 {
        self.distances[cell.code()]
    }

    #[inline]
    pub fn gain(&self, from: Cell, to: Cell) -> i32 {
        self.distances[from.code()] as i32 - self.distances[to.code()] as i32
    }

    #[inline(always)]
    pub(super) fn distance_of(&self, slot: Slot) -> i32 {
        self.outlooks[slot.index()].distance.into()
    }

    /// The cells, in one half of a man's class, to which a chain gains.
    #[inline(always)]
    pub(super) fn gaining_ends(&self, man: Slot, half: usize) -> u64 {
        let outlook = &self.outlooks[man.index()];
        if half == 0 { outlook.nearer } else { outlook.high_nearer.into() }
    }

    /// The same for a chain that loses.
    #[inline(always)]
    pub(super) fn losing_ends(&self, man: Slot, half: usize) -> u64 {
        !self.nearer[self.distance_of(man) as usize + 1].0[half][man.class()]
    }

    /// The first chain of the greatest gain: its man, the bit of its end, and its gain. If no chain gains, the
    /// gain is 0. This is only a shortcut, which gives `None` unless all the men and their ends are in the low half.
    #[inline(always)]
    pub(super) fn best_chain(&self, isa: impl Isa, layout: Layout, moves: &ArmyMoves) -> Option<(usize, usize, i32)> {
        if layout == Layout::Wide && (moves.has_high_end() || moves.men().any(|man| moves.slot(man).half() == 1)) {
            return None;
        }
        let best = best_rank(isa, &self.zeros, moves);
        let (man, gain) = (!best as usize % 32, best >> 5);
        let from = moves.slot(man);
        let ends = moves.ends(0, man) & self.nearer[(self.distance_of(from) - gain + 1) as usize].0[0][from.class()];
        Some((man, ends.trailing_zeros() as usize, gain))
    }

    /// Those of the steps that gain -1, 0 or 1, eight men to a word.
    #[inline(always)]
    pub(super) fn steps_that_gain(&self, gain: i32, moves: &ArmyMoves) -> [u64; MEN / 8] {
        let (kind, mut steps) = (((gain + 1) as usize).min(2), [0; MEN / 8]);
        for (word, steps) in steps[..moves.men().end.div_ceil(8)].iter_mut().enumerate() {
            let ways = |man: usize| u64::from(self.outlooks[moves.slot(8 * word + man).index()].steps[kind]);
            *steps = moves.steps_of_eight(word) & (0..8).fold(0, |all, man| all | ways(man) << (8 * man));
        }
        steps
    }

    pub(super) fn retain_gaining(&self, layout: Layout, moves: &mut ArmyMoves) {
        // The steps of eight men are written as one word, since that is how they are read next.
        for word in 0..MEN / 8 {
            let mut steps = 0;
            for man in 8 * word..moves.len.min(8 * word + 8) {
                let outlook = &self.outlooks[moves.slot(man).index()];
                steps |= u64::from(outlook.steps[2]) << (8 * (man % 8));
                moves.ends[man] = (moves.ends(0, man) & outlook.nearer).to_le_bytes();
            }
            moves.steps.as_chunks_mut().0[word] = (moves.steps_of_eight(word) & steps).to_le_bytes();
        }
        if layout == Layout::Wide {
            moves.men().for_each(|man| moves.high_ends[man] &= self.outlooks[moves.slot(man).index()].high_nearer);
        }
    }
}

/// The greatest rank of any man. A rank is 32 times what the man's best chain gains, plus 31 less its number.
///
/// Each man has a lane, in which the least distance of its ends is found digit by digit: where some of the ends have a
/// 0, the others drop out.
#[inline(always)]
fn best_rank<I: Isa>(isa: I, zeros: &[Words], moves: &ArmyMoves) -> i32 {
    static TIE_BREAKS: [u64; MEN] = table!(MEN, man => 31 - man as u64);
    let (mut best, mut first) = (isa.splat(0), 0);
    while first < moves.men().end {
        let (men, classes) = isa.men(&moves.slots[first..], &[1; 8]);
        let mut ends = isa.load(&core::array::from_fn::<_, 8, _>(|lane| moves.ends(0, first + lane)));
        let mut gain = isa.splat(0);
        // A man's own cell gains 0, so that one with no chain needs no test.
        ends = ends | men;
        for &zeros in zeros {
            let zeros = isa.pick(&[zeros], classes);
            // Each is -1 where the digit is 1.
            let (own, least) = (isa.if_zero(men & zeros), isa.if_zero(ends & zeros));
            (ends, gain) = (ends & (zeros | least), (gain << 1).minus(own.minus(least)));
        }
        best = isa.max_of_small(best, gain << 5 | isa.load(&TIE_BREAKS[first..]));
        first += I::LANES;
    }
    let mut lanes = [[0; 8]; 8];
    I::store(best, &mut lanes);
    lanes[..I::LANES].iter().fold(0, |best, &lane| best.max(u64::from_le_bytes(lane) as i32))
}

fn distances_to(goal: CellSet, metric: Metric) -> [u8; CELLS] {
    let files: [i8; CELLS] = const { table!(CELLS, code => (code % SPAN) as i8) };
    let ranks: [i8; CELLS] = const { table!(CELLS, code => (code / SPAN) as i8) };
    let mut distances = [u8::MAX; CELLS];
    for cell in goal {
        let (file, rank) = (cell.file() as i8, cell.rank() as i8);
        for (distance, (&from_file, &from_rank)) in distances.iter_mut().zip(files.iter().zip(&ranks)) {
            *distance = metric.length(from_file.wrapping_sub(file), from_rank.wrapping_sub(rank)).min(*distance);
        }
    }
    distances
}

/// Where an army is going, which says what its moves gain.
#[derive(Clone, Copy)]
pub(crate) enum Goals<'a> {
    /// There is no goal, and nothing gains.
    None,
    /// All the men head for one goal.
    One(&'a GoalMap),
    /// The army heads for the nearer of two goals. Beside each is how much further away it is than that.
    Nearer([(&'a GoalMap, i32); 2]),
}

impl Goals<'_> {
    #[inline]
    pub fn gain(&self, from: Cell, to: Cell) -> i32 {
        match *self {
            Self::None => 0,
            Self::One(goal) => goal.gain(from, to),
            Self::Nearer([(a, a_behind), (b, b_behind)]) => {
                (a.gain(from, to) - a_behind).max(b.gain(from, to) - b_behind)
            }
        }
    }

    /// The gain of any move.
    #[inline]
    pub fn gain_of(&self, mv: Move) -> i32 {
        if let MoveKind::Travel { from, to } = mv.kind() { self.gain(from, to) } else { 0 }
    }
}
