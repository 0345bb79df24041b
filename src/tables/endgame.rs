//! What an endgame table asks.

use super::placing::position_with_men;
use super::retrograde::Retrograde;
use crate::board::CellSet;
use crate::game::{Army, SetupError};
use crate::rules::Position;
use crate::rules::Rules;
use crate::rules::kind::Kind;

/// # For a table
impl<K: Kind> Rules<K> {
    /// The position in round 1 with these men for each army, and with `turn` to move. It is what a
    /// [`Setup`](crate::Setup) of them gives, but faster, and it fits [`Placements`](crate::Placements).
    ///
    /// # Errors
    ///
    /// Why the position is not valid. In Salta it always fails, because a set does not say which man is which.
    #[inline]
    pub fn position_with_men(&self, men: &[CellSet], turn: Army) -> Result<Position, SetupError> {
        position_with_men(&self.book, men, turn)
    }

    /// Builds a [`Retrograde`], which finds the moves that lead into a position, and has an example. It allocates,
    /// so ask once.
    pub fn retrograde(&self) -> Retrograde<'_> {
        Retrograde::new(&self.book)
    }
}
