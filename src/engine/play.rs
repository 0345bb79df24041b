//! The ways to a new position: a move, a withdrawal, a setup.

use super::Engine;
use crate::game::{Move, MoveKind, Reason, Setup, SetupError, Side, WithdrawError};
use crate::rules::{Call, Play, Position};
use crate::variants::{conspirators, salta};

impl Engine {
    #[inline]
    pub(super) fn play_unchecked(&self, position: &Position, mv: Move) -> Position {
        let mut next = *position;
        self.advance(&mut next, mv);
        next
    }

    fn advance(&self, position: &mut Position, mv: Move) {
        let (table, seat) = (&*self.table, self.table.seat(position.turn));
        match (mv.kind(), table.play) {
            (MoveKind::Travel { from, to }, Play::Salta(_)) => salta::move_man(table, position, seat, from, to),
            (MoveKind::Travel { from, to }, _) => {
                table.toggle_man(position, seat, from, false);
                table.toggle_man(position, seat, to, true);
                table.end_move(position, seat, Some(to));
            }
            _ => self.advance_without_travel(position, mv),
        }
    }

    #[inline(never)]
    fn advance_without_travel(&self, position: &mut Position, mv: Move) {
        let (table, seat) = (&*self.table, self.table.seat(position.turn));
        match mv.kind() {
            MoveKind::Drop(cell) => conspirators::drop_man(table, position, seat, cell),
            MoveKind::Salta => salta::call::take_back(table, position),
            _ => {
                position.call = Call::None;
                table.end_move(position, seat, None);
            }
        }
    }

    pub(super) fn withdraw(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        match self.table.sides().len() {
            sides if side.index() >= sides => Err(WithdrawError::NoSuchSide(side)),
            _ if self.outcome(position).is_some() => Err(WithdrawError::GameOver),
            1 => Err(WithdrawError::Solitaire),
            _ if !self.table.is_playing(position, side) => Err(WithdrawError::NotPlaying(side)),
            _ => {
                let mut next = *position;
                self.table.withdraw(&mut next, side);
                Ok(next)
            }
        }
    }

    pub(super) fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut position = self.table.position(setup)?;
        if position.out.contains(position.turn) && position.verdict.is_none() {
            if !self.is_deadlocked(&position) {
                return Err(SetupError::NotPlaying(position.turn));
            }
            // Play never leaves the turn with such an army, so move generation does not look for it.
            position.verdict = Some(Reason::Stuck);
        }
        salta::call::read(&self.table, setup, &mut position)?;
        Ok(position)
    }
}
