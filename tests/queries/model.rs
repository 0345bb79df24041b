//! What the specification says of a board and its seats, worked out from the options by trigonometry and plain loops.

use std::collections::BTreeSet;

use jumprace::options::{BoardShape, Corners, Directions, GameName, Goal};
use jumprace::{Army, Cell, Setup, Variant};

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
}

impl Model<'_> {
    pub fn is(&self, name: GameName) -> bool {
        self.game.options().name() == name
    }

    fn is_star(&self) -> bool {
        self.game.options().board() == Some(BoardShape::Star)
    }

    fn is_hexagonal(&self) -> bool {
        self.game.options().board().is_some()
    }

    pub fn span(&self) -> usize {
        let size = self.game.options().size() as usize;
        if self.is_star() { 4 * size + 1 } else { size }
    }

    /// The star's q, r and s.
    fn axes(&self, cell: Cell) -> [i32; 3] {
        let [q, r] = [cell.file(), cell.rank()].map(|line| i32::from(line) - self.span() as i32 / 2);
        [q, r, -q - r]
    }

    pub fn has(&self, cell: Cell) -> bool {
        let (size, axes) = (self.game.options().size() as i32, self.axes(cell));
        if self.is_star() {
            return axes.iter().all(|&axis| axis >= -size) || axes.iter().all(|&axis| axis <= size);
        }
        let is_light = (cell.file() + cell.rank()) % 2 == 1;
        i32::from(cell.file().max(cell.rank())) < size && !(is_light && self.is(GameName::Salta))
    }

    /// The cells in reading order from the top.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(named_cells().filter(|&cell| self.has(cell)));
        cells.sort_by_key(|cell| (std::cmp::Reverse(cell.rank()), cell.file()));
        cells
    }

    pub fn ways(&self) -> Vec<Way> {
        self.ways_in(self.game.options().directions())
    }

    fn ways_in(&self, directions: Directions) -> Vec<Way> {
        let is_used = |&(files, ranks): &Way| match files * ranks {
            _ if (files, ranks) == (0, 0) => false,
            slant if self.is_hexagonal() => slant <= 0,
            0 => directions != Directions::Diagonal && !self.is(GameName::Salta),
            _ => directions != Directions::Orthogonal,
        };
        (-1..=1).flat_map(|files| (-1..=1).map(move |ranks| (files, ranks))).filter(is_used).collect()
    }

    pub fn steps(&self, from: Cell, to: Cell) -> u32 {
        let (files, ranks) = way(from, to);
        let steps = match self.game.options().directions() {
            _ if self.is_hexagonal() => (files.abs() + ranks.abs() + (files + ranks).abs()) / 2,
            Directions::Orthogonal => files.abs() + ranks.abs(),
            _ => files.abs().max(ranks.abs()),
        };
        steps as u32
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

    /// How far clockwise an army sits from the first army.
    pub fn seat_from_first(&self, army: Army) -> usize {
        (360 + self.seat(army) - self.seat(Army::new(0))) % 360
    }

    /// How far clockwise an army sits from the usual first seat.
    pub fn seat(&self, army: Army) -> usize {
        if let Some(seats) = self.game.options().seats() {
            let (names, degrees) = if self.is_star() { ("s sw nw n ne se", 60) } else { ("sw nw ne se", 90) };
            return degrees * names.split(' ').position(|name| name == seats[army.index()].to_string()).unwrap();
        }
        match self.game.armies().len() {
            _ if self.is(GameName::Conspirators) => 0,
            4 if self.is_star() => [0, 60, 180, 240][army.index()],
            3 if !self.is_star() => 90 * army.index(),
            5 => 60 * army.index(),
            armies => 360 / armies * army.index(),
        }
    }

    /// The ways that an army may step.
    pub fn ways_of(&self, army: Army) -> Vec<Way> {
        self.ways_left_to(army, self.game.options().directions())
    }

    fn ways_left_to(&self, army: Army, directions: Directions) -> Vec<Way> {
        let goes_up = self.is_star() || self.is(GameName::Pyramid);
        let (x, y) = Motion::turn(self.seat(army)).apply(if goes_up { (0.0, 1.0) } else { self.unskewed(1.0, 1.0) });
        let gains = |&(files, ranks): &Way| {
            let (across, up) = self.unskewed(files.into(), ranks.into());
            across * x + up * y > 1e-6
        };
        let (forward, backward) = (self.game.options().forward(), self.game.options().backward());
        let is_left = |way: &Way| (!forward || gains(way)) && (backward || !gains(&(-way.0, -way.1)));
        self.ways_in(directions).into_iter().filter(is_left).collect()
    }

    /// Whether the option `corners` keeps an army from stopping on a cell.
    pub fn is_foreign(&self, army: Army, cell: Cell) -> bool {
        let (options, [q, r, s]) = (self.game.options(), self.axes(cell));
        let corner = [-r, s, -q, r, -s, q].iter().position(|&axis| axis > options.size() as i32);
        let own: &[usize] = if options.goal() == Goal::Opposite { &[0, 180] } else { &[0, 120, 240] };
        let is_own = |corner| own.iter().any(|degrees| (self.seat(army) + degrees) % 360 == 60 * corner);
        options.corners() != Corners::Open && corner.is_some_and(|corner| !is_own(corner))
    }

    /// The sets of cells, any one of which an army may fill.
    pub fn goals(&self, army: Army) -> Vec<BTreeSet<Cell>> {
        let home = |army| self.game.home(army).into_iter();
        let is_shelter = |cell: &Cell| {
            let on_edge = |edge, along| edge % 16 == 0 && [0, 1, 3, 5, 7, 8, 9, 11, 13, 15, 16].contains(&along);
            (on_edge(cell.file(), cell.rank()) || on_edge(cell.rank(), cell.file())) && cell.to_string() != "i1"
        };
        if self.is(GameName::Conspirators) {
            vec![named_cells().filter(is_shelter).collect()]
        } else if self.is(GameName::Salta) {
            vec![self.targets(army).into_iter().collect()]
        } else if self.game.options().goal() == Goal::EitherOpponent {
            self.game.armies().filter(|&other| other != army).map(|other| home(other).collect()).collect()
        } else {
            vec![home(army).map(|cell| self.moved(cell, Motion::turn(180)).unwrap()).collect()]
        }
    }

    /// In Salta, each man's own target.
    pub fn targets(&self, army: Army) -> Vec<Cell> {
        let greens =
            "b8 d8 f8 h8 j8 a9 c9 e9 g9 i9 b10 d10 f10 h10 j10".split(' ').filter(|_| self.is(GameName::Salta));
        greens.map(|name| self.moved(name.parse().unwrap(), Motion::turn(self.seat(army))).unwrap()).collect()
    }

    /// For each of an army's goals, how far from it each of its men stands.
    pub fn steps_left(&self, setup: &Setup, army: Army) -> Vec<Vec<u32>> {
        let men = setup.men(army).iter();
        if self.is(GameName::Salta) {
            return vec![men.zip(self.targets(army)).map(|(&man, target)| self.steps(man, target)).collect()];
        }
        let nearest = |goal: &BTreeSet<Cell>, man| goal.iter().map(|&cell| self.steps(man, cell)).min().unwrap();
        self.goals(army).iter().map(|goal| men.clone().map(|&man| nearest(goal, man)).collect()).collect()
    }

    pub fn distance(&self, setup: &Setup, army: Army) -> u32 {
        self.steps_left(setup, army).iter().map(|men| men.iter().sum()).min().unwrap()
    }

    pub fn men_in_goal(&self, setup: &Setup, army: Army) -> u32 {
        let arrived = |men: &Vec<u32>| men.iter().filter(|&&steps| steps == 0).count() as u32;
        self.steps_left(setup, army).iter().map(arrived).max().unwrap()
    }
}
