//! Where each army sits, where it is going, and what the house rules forbid it.

use alloc::vec::Vec;

use super::Play;
use super::position::{ArmySet, Roster};
use crate::board::{CELLS, Cell, CellSet, Metric, SPAN, Transform};
use crate::game::{Army, Turn};
use crate::jump::{Bitboard, Generator, Limits, Mover};
use crate::options::{Corners, GoalLock, JumpOver, Options, Placement, Seating, Shelters};

/// Cells for an army to fill.
pub(crate) struct Target {
    pub cells: CellSet,
    pub bits: Bitboard,
    /// By a cell's code, the steps to the nearest of them.
    pub distances: [u8; CELLS],
}

/// One army's part of the rules.
pub(crate) struct Seat {
    pub mover: Mover,
    pub turn: Turn,
    /// The next army clockwise.
    pub next: Army,
    /// All the armies of its side.
    pub allies: ArmySet,
    /// Turns the first army's seat into this one.
    pub facing: Transform,
    pub home: CellSet,
    pub home_bits: Bitboard,
    /// All its targets together.
    pub goal: CellSet,
    /// One, or two to choose from under `goal=either-opponent`.
    pub targets: Vec<Target>,
    /// By a cell's index, the steps to the nearest cell of `goal`.
    pub distances: Vec<u8>,
    /// In Salta, each man's own target.
    pub own_targets: Roster,
    pub limits: Limits,
}

impl Seat {
    pub(super) fn new(seating: &Seating, placement: &Placement, play: Play, generator: &Generator) -> Self {
        let (board, &Placement { turn, facing, home, .. }) = (&seating.board, placement);
        let army = turn.army().index();
        let target = |&cells| Target {
            cells,
            bits: generator.layout().pack(cells),
            distances: distances_to(cells, board.metric()),
        };
        let targets: Vec<Target> = placement.goals.iter().map(target).collect();
        let goal = targets.iter().fold(CellSet::new(), |all, target| all | target.cells);
        let nearest =
            |cell: Cell| targets.iter().fold(u8::MAX, |least, target| least.min(target.distances[cell.code()]));
        let mut own_targets = Roster::default();
        if let Play::Salta(men) = play {
            men.targets.iter().enumerate().for_each(|(number, &cell)| own_targets.set(number, facing.apply(cell)));
        }
        let limits = limits(&seating.options, placement, goal);
        Seat {
            mover: generator.mover(board, army, &limits),
            turn,
            next: Army::new(((army + 1) % seating.armies.len()) as u8),
            allies: ArmySet(placement.allies),
            facing,
            home,
            home_bits: generator.layout().pack(home),
            goal,
            distances: (0..).map_while(|index| board.cell(index)).map(nearest).collect(),
            targets,
            own_targets,
            limits,
        }
    }
}

fn limits(options: &Options, placement: &Placement, goal: CellSet) -> Limits {
    let only_if = |holds: bool, cells: CellSet| if holds { cells } else { CellSet::new() };
    Limits {
        directions: placement.steps,
        unhoppable: if options.jump_over == JumpOver::Enemy { placement.allies } else { 0 },
        frozen: only_if(options.shelters == Shelters::Hold, goal),
        no_landing: only_if(options.corners == Corners::Closed, placement.foreign_corners),
        no_hop_out: only_if(options.goal_lock == GoalLock::Hop, goal),
        no_end: only_if(options.corners == Corners::Pass, placement.foreign_corners),
        no_move_out: only_if(options.goal_lock == GoalLock::Move, goal),
        no_move_in: only_if(options.home_lock, placement.home),
    }
}

fn distances_to(goal: CellSet, metric: Metric) -> [u8; CELLS] {
    let files: [i8; CELLS] = core::array::from_fn(|code| (code % SPAN) as i8);
    let ranks: [i8; CELLS] = core::array::from_fn(|code| (code / SPAN) as i8);
    let mut distances = [u8::MAX; CELLS];
    for cell in goal {
        let (file, rank) = (cell.file() as i8, cell.rank() as i8);
        for (distance, (&from_file, &from_rank)) in distances.iter_mut().zip(files.iter().zip(&ranks)) {
            *distance = metric.length(from_file.wrapping_sub(file), from_rank.wrapping_sub(rank)).min(*distance);
        }
    }
    distances
}
