//! Whether a move is legal, and if not, why.

use super::Engine;
use crate::board::{Cell, CellSet, Direction, Grid};
use crate::game::{Move, MoveError, MoveKind};
use crate::state::{Play, Position};
use crate::variants::{conspirators, salta};

impl Engine {
    pub(super) fn check_move(&self, position: &Position, mv: Move) -> Result<(), MoveError> {
        if position.verdict.is_some() {
            return Err(MoveError::GameOver);
        }
        let checked = match mv.kind() {
            MoveKind::Travel { from, to } => self.check_travel(position, from, to),
            MoveKind::Drop(cell) if !self.table.board.contains(cell) => Err(self.no_such_cell(cell)),
            MoveKind::Drop(_) if !position.dropping.contains(position.turn) => Err(MoveError::NothingToDrop),
            MoveKind::Drop(cell) => conspirators::check_drop(&self.table, position, cell),
            MoveKind::Pass if self.has_move(position, position.turn) => Err(MoveError::NeedlessPass),
            MoveKind::Pass => self.check_in_play(position),
            MoveKind::Salta => position.call.open_step().map(drop).ok_or(MoveError::NothingToCall),
        };
        // A legal move shows that the game is not stuck, so only a refusal needs the test.
        checked.or_else(|error| self.check_in_play(position).and(Err(error)))
    }

    #[inline(never)]
    pub(super) fn check_in_play(&self, position: &Position) -> Result<(), MoveError> {
        if self.outcome(position).is_some() { Err(MoveError::GameOver) } else { Ok(()) }
    }

    #[inline(always)]
    fn check_travel(&self, position: &Position, from: Cell, to: Cell) -> Result<(), MoveError> {
        let (table, seat) = (&*self.table, self.table.seat(position.turn));
        self.check_origin(position, from)?;
        if !table.board.contains(to) {
            return Err(self.no_such_cell(to));
        }
        MoveError::check_ends(position.turn, from, to, |cell| table.army_at(position, cell))?;
        if let Play::Salta(_) = table.play {
            return salta::check_move(table, position, from, to).map_err(|error| match error {
                MoveError::OutOfReach { .. } => self.why_not(position, from, to),
                error => error,
            });
        }
        let is_legal = match Direction::between(from, to) {
            Some(direction) => table.generator.may_step(&seat.mover, from, direction),
            None => {
                let ends = table.generator.chain_ends(self.processor, &seat.mover, &position.planes, from);
                ends.contains(table.layout().slot(to))
            }
        };
        if is_legal { Ok(()) } else { Err(self.why_not(position, from, to)) }
    }

    /// Checks that a cell holds a man that the mover may pick up.
    #[inline(always)]
    pub(super) fn check_origin(&self, position: &Position, from: Cell) -> Result<(), MoveError> {
        match self.table.army_at(position, from) {
            _ if !self.table.board.contains(from) => Err(self.no_such_cell(from)),
            _ if position.dropping.contains(position.turn) => Err(MoveError::DropDue),
            None => Err(MoveError::NoMan(from)),
            Some(army) if army != position.turn => Err(MoveError::NotYourMan(from)),
            _ if self.table.seat(position.turn).limits.frozen.contains(from) => Err(MoveError::Sheltered(from)),
            _ => Ok(()),
        }
    }

    #[cold]
    pub(super) fn no_such_cell(&self, cell: Cell) -> MoveError {
        let board = &self.table.board;
        let is_light = board.grid() == Grid::DarkSquares && cell.file().max(cell.rank()) < board.span();
        if is_light { MoveError::LightCell(cell) } else { MoveError::OffBoard(cell) }
    }

    /// The rule that keeps a man from an empty cell, where one can be named.
    #[cold]
    fn why_not(&self, position: &Position, from: Cell, to: Cell) -> MoveError {
        let (board, limits) = (&self.table.board, &self.table.seat(position.turn).limits);
        let pivot =
            board.directions().iter().find(|way| way.walk(from, 2) == Some(to)).and_then(|way| way.walk(from, 1));
        let is_friend =
            |&cell: &Cell| self.table.army_at(position, cell).is_some_and(|army| !limits.may_hop_over(army.index()));
        if (limits.no_landing | limits.no_end).contains(to) {
            MoveError::ForeignCorner(to)
        } else if (limits.no_hop_out | limits.no_move_out).is_left_by(from, to) {
            MoveError::GoalLocked(from)
        } else if limits.no_move_in.is_left_by(to, from) {
            MoveError::HomeLocked(to)
        } else if let Some(friend) = pivot.filter(is_friend) {
            MoveError::NotAnEnemy(friend)
        } else if board.neighbors(from).contains(to) {
            MoveError::NotForward
        } else if board.grid() == Grid::Square && Direction::between(from, to).is_some() {
            MoveError::WrongDirection
        } else {
            MoveError::OutOfReach { from, to }
        }
    }

    /// Where one man may go.
    pub(super) fn destinations(&self, position: &Position, from: Cell) -> CellSet {
        let (table, seat) = (&*self.table, self.table.seat(position.turn));
        if position.verdict.is_some() || self.check_origin(position, from).is_err() {
            return CellSet::new();
        }
        if let Play::Salta(_) = table.play {
            return salta::destinations(table, &salta::moves(table, position, position.turn), from);
        }
        let ends = table.generator.chain_ends(self.processor, &seat.mover, &position.planes, from);
        table.layout().unpack(ends) | self.steps_from(position, from)
    }

    /// Where a man that may move, in a game with chains, may step.
    pub(super) fn steps_from(&self, position: &Position, from: Cell) -> CellSet {
        let steps = self.table.allowed_steps(self.table.seat(position.turn), from);
        steps.filter(|&to| self.table.army_at(position, to).is_none()).collect()
    }
}
