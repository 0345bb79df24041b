//! How the board is turned for a network.

use crate::board::Transform;
use crate::game::Army;
use crate::rules::{Position, Rulebook};

/// Whose eyes a network sees the board through. Use the same for its observations and for its action indices.
///
/// For an army that is not to move, see [`army_observation_into`](crate::Rules::army_observation_into).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Perspective {
    /// The board as it lies, and the armies in their order.
    #[default]
    Fixed,
    /// The board turned by the mover's [`viewpoint`](crate::Rules::viewpoint), and the armies from the mover on.
    Mover,
}

impl Perspective {
    /// The army that looks at the board when `mover` is to move. It is always one that the game has.
    #[inline]
    pub(in crate::learn) fn viewer_for(self, book: &Rulebook, mover: Army) -> Army {
        if self == Self::Mover && mover.index() < book.seats().len() { mover } else { Army::new(0) }
    }

    #[inline]
    pub(super) fn viewer(self, book: &Rulebook, position: &Position) -> Army {
        self.viewer_for(book, position.turn)
    }
}

pub(super) fn viewpoint(book: &Rulebook, army: Army) -> Transform {
    book.seat(army).facing.inverse().then(book.seats()[0].facing)
}
