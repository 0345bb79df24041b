//! Salta's moves: the duty to jump, the ban on blockades, and the call.

use alloc::vec::Vec;

use super::moves::Mover;
use super::{Position, Reference};
use crate::board::Cell;
use crate::game::Move;
use crate::options::{Duty, GameName};

impl Reference {
    pub(super) fn is_salta(&self) -> bool {
        self.options.name() == GameName::Salta
    }

    /// A man steps in any diagonal direction.
    fn steps(&self, position: &Position, army: usize, from: Cell) -> Vec<(Cell, Cell)> {
        Mover::new(self, position, army, from).steps().map(|to| (from, to)).collect()
    }

    /// A man jumps only forward, only over an enemy, and once.
    fn jumps(&self, position: &Position, army: usize, from: Cell) -> Vec<(Cell, Cell)> {
        let forward = if army == 0 { 1 } else { -1 };
        let mover = Mover::new(self, position, army, from);
        [(-1, forward), (1, forward)].into_iter().filter_map(|way| mover.hop(from, way)).map(|to| (from, to)).collect()
    }

    pub(super) fn has_step_or_jump(&self, position: &Position, army: usize) -> bool {
        let can_move = |man| !self.steps(position, army, man).is_empty() || !self.jumps(position, army, man).is_empty();
        position.men[army].iter().any(can_move)
    }

    pub(super) fn jump_is_due(&self, position: &Position) -> bool {
        position.men[position.turn].iter().any(|man| !self.jumps(position, position.turn, man).is_empty())
    }

    /// The legal steps and jumps.
    pub(super) fn salta_moves(&self, position: &Position) -> Vec<Move> {
        let army = position.turn;
        let men = position.men[army];
        let mut steps: Vec<_> = men.iter().flat_map(|man| self.steps(position, army, man)).collect();
        let jumps: Vec<_> = men.iter().flat_map(|man| self.jumps(position, army, man)).collect();

        // A step that leaves the opponent no step or jump is forbidden, unless every move would.
        let blockades =
            |&(from, to): &(Cell, Cell)| !self.has_step_or_jump(&position.with_man_moved(army, from, to), 1 - army);
        if !steps.iter().chain(&jumps).all(blockades) {
            steps.retain(|step| !blockades(step));
        }

        if !jumps.is_empty() {
            if self.options.duty() == Duty::Called && !position.jump_owed {
                // A step that ended the game could not be called back.
                steps.retain(|&(from, to)| {
                    self.ending(&self.pass_turn(position.with_man_moved(army, from, to))).is_none()
                });
            } else {
                steps.clear();
            }
        }
        steps.into_iter().chain(jumps).map(|(from, to)| Move::new(from, to)).collect()
    }

    /// Whether the move is a step made while a jump was due.
    pub(super) fn misses_jump(&self, position: &Position, from: Cell, to: Cell) -> bool {
        self.is_salta() && from.rank().abs_diff(to.rank()) == 1 && self.jump_is_due(position)
    }

    /// The call restores the men, turn and round from before the step, and the offender must jump.
    pub(super) fn call_back(&self, position: &Position, (from, to): (Cell, Cell)) -> Position {
        let offender = (position.turn + 1) % 2;
        let mut restored = position.with_man_moved(offender, to, from);
        if position.turn == self.opener() {
            restored.round = position.round.saturating_sub(1);
        }
        Position { turn: offender, open_call: None, jump_owed: true, ..restored }
    }
}
