//! The quick way to play a move, which nearly every node of a search takes.
//!
//! It is inlined into the caller, and reads only what is here. Whatever it is not sure of, it leaves to the full rules.

use alloc::boxed::Box;
use alloc::vec;

use super::position::Position;
use super::seat::Seat;
use crate::board::CellSet;
use crate::game::hash::man_key;
use crate::game::{Army, Move};
use crate::movegen::{ArmyMask, CellMask, Layout, Sidesteps};
use crate::options::Seating;

/// What one of an army's men on one cell adds to a position.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct End {
    mask: CellMask,
    distances: [u16; 8],
    key: u64,
    /// The next army's steps that stay open whatever happens here. There are none where the quick way does not hold.
    spared: u64,
}

/// What the quick way needs of one army's seat.
pub(super) struct QuickSeat {
    army: ArmyMask,
    next: Army,
    /// Some steps of the next army.
    next_steps: Sidesteps,
    /// 1 if a new round begins after the army's turn, and otherwise 0.
    ends_round: u32,
    /// By a move's [`codes`](Move::codes). Those that are no cell's spare nothing.
    ends: Box<[End; Move::CODES]>,
}

impl QuickSeat {
    /// Moves on `watched` may fill a goal.
    #[inline(never)]
    pub fn new(seating: &Seating, seats: &[Seat], army: Army, layout: Layout, watched: CellSet) -> Box<Self> {
        let (seat, mut ends) = (&seats[army], vec![End::default(); Move::CODES]);
        let next_steps = seats[seat.next].mover.sidesteps();
        for (&cell, &distance) in seating.board.by_index().iter().zip(&seat.distances) {
            if let Some(mask) = CellMask::new(layout.slot(cell)).filter(|_| !watched.contains(cell)) {
                let (key, spared) = (man_key(army, 0, cell), next_steps.spared_by(layout.slot(cell)));
                ends[cell.code()] = End { mask, distances: [0; 8], key, spared };
                ends[cell.code()].distances[army] = distance.into();
            }
        }
        Box::new(Self {
            army: ArmyMask::of(army.index()),
            next: seat.next,
            next_steps,
            ends_round: (seat.next == seating.options.first).into(),
            ends: ends.try_into().ok().expect("there is one for each code"),
        })
    }

    /// A move of this army, if it is plain that after it nobody finishes and the game goes on. An army that has men to
    /// drop may not step, but it always has room to drop them.
    #[inline(always)]
    pub fn accept(&self, position: &Position, mv: Move) -> Option<QuickMove<'_>> {
        let (open, army) = (self.next_steps.open(&position.planes), position.turn.index() % 8);
        let [from, to] = mv.codes();
        let (from, to) = (&self.ends[from], &self.ends[to]);
        let is_plain = open & from.spared & to.spared != 0
            && position.round < position.quick_until
            && position.distances[army].wrapping_add(to.distances[army]) != from.distances[army];
        if is_plain { Some(QuickMove { seat: self, from, to }) } else { None }
    }
}

pub(super) struct QuickMove<'a> {
    seat: &'a QuickSeat,
    from: &'a End,
    to: &'a End,
}

impl QuickMove<'_> {
    /// No word's place depends on the move, so the compiler writes the copy once, in vectors, to where it is wanted.
    #[inline(always)]
    pub fn play(self, position: &Position) -> Position {
        let (Self { seat, from, to }, mut distances) = (self, position.distances);
        for (army, distance) in distances.iter_mut().enumerate() {
            *distance = distance.wrapping_add(to.distances[army]).wrapping_sub(from.distances[army]);
        }
        Position {
            men_key: position.men_key ^ from.key ^ to.key,
            distances,
            planes: position.planes.with_man_moved(&seat.army, &from.mask, &to.mask),
            ..position.followed_by(seat.next, position.round + seat.ends_round)
        }
    }
}
