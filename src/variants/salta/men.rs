//! Salta's men in a few words, and their steps and jumps as shifts. The board is one word, by [`dark_bit`].

use alloc::boxed::Box;
use core::array::from_fn;

use crate::board::Cell;
use crate::board::Direction::{self, NorthEast, NorthWest, SouthEast, SouthWest};
use crate::game::hash::man_key;
use crate::game::{Army, Move};
use crate::movegen::backend::portable;
use crate::movegen::word::{Isa, Word, table, unroll};
use crate::movegen::{Ones, Planes, SlideTable};
use crate::rules::{DARK_CELLS, Position, dark_bit};

pub(super) const MEN: usize = 15;

/// Ranks come in pairs of ten cells, with a gap after the first five.
const BOARD: u64 = {
    let two_ranks = 0b111_1101_1111;
    two_ranks | two_ranks << 11 | two_ranks << 22 | two_ranks << 33 | two_ranks << 44
};

/// Green's two forward directions, then Red's. A "way" is an index into these.
const DIAGONALS: [Direction; 4] = [NorthWest, NorthEast, SouthEast, SouthWest];
/// How many bits up a step leads.
const STRIDES: [i32; 4] = [5, 6, -5, -6];

#[inline(always)]
const fn shift(cells: u64, way: usize, steps: i32) -> u64 {
    cells.rotate_left((steps * STRIDES[way]) as u32)
}

/// Both armies, as a position keeps them.
#[derive(Clone, Copy)]
pub(super) struct Men {
    armies: [u64; 2],
    /// Each man's number, a binary digit to a word.
    numbers: [u64; 4],
    /// For each way, the men that gain by a step.
    gaining: [u64; 4],
}

/// For each four bits, a word of all ones or all zeros.
static DIGITS: [[u64; 4]; 16] = table!(16, bits => table!(4, digit => (bits as u64 >> digit & 1).wrapping_neg()));

impl Men {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let [a, b, c, d, e, f, g, h, i, j, ..] = position.planes.0;
        Self { armies: [a, b], numbers: [c, d, e, f], gaining: [g, h, i, j] }
    }

    #[inline(always)]
    pub fn number_on(&self, bit: usize) -> usize {
        (0..4).map(|digit| (self.numbers[digit] >> bit & 1) << digit).sum::<u64>() as usize
    }

    /// The words of a position in which a man has left the cell `from`, if any, for the empty cell `to`.
    #[inline(always)]
    pub fn changed(&self, army: Army, number: usize, from: u64, to: u64, prospect: &Prospect) -> Planes {
        #[inline(always)]
        fn in_vectors<I: Isa>(isa: I, words: [u64; 4], digits: usize, from: u64, to: u64) -> [u64; 4] {
            I::words(isa.quad(words).keep(!from) | isa.quad(DIGITS[digits % 16]).keep(to))
        }
        let [green, red] = self.armies;
        let [a, b, ..] = in_vectors(portable(), [green, red, 0, 0], army.index() % 2 + 1, from, to);
        let [c, d, e, f] = in_vectors(portable(), self.numbers, number, from, to);
        let [g, h, i, j] = in_vectors(portable(), self.gaining, prospect.gaining.into(), from, to);
        Planes([a, b, c, d, e, f, g, h, i, j, 0, 0, 0, 0, 0])
    }

    /// An army's cells, by number.
    #[inline]
    pub fn in_order(&self, army: Army) -> [Cell; MEN] {
        let has_number = |number: usize| {
            (0..4)
                .fold(self.armies[army.index() % 2], |men, digit| men & !(self.numbers[digit] ^ DIGITS[number][digit]))
        };
        from_fn(|number| DARK_CELLS[has_number(number).trailing_zeros() as usize % 64])
    }
}

/// What one man on one cell adds to a position.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub key: u64,
    /// The steps to its target, in its army's place.
    pub distances: [u16; 2],
    /// A bit for each way in which a step gains.
    gaining: u8,
}

/// By army, number and bit.
pub(super) struct Prospects(Box<[Prospect; 2 * 16 * 64]>);

impl Prospects {
    pub fn new(targets: [[Cell; MEN]; 2]) -> Self {
        let prospect = |index: usize| {
            let (army, number, cell) = (index / 1024, index / 64 % 16, DARK_CELLS[index % 64]);
            let target = targets[army][number % MEN];
            let (files, ranks) = (target.file() as i8 - cell.file() as i8, target.rank() as i8 - cell.rank() as i8);
            let left_after = |(east, north): (i8, i8)| (files - east).abs().max((ranks - north).abs()) as u8;
            let gains = |way: usize| u8::from(left_after(DIAGONALS[way].delta()) < left_after((0, 0))) << way;
            let key = man_key(Army::new(army as u8), number, cell);
            let distances = from_fn(|place| if place == army { left_after((0, 0)).into() } else { 0 });
            Prospect { key, distances, gaining: (0..4).map(gains).sum() }
        };
        Self(Box::<[_]>::from_iter((0..2 * 16 * 64).map(prospect)).try_into().ok().expect("the lengths agree"))
    }

