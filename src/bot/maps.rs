//! The maps that lead an army to its goal: the routes that its men can take, the course from home to goal, and the
//! costs that follow from those. They are drawn once, when a bot is made.

use alloc::vec;
use alloc::vec::Vec;

use super::cost::{CellMap, Cost, CostMap, MOST_COST, STEP};
use super::weights::{Tuning, Weights};
use crate::options::{Directions, Hops, Shelters};
use crate::{Army, Board, Cell, CellSet, Position, Variant};

/// How many steps each cell is from a target.
pub(super) type Steps = CellMap<u8>;

const NO_ROUTE: u8 = u8::MAX;
/// A hop needs a man to hop over, so a route counts on one only where steps do not lead.
const HOP: u8 = 10;
/// Holes that add so many steps to a way are a wall. Round smaller ones, a game's usual weights play better.
const WALL: u32 = 3;

/// For each cell, the cells from which a man can come, and how many steps that counts for.
pub(super) struct Routes(CellMap<Vec<(Cell, u8)>>);

impl Routes {
    #[inline]
    pub fn new(game: &Variant, army: Army) -> Self {
        let options = game.options();
        let cells = game.board().cells() - options.holes();
        let held = if options.shelters() == Shelters::Hold { game.shelters() } else { CellSet::new() };
        let (mut ways_in, mut directions) = (CellMap::filled(Vec::new()), Vec::new());
        for from in cells - held {
            for to in game.allowed_steps(army, from) {
                ways_in[to].push((from, 1));
                if !directions.contains(&offset(from, to)) {
                    directions.push(offset(from, to));
                }
            }
        }
        if let Some(chosen) = options.hop_directions() {
            directions = hop_directions(chosen);
        }
        if options.hops() == Hops::None {
            directions.clear();
        }
        for from in cells - held {
            for &(files, ranks) in &directions {
                let along = |steps| from.offset(steps * files, steps * ranks).filter(|&cell| cells.contains(cell));
                if let (Some(_), Some(to)) = (along(1), along(2)) {
                    ways_in[to].push((from, HOP));
                }
            }
        }
        Self(ways_in)
    }

    /// For a game whose moves are not known.
    #[inline]
    pub fn between_neighbors(board: &Board, holes: CellSet) -> Self {
        let mut ways_in = CellMap::filled(Vec::new());
        for to in board.cells() - holes {
            ways_in[to].extend((board.neighbors(to) - holes).iter().map(|from| (from, 1)));
        }
        Self(ways_in)
    }

    /// The cells from which steps alone lead to one of `targets`.
    #[inline]
    pub fn walkable_to(&self, targets: &[Cell]) -> CellSet {
        let (mut reached, mut open) = (CellSet::from_iter(targets.iter().copied()), targets.to_vec());
        while let Some(to) = open.pop() {
            for &(from, length) in &self.0[to] {
                if length < HOP && reached.insert(from) {
                    open.push(from);
                }
            }
        }
        reached
    }

    /// The steps from each cell to `target`.
    #[inline]
    pub fn steps_to(&self, target: Cell) -> Steps {
        let (mut steps, mut queue, mut next) = (CellMap::filled(NO_ROUTE), vec![target], 0);
        steps[target] = 0;
        while let Some(&to) = queue.get(next) {
            next += 1;
            for &(from, length) in &self.0[to] {
                let total = steps[to].saturating_add(length);
                if total < steps[from] {
                    steps[from] = total;
                    queue.push(from);
                }
            }
        }
        steps
    }
}

/// Whether holes make the way from some cell to a goal much longer.
#[inline]
pub(super) fn has_walls(game: &Variant) -> bool {
    let (board, holes) = (game.board(), game.options().holes());
    let is_barred = |target: Cell| {
        let steps = Routes::between_neighbors(board, holes).steps_to(target);
        let is_far =
            |cell: Cell| steps[cell] != NO_ROUTE && u32::from(steps[cell]) >= board.distance(cell, target) + WALL;
        board.cells().iter().any(is_far)
    };
    !holes.is_empty() && game.armies().flat_map(|army| game.goal(army)).any(is_barred)
}

