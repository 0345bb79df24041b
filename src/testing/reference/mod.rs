//! A slow model of all seven games and every option, written to be read beside the rules.
//!
//! It works with coordinates, sets and plain loops. With the fast games it shares only types such as [`Move`] and
//! [`Setup`], and the parsed [`Options`](crate::options::Options). It has its own geometry, move generation and
//! endings, so when the two agree, two separate readings of the rules agree.
//!
//! ```
//! use jumprace::reference::Reference;
//! use jumprace::{Game, perft};
//!
//! let game: Reference = "halma,players=4".parse()?;
//! assert_eq!(perft(&game, &game.start(), 2), 1024);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to read about | open, in `src/testing/reference` |
//! |---|---|
//! | boards, directions, distances, seats, homes and goals | `board.rs` |
//! | steps, hops, chains, drops, and Salta's moves | `moves.rs` |
//! | turns, finishing and withdrawal | `turns.rs` |
//! | endings, places, scores, and the distance left | `ending.rs` |
//! | which setups are positions | `setups.rs` |

// It is open only so that the crate's own tests can ask for the geometry. It may change in any release.
#[doc(hidden)]
pub mod board;
mod ending;
mod moves;
mod setups;
mod state;
mod turns;

use core::str::FromStr;

use self::moves::Mover;
pub use self::state::{Position, Reference};
use crate::board::Cell;
use crate::game::{
    Army, Game, Move, MoveError, MoveKind, MoveList, Outcome, Player, Reason, Setup, SetupError, Side, Turn,
    WithdrawError,
};
use crate::options::Hops;
use crate::rules::Variant;

impl Reference {
    fn assert_own(&self, position: &Position) {
        assert!(position.mark == self.mark, "the position was made by other rules than '{self}'");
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
        self.assert_own(position);
        let (army, players) = (position.turn, self.options.players() as usize);
        Turn::new(Army::new(army as u8), Player::new((army % players) as u8), Side::new(self.side_of(army) as u8))
    }

    fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        self.assert_own(position);
        moves.clear();
        if self.ending(position).is_none() {
            moves.extend(self.legal_moves(position));
        }
    }

    fn play_unchecked(&self, position: &Position, mv: Move) -> Position {
        self.assert_own(position);
        self.after_move(position, mv)
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.assert_own(position);
        self.ending(position).map(|reason| self.outcome_for(position, reason))
    }

    fn setup(&self, position: &Position) -> Setup {
        self.assert_own(position);
        self.write(position)
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        self.read(setup)
    }

    fn check_position(&self, position: &Position) -> Result<(), SetupError> {
        if position.mark == self.mark { Ok(()) } else { Err(SetupError::OtherRules) }
    }

    fn from_stored(text: &str) -> Result<Self, <Self as FromStr>::Err> {
        Variant::from_stored(text).map(|rules| Self::new(rules.options()))
    }

    fn side_count(&self) -> usize {
        self.sides()
    }

    fn round(&self, position: &Position) -> u32 {
        self.assert_own(position);
        position.round
    }

    fn check_move(&self, position: &Position, mv: Move) -> Result<(), MoveError> {
        self.check_position(position).or(Err(MoveError::OtherRules))?;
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
        self.check_position(position).or(Err(MoveError::OtherRules))?;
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
        self.check_position(position).or(Err(WithdrawError::OtherRules))?;
        self.after_withdrawal(position, side)
    }

    fn repetition_limit(&self) -> Option<u32> {
        self.options.repetition()
    }

    fn drawn_outcome(&self, position: &Position, reason: Reason) -> Outcome {
        self.assert_own(position);
        Outcome::new(*self.outcome_for(position, Reason::Agreement).places(), reason)
    }
}
