use super::position::NUMBERED_MEN;
use crate::board::{Cell, CellSet};

/// How men move, and where they are going.
#[derive(Clone, Copy)]
pub(crate) enum Play {
    /// Steps and chains of hops, to the opposite home.
    Race,
    /// Steps and single jumps, each man to a target of its own.
    Salta(&'static NumberedMen),
    /// Drops, then steps and chains of hops, to shelters that all share.
    Conspirators { drop_zone: fn() -> CellSet },
}

impl Play {
    #[inline]
    pub fn is_salta(self) -> bool {
        matches!(self, Self::Salta(_))
    }
}

/// The first army's men, in order.
pub(crate) struct NumberedMen {
    pub starts: [Cell; NUMBERED_MEN],
    pub targets: [Cell; NUMBERED_MEN],
}
