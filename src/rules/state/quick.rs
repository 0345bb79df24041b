//! The quick way to play a move and to see that the game goes on, which nearly every node of a search takes.
//!
//! It is inlined into the caller, and reads only what is here. Whatever it is not sure of, it leaves to the full rules.

use alloc::boxed::Box;
use alloc::vec;

use super::position::Position;
use super::seat::Seat;
use crate::board::{CELLS, CellSet};
use crate::game::hash::man_key;
use crate::game::{Army, Move, Turn};
use crate::movegen::word::each;
use crate::movegen::{Hand, Layout, Sidesteps, Spot};
use crate::options::{Aim, Seating};

/// What a man on a cell adds to a position. Where men are distinct, their family adds to the key and the distance.
#[derive(Clone, Copy, Default)]
pub(super) struct Footprint {
    pub key: u64,
    pub distance: u16,
    /// `None` where a move from the cell, or to it, cannot take the quick way.
    origin: Option<Spot>,
    destination: Option<Spot>,
}

/// What the quick way needs of one army's seat.
pub(crate) struct QuickSeat {
    hand: Hand,
    /// All ones at the army's index.
    lane: [u16; 8],
    sidesteps: Sidesteps,
    /// By a cell's code.
    pub(super) footprints: Box<[Footprint]>,
    pub turn: Turn,
    next: Army,
    /// 1 if a new round begins after the army's turn, and otherwise 0.
    ends_round: u32,
}

impl QuickSeat {
    /// A man's arrival on `watched` may fill a goal.
    #[inline(never)]
    pub fn new(seating: &Seating, seat: &Seat, layout: Layout, watched: CellSet) -> Self {
        let (army, are_alike) = (seat.turn.army(), !matches!(seating.sheet.aim, Aim::Targets(_)));
        let mut footprints = vec![Footprint::default(); CELLS];
        for (&cell, &distance) in seating.board.by_index().iter().zip(&seat.distances) {
            let (key, distance) = if are_alike { (man_key(army, 0, cell), distance.into()) } else { (0, 0) };
            let origin = Spot::new(layout.slot(cell));
            let destination = origin.filter(|_| !watched.contains(cell));
            footprints[cell.code()] = Footprint { key, distance, origin, destination };
        }
        Self {
            hand: Hand::of(army.index()),
            lane: core::array::from_fn(|index| if index == army.index() { u16::MAX } else { 0 }),
            sidesteps: seat.mover.sidesteps(seating.armies.len()),
            footprints: footprints.into(),
            turn: seat.turn,
            next: seat.next,
            ends_round: (seat.next == seating.options.first).into(),
        }
    }

    /// For an army that only a position of other rules can name. It has no quick way.
    pub fn vacant(turn: Turn) -> Self {
        let (hand, sidesteps) = (Hand::of(0), Sidesteps::NONE);
        Self { hand, lane: [0; 8], sidesteps, footprints: Box::default(), turn, next: turn.army(), ends_round: 0 }
    }

    /// A house rule may forbid any step.
    pub fn unsure_of_moves(self) -> Self {
        Self { sidesteps: Sidesteps::NONE, ..self }
    }

    /// Whether it is plain that the army, which is to move, has a move. One that has men to drop may not step, but it
    /// always has room to drop them.
    #[inline(always)]
    pub fn plays_on(&self, position: &Position) -> bool {
        !position.is_decided() && self.sidesteps.are_open(&position.planes)
    }

    /// The position after a move in a round before `rounds`, if it is plain that nobody finishes and nothing ends.
    /// `own_gain` is what a distinct man gains by it.
    #[inline(always)]
    pub fn play(&self, position: &Position, mv: Move, rounds: u32, own_gain: u16) -> Option<Position> {
        // A move without an origin has a number there that is no cell's code.
        let (from, to) =
            (self.footprints.get(mv.bits() as usize >> 16)?, self.footprints.get(mv.bits() as usize & 0xffff)?);
        let gain = own_gain.wrapping_add(from.distance).wrapping_sub(to.distance);
        let (origin, destination) = (from.origin?, to.destination?);
        if position.round >= rounds || position.distances[position.turn.index() % 8] == gain || !position.out.is_empty()
        {
            return None;
        }
        // No word's place depends on the move. So the compiler writes the copy once, in vectors, to where it is wanted.
        let mut next = *position;
        (next.turn, next.round) = (self.next, position.round + self.ends_round);
        next.men_key ^= from.key ^ to.key;
        each!(army < 8 => { next.distances[army] = next.distances[army].wrapping_sub(gain & self.lane[army]); });
        next.planes.move_man(&self.hand, origin, destination);
        Some(next)
    }
}
