//! What it costs a man to be away from its target.
//!
//! The cost grows faster than the distance. So stragglers are fetched first, and when the goal is almost full, it is
//! cheaper for the men in it to shuffle along than for the last to go round.

use jumprace::kind::Kind;
use jumprace::{Army, Board, Cell, Rules};
use pathfinding::prelude::dijkstra_all;

pub type Cost = i32;

const UNREACHABLE: Cost = 5000;
/// For a man that stands on a more urgent target than its own, times the difference in urgency.
const IN_THE_WAY: Cost = 64;

/// What a man bound for one cell costs on each cell of the board, by index.
pub struct Map {
    pub target: Cell,
    pub costs: Vec<Cost>,
}

impl Map {
    /// One for each of an army's targets; in Salta, in the order of the men.
    pub fn all_of<K: Kind>(game: &Rules<K>, army: Army) -> Vec<Self> {
        let mut targets = Vec::from_iter(game.targets(army).map(|(_, target)| target));
        if targets.is_empty() {
            targets.extend(game.goal_choices(army).next().unwrap_or_default());
        }
        targets.into_iter().map(|target| Self::new(game, army, target)).collect()
    }

    fn new<K: Kind>(game: &Rules<K>, army: Army, target: Cell) -> Self {
        let board = game.board();
        let steps_to_target = dijkstra_all(&target, |&to| {
            // Other house rules bar cells that a chain may still cross, so only `forward` is minded.
            let may_step = move |&from: &Cell| !game.options().forward() || game.allowed_steps(army, from).contains(to);
            board.neighbors(to).iter().filter(may_step).map(|from| (from, 1))
        });
        // Salta's men cannot hop their friends, so each rank of targets is twice as urgent as the one before it.
        let urgency =
            |cell| game.targets(army).find(|&(_, own)| own == cell).map_or(1, |(man, _)| 1 << man.emblem() as u32);
        // Shelters go to whoever comes first, so there stragglers can wait.
        let growth = if game.shelters().is_empty() { 3.0 } else { 0.0 };
        let cost = |cell| match steps_to_target.get(&cell) {
            _ if cell == target => 0,
            None => UNREACHABLE,
            Some(&(_, steps)) => {
                let (here, there) = (board.center(cell), board.center(target));
                let beeline = length(there.x - here.x, there.y - here.y);
                let way = 8 * steps + (beeline * (8.0 + growth * beeline)).round() as Cost;
                urgency(target) * way + IN_THE_WAY * (urgency(cell) - urgency(target)).max(0)
            }
        };
        Self { target, costs: (0..board.cell_count()).filter_map(|index| board.cell(index)).map(cost).collect() }
    }
}

pub fn index(board: &Board, cell: Cell) -> usize {
    board.index(cell).expect("men stand on the board")
}

/// Unlike `hypot`, this rounds alike on every machine.
fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