#[inline]
fn hop_directions(chosen: Directions) -> Vec<(i8, i8)> {
    let all = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    match chosen {
        Directions::Orthogonal => all[..4].to_vec(),
        Directions::Diagonal => all[4..].to_vec(),
        _ => all.to_vec(),
    }
}

/// The files and ranks from one cell to another.
#[inline]
fn offset(from: Cell, to: Cell) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}

/// Longer routes count as this long, on an open board and on one with walls.
const FARTHEST: u8 = 60;
const FARTHEST_ROUND_WALLS: u8 = 160;
/// The costs on a longer course are scaled down to this many steps, so as to stay below `MOST_COST`.
const LONGEST: Cost = 30;

/// Files and ranks, from one cell to another or summed over several.
type Vector = [i64; 2];

#[derive(Clone, Copy)]
struct Place {
    cell: Cell,
    /// The steps to the goal's far end, and to its nearest cell.
    to_tip: Cost,
    to_goal: Cost,
    /// Sixteen times the square of the distance from the line between the centres of home and goal.
    aside: Cost,
}

/// Where each cell lies on the way from an army's home to its goal.
#[derive(Clone)]
pub(super) struct Course {
    places: Vec<Place>,
    /// The steps from end to end.
    length: Cost,
    /// How far each cell lies before the far end of the goal, along that line.
    pub behind: CostMap,
}

impl Course {
    /// `steps` has the steps to each of `goal`'s cells. Without a home there is no course, and all its costs are 0.
    /// With walls it follows the routes, and no cell lies aside.
    #[inline]
    pub fn new(board: &Board, home: CellSet, goal: &[Cell], steps: &[Steps], has_walls: bool) -> Self {
        let (mut course, home) =
            (Self { places: Vec::new(), length: 1, behind: CellMap::filled(0) }, Vec::from_iter(home));
        if home.is_empty() {
            return course;
        }
        let (tip, tail) = (farthest(board, goal, &home), home[farthest(board, &home, goal)]);
        let (to_tip, tip) = (&steps[tip], goal[tip]);
        let end_to_end = sum_to(&[tip], tail);
        let between_centres = [0, 1].map(|part| sum_to(goal, tip)[part] - sum_to(&home, tip)[part]);
        let axis = if dot(board, between_centres, end_to_end) > 0 { between_centres } else { end_to_end };
        let most = if has_walls { FARTHEST_ROUND_WALLS } else { FARTHEST };
        let to_tip = |cell: Cell| Cost::from(to_tip[cell].min(most));
        course.length = if has_walls { to_tip(tail).max(1) } else { board.distance(tip, tail) as Cost };
        for cell in board.cells() {
            let way = sum_to(goal, cell);
            let aside = 8 * dot(board, way, way) - 8 * dot(board, way, axis).pow(2) / dot(board, axis, axis);
            course.places.push(Place {
                cell,
                to_tip: to_tip(cell),
                to_goal: steps.iter().fold(most, |least, steps| least.min(steps[cell])).into(),
                aside: if has_walls { 0 } else { (aside / (goal.len() as i64).pow(2)) as Cost },
            });
            let along = i64::from(STEP * course.length) * dot(board, sum_to(&[tip], cell), axis);
            let farthest = i64::from(STEP) * i64::from(FARTHEST);
            let straight = (along / dot(board, end_to_end, axis)).clamp(-farthest, farthest) as Cost;
            course.behind[cell] = if has_walls { STEP * to_tip(cell) } else { straight };
        }
        course
    }

    /// The cost of a man that is bound for any cell of the goal, in an army that stands on `men`.
    #[inline]
    pub fn map(&self, men: CellSet, weights: &Weights) -> CostMap {
        let centre = men.iter().map(|man| self.behind[man]).sum::<Cost>() / men.len().max(1) as Cost;
        let mut map = CellMap::filled(0);
        for place in &self.places {
            let behind = self.behind[place.cell];
            let (far, lag) = ((STEP * place.to_tip + behind) / 2, (behind - centre).max(0));
            let cost = weights.steps * place.to_tip
                + weights.along * behind / STEP
                + weights.straggling * (far * far / STEP) / (STEP * self.length)
                + weights.lagging * (lag * lag / STEP) / STEP
                + weights.aside * place.aside / 16
                + weights.nearest * place.to_goal
                + weights.outside * Cost::from(place.to_goal > 0);
            map[place.cell] = (cost * LONGEST / self.length.max(LONGEST)).min(MOST_COST);
        }
        map
    }
}

