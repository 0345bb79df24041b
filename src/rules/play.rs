//! The ways to a new position: a move, a withdrawal, a setup.

use fearless_simd::Simd;

use super::Engine;
use crate::game::{Move, MoveKind, Reason, Setup, SetupError, Side, WithdrawError};
use crate::jump::Kernel;
use crate::options::Duty;
use crate::state::{Call, Play, Position, Table};
use crate::variants::{conspirators, salta};

/// A kernel, so that the new position is written in vectors as wide as those that the generator will read.
struct PlayMove<'a> {
    table: &'a Table,
    position: &'a Position,
    mv: Move,
}

impl Kernel for PlayMove<'_> {
    type Output = Position;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Position {
        let Self { table, position, mv } = self;
        match mv.kind() {
            MoveKind::Travel { from, to } if table.options.duty == Duty::Strict => {
                table.after_plain_move(simd, position, from, to, || after_any_move(table, position, mv))
            }
            _ => after_any_move(table, position, mv),
        }
    }
}

#[inline(never)]
fn after_any_move(table: &Table, position: &Position, mv: Move) -> Position {
    let (mut next, seat) = (*position, table.seat(position.turn));
    match (mv.kind(), table.play) {
        (MoveKind::Travel { from, to }, Play::Salta(_)) => salta::move_man(table, &mut next, seat, from, to),
        (MoveKind::Travel { from, to }, _) => {
            table.toggle_man(&mut next, seat, from, false);
            table.toggle_man(&mut next, seat, to, true);
            table.end_move(&mut next, seat, Some(to));
        }
        (MoveKind::Drop(cell), _) => conspirators::drop_man(table, &mut next, seat, cell),
        (MoveKind::Salta, _) => salta::call::take_back(table, &mut next),
        (MoveKind::Pass, _) => {
            next.call = Call::None;
            table.end_move(&mut next, seat, None);
        }
    }
    next
}

impl Engine {
    pub(super) fn play_unchecked(&self, position: &Position, mv: Move) -> Position {
        self.processor.run(PlayMove { table: &self.table, position, mv })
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
