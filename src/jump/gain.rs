//! How many steps nearer to its goal a move brings a man.

use alloc::vec::Vec;

use super::bitboard::{Bitboard, SLOTS};
use super::layout::Layout;
use super::squad::{Part, SQUAD, Squad};
use crate::board::{CELLS, Cell, CellSet, Direction, Metric, SPAN};
use crate::game::Move;

/// No two cells are further apart, however steps are counted.
const FARTHEST: usize = 2 * (SPAN - 1);

/// Cells for men to reach, and how far each cell is from them.
#[derive(Clone)]
pub(crate) struct Goal {
    pub cells: CellSet,
    pub bits: Bitboard,
    /// By a cell's code, the steps to the nearest of them.
    distances: [u8; CELLS],
    /// By slot: the cell's distance, and a bit for each direction in which a step gains.
    outlooks: Vec<[u8; 2]>,
    /// For each distance, the cells that are nearer than that.
    nearer: Vec<Bitboard>,
}

impl Goal {
    /// With no cells, every distance is 0.
    pub fn new(layout: Layout, board: CellSet, metric: Metric, cells: CellSet) -> Self {
        let distances = if cells.is_empty() { [0; CELLS] } else { distances_to(cells, metric) };
        let (mut outlooks, mut nearer) = (alloc::vec![[0; 2]; SLOTS], alloc::vec![Bitboard::default(); FARTHEST + 2]);
        for cell in board {
            let distance = distances[cell.code()];
            // What lies past an edge does not matter, since no step leads there.
            let beyond = |way: Direction| distances.get(cell.code().wrapping_add_signed(way.code_delta()));
            let gains = |way| u8::from(beyond(way).is_some_and(|&next| next < distance)) << way as u8;
            outlooks[layout.slot(cell).index()] = [distance, Direction::ALL.into_iter().map(gains).sum()];
            nearer[usize::from(distance) + 1].insert(layout.slot(cell));
        }
        (1..nearer.len()).for_each(|distance| nearer[distance] = nearer[distance] | nearer[distance - 1]);
        Self { cells, bits: layout.pack(cells), distances, outlooks, nearer }
    }

    #[inline]
    pub fn distance(&self, cell: Cell) -> u8 {
        self.distances[cell.code()]
    }

    #[inline]
    pub fn gain(&self, from: Cell, to: Cell) -> i32 {
        self.distances[from.code()] as i32 - self.distances[to.code()] as i32
    }

    fn retain_gaining(&self, squad: &mut Squad) {
        let outlooks = &self.outlooks[..SLOTS];
        for man in squad.men() {
            let [distance, steps] = outlooks[squad.slot(man).index()];
            squad.narrow(man, steps, self.nearer[distance as usize].class(squad.slot(man).class()));
        }
    }

    /// A move of the greatest gain, or `None` unless some step gains and the chains are all in the low half.
    pub(super) fn best(&self, layout: Layout, squad: &Squad) -> Option<(Move, i32)> {
        let (outlooks, mut stepper) = (&self.outlooks[..SLOTS], SQUAD);
        for man in squad.men().rev() {
            let gains = squad.steps[man] & outlooks[squad.slot(man).index()][1] != 0;
            stepper = core::hint::select_unpredictable(gains, man, stepper);
        }
        if stepper == SQUAD || layout == Layout::Wide && squad.high_ends != [0; SQUAD] {
            return None;
        }
        // No step gains more than 1. A chain takes the lead by gaining more than the leader.
        let steps = squad.steps[stepper] & outlooks[squad.slot(stepper).index()][1];
        let (mut gain, mut leader) = (1, (Part::Steps, stepper, u64::from(steps)));
        for man in squad.men() {
            let slot = squad.slot(man);
            loop {
                let to_beat = usize::from(outlooks[slot.index()][0]).saturating_sub(gain);
                match squad.ends(man) & self.nearer[to_beat].0[0][slot.class()] {
                    0 => break,
                    better => (gain, leader) = (gain + 1, (Part::Ends, man, better)),
                }
            }
        }
        Some((squad.mv(layout, leader.0, leader.1, leader.2.trailing_zeros() as usize), gain as i32))
    }
}

fn distances_to(goal: CellSet, metric: Metric) -> [u8; CELLS] {
    let files: [i8; CELLS] = const { super::tables::table!(CELLS, code => (code % SPAN) as i8) };
    let ranks: [i8; CELLS] = const { super::tables::table!(CELLS, code => (code / SPAN) as i8) };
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
pub(crate) enum Gauge<'a> {
    /// All the men head for one goal.
    One(&'a Goal),
    /// The army heads for the nearer of two goals. Beside each is how much further away it is than that.
    Nearer([(&'a Goal, i32); 2]),
    /// Each man has a target of its own. They stand in the order of the squad.
    Each(Metric, [Cell; 16]),
}

impl Gauge<'_> {
    /// `man` is the mover's place in its squad.
    #[inline]
    pub fn gain(&self, man: usize, from: Cell, to: Cell) -> i32 {
        match *self {
            Self::One(goal) => goal.gain(from, to),
            Self::Nearer([(a, a_behind), (b, b_behind)]) => {
                (a.gain(from, to) - a_behind).max(b.gain(from, to) - b_behind)
            }
            Self::Each(metric, targets) => {
                let target = targets[man % targets.len()];
                metric.between(from, target) as i32 - metric.between(to, target) as i32
            }
        }
    }

    #[inline]
    pub(super) fn retain_gaining(&self, layout: Layout, squad: &mut Squad) {
        match self {
            Self::One(goal) => goal.retain_gaining(squad),
            _ => squad.retain(layout, &|man, from, to| self.gain(man, from, to) > 0),
        }
    }
}