    #[inline(always)]
    pub fn of(&self, army: Army, number: usize, bit: usize) -> &Prospect {
        &self.0[army.index() % 2 * 1024 + number % 16 * 64 + bit % 64]
    }

    #[inline(always)]
    pub fn gain(&self, men: &Men, army: Army, from: usize, to: usize) -> i32 {
        let distance = |bit| i32::from(self.of(army, men.number_on(from), bit).distances[army.index() % 2]);
        distance(from) - distance(to)
    }
}

/// The men, as one army sees them.
#[derive(Clone, Copy)]
pub(super) struct Duel {
    own: u64,
    enemy: u64,
    /// All ones for the way that the army faces: up the board, or down it.
    jumpers: [u64; 2],
}

impl Duel {
    #[inline(always)]
    pub fn of(position: &Position, army: Army) -> Self {
        let (men, if_green) = (|army: usize| position.planes.0[army % 2] & BOARD, all_if_zero(army.index() as u64));
        Self { own: men(army.index()), enemy: men(army.index() + 1), jumpers: [if_green, !if_green] }
    }

    /// Whether an army has a step along one of the diagonals, and will have one when a man has come to `filled`.
    #[inline(always)]
    pub fn keeps_a_step(position: &Position, army: Army, filled: usize) -> bool {
        let words = &position.planes.0;
        let (own, taken) = (words[army.index() % 2], words[0] | words[1] | 1 << filled);
        (shift(own, 0, 1) | shift(own, 2, 1)) & BOARD & !taken != 0
    }

    #[inline(always)]
    pub fn opponent(self) -> Self {
        Self { own: self.enemy, enemy: self.own, jumpers: [self.jumpers[1], self.jumpers[0]] }
    }

    #[inline(always)]
    fn empty(self) -> u64 {
        BOARD & !(self.own | self.enemy)
    }

    /// Every step and jump, before the duty to jump and the ban on blockades.
    #[inline(always)]
    pub fn moves(self) -> Slides {
        let (mut steps, mut jumps) = ([0; 4], [0; 4]);
        for way in 0..4 {
            let before_empty = shift(self.empty(), way, -1);
            steps[way] = self.own & before_empty;
            jumps[way] = self.own & self.jumpers[way / 2] & shift(self.enemy & before_empty, way, -1);
        }
        Slides { steps, jumps, men: self.own }
    }

    /// The cells that a man can step to.
    #[inline(always)]
    fn exits(self) -> u64 {
        self.empty() & (shift(self.own, 0, 1) | shift(self.own, 1, 1) | shift(self.own, 2, 1) | shift(self.own, 3, 1))
    }

    #[inline(always)]
    pub fn has_at_most_one_exit(self) -> bool {
        self.exits() & self.exits().wrapping_sub(1) == 0
    }
}

/// All ones if a word of at most 63 bits is zero. Whose turn it is, and whether a jump is due, are hard to predict, and
/// the compiler turns a comparison into a branch.
#[inline(always)]
fn all_if_zero(word: u64) -> u64 {
    (word.wrapping_sub(1).cast_signed() >> 63).cast_unsigned()
}

#[inline(always)]
fn union(sets: &[u64; 4]) -> u64 {
    sets[0] | sets[1] | sets[2] | sets[3]
}

/// Moves, as the men that can make each kind, by way.
#[derive(Clone, Copy)]
pub(super) struct Slides {
    steps: [u64; 4],
    jumps: [u64; 4],
    men: u64,
}

/// Room for four moves from every cell, and for the last four to be written whole.
pub(super) type Room = [Move; 256 + 4];

/// For each set of ways, what each of them adds to a move that goes nowhere.
static STEPS: [[u32; 4]; 16] = table!(16, ways => {
    let (mut offsets, mut rest) = ([0; 4], ways);
    while rest != 0 {
        offsets[(ways ^ rest).count_ones() as usize] = DIAGONALS[rest.trailing_zeros() as usize].code_delta() as u32;
        rest &= rest - 1;
    }
    offsets
});
static STEP_COUNTS: [u8; 16] = table!(16, ways => ways.count_ones() as u8);
static STANDSTILLS: [u32; 64] = table!(64, bit => Move::new(DARK_CELLS[bit], DARK_CELLS[bit]).bits());

/// The kinds of step, and by army the kinds of jump, the greatest gain first.
static STEP_KINDS: SlideTable = {
    let [a, b, c, d] = DIAGONALS;
    SlideTable::new(
        DARK_CELLS,
        &[(a, 1, 1), (b, 1, 1), (c, 1, 1), (d, 1, 1), (a, 1, -1), (b, 1, -1), (c, 1, -1), (d, 1, -1)],
    )
};
static JUMP_KINDS: [SlideTable; 2] = [jump_kinds(NorthWest, NorthEast), jump_kinds(SouthEast, SouthWest)];

