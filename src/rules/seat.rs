//! One army's part of the rules: where it sits, where it is going, and what the options forbid it.

use alloc::vec::Vec;

use super::position::Position;
use crate::board::{Cell, CellSet, Transform};
use crate::game::{Army, Turn};
use crate::movegen::{Bitboard, GoalMap, Goals, Layout, Limits, Mover, Processor};
use crate::options::{Aim, Corners, GoalLock, Hops, JumpOver, Placement, Seating, Shelters};

pub(crate) struct Seat {
    pub turn: Turn,
    /// The army that plays next.
    pub next: Army,
    /// All its goals together.
    pub goal: CellSet,
    pub mover: Mover,
    /// One, or two to choose from under `goal=either-opponent`.
    pub goals: Vec<GoalMap>,
    /// Where men are distinct, each one's own target.
    pub targets: Vec<Cell>,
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
        let targets = if let Aim::Targets(targets) = seating.sheet.aim { targets } else { &[] };
        let nearest = |&cell: &Cell| goals.iter().fold(u8::MAX, |least, goal| least.min(goal.distance(cell)));
        let (army, armies) = (turn.army().index(), seating.armies.len());
        Self {
            turn,
            next: Army::new(((army + 1) % armies) as u8),
            goal,
            mover: Mover::new(processor, layout, army, armies, limits(seating, placement, goal)),
            targets: targets.iter().map(|&cell| facing.apply(cell)).collect(),
            facing,
            home,
            home_bits: layout.pack(home),
            distances: board.by_index().iter().map(nearest).collect(),
            goals,
        }
    }

    /// The army's men, if they are all alike.
    pub fn men(&self, position: &Position) -> Bitboard {
        position.planes.men(self.turn.army().index())
    }

    /// The steps that the army's men have left to each of its two goals.
    #[inline(never)]
    pub fn both_distances(&self, position: &Position) -> [i32; 2] {
        let mut totals = [0; 2];
        for cell in position.men(self.turn.army()) {
            totals = [0, 1].map(|goal| totals[goal] + i32::from(self.goals[goal].distance(cell)));
        }
        totals
    }

    /// What the army's moves gain towards.
    #[inline]
    pub fn aim(&self, position: &Position) -> Goals<'_> {
        let [first, second] = &*self.goals else { return Goals::One(&self.goals[0]) };
        let [to_first, to_second] = self.both_distances(position);
        Goals::Nearer([(first, (to_first - to_second).max(0)), (second, (to_second - to_first).max(0))])
    }
}

/// The options that narrow an army's moves.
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
