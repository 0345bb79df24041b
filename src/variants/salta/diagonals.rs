//! Salta's steps and jumps as shifts. Its board is one word, bit `(11 * rank + file) / 2`: the eleventh file is a gap
//! that a step off either side falls into.

use fearless_simd::Simd;

use crate::board::Direction::{self, NorthEast, NorthWest, SouthEast, SouthWest};
use crate::game::Army;
use crate::jump::{MoveWriter, Packed};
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
pub(super) struct Men {
    own: u64,
    enemy: u64,
    is_green: bool,
}

impl Men {
    #[inline(always)]
    pub fn of(position: &Position, army: Army) -> Self {
        let men = |army| position.planes.first_word(army) & BOARD;
        Self { own: men(army.index()), enemy: men(army.index() + 1), is_green: army.index() == 0 }
    }

    #[inline(always)]
    pub fn opponent(self) -> Self {
        Self { own: self.enemy, enemy: self.own, is_green: !self.is_green }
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
    pub fn moves(self) -> MoveSets {
        let empty = self.empty();
        let steps = DIAGONALS.map(|direction| self.own & shift(empty, direction, -1));
        let forward = forward(self.is_green);
        let jumps = forward.map(|direction| self.own & shift(self.enemy & shift(empty, direction, -1), direction, -1));
        MoveSets { steps, jumps, is_green: self.is_green }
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

#[inline(always)]
fn forward(is_green: bool) -> [Direction; 2] {
    if is_green { [NorthWest, NorthEast] } else { [SouthEast, SouthWest] }
}

/// Moves, as the men that can make each kind.
#[derive(Clone, Copy)]
pub(crate) struct MoveSets {
    steps: [u64; 4],
    /// In the army's two forward directions.
    jumps: [u64; 2],
    is_green: bool,
}

impl MoveSets {
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.steps.iter().chain(&self.jumps).map(|men| men.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn write<S: Simd, M: Packed>(&self, writer: &mut MoveWriter<'_, S, M>) -> Option<()> {
        if self.has_jump() {
            let forward = forward(self.is_green);
            writer.slides(self.jumps[0], forward[0], 2)?;
            writer.slides(self.jumps[1], forward[1], 2)?;
        }
        if self.has_step() {
            for (men, direction) in self.steps.into_iter().zip(DIAGONALS) {
                writer.slides(men, direction, 1)?;
            }
        }
        Some(())
    }

    /// The men that have a move.
    #[inline(always)]
    pub fn origins(&self) -> u64 {
        self.steps.iter().chain(&self.jumps).fold(0, |all, men| all | men)
    }

    /// Where some men can go.
    #[inline(always)]
    pub fn destinations(&self, origins: u64) -> u64 {
        self.kinds().fold(0, |all, (men, direction, steps)| all | shift(men & origins, direction, steps))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.origins() == 0
    }

    #[inline(always)]
    pub(super) fn has_jump(&self) -> bool {
        self.jumps[0] | self.jumps[1] != 0
    }

    #[inline(always)]
    pub(super) fn has_step(&self) -> bool {
        self.steps.iter().fold(0, |all, men| all | men) != 0
    }

    /// Takes no branch: whether a jump is due is hard to predict.
    #[inline(always)]
    pub(super) fn drop_steps_if(&mut self, condition: bool) {
        self.steps = self.steps.map(|men| men & u64::from(condition).wrapping_sub(1));
    }

    /// Whether the origin and destination of any move pass `test`.
    pub(super) fn any(&self, test: impl Fn(u64, u64) -> bool) -> bool {
        self.kinds().any(|(men, direction, steps)| bits(men).any(|man| test(man, shift(man, direction, steps))))
    }

    /// Keeps the steps whose origin and destination pass `test`, and all jumps.
    pub(super) fn retain_steps(mut self, test: impl Fn(u64, u64) -> bool) -> Self {
        for (men, direction) in self.steps.iter_mut().zip(DIAGONALS) {
            *men = bits(*men).filter(|&man| test(man, shift(man, direction, 1))).sum();
        }
        self
    }

    #[inline(always)]
    fn kinds(&self) -> impl Iterator<Item = (u64, Direction, i32)> {
        let steps = self.steps.into_iter().zip(DIAGONALS).map(|(men, direction)| (men, direction, 1));
        steps.chain(self.jumps.into_iter().zip(forward(self.is_green)).map(|(men, direction)| (men, direction, 2)))
    }
}

/// Each bit of a word, on its own.
fn bits(word: u64) -> impl Iterator<Item = u64> {
    (0..u64::BITS).map(|bit| 1 << bit).filter(move |bit| word & bit != 0)
}
