//! Which rule a move breaks, once it is known to be illegal.

use super::position::Position;
use super::rulebook::Rulebook;
use crate::board::{Cell, Direction, Grid};
use crate::game::MoveError;

impl Rulebook {
    #[cold]
    pub(super) fn no_such_cell(&self, cell: Cell) -> MoveError {
        let board = &self.board;
        if board.contains(cell) {
            MoveError::Hole(cell)
        } else if board.grid() == Grid::DarkSquares && cell.file().max(cell.rank()) < board.span() {
            MoveError::LightCell(cell)
        } else {
            MoveError::OffBoard(cell)
        }
    }

    /// The rule that keeps a man from an empty cell, where one can be named.
    #[cold]
    pub fn why_not(&self, position: &Position, from: Cell, to: Cell) -> MoveError {
        let limits = self.seat(position.turn).mover.limits();
        if (limits.no_landing | limits.no_end).contains(to) {
            MoveError::ForeignCorner(to)
        } else if (limits.no_hop_out | limits.no_move_out).is_left_by(from, to) {
            MoveError::GoalLocked(from)
        } else if limits.no_move_in.is_left_by(to, from) {
            MoveError::HomeLocked(to)
        } else if let Some(error) = self.why_not_straight(position, from, to) {
            error
        } else if !limits.chains && self.pick_up(position, from).could_chain_to(to) {
            MoveError::OneHopOnly
        } else {
            MoveError::OutOfReach { from, to }
        }
    }

    /// The rule against a move that was plainly meant as one step or one hop.
    fn why_not_straight(&self, position: &Position, from: Cell, to: Cell) -> Option<MoveError> {
        let (way, steps) = Direction::line(from, to)?;
        let limits = self.seat(position.turn).mover.limits();
        let not_that_way = if self.options.forward { MoveError::NotForward } else { MoveError::Backward };
        if self.board.grid() != Grid::Square && !self.board.directions().contains(way) {
            return None;
        } else if steps == 1 {
            return Some(if self.board.directions().contains(way) { not_that_way } else { MoveError::WrongDirection });
        }
        let army_at = |steps| way.walk(from, steps).and_then(|cell| self.army_at(position, cell));
        let Some((_, pivot)) = self.pick_up(position, from).hop(from, way).filter(|&(landing, _)| landing == to) else {
            return (steps > 2 && (1..steps).all(|steps| army_at(steps).is_some())).then_some(MoveError::MenInARow);
        };
        Some(if limits.hops.is_empty() {
            MoveError::NoHops
        } else if !self.hop_directions.contains(way) {
            MoveError::WrongDirection
        } else if self.army_at(position, pivot).is_some_and(|army| !limits.may_hop_over(army.index())) {
            MoveError::NotAnEnemy(pivot)
        } else {
            not_that_way
        })
    }
}
