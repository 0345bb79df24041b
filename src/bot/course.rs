//! Where each cell lies on the way from an army's home to its goal.

use alloc::vec::Vec;

use super::cell_map::CellMap;
use super::cost::{Cost, CostMap, MOST_COST, STEP};
use super::routes::Steps;
use super::weights::Weights;
use crate::{Board, Cell, CellSet};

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

/// The square of the straight distance between two cells, as they are drawn.
#[inline]
pub(super) fn square_distance(board: &Board, from: Cell, to: Cell) -> Cost {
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
