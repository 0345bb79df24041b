//! The quick way to play a move, which nearly every node of a search takes.
//!
//! It is inlined into the caller, and reads only what is here. Whatever it is not sure of, it leaves to the full rules.

use alloc::boxed::Box;

use super::position::Position;
use super::seat::Seat;
use crate::board::CellSet;
use crate::game::hash::man_key;
use crate::game::{Army, Move};
use crate::movegen::{ArmyMask, CellMask, Layout, Sidesteps};
use crate::options::Seating;

/// Room for either half of any move, so that looking one up takes no test.
const CODES: usize = 512;

/// What a move needs to know of its origin, or of its destination.
#[derive(Clone, Copy)]
struct End {
    key: u64,
    /// The next army's steps that stay open whatever happens here. There are none where the quick way does not hold.
    spared: u64,
    /// The steps to the goal.
    distance: i16,
    mask: CellMask,
}

/// What the quick way needs of one army's seat.
pub(super) struct QuickSeat {
    army: ArmyMask,
    /// All ones at the army's index.
    lane: [u16; 8],
    next: Army,
    /// Some steps of the next army.
    next_steps: Sidesteps,
    /// 1 if a new round begins after the army's turn, and otherwise 0.
    ends_round: u32,
    /// By a cell's code.
    ends: [End; CODES],
}

impl QuickSeat {
    /// Moves on `watched` may fill a goal.
    #[inline(never)]
    pub fn new(seating: &Seating, seats: &[Seat], army: Army, layout: Layout, watched: CellSet) -> Box<Self> {
        let seat = &seats[army];
        let mut quick = Box::new(Self {
            army: ArmyMask::of(army.index()),
            lane: core::array::from_fn(|index| if index == army.index() { u16::MAX } else { 0 }),
            next: seat.next,
            next_steps: seats[seat.next].mover.sidesteps(seats.len()),
            ends_round: (seat.next == seating.options.first).into(),
            ends: [End { key: 0, spared: 0, distance: 0, mask: CellMask::default() }; CODES],
        });
        for (&cell, &distance) in seating.board.by_index().iter().zip(&seat.distances) {
            if let Some(mask) = CellMask::new(layout.slot(cell)).filter(|_| !watched.contains(cell)) {
                let (key, spared) = (man_key(army, 0, cell), quick.next_steps.spared_by(layout.slot(cell)));
                quick.ends[cell.code()] = End { key, spared, distance: distance.into(), mask };
            }
        }
        quick
    }

    /// Whether it is plain that, after a move of this army, nobody finishes and the game goes on. An army that has men to
    /// drop may not step, but it always has room to drop them.
    #[inline(always)]
    pub fn is_plain(&self, position: &Position, mv: Move) -> bool {
        let (from, to, gain) = self.ends(mv);
        position.round < position.quick_until
            && position.distances[position.turn.index() % 8] as i32 > gain
            && self.next_steps.open(&position.planes) & from.spared & to.spared != 0
    }

    /// The position after such a move. No word's place depends on the move, so the compiler writes the copy once, in
    /// vectors, to where it is wanted.
    #[inline(always)]
    pub fn play(&self, position: &Position, mv: Move) -> Position {
        let (from, to, gain) = self.ends(mv);
        let mut distances = position.distances;
        for army in 0..8 {
            distances[army] = distances[army].wrapping_sub(gain as u16 & self.lane[army]);
        }
        Position {
            turn: self.next,
            round: position.round + self.ends_round,
            men_key: position.men_key ^ from.key ^ to.key,
            distances,
            planes: position.planes.with_man_moved(&self.army, from.mask, to.mask),
            ..*position
        }
    }

    #[inline(always)]
    fn ends(&self, mv: Move) -> (&End, &End, i32) {
        let (from, to) = (&self.ends[(mv.bits() >> 16) as usize % CODES], &self.ends[mv.bits() as usize % CODES]);
        (from, to, from.distance as i32 - to.distance as i32)
    }
}
