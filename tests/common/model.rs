//! What the specification says of a board and its seats: the slow reference's geometry, and where cells lie in the plane.

use std::collections::BTreeSet;

use jumprace::options::{Corners, GameName};
use jumprace::reference::board::{ArmyRules, Board};
use jumprace::{Army, Cell, CellSet, Move, Setup, Variant};

/// Files and ranks.
pub type Way = (i8, i8);

pub fn named_cells() -> impl Iterator<Item = Cell> {
    (0..17).flat_map(|rank| (0..17).filter_map(move |file| Cell::new(file, rank)))
}

pub fn way(from: Cell, to: Cell) -> Way {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}

/// A mirroring from left to right, or none, and then a clockwise turn about the board's centre.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub mirrored: bool,
    pub degrees: usize,
}

impl Motion {
    pub fn turn(degrees: usize) -> Self {
        Self { mirrored: false, degrees }
    }

    fn apply(self, (x, y): (f64, f64)) -> (f64, f64) {
        let (x, (sin, cos)) = (if self.mirrored { -x } else { x }, (self.degrees as f64).to_radians().sin_cos());
        (x * cos + y * sin, y * cos - x * sin)
    }
}

pub struct Model<'a> {
    pub game: &'a Variant,
    pub board: Board,
    pub armies: Vec<ArmyRules>,
}

impl<'a> Model<'a> {
    pub fn new(game: &'a Variant) -> Self {
        let options = game.options();
        let board = Board::new(options.name(), options.board(), options.size());
        let armies = board.seats(options).into_iter().map(|seat| ArmyRules::new(options, &board, seat)).collect();
        Self { game, board, armies }
    }

    pub fn is(&self, name: GameName) -> bool {
        self.game.options().name() == name
    }

    fn is_hexagonal(&self) -> bool {
        self.game.options().board().is_some()
    }

    pub fn span(&self) -> usize {
        let size = self.game.options().size() as usize;
        if self.board.is_star() { 4 * size + 1 } else { size }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.board.cells.contains(cell)
    }

    /// The cells in reading order from the top.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(named_cells().filter(|&cell| self.has(cell)));
        cells.sort_by_key(|cell| (std::cmp::Reverse(cell.rank()), cell.file()));
        cells
    }

    pub fn ways(&self) -> Vec<Way> {
        self.board.all_directions(self.game.options().directions())
    }

    pub fn steps(&self, from: Cell, to: Cell) -> u32 {
        self.board.distance(self.game.options(), from, to) as u32
    }

    /// Whether a move between two cells could only be a chain. Salta has none.
    pub fn is_chain(&self, from: Cell, to: Cell) -> bool {
        let (files, ranks) = way(from, to);
        files % 2 == 0 && ranks % 2 == 0 && !self.is(GameName::Salta)
    }

    /// Files and ranks as a vector in the plane, with `y` upwards.
    fn unskewed(&self, files: f64, ranks: f64) -> (f64, f64) {
        if self.is_hexagonal() { (files + ranks / 2.0, ranks * 3_f64.sqrt() / 2.0) } else { (files, ranks) }
    }

    /// Where a cell lies, from the board's centre.
    pub fn point(&self, cell: Cell) -> (f64, f64) {
        let middle = (self.span() - 1) as f64 / 2.0;
        self.unskewed(f64::from(cell.file()) - middle, f64::from(cell.rank()) - middle)
    }

    /// Where a motion takes a cell, if that is a cell too.
    pub fn moved(&self, cell: Cell, motion: Motion) -> Option<Cell> {
        let ((x, y), (slant, pitch)) = (motion.apply(self.point(cell)), self.unskewed(0.0, 1.0));
        let lines = [x - y / pitch * slant, y / pitch].map(|line| line + (self.span() - 1) as f64 / 2.0);
        let [file, rank] = lines.map(|line| Some(line.round() as u8).filter(|&n| (f64::from(n) - line).abs() < 1e-6));
        Cell::new(file?, rank?).filter(|&cell| self.has(cell))
    }

    pub fn side(&self, army: Army) -> usize {
        self.game.options().sides().map_or(army.index() % self.game.sides().len(), |sides| sides[army.index()].index())
    }

    /// How many degrees clockwise an army sits from the first army.
    pub fn seat_from_first(&self, army: Army) -> usize {
        let degrees = |army: usize| self.armies[army].seat * 180 / self.board.half_turn();
        if self.is(GameName::Conspirators) { 0 } else { (360 + degrees(army.index()) - degrees(0)) % 360 }
    }

    /// The ways that an army may step.
    pub fn ways_of(&self, army: Army) -> Vec<Way> {
        self.armies[army].step_directions.clone()
    }

    /// Whether the option `corners` keeps an army from stopping on a cell.
    pub fn is_foreign(&self, army: Army, cell: Cell) -> bool {
        self.game.options().corners() != Corners::Open && self.armies[army].foreign_corners.contains(cell)
    }

    /// The sets of cells, any one of which an army may fill.
    pub fn goals(&self, army: Army) -> Vec<BTreeSet<Cell>> {
        self.armies[army].goals.iter().map(BTreeSet::from_iter).collect()
    }

    /// In Salta, each man's own target.
    pub fn targets(&self, army: Army) -> Vec<Cell> {
        self.armies[army].targets.clone()
    }

    /// For each of an army's goals, how far from it each of its men stands.
    pub fn steps_left(&self, setup: &Setup, army: Army) -> Vec<Vec<u32>> {
        let men = setup.men(army).iter();
        if self.is(GameName::Salta) {
            return vec![men.zip(self.targets(army)).map(|(&man, target)| self.steps(man, target)).collect()];
        }
        let goals = self.armies[army].goals.iter();
        goals.map(|goal| men.clone().map(|&man| self.steps_to_nearest(man, goal)).collect()).collect()
    }

    fn steps_to_nearest(&self, man: Cell, goal: &CellSet) -> u32 {
        goal.iter().map(|cell| self.steps(man, cell)).min().unwrap()
    }

    /// By how much each move lowers the mover's distance. A drop, a pass and a call gain nothing.
    pub fn gains(&self, setup: &Setup, moves: &[Move]) -> Vec<i32> {
        let (rules, men) = (&self.armies[setup.turn()], setup.men(setup.turn()));
        let steps_left = self.steps_left(setup, setup.turn());
        let before = self.distance(setup, setup.turn());
        // Only one man's share changes, and a large army is slow to measure again for each move.
        let after = |(from, to)| {
            let man = men.iter().position(|&cell| cell == from).unwrap();
            let share = |goal| match rules.targets.get(man) {
                Some(&target) => self.steps(to, target),
                None => self.steps_to_nearest(to, goal),
            };
            let sums = steps_left.iter().zip(&rules.goals);
            sums.map(|(steps, goal)| steps.iter().sum::<u32>() - steps[man] + share(goal)).min().unwrap()
        };
        moves.iter().map(|mv| mv.from().zip(mv.to()).map_or(0, |ends| before as i32 - after(ends) as i32)).collect()
    }

    pub fn distance(&self, setup: &Setup, army: Army) -> u32 {
        self.steps_left(setup, army).iter().map(|men| men.iter().sum()).min().unwrap()
    }

    pub fn men_in_goal(&self, setup: &Setup, army: Army) -> u32 {
        let arrived = |men: &Vec<u32>| men.iter().filter(|&&steps| steps == 0).count() as u32;
        self.steps_left(setup, army).iter().map(arrived).max().unwrap()
    }
}