/// The steps from a cell to the nearest of some others, if nothing were in the way.
#[inline]
pub(super) fn steps_between(board: &Board, cell: Cell, others: CellSet) -> Cost {
    others.iter().map(|other| board.distance(cell, other) as Cost).min().unwrap_or(0)
}

/// The square of the straight distance between two cells, as they are drawn.
#[inline]
fn square_distance(board: &Board, from: Cell, to: Cell) -> Cost {
    let way = sum_to(&[from], to);
    (dot(board, way, way) / 2) as Cost
}

/// The sum of the vectors from some cells to one.
#[inline]
fn sum_to(cells: &[Cell], to: Cell) -> Vector {
    cells.iter().fold([0, 0], |[files, ranks], from| {
        [files + i64::from(to.file()) - i64::from(from.file()), ranks + i64::from(to.rank()) - i64::from(from.rank())]
    })
}

/// Twice the scalar product, as the board is drawn.
#[inline]
fn dot(board: &Board, a: Vector, b: Vector) -> i64 {
    let slant = if board.grid().is_hexagonal() { a[0] * b[1] + a[1] * b[0] } else { 0 };
    2 * (a[0] * b[0] + a[1] * b[1]) + slant
}

/// The index of the one of `cells` that is farthest from the centre of `others`.
#[inline]
fn farthest(board: &Board, cells: &[Cell], others: &[Cell]) -> usize {
    let remoteness = |&index: &usize| dot(board, sum_to(others, cells[index]), sum_to(others, cells[index]));
    (0..cells.len()).max_by_key(remoteness).unwrap_or(0)
}

/// For a man to whom no shelter is left.
const HOMELESS: Cost = 16 * STEP;
/// A shelter that is farther away counts as so many steps.
const FARTHEST_SHELTER: u8 = 20;
/// For each step of the distance that the sides will be ranked by.
pub(super) const RANKED_STEP: Cost = 4 * STEP;
/// See [`aimed_map`].
const NEAR: Cost = 12;

#[derive(Clone)]
pub(super) struct GoalMaps {
    pub cells: CellSet,
    /// The same cells. In Salta they are in the order of the men.
    pub targets: Vec<Cell>,
    /// For each target, the steps to it.
    steps: Vec<Steps>,
    /// For each target, the cost of a man that is bound for it. One more map is for a man without a target.
    pub aimed: Vec<CostMap>,
    /// The same by the distance alone, if each man has its own target and there is a `limit`.
    pub ranked: Vec<CostMap>,
    pub course: Course,
    /// The cells that a man can leave for the goal only by a hop.
    pub traps: CellSet,
}

impl GoalMaps {
    /// One for each goal that the army may choose.
    #[inline]
    pub fn all_of(game: &Variant, army: Army, tuning: &Tuning) -> Vec<Self> {
        let (routes, mut goals) = (Routes::new(game, army), Vec::new());
        for cells in game.goal_choices(army) {
            let mut targets = Vec::from_iter(game.targets(army).map(|(_, target)| target));
            if targets.is_empty() {
                targets.extend(cells);
            }
            let steps = Vec::from_iter(targets.iter().map(|&target| routes.steps_to(target)));
            let course = Course::new(game.board(), game.home(army), &targets, &steps, tuning.has_walls);
            let traps = game.board().cells() - routes.walkable_to(&targets);
            let mut goal = Self { cells, targets, steps, aimed: Vec::new(), ranked: Vec::new(), course, traps };
            goal.draw_aimed(game, army, tuning);
            goals.push(goal);
        }
        goals
    }

