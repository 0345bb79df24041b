//! One army's part of the rules: where it sits, where it is going, and what the house rules forbid it.

use alloc::vec::Vec;

use super::position::Position;
use crate::board::{Cell, CellSet, Transform};
use crate::game::{Army, Turn};
use crate::movegen::{Bitboard, Gauge, GoalMap, Layout, Limits, MoveSet, Mover, Processor};
use crate::options::{Corners, GoalLock, Hops, JumpOver, Placement, Seating, Shelters};

pub(crate) struct Seat {
    pub turn: Turn,
    /// The army that plays next.
    pub next: Army,
    /// All its goals together.
    pub goal: CellSet,
    pub mover: Mover,
    /// One, or two to choose from under `goal=either-opponent`.
    pub goals: Vec<GoalMap>,
    /// Turns the usual first seat into this one.
    pub facing: Transform,
    pub home: CellSet,
    pub home_bits: Bitboard,
    /// By a cell's index, the steps to the nearest cell of `goal`.
    pub distances: Vec<u8>,
}

impl Seat {
    /// Not inlined, so that the stack does not hold a seat and a rulebook at once.
    #[inline(never)]
    pub(super) fn all(seating: &Seating, layout: Layout, processor: Processor) -> Vec<Self> {
        let mut seats = Vec::with_capacity(seating.armies.len());
        for placement in &seating.armies {
            seats.push(Self::new(seating, placement, layout, processor));
        }
        seats
    }

    fn new(seating: &Seating, placement: &Placement, layout: Layout, processor: Processor) -> Self {
        let (board, &Placement { turn, facing, home, .. }) = (&seating.board, placement);
        let goals = Vec::from_iter(
            placement.goals.iter().map(|&goal| GoalMap::new(layout, board.cells(), board.metric(), goal)),
        );
        let goal = goals.iter().fold(CellSet::new(), |all, goal| all | goal.cells);
        let nearest = |&cell: &Cell| goals.iter().fold(u8::MAX, |least, goal| least.min(goal.distance(cell)));
        Self {
            turn,
            next: Army::new(((turn.army().index() + 1) % seating.armies.len()) as u8),
            goal,
            mover: Mover::new(processor, layout, turn.army().index(), limits(seating, placement, goal)),
            facing,
            home,
            home_bits: layout.pack(home),
            distances: board.by_index().iter().map(nearest).collect(),
            goals,
        }
    }

    pub fn men(&self, position: &Position) -> Bitboard {
        position.planes.men(self.turn.army().index())
    }

    /// The steps that the army's men have left to the nearest cells of a goal.
    pub fn distance_to(&self, position: &Position, goal: &GoalMap) -> u32 {
        let mut total = 0;
        position.layout.for_each(self.men(position), |cell| total += u32::from(goal.distance(cell)));
        total
    }

    #[inline]
    pub fn fill_set<'a>(&'a self, position: &Position, set: &mut MoveSet<'a>) {
        set.gauge = self.gauge(position);
        self.mover.fill_set(&position.planes, set);
    }

    #[inline]
    pub fn gauge(&self, position: &Position) -> Gauge<'_> {
        match &*self.goals {
            [first, second] => self.gauge_of_two(position, first, second),
            goals => Gauge::One(&goals[0]),
        }
    }

    #[inline(never)]
    fn gauge_of_two<'a>(&self, position: &Position, first: &'a GoalMap, second: &'a GoalMap) -> Gauge<'a> {
        let lead = self.distance_to(position, second) as i32 - self.distance_to(position, first) as i32;
        Gauge::Nearer([(first, (-lead).max(0)), (second, lead.max(0))])
    }
}

/// The house rules that narrow an army's moves.
fn limits(seating: &Seating, placement: &Placement, goal: CellSet) -> Limits {
    let options = &seating.options;
    let only_if = |holds: bool, cells: CellSet| if holds { cells } else { CellSet::new() };
    Limits {
        cells: seating.playable(),
        steps: placement.steps,
        hops: placement.hops,
        chains: options.hops == Hops::Chain,
        long_hops: options.long_hops,
        unhoppable: if options.jump_over == JumpOver::Enemy { placement.allies } else { 0 },
        frozen: only_if(options.shelters == Shelters::Hold, goal),
        no_landing: only_if(options.corners == Corners::Closed, placement.foreign_corners),
        no_hop_out: only_if(options.goal_lock == GoalLock::Hop, goal),
        no_end: only_if(options.corners == Corners::Pass, placement.foreign_corners),
        no_move_out: only_if(options.goal_lock == GoalLock::Move, goal),
        no_move_in: only_if(options.home_lock, placement.home),
    }
}
