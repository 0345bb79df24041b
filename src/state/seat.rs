//! Where each army sits, where it is going, and what the house rules forbid it.

use alloc::vec::Vec;

use super::Play;
use super::position::{ArmySet, Roster};
use crate::board::{Board, CELLS, Cell, CellSet, Metric, SPAN, Transform};
use crate::game::{Army, Player, Side, Turn};
use crate::jump::{Bitboard, Generator, Limits, Mover};
use crate::options::Sheet;
use crate::options::{Corners, Goal, GoalLock, JumpOver, Options, Shelters};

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

/// What the seats are made from.
pub(super) struct Seating<'a> {
    pub options: &'a Options,
    pub sheet: &'a Sheet,
    pub play: Play,
    pub board: &'a Board,
    pub first_home: CellSet,
}

impl Seating<'_> {
    pub fn armies(&self) -> usize {
        (self.options.players * self.options.armies) as usize
    }

    /// How many of the board's turns an army sits from the first.
    fn place(&self, army: usize) -> usize {
        match self.play {
            Play::Conspirators { .. } => 0,
            // Rounding down seats four on the star at S, SW, N and NE, and five at all but SE.
            _ => army * self.board.turns().len() / self.armies(),
        }
    }

    fn facing(&self, place: usize) -> Transform {
        self.board.turns().cycle().nth(place).expect("the identity is a turn of every board")
    }

    /// The places that an army aims for.
    fn aims(&self, army: usize) -> Vec<usize> {
        match self.options.goal {
            Goal::Opposite => alloc::vec![self.place(army) + self.board.turns().len() / 2],
            Goal::EitherOpponent => [1, 2].map(|other| self.place((army + other) % 3)).into(),
        }
    }

    fn turned(&self, cells: CellSet, place: usize) -> CellSet {
        let facing = self.facing(place);
        cells.iter().map(|cell| facing.apply(cell)).collect()
    }

    pub fn home(&self, army: usize) -> CellSet {
        self.turned(self.first_home, self.place(army))
    }

    pub fn goals(&self, army: usize) -> Vec<CellSet> {
        match self.play {
            Play::Race => self.aims(army).into_iter().map(|aim| self.turned(self.first_home, aim)).collect(),
            Play::Salta(men) => alloc::vec![self.turned(men.targets.into(), self.place(army))],
            Play::Conspirators { shelters, .. } => alloc::vec![shelters()],
        }
    }

    pub fn seat(&self, army: usize, generator: &Generator) -> Seat {
        let (players, facing) = (self.options.players as usize, self.facing(self.place(army)));
        let sides = self.options.teams.map_or(players, |teams| teams as usize);
        let allies = ArmySet((army % sides..self.armies()).step_by(sides).fold(0, |bits, ally| bits | 1 << ally));
        let target = |cells| Target {
            cells,
            bits: generator.layout().pack(cells),
            distances: distances_to(cells, self.board.metric()),
        };
        let targets: Vec<Target> = self.goals(army).into_iter().map(target).collect();
        let (home, goal) = (self.home(army), targets.iter().fold(CellSet::new(), |all, target| all | target.cells));
        let nearest =
            |cell: Cell| targets.iter().fold(u8::MAX, |least, target| least.min(target.distances[cell.code()]));
        let mut own_targets = Roster::default();
        if let Play::Salta(men) = self.play {
            men.targets.iter().enumerate().for_each(|(number, &cell)| own_targets.set(number, facing.apply(cell)));
        }
        let limits = self.limits(army, allies, home, goal);
        Seat {
            mover: generator.mover(self.board, army, &limits),
            turn: Turn::new(
                Army::new(army as u8),
                Player::new((army % players) as u8),
                Side::new((army % sides) as u8),
            ),
            next: Army::new(((army + 1) % self.armies()) as u8),
            allies,
            facing,
            home,
            home_bits: generator.layout().pack(home),
            goal,
            distances: (0..).map_while(|index| self.board.cell(index)).map(nearest).collect(),
            targets,
            own_targets,
            limits,
        }
    }

    fn limits(&self, army: usize, allies: ArmySet, home: CellSet, goal: CellSet) -> Limits {
        let (options, (per_file, per_rank)) = (self.options, self.sheet.gain);
        let only_if = |holds: bool, cells: CellSet| if holds { cells } else { CellSet::new() };
        let facing = self.facing(self.place(army));
        let directions = self.board.directions().iter();
        let allowed =
            directions.filter(|way| !options.forward || way.delta().0 * per_file + way.delta().1 * per_rank > 0);
        let foreign = if options.corners == Corners::Open { CellSet::new() } else { self.foreign_corners(army) };
        Limits {
            directions: allowed.filter_map(|direction| facing.apply_to_direction(direction)).collect(),
            unhoppable: if options.jump_over == JumpOver::Enemy { allies.0 } else { 0 },
            frozen: only_if(options.shelters == Shelters::Hold, goal),
            no_landing: only_if(options.corners == Corners::Closed, foreign),
            no_hop_out: only_if(options.goal_lock == GoalLock::Hop, goal),
            no_end: only_if(options.corners == Corners::Pass, foreign),
            no_move_out: only_if(options.goal_lock == GoalLock::Move, goal),
            no_move_in: only_if(options.home_lock, home),
        }
    }

    /// The corners of the star that are neither an army's seat nor one that it aims for.
    fn foreign_corners(&self, army: usize) -> CellSet {
        let south = self.board.cells().iter().filter(|cell| u32::from(cell.rank()) < self.options.size).collect();
        let own = [self.aims(army), alloc::vec![self.place(army)]].concat();
        let foreign = (0..6).filter(|&corner| own.iter().all(|place| place % 6 != corner));
        foreign.fold(CellSet::new(), |all, corner| all | self.turned(south, corner))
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
