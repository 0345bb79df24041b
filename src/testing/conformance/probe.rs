//! What every check shares: how hard a position is looked at, which of the game's methods are compared, and the verdict.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::Debug;

use fastrand::Rng;

use crate::game::{Game, Move, MoveList, Outcome, Setup, SetupError, Turn};
use crate::strategy::subject::pick;

/// A property that holds, or how it fails.
pub(super) type Verdict = Result<(), String>;

/// Fails with a message unless a condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(alloc::format!($($message)+));
        }
    };
}
pub(super) use ensure;

/// Each depth includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    /// The moves, the outcome, and the position after a few of the moves.
    Quick,
    /// The position after every move, and all the other properties.
    Thorough,
    /// `play` is tried on every pair of cells.
    AllPairs,
}

#[derive(Clone, Debug)]
pub(super) struct Probe {
    pub depth: Depth,
    pub rng: Rng,
    /// Shared by the whole run.
    pub offers: Rc<Offers>,
}

impl Probe {
    pub const FEW_MOVES: usize = 3;

    pub fn is_thorough(&self) -> bool {
        self.depth >= Depth::Thorough
    }

    /// The moves to follow.
    pub fn choose(&mut self, moves: &[Move]) -> Vec<Move> {
        if self.is_thorough() || moves.len() <= Self::FEW_MOVES {
            return moves.to_vec();
        }
        (0..Self::FEW_MOVES).map(|_| *pick(&mut self.rng, moves)).collect()
    }
}

pub(super) fn same<T: PartialEq + Debug>(what: &str, found: T, expected: T) -> Verdict {
    if found == expected { Ok(()) } else { Err(format!("{what}: found {found:?}, expected {expected:?}")) }
}

/// A game with the defaults in place of its optional methods.
pub(super) struct Bare<'a, G>(pub &'a G);

impl<G: Game> Game for Bare<'_, G> {
    type Position = G::Position;

    fn start(&self) -> G::Position {
        self.0.start()
    }

    fn turn(&self, position: &G::Position) -> Turn {
        self.0.turn(position)
    }

    fn moves_into(&self, position: &G::Position, moves: &mut MoveList) {
        self.0.moves_into(position, moves);
    }

    fn play_unchecked(&self, position: &G::Position, mv: Move) -> G::Position {
        self.0.play_unchecked(position, mv)
    }

    fn outcome(&self, position: &G::Position) -> Option<Outcome> {
        self.0.outcome(position)
    }

    fn setup(&self, position: &G::Position) -> Setup {
        self.0.setup(position)
    }

    fn position(&self, setup: &Setup) -> Result<G::Position, SetupError> {
        self.0.position(setup)
    }

    // Other defaults build on it.
    fn side_count(&self) -> usize {
        self.0.side_count()
    }
}

/// What a run has seen of one method.
#[derive(Debug, Default)]
pub(super) struct Offer {
    is_written: Cell<bool>,
    was_excused: Cell<bool>,
}

impl Offer {
    /// Takes note of an answer. `is_default` is asked only while the method may still be the default.
    pub fn observe(&self, is_default: impl FnOnce() -> bool) {
        if !self.is_written.get() {
            self.is_written.set(!is_default());
        }
    }

    /// Whether a check of the method is to be left out, because all its answers so far were the default's.
    pub fn excuse(&self) -> bool {
        self.was_excused.set(self.was_excused.get() || !self.is_written.get());
        !self.is_written.get()
    }
}

/// Which of the optional methods of `Game` the game under test has written for itself.
///
/// A type cannot be asked that. So a method counts as written from its first answer that the default would not give.
#[derive(Debug, Default)]
pub(super) struct Offers {
    pub withdraw: Offer,
    pub check_path: Offer,
    pub drawn_outcome: Offer,
    pub check_move: Offer,
}

impl Offers {
    fn each(&self) -> [(&Offer, &str, &str); 4] {
        [
            (&self.withdraw, "withdraw", "withdrawals are not compared"),
            (&self.check_path, "check_path", "spelt chains are not compared"),
            (&self.drawn_outcome, "drawn_outcome", "the places after a draw are not compared"),
            (&self.check_move, "check_move", "pairs of cells that start at no man of the mover's are only sampled"),
        ]
    }

    /// Whether a method was excused that later proved to be written. It is not excused again.
    pub fn take_back_excuses(&self) -> bool {
        let wrongly = |(offer, ..): &(&Offer, _, _)| offer.is_written.get() && offer.was_excused.replace(false);
        self.each().into_iter().filter(wrongly).count() > 0
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let excused = self.each().into_iter().filter(|(offer, ..)| offer.was_excused.get());
        excused.map(|(_, method, effect)| format!("`{method}` answers as its default does, so {effect}"))
    }
}
