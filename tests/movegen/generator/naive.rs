//! Steps and hops as the specification words them, a cell at a time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use jumprace::{Cell, CellSet, Direction, Grid, Move};

use crate::common::model::{Way, way};

pub const DIRECTIONS: [(Direction, Way); 8] = [
    (Direction::East, (1, 0)),
    (Direction::West, (-1, 0)),
    (Direction::North, (0, 1)),
    (Direction::South, (0, -1)),
    (Direction::NorthWest, (-1, 1)),
    (Direction::SouthEast, (1, -1)),
    (Direction::NorthEast, (1, 1)),
    (Direction::SouthWest, (-1, -1)),
];

/// All that is asked of a generator. It prints as a failure should show it.
#[derive(Clone, Debug)]
pub struct Case {
    pub grid: Grid,
    pub cells: CellSet,
    pub directions: Vec<Direction>,
    pub long_hops: bool,
    pub goal: CellSet,
    pub men: CellSet,
    pub occupied: CellSet,
}

impl Case {
    fn is_hexagonal(&self) -> bool {
        matches!(self.grid, Grid::Star | Grid::Diamond)
    }

    fn ways(&self) -> impl Iterator<Item = Way> {
        let on_grid = |&(files, ranks): &Way| match self.grid {
            Grid::Square => true,
            Grid::DarkSquares => files != 0 && ranks != 0,
            _ => files != ranks,
        };
        DIRECTIONS.iter().filter(|(named, _)| self.directions.contains(named)).map(|&(_, way)| way).filter(on_grid)
    }

    /// The cells in a line from `from`, up to the first that is not on the board.
    fn ray(&self, from: Cell, (files, ranks): Way) -> impl Iterator<Item = Cell> {
        (1..).map_while(move |steps| from.offset(files * steps, ranks * steps).filter(|&at| self.cells.contains(at)))
    }

    fn is_empty(&self, cell: Cell, origin: Cell) -> bool {
        cell == origin || !(self.occupied.contains(cell) || self.men.contains(cell))
    }

    /// Where one hop from `from` lands, for the man that has left `origin`.
    pub fn hops(&self, origin: Cell, from: Cell) -> Vec<Cell> {
        let landing = |way| {
            let ray = Vec::from_iter(self.ray(from, way));
            let gap = ray.iter().position(|&cell| !self.is_empty(cell, origin))?;
            let behind = ray.get(gap + 1..=2 * gap + 1).filter(|_| gap == 0 || self.long_hops)?;
            behind.iter().all(|&cell| self.is_empty(cell, origin)).then_some(behind[gap])
        };
        self.ways().filter_map(landing).collect()
    }

    /// Each destination of a man, with the fewest steps or hops that reach it.
    pub fn reach(&self, origin: Cell) -> BTreeMap<Cell, usize> {
        let (mut reached, mut queue) = (BTreeMap::from([(origin, 0)]), VecDeque::from([(origin, 0)]));
        while let Some((from, hops)) = queue.pop_front() {
            for to in self.hops(origin, from) {
                reached.entry(to).or_insert_with(|| {
                    queue.push_back((to, hops + 1));
                    hops + 1
                });
            }
        }
        reached.remove(&origin);
        let steps = self.ways().filter_map(|way| self.ray(origin, way).next());
        reached.extend(steps.filter(|&to| self.is_empty(to, origin)).map(|to| (to, 1)));
        reached
    }

    pub fn moves(&self) -> BTreeSet<Move> {
        let of_man = |from| self.reach(from).into_keys().map(move |to| Move::new(from, to));
        self.men.iter().filter(|&man| self.cells.contains(man)).flat_map(of_man).collect()
    }

    pub fn gain(&self, mv: Move) -> i32 {
        let length = |(files, ranks): Way| {
            let third = if self.is_hexagonal() { files + ranks } else { 0 };
            i32::from(files.abs().max(ranks.abs()).max(third.abs()))
        };
        let left = |cell| (self.goal & self.cells).iter().map(|goal| length(way(cell, goal))).min().unwrap_or(0);
        left(mv.from().unwrap()) - left(mv.to().unwrap())
    }
}
