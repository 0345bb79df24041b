//! How many steps nearer to its goal a move brings a man.

use alloc::vec::Vec;

use super::bitboard::{Bitboard, SLOTS, SQUAD, Slot};
use super::layout::Layout;
use super::roster::{Roster, Targets};
use super::squad::{Part, Squad};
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
    /// By slot, what lies ahead of a man.
    outlooks: Vec<Outlook>,
    /// For each distance, the cells that are nearer than that.
    nearer: Vec<Bitboard>,
    /// For each binary digit of a distance, from the highest, the cells in whose distance it is 0.
    digits: Vec<Bitboard>,
    /// By slot, the steps to the nearest cell.
    slot_distances: [u8; SLOTS],
    /// For the gains -1, 0 and 1, and by slot, the directions in which a step gains that.
    step_gains: Vec<[u8; SLOTS]>,
}

#[derive(Clone, Copy, Default)]
struct Outlook {
    /// The moves that gain, as a squad holds them.
    ends: u64,
    high_ends: u32,
    steps: u8,
    distance: u8,
}

impl GoalMap {
    /// There must be cells.
    pub fn new(layout: Layout, board: CellSet, metric: Metric, cells: CellSet) -> Self {
        let distances = distances_to(cells, metric);
        let (mut outlooks, mut nearer) = (
            alloc::vec![Outlook::default(); if layout == Layout::Wide { SLOTS } else { SLOTS / 2 }],
            alloc::vec![Bitboard::default(); FARTHEST + 2],
        );
        board.iter().for_each(|cell| nearer[usize::from(distances[cell.code()]) + 1].insert(layout.slot(cell)));
        (1..nearer.len()).for_each(|distance| nearer[distance] = nearer[distance] | nearer[distance - 1]);
        for cell in board {
            let (slot, distance) = (layout.slot(cell), distances[cell.code()]);
            // What lies past an edge does not matter, since no step leads there.
            let beyond = |way: Direction| distances.get(cell.code().wrapping_add_signed(way.code_delta()));
            let gains = |way| u8::from(beyond(way).is_some_and(|&next| next < distance)) << way as u8;
            let (steps, ends) =
                (Direction::ALL.into_iter().map(gains).sum(), nearer[usize::from(distance)].class(slot.class()));
            outlooks[slot.index()] = Outlook { ends: ends as u64, high_ends: (ends >> 64) as u32, steps, distance };
        }
        let farthest = board.iter().map(|cell| distances[cell.code()]).max().unwrap_or(0);
        let mut digits = alloc::vec![Bitboard::default(); (u8::BITS - farthest.leading_zeros()) as usize];
        let (mut slot_distances, mut step_gains) = ([0; SLOTS], alloc::vec![[0; SLOTS]; 3]);
        for cell in board {
            let (slot, distance) = (layout.slot(cell), distances[cell.code()]);
            slot_distances[slot.index()] = distance;
            for (_, zeros) in digits.iter_mut().rev().enumerate().filter(|(digit, _)| distance >> digit & 1 == 0) {
                zeros.insert(slot);
            }
            for way in Direction::ALL {
                let beyond = distances.get(cell.code().wrapping_add_signed(way.code_delta())).unwrap_or(&distance);
                step_gains[(distance.cmp(beyond) as isize + 1) as usize][slot.index()] |= 1 << way as u8;
            }
        }
        Self { cells, bits: layout.pack(cells), distances, outlooks, nearer, digits, slot_distances, step_gains }
    }

    #[inline(always)]
    pub(super) fn digits(&self) -> &[Bitboard] {
        &self.digits
    }

    #[inline(always)]
    pub(super) fn distance_of(&self, slot: Slot) -> i32 {
        self.slot_distances[slot.index()].into()
    }

    /// The first of the nearest among some cells of one word. It finds the least distance digit by digit: where some
    /// of the cells have a 0, the others drop out.
    #[inline(always)]
    pub(super) fn nearest(&self, half: usize, class: usize, mut cells: u64) -> Slot {
        for zeros in &self.digits {
            let nearer = cells & zeros.0[half][class];
            cells = core::hint::select_unpredictable(nearer == 0, cells, nearer);
        }
        Slot((256 * half + 64 * class + cells.trailing_zeros() as usize) as u16)
    }

    /// Those of a squad's steps that gain -1, 0 or 1, eight men to a word.
    #[inline(always)]
    pub(super) fn steps_that_gain(&self, gain: i32, squad: &Squad) -> [u64; SQUAD / 8] {
        let (ways, mut steps) = (&self.step_gains[(gain + 1) as usize], [0; SQUAD / 8]);
        for word in 0..squad.men().end.div_ceil(8) {
            let wanted = (0..8).map(|man| u64::from(ways[squad.slot(8 * word + man).index()]) << (8 * man));
            steps[word] = wanted.sum::<u64>() & u64::from_le_bytes(squad.steps.as_chunks().0[word]);
        }
        steps
    }

    #[inline]
    pub fn distance(&self, cell: Cell) -> u8 {
        self.distances[cell.code()]
    }

    #[inline]
    pub fn gain(&self, from: Cell, to: Cell) -> i32 {
        self.distances[from.code()] as i32 - self.distances[to.code()] as i32
    }

