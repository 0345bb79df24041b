//! The reference as a [`Game`].

use super::moves::Mover;
use super::{Position, Reference};
use crate::board::Cell;
use crate::game::{
    Army, Game, Move, MoveError, MoveKind, MoveList, Outcome, Player, Reason, Setup, SetupError, Side, Turn,
    WithdrawError,
};
use crate::options::Hops;

impl Reference {
    /// A position of other rules may give the turn to an army that these lack. It gets a wrong answer, not a panic.
    fn adopt(&self, position: &Position) -> Position {
        Position { turn: position.turn % self.armies.len(), ..*position }
    }
}

impl Game for Reference {
    type Position = Position;

    fn start(&self) -> Position {
        let mut setup = Setup::new(self.armies.iter().map(|army| army.start.iter().copied()));
        setup.set_turn(self.options.first());
        self.read(&setup).expect("valid rules have a valid start")
    }

    fn turn(&self, position: &Position) -> Turn {
        let (army, players) = (position.turn, self.options.players() as usize);
        Turn::new(Army::new(army as u8), Player::new((army % players) as u8), Side::new(self.side_of(army) as u8))
    }

    fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        let position = &self.adopt(position);
        moves.clear();
        if self.ending(position).is_none() {
            moves.extend(self.legal_moves(position));
        }
    }

    fn play_unchecked(&self, position: &Position, mv: Move) -> Position {
        self.after_move(&self.adopt(position), mv)
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let position = &self.adopt(position);
        self.ending(position).map(|reason| self.outcome_for(position, reason))
    }

    fn setup(&self, position: &Position) -> Setup {
        self.write(position)
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        self.read(setup)
    }

    fn side_count(&self) -> usize {
        self.sides()
    }

    fn round(&self, position: &Position) -> u32 {
        position.round
    }

    fn check_move(&self, position: &Position, mv: Move) -> Result<(), MoveError> {
        let position = &self.adopt(position);
        if self.ending(position).is_some() {
            return Err(MoveError::GameOver);
        }
        let refusal = match mv.kind() {
            MoveKind::Travel { from, to } => {
                let army_at = |cell| position.men.iter().position(|men| men.contains(cell));
                let mover = self.turn(position).army();
                MoveError::check_ends(mover, from, to, |cell| army_at(cell).map(|army| Army::new(army as u8)))?;
                MoveError::Other("that man may not move there")
            }
            MoveKind::Drop(_) => MoveError::Other("no man may be dropped there"),
            MoveKind::Pass => MoveError::NeedlessPass,
            MoveKind::Salta => MoveError::NothingToCall,
        };
        if self.legal_moves(position).contains(&mv) { Ok(()) } else { Err(refusal) }
    }

    fn check_path(&self, position: &Position, path: &[Cell]) -> Result<Move, MoveError> {
        let position = &self.adopt(position);
        let mv = match *path {
            [] => return Err(MoveError::GoesNowhere),
            [cell] => Move::drop(cell),
            [from, .., to] => Move::new(from, to),
        };
        if path.len() > 2 {
            let mover = Mover::new(self, position, position.turn, path[0]);
            let has_chains = !self.is_salta() && self.options.hops() == Hops::Chain;
            for (&from, &to) in path.iter().zip(&path[1..]) {
                if !has_chains || !mover.hops(from).any(|landing| landing == to) {
                    return Err(MoveError::IllegalHop { from, to });
                }
            }
        }
        self.check_move(position, mv).map(|()| mv)
    }

    fn withdraw(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        self.after_withdrawal(&self.adopt(position), side)
    }

    fn repetition_limit(&self) -> Option<u32> {
        self.options.repetition()
    }

    fn drawn_outcome(&self, position: &Position, reason: Reason) -> Outcome {
        Outcome::new(*self.outcome_for(position, Reason::Agreement).places(), reason)
    }
}
