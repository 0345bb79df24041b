//! What an endgame table needs: a number for each placement of the men, and the moves that lead into a position.

mod endgame;
mod neighborhood;
mod numbering;
mod placements;
mod placing;
mod retrograde;
mod unmove;

pub use neighborhood::Neighborhood;
pub use numbering::TooManyPlacements;
pub use placements::Placements;
pub use retrograde::Retrograde;
pub use unmove::Unmove;
