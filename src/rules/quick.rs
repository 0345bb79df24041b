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

/// More steps than any army has left.
const FAR: i16 = 10_000;

/// What a move needs to know of its origin, or of its destination.
#[derive(Clone, Copy)]
struct End {
    key: u64,
    /// The steps to the goal, as a man leaves the cell and as it arrives. Where the quick way does not hold, they are
    /// `FAR` out, so that the move seems to finish the army. Then one test finds both.
    leaving: i16,
    arriving: i16,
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
    /// A man's arrival on `watched` may fill a goal.
    #[inline(never)]
    pub fn new(seating: &Seating, seats: &[Seat], army: Army, layout: Layout, watched: CellSet) -> Box<Self> {
        let seat = &seats[army];
        let mut quick = Box::new(Self {
            army: ArmyMask::of(army.index()),
            lane: core::array::from_fn(|index| if index == army.index() { u16::MAX } else { 0 }),
            next: seat.next,
            next_steps: seats[seat.next].mover.sidesteps(seats.len()),
            ends_round: (seat.next == seating.options.first).into(),
            ends: [End { key: 0, leaving: FAR, arriving: -FAR, mask: CellMask::default() }; CODES],
        });
        for (&cell, &distance) in seating.board.by_index().iter().zip(&seat.distances) {
            if let Some(mask) = CellMask::new(layout.slot(cell)) {
                let arriving = if watched.contains(cell) { -FAR } else { distance.into() };
                quick.ends[cell.code()] = End { key: man_key(army, 0, cell), leaving: distance.into(), arriving, mask };
            }
        }
        quick
    }

    /// The position after a move of this army, if it is plain that nobody finishes and that the game goes on.
    #[inline(always)]
    pub fn play(&self, position: &Position, mv: Move) -> Option<Position> {
        let (from, to) = (&self.ends[(mv.bits() >> 16) as usize % CODES], &self.ends[mv.bits() as usize % CODES]);
        let gain = from.leaving as i32 - to.arriving as i32;
        if position.round >= position.quick_until || position.distances[position.turn.index() % 8] as i32 <= gain {
            return None;
        }
        // No word's place depends on the move. So the compiler writes the copy once, in vectors, to where it is wanted.
        let mut next = *position;
        (next.turn, next.round) = (self.next, position.round + self.ends_round);
        next.men_key ^= from.key ^ to.key;
        for army in 0..8 {
            next.distances[army] = next.distances[army].wrapping_sub(gain as u16 & self.lane[army]);
        }
        next.planes.move_man(&self.army, from.mask, to.mask);
        // An army that has men to drop may not step, but it always has room to drop them.
        if self.next_steps.are_open(&next.planes) { Some(next) } else { None }
    }
}
