//! Which man is which, where each has a target of its own.

use super::backend::portable;
use super::bitboard::Words;
use super::word::{Isa, Word};
use crate::board::{Cell, Direction, SPAN};

/// The men of an army in which each is distinct.
pub(crate) const NUMBERED_MEN: usize = 15;

/// Room for the place of any dark cell of 10 × 10.
const PLACES: usize = 128;

/// Distinct men stand on dark cells, whose codes are even. Half of such a code fits a byte.
#[inline(always)]
const fn place(cell: Cell) -> usize {
    cell.code() / 2 % PLACES
}

/// The places that an army's distinct men stand on, a byte each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Roster([u64; 2]);

impl Roster {
    pub fn new(men: &[Cell]) -> Self {
        let places = men.iter().rfold(0, |places, &cell| places << 8 | place(cell) as u128);
        Self([places as u64, (places >> 64) as u64])
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..NUMBERED_MEN).map(move |number| Cell::from_code(2 * self.place(number)))
    }

    /// The number of the man on a cell that has one.
    #[inline(always)]
    pub fn number_on(self, cell: Cell) -> usize {
        // All 16 bytes at once: the lowest byte that the subtraction borrows from is the first that matches.
        const ONES: u128 = u128::MAX / 0xff;
        let differences =
            (u128::from(self.0[1]) << 64 | u128::from(self.0[0])) ^ u128::from_ne_bytes([place(cell) as u8; 16]);
        let matches = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        (matches.trailing_zeros() as usize / 8).min(NUMBERED_MEN - 1)
    }

    /// Both armies' rosters, with one man moved. Like the planes, they are rewritten whole.
    #[inline(always)]
    pub fn moved([first, second]: [Self; 2], army: usize, number: usize, from: Cell, to: Cell) -> [Self; 2] {
        #[inline(always)]
        fn in_vectors<I: Isa>(isa: I, both: Words, word: usize, change: u64) -> Words {
            static LONE_WORD: [u64; 7] = [0, 0, 0, u64::MAX, 0, 0, 0];
            let chosen = *LONE_WORD[3 - word % 4..].first_chunk().expect("there is room");
            I::words(isa.quad(both) ^ isa.quad(chosen).keep(change))
        }
        let (both, change) = ([first.0[0], first.0[1], second.0[0], second.0[1]], (place(from) ^ place(to)) as u64);
        let [a, b, c, d] = in_vectors(portable(), both, 2 * army + number / 8, change << (8 * (number % 8)));
        [Self([a, b]), Self([c, d])]
    }

    #[inline(always)]
    fn place(self, number: usize) -> usize {
        (self.0[number / 8] >> (8 * (number % 8))) as usize % PLACES
    }

    /// Which man stands where, for many questions about one position.
    #[inline(always)]
    pub(super) fn numbers(self) -> Numbers {
        let mut numbers = [0; PLACES];
        (0..NUMBERED_MEN).for_each(|number| numbers[self.place(number)] = number as u8);
        Numbers(numbers)
    }
}

/// By place, the number of the man there.
#[derive(Clone)]
pub(super) struct Numbers([u8; PLACES]);

impl Numbers {
    #[inline(always)]
    pub fn on(&self, cell: Cell) -> usize {
        self.0[place(cell)].into()
    }
}

/// The targets of an army's distinct men, which step along the diagonals.
pub(crate) struct Targets {
    pub cells: [Cell; NUMBERED_MEN],
    /// For each man and place, the steps to its target, and a bit for each direction in which a step gains.
    ahead: [[(u8, u8); PLACES]; NUMBERED_MEN + 1],
}

impl Targets {
    /// It makes few calls, since each is slow at compile time.
    pub const fn new(cells: [Cell; NUMBERED_MEN]) -> Self {
        let (mut ahead, mut entry) = ([[(0, 0); PLACES]; NUMBERED_MEN + 1], 0);
        while entry < NUMBERED_MEN * PLACES {
            let (from, to, span) = (2 * (entry % PLACES) as i16, cells[entry / PLACES].code() as i16, SPAN as i16);
            let (files, ranks) = (to % span - from % span, to / span - from / span);
            let steps = if files * files > ranks * ranks { files } else { ranks }.abs();
            // A step gains if it leaves the man nearer than `steps` along both axes.
            let (east, west) = (files > 1 - steps, files < steps - 1);
            let (north, south) = (ranks > 1 - steps, ranks < steps - 1);
            let gaining = ((north && east) as u8) << Direction::NorthEast as u8
                | ((north && west) as u8) << Direction::NorthWest as u8
                | ((south && east) as u8) << Direction::SouthEast as u8
                | ((south && west) as u8) << Direction::SouthWest as u8;
            ahead[entry / PLACES][entry % PLACES] = (steps as u8, gaining);
            entry += 1;
        }
        Self { cells, ahead }
    }

    #[inline(always)]
    pub fn distance(&self, number: usize, cell: Cell) -> u8 {
        self.ahead[number % 16][place(cell)].0
    }

    #[inline(always)]
    pub fn gain(&self, number: usize, from: Cell, to: Cell) -> i32 {
        self.distance(number, from) as i32 - self.distance(number, to) as i32
    }

    #[inline(always)]
    pub(super) fn gaining_steps(&self, number: usize, cell: Cell) -> u8 {
        self.ahead[number % 16][place(cell)].1
    }
}
