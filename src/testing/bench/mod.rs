//! Times your move generator against this crate's, once it has checked that both give the same moves.
//!
//! [The guide](crate::guide::benchmarking) has a whole example, and says what makes the comparison fair.
//!
//! | to | use |
//! |---|---|
//! | check a generator, and get a table of its speed | [`Bench`] |
//! | get the positions that are timed | [`positions`] |
//! | time a whole search against the baseline | [`Search`] |
//! | time any other work in the same way | [`Contestant`] and [`Timer`] |

mod baseline;
mod comparison;
mod contestant;
mod dice;
mod entrants;
mod error;
mod positions;
mod table;
mod timer;

pub use self::comparison::Bench;
pub use self::contestant::Contestant;
pub use self::entrants::Search;
pub use self::error::Error;
pub use self::positions::positions;
pub use self::table::Table;
pub use self::timer::Timer;
