//! The maps that lead an army to a goal.

use alloc::vec::Vec;

use super::cell_map::CellMap;
use super::cost::{Cost, CostMap, MOST_COST, STEP};
use super::course::{Course, square_distance};
use super::routes::{NO_ROUTE, Routes, Steps};
use super::weights::{Tuning, Weights};
use crate::{Army, Board, Cell, CellSet, Position, Variant};

/// For a man to whom no shelter is left.
const HOMELESS: Cost = 16 * STEP;
/// A shelter that is farther away counts as so many steps.
const FARTHEST_SHELTER: u8 = 20;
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
            let mut goal = Self { cells, targets, steps, aimed: Vec::new(), course, traps };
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