const fn jump_kinds(a: Direction, b: Direction) -> SlideTable {
    SlideTable::new(DARK_CELLS, &[(a, 2, 2), (b, 2, 2), (a, 2, 0), (b, 2, 0), (a, 2, -2), (b, 2, -2)])
}

impl Slides {
    #[inline(always)]
    pub fn count(&self) -> usize {
        // A man cannot both step and jump one way.
        (0..4).map(|way| (self.steps[way] | self.jumps[way]).count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn has_jump(&self) -> bool {
        union(&self.jumps) != 0
    }

    #[inline(always)]
    pub fn has_step(&self) -> bool {
        union(&self.steps) != 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        !self.has_step() && !self.has_jump()
    }

    #[inline(always)]
    pub fn contains(&self, from: Cell, to: Cell) -> bool {
        let (man, mut ends) = (1 << dark_bit(from), 0);
        unroll!(WAY < 4 => { ends |= shift(self.steps[WAY] & man, WAY, 1) | shift(self.jumps[WAY] & man, WAY, 2) });
        ends >> dark_bit(to) & 1 != 0
    }

    #[inline(always)]
    pub fn jumps_if_any(self) -> Self {
        let may_step = all_if_zero(union(&self.jumps));
        let [a, b, c, d] = self.steps;
        Self { steps: [a & may_step, b & may_step, c & may_step, d & may_step], ..self }
    }

    /// Leaves out the steps that would leave the opponent no move, unless every move would.
    #[cold]
    pub fn without_blockades(self, duel: Duel) -> Self {
        let leaving_a_move = |men: [u64; 4], length| {
            let leaves_a_move = |man, way| {
                !Duel { own: duel.own ^ man ^ shift(man, way, length), ..duel }.opponent().moves().is_empty()
            };
            from_fn(|way| Ones(men[way]).map(|bit| 1 << bit).filter(|&man| leaves_a_move(man, way)).sum())
        };
        let steps = leaving_a_move(self.steps, 1);
        if union(&steps) | union(&leaving_a_move(self.jumps, 2)) == 0 { self } else { Self { steps, ..self } }
    }

    /// Writes the moves, and says how many they are. Each man's steps are written at once, so that nothing branches.
    #[inline(always)]
    pub fn write(&self, room: &mut Room) -> usize {
        let (moved, mut len) = (|bit: usize, offset| Move::from_bits(STANDSTILLS[bit % 64].wrapping_add(offset)), 0_u8);
        if self.has_step() {
            let ways_of = self.ways_by_man();
            for bit in Ones(self.men) {
                let (ways, first) = (ways_of(bit), len as usize);
                unroll!(STEP < 4 => { room[first + STEP] = moved(bit, STEPS[ways][STEP]) });
                len += STEP_COUNTS[ways];
            }
        }
        if self.has_jump() {
            for (way, men) in DIAGONALS.into_iter().zip(self.jumps) {
                for bit in Ones(men) {
                    room[len as usize] = moved(bit, (2 * way.code_delta()) as u32);
                    len += 1;
                }
            }
        }
        len.into()
    }

    /// Gives the ways in which the man on a bit can step, as four bits.
    #[inline(always)]
    fn ways_by_man(&self) -> impl Fn(usize) -> usize {
        const PAIRS: u64 = 0x3333_3333_3333_3333;
        const SINGLES: u64 = 0x5555_5555_5555_5555;
        // Swaps blocks of bits until each bit has a nibble.
        let mut words = self.steps;
        for (a, b, size, low_bits) in [(0, 2, 2, PAIRS), (1, 3, 2, PAIRS), (0, 1, 1, SINGLES), (2, 3, 1, SINGLES)] {
            let differing = (words[a] >> size ^ words[b]) & low_bits;
            (words[a], words[b]) = (words[a] ^ differing << size, words[b] ^ differing);
        }
        move |bit| (words[bit % 4] >> (bit & 60)) as usize & 15
    }

    /// The kinds of jump if there is one, or else of step, and the men that can make each. A step gains 1 or loses 1.
    #[inline(always)]
    pub fn by_gain(&self, men: &Men, army: Army, prospects: &Prospects) -> ([u64; 8], &'static SlideTable) {
        if !self.has_jump() {
            let gains = |kind: usize| if kind < 4 { men.gaining[kind] } else { !men.gaining[kind - 4] };
            return (from_fn(|kind| self.steps[kind % 4] & gains(kind)), &STEP_KINDS);
        }
        let mut kinds = [0; 8];
        for side in 0..2 {
            let way = 2 * (army.index() % 2) + side;
            for from in Ones(self.jumps[side] | self.jumps[side + 2]) {
                let to = from.wrapping_add_signed(2 * STRIDES[way] as isize);
                kinds[((2 - prospects.gain(men, army, from, to)) as usize + side) % 8] |= 1 << from;
            }
        }
        (kinds, &JUMP_KINDS[army.index() % 2])
    }
}
