//! Salta's steps and jumps as shifts. Its board is one word, bit `(11 * rank + file) / 2`: the eleventh file is a gap
//! that a step off either side falls into.

use crate::board::Direction::{self, NorthEast, NorthWest, SouthEast, SouthWest};
use crate::game::{Army, Move};
use crate::movegen::{Isa, Layout, MoveSet, Ones, Writer};
use crate::rules::Position;

/// Ranks come in pairs of ten cells and a gap after the first five.
const BOARD: u64 = {
    let two_ranks = 0b111_1101_1111;
    two_ranks | two_ranks << 11 | two_ranks << 22 | two_ranks << 33 | two_ranks << 44
};

/// Green's two forward directions, then Red's.
const DIAGONALS: [Direction; 4] = [NorthWest, NorthEast, SouthEast, SouthWest];

#[inline(always)]
const fn shift(cells: u64, direction: Direction, steps: i32) -> u64 {
    let (files, ranks) = direction.delta();
    cells.rotate_left((steps * (11 * ranks as i32 + files as i32) / 2) as u32)
}

/// The men, as one army sees them.
#[derive(Clone, Copy)]
pub(super) struct Lineup {
    pub own: u64,
    enemy: u64,
    /// All ones for the way that the army faces: up the board, or down it.
    jumpers: [u64; 2],
}

impl Lineup {
    #[inline(always)]
    pub fn of(position: &Position, army: Army) -> Self {
        let men = |army| position.planes.low_word(army % 2, 0) & BOARD;
        let if_green = all_if_zero(army.index() as u64);
        Self { own: men(army.index()), enemy: men(army.index() + 1), jumpers: [if_green, !if_green] }
    }

    #[inline(always)]
    pub fn opponent(self) -> Self {
        Self { own: self.enemy, enemy: self.own, jumpers: [self.jumpers[1], self.jumpers[0]] }
    }

    pub fn after(self, from: u64, to: u64) -> Self {
        Self { own: self.own ^ from ^ to, ..self }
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
            let before_empty = shift(self.empty(), DIAGONALS[way], -1);
            steps[way] = self.own & before_empty;
            jumps[way] = self.own & self.jumpers[way / 2] & shift(self.enemy & before_empty, DIAGONALS[way], -1);
        }
        Slides { steps, jumps }
    }

    #[inline(always)]
    pub fn has_at_most_one_exit(self) -> bool {
        self.exits() & self.exits().wrapping_sub(1) == 0
    }

    #[inline(always)]
    pub fn can_step(self) -> bool {
        self.exits() != 0
    }

    /// The cells that a man can step to.
    #[inline(always)]
    fn exits(self) -> u64 {
        self.empty() & DIAGONALS.iter().fold(0, |all, &direction| all | shift(self.own, direction, 1))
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

/// Moves, as the men that can make each kind, by direction.
#[derive(Clone, Copy)]
pub(super) struct Slides {
    steps: [u64; 4],
    jumps: [u64; 4],
}

impl Slides {
    #[inline(always)]
    pub fn count(&self) -> usize {
        // A man cannot both step and jump one way.
        (0..4).map(|way| (self.steps[way] | self.jumps[way]).count_ones() as usize).sum()
    }

    /// Gives the steps of the man on a bit: the high nibble of a squad's byte.
    #[inline(always)]
    fn steps_by_man(&self) -> impl Fn(usize) -> u8 {
        const PAIRS: u64 = 0x3333_3333_3333_3333;
        const SINGLES: u64 = 0x5555_5555_5555_5555;
        // Swaps blocks of bits until each bit has a nibble, in the order of `Direction::ALL`.
        let [north_west, north_east, south_east, south_west] = self.steps;
        let mut words = [north_west, south_east, north_east, south_west];
        for (a, b, size, low_bits) in [(0, 2, 2, PAIRS), (1, 3, 2, PAIRS), (0, 1, 1, SINGLES), (2, 3, 1, SINGLES)] {
            let differing = (words[a] >> size ^ words[b]) & low_bits;
            (words[a], words[b]) = (words[a] ^ differing << size, words[b] ^ differing);
        }
        move |bit| (words[bit % 4] >> (bit & 60)) as u8 & 15
    }

    #[inline(always)]
    fn jumps_of(&self, bit: usize) -> u64 {
        self.without_steps().destinations(1 << bit)
    }

    /// Writes the moves of `men`, in the order of a set.
    #[inline(always)]
    pub fn write<I: Isa>(&self, isa: I, men: u64, writer: &mut Writer<'_>) -> Option<()> {
        let steps = self.steps_by_man();
        writer.diagonal_steps(isa, Layout::Dark, Ones(men).map(|bit| (bit, steps(bit))))?;
        for from in Ones(union(&self.jumps)) {
            for to in Ones(self.jumps_of(from)) {
                writer.push(Move::new(Layout::Dark.cell(0, from), Layout::Dark.cell(0, to)))?;
            }
        }
        Some(())
    }

    #[inline(always)]
    pub fn fill_set(&self, men: u64, set: &mut MoveSet<'_>) {
        let steps = self.steps_by_man();
        set.first.fill_from_word(men, |bit| steps(bit) << 4, self.has_jump().then_some(|bit| self.jumps_of(bit)));
    }

    /// The men that have a move.
    #[inline(always)]
    fn origins(&self) -> u64 {
        union(&self.steps) | union(&self.jumps)
    }

    /// Where some men can go.
    #[inline(always)]
    pub fn destinations(&self, origins: u64) -> u64 {
        let mut all = 0;
        for (way, &direction) in DIAGONALS.iter().enumerate() {
            all |= shift(self.steps[way] & origins, direction, 1) | shift(self.jumps[way] & origins, direction, 2);
        }
        all
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.origins() == 0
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
    pub fn jumps_if_any(mut self) -> Self {
        let may_step = all_if_zero(union(&self.jumps));
        self.steps.iter_mut().for_each(|men| *men &= may_step);
        self
    }

    #[inline(always)]
    pub fn without_steps(self) -> Self {
        Self { steps: [0; 4], ..self }
    }

    /// Leaves out the steps that would leave the opponent no move, unless every move would.
    #[cold]
    pub fn without_blockades(self, men: Lineup) -> Self {
        let leaves_a_move = |from: u64, to: u64| !men.after(from, to).opponent().moves().is_empty();
        if self.any(leaves_a_move) { self.retain_steps(leaves_a_move) } else { self }
    }

    /// Whether the origin and destination of any move pass `test`.
    fn any(&self, test: impl Fn(u64, u64) -> bool) -> bool {
        bits(self.origins()).any(|from| bits(self.destinations(from)).any(|to| test(from, to)))
    }

    /// Keeps the steps whose origin and destination pass `test`, and all jumps.
    fn retain_steps(mut self, test: impl Fn(u64, u64) -> bool) -> Self {
        for (men, direction) in self.steps.iter_mut().zip(DIAGONALS) {
            *men = bits(*men).filter(|&man| test(man, shift(man, direction, 1))).sum();
        }
        self
    }
}

/// Each bit of a word, on its own.
fn bits(word: u64) -> impl Iterator<Item = u64> {
    Ones(word).map(|bit| 1 << bit)
}
