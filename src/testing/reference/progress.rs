//! How far an army has come: its men in goal, the distance that it has left, and what a move gains.

use alloc::vec::Vec;

use super::{Position, Reference};
use crate::board::{Cell, CellSet};

impl Reference {
    pub(super) fn men_in_goal(&self, position: &Position, army: usize) -> i32 {
        self.armies[army].goals.iter().map(|&goal| (position.men[army] & goal).len() as i32).max().unwrap_or(0)
    }

    pub(crate) fn distance(&self, position: &Position, army: usize) -> i32 {
        if self.is_salta() {
            let pairs = position.in_order(army).zip(&self.armies[army].targets);
            return pairs.map(|(man, &target)| self.board.distance(&self.options, man, target)).sum();
        }
        self.distances(position, army).into_iter().min().unwrap_or(0)
    }

    /// An army's distance to each goal that it may fill.
    fn distances(&self, position: &Position, army: usize) -> Vec<i32> {
        let to_goal = |goal| position.men[army].iter().map(|man| self.steps_to_nearest(man, goal)).sum();
        self.armies[army].goals.iter().map(to_goal).collect()
    }

    fn steps_to_nearest(&self, man: Cell, goal: &CellSet) -> i32 {
        goal.iter().map(|cell| self.board.distance(&self.options, man, cell)).min().unwrap_or(0)
    }

    /// By how much each move lowers the mover's distance. A drop, a pass and a call gain nothing.
    #[cfg(feature = "proptest")]
    pub(crate) fn gains(&self, position: &Position, moves: &[crate::game::Move]) -> Vec<i32> {
        let army = position.turn;
        let (before, to_each_goal) = (self.distance(position, army), self.distances(position, army));
        let after = |(from, to)| {
            if self.is_salta() {
                return self.distance(&position.with_man_moved(army, from, to), army);
            }
            // Only one man's share changes, and a large army is slow to sum again for each move.
            let changed = |(sum, goal)| sum - self.steps_to_nearest(from, goal) + self.steps_to_nearest(to, goal);
            to_each_goal.iter().copied().zip(&self.armies[army].goals).map(changed).min().unwrap_or(0)
        };
        moves.iter().map(|mv| mv.from().zip(mv.to()).map_or(0, |ends| before - after(ends))).collect()
    }
}