    #[inline]
    fn draw_aimed(&mut self, game: &Variant, army: Army, tuning: &Tuning) {
        // Salta's men cannot hop their friends, so the far ranks of targets must be filled first.
        let mut ranks = CellMap::filled(0);
        for (man, target) in game.targets(army) {
            let is_dead_end = game.board().neighbors(target).len() == 1;
            ranks[target] = man.emblem() as Cost + Cost::from(is_dead_end);
        }
        for (&target, steps) in self.targets.iter().zip(&self.steps) {
            let (aiming, rank) = (&tuning.aiming, ranks[target]);
            let urgency = (0..rank).fold(100, |urgency, _| urgency * (100 + aiming.urgency) / 100);
            let mut map = aimed_map(game.board(), target, steps, tuning, urgency);
            for cell in self.cells {
                map[cell] = (map[cell] + aiming.in_the_way * (ranks[cell] - rank).max(0)).min(MOST_COST);
            }
            self.aimed.push(map);
            if game.targets(army).next().is_some() && game.options().limit().is_some() {
                // A little of the usual cost decides between equal distances.
                for cell in game.board().cells() {
                    map[cell] = map[cell] / 16 + RANKED_STEP * game.board().distance(cell, target) as Cost;
                }
                self.ranked.push(map);
            }
        }
        self.aimed.push(CellMap::filled(HOMELESS));
    }

    /// The cost on each of `cells` of a man that is bound for the nearest of some shelters.
    #[inline]
    pub fn to_nearest(&self, cells: CellSet, empty: CellSet, weights: &Weights) -> CostMap {
        let open = self.targets.iter().zip(&self.steps).filter(|(target, _)| empty.contains(**target));
        let (open, mut map) = (Vec::from_iter(open.map(|(_, steps)| steps)), CellMap::filled(0));
        for cell in cells - self.cells {
            let nearest = open.iter().fold(FARTHEST_SHELTER, |least, steps| least.min(steps[cell]));
            map[cell] = weights.outside + weights.nearest * Cost::from(nearest);
        }
        map
    }
}

/// The cost of a man that is bound for `target`, with the straight distance counted at `urgency` percent.
///
/// It grows faster than the distance. So when the goal is almost full, it is cheaper for the men in it to shuffle along
/// than for the last to go round.
#[inline]
pub(super) fn aimed_map(board: &Board, target: Cell, steps: &Steps, tuning: &Tuning, urgency: Cost) -> CostMap {
    let (mut map, aiming) = (CellMap::filled(MOST_COST), &tuning.aiming);
    for cell in board.cells().iter().filter(|&cell| steps[cell] != NO_ROUTE) {
        let (steps, square) = (Cost::from(steps[cell]), square_distance(board, cell, target));
        // Beyond `NEAR` steps of a winding route the square grows evenly, so as to stay below `MOST_COST`.
        let square = if tuning.has_walls { steps * steps.min(NEAR) } else { square };
        let straight = aiming.line * (256 * square).isqrt() / 16 + aiming.square * square;
        let cost = aiming.steps * steps + straight * urgency / 100 + aiming.missed * Cost::from(cell != target);
        map[cell] = cost.min(MOST_COST);
    }
    map
}

/// Of two goals, the nearer, unless a rival is filling it. At the start each army takes the home of the next.
#[inline]
pub(super) fn choose_goal<'a>(
    game: &Variant,
    position: &Position,
    army: Army,
    choices: &'a [GoalMaps],
) -> &'a GoalMaps {
    let [first, second] = choices else { return &choices[0] };
    let burden = |goal: &GoalMaps| {
        let mut burden = 0;
        for other in game.armies() {
            let men = game.men(position, other);
            if other == army {
                burden += men.iter().map(|man| goal.course.behind[man]).sum::<Cost>();
            } else if game.home(other) != goal.cells {
                burden += 30 * STEP * (men & goal.cells).len() as Cost;
            } else if other.index() == (army.index() + 1) % game.armies().len() {
                burden -= 10 * STEP;
            }
        }
        burden
    };
    if burden(first) <= burden(second) { first } else { second }
}
