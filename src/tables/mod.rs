//! What an endgame table needs: a number for each placement of the men, and the moves that lead into a position.

mod placements;
mod placing;
mod retrograde;

pub use placements::{Neighborhood, Placements, TooManyPlacements};
pub use retrograde::{Retrograde, Unmove};