    fn retain_gaining(&self, layout: Layout, squad: &mut Squad) {
        // The steps of eight men are written as one word, since that is how they are read next.
        for first in (0..SQUAD).step_by(8) {
            let mut steps = 0;
            for man in first..squad.len.min(first + 8) {
                let ahead = &self.outlooks[squad.slots[man] as usize];
                steps |= u64::from(ahead.steps) << (8 * (man - first));
                squad.ends[man] = (squad.ends(man) & ahead.ends).to_le_bytes();
            }
            let eight = &mut squad.steps.as_chunks_mut().0[first / 8];
            *eight = (u64::from_le_bytes(*eight) & steps).to_le_bytes();
        }
        if layout == Layout::Wide {
            squad.men().for_each(|man| squad.high_ends[man] &= self.outlooks[squad.slots[man] as usize].high_ends);
        }
    }

    /// The first move of the greatest gain, or `None` unless some move gains and the chains are all in the low half.
    pub(super) fn best(&self, layout: Layout, squad: &Squad) -> Option<(Move, i32)> {
        if layout == Layout::Wide && squad.has_high_end() {
            return None;
        }
        // No step gains more than 1, and most often a chain gains more.
        self.best_chain(layout, squad, 1)
            .or_else(|| self.first_gaining_step(layout, squad))
            .or_else(|| self.best_chain(layout, squad, 0))
    }

    /// The first chain of the greatest gain, if that is more than `gain`.
    #[inline]
    fn best_chain(&self, layout: Layout, squad: &Squad, mut gain: usize) -> Option<(Move, i32)> {
        let mut leader = None;
        for man in squad.men() {
            let (class, distance) = (squad.slot(man).class(), self.outlooks[squad.slots[man] as usize].distance);
            loop {
                match squad.ends(man) & self.nearer[usize::from(distance).saturating_sub(gain)].0[0][class] {
                    0 => break,
                    better => (gain, leader) = (gain + 1, Some((man, better))),
                }
            }
        }
        leader.map(|(man, ends)| (squad.mv(layout, Part::Ends, man, ends.trailing_zeros() as usize), gain as i32))
    }

    fn first_gaining_step(&self, layout: Layout, squad: &Squad) -> Option<(Move, i32)> {
        let steps = |man: usize| squad.steps[man] & self.outlooks[squad.slots[man] as usize].steps;
        let man = squad.men().find(|&man| steps(man) != 0)?;
        Some((squad.mv(layout, Part::Steps, man, steps(man).trailing_zeros() as usize), 1))
    }
}

fn distances_to(goal: CellSet, metric: Metric) -> [u8; CELLS] {
    let files: [i8; CELLS] = const { super::lookups::table!(CELLS, code => (code % SPAN) as i8) };
    let ranks: [i8; CELLS] = const { super::lookups::table!(CELLS, code => (code / SPAN) as i8) };
    let mut distances = [u8::MAX; CELLS];
    for cell in goal {
        let (file, rank) = (cell.file() as i8, cell.rank() as i8);
        for (distance, (&from_file, &from_rank)) in distances.iter_mut().zip(files.iter().zip(&ranks)) {
            *distance = metric.length(from_file.wrapping_sub(file), from_rank.wrapping_sub(rank)).min(*distance);
        }
    }
    distances
}

/// How the moves of one position gain.
#[derive(Clone, Copy)]
pub(crate) enum Goals<'a> {
    /// There is no goal, and nothing gains.
    None,
    /// All the men head for one goal.
    One(&'a GoalMap),
    /// The army heads for the nearer of two goals. Beside each is how much further away it is than that.
    Nearer([(&'a GoalMap, i32); 2]),
    /// Each man has a target of its own, by its number, and steps along the diagonals.
    Each(Roster, &'a Targets),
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
            Self::Each(roster, targets) => targets.gain(roster.number_on(from), from, to),
        }
    }

    /// The gain of any move.
    #[inline]
    pub fn gain_of(&self, mv: Move) -> i32 {
        if let MoveKind::Travel { from, to } = mv.kind() { self.gain(from, to) } else { 0 }
    }

    /// [`gain`](Self::gain), made ready to be asked many times.
    #[inline(always)]
    pub fn for_many(&self) -> impl Fn(Cell, Cell) -> i32 {
        let numbers = if let Self::Each(roster, targets) = self { Some((roster.numbers(), *targets)) } else { None };
        move |from, to| match &numbers {
            Some((numbers, targets)) => targets.gain(numbers.on(from), from, to),
            None => self.gain(from, to),
        }
    }

    #[inline]
    pub(super) fn retain_gaining(&self, layout: Layout, squad: &mut Squad) {
        match self {
            Self::One(goal) => goal.retain_gaining(layout, squad),
            Self::Each(roster, targets) if !squad.has_low_end() => {
                let numbers = roster.numbers();
                squad.narrow_steps(|slot| {
                    let cell = layout.cell(0, slot.index());
                    targets.gaining_steps(numbers.on(cell), cell)
                });
            }
            _ => self.retain_one_by_one(layout, squad),
        }
    }

    #[inline(never)]
    fn retain_one_by_one(&self, layout: Layout, squad: &mut Squad) {
        squad.retain(layout, |from, to| self.gain(from, to) > 0);
    }
}
