//! What an endgame table needs: a number for each placement of the men, and the moves that lead into a position.

mod neighborhood;
mod numbering;
mod placements;
mod placing;
mod retrograde;
mod unmove;

pub use neighborhood::Neighborhood;
pub use numbering::TooManyPlacements;
pub use placements::Placements;
pub(crate) use placing::position_with_men;
pub use retrograde::Retrograde;
pub use unmove::Unmove;
