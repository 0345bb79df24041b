//! A user's own rule, which has its say on top of a game's moves and on what they do.

mod legal_moves;
mod men;

use alloc::boxed::Box;

pub use legal_moves::LegalMoves;
pub(super) use legal_moves::Rulings;
pub use men::Men;

use super::position::Position;
use crate::game::Move;

/// A house rule, as the game that it amends calls it.
#[cfg(target_has_atomic = "ptr")]
pub(crate) type Amendment = Box<dyn Amend + Send + Sync + core::panic::RefUnwindSafe>;
#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) type Amendment = Box<dyn Amend>;

pub(crate) trait Amend {
    fn revise(&self, position: &Position, moves: &mut LegalMoves<'_>);
    fn after_move(&self, position: &Position, mv: Move, men: &mut Men<'_>);
}
