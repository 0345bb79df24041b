//! What the seven games share: positions, seats, turns, endings and house rules.
//!
//! A [`Rulebook`] is a game that has been set up, and it asks its [`Family`] wherever games differ. [`Rules`] is its
//! public face. A file imports only from those above it.

mod man;
mod position;
mod seat;

mod quick;

mod rulebook;

// Each of these gives the rulebook one job.
mod check;
mod ending;
mod moves;
mod setups;
mod turns;

mod kinds;

mod definition;

// The methods of `Rules`, in the order of its docs.
mod queries;

mod search;

mod house;

mod game;
mod playable;

pub mod kind {
    //! Markers that tell the games' types apart.
    //!
    //! They matter only in generic code: `fn draw<K: Kind>(game: &Rules<K>)` takes any of the seven games, or a
    //! [`Variant`](crate::Variant). The traits cannot be implemented outside this crate.

    pub use super::house::Amended;
    pub use super::kinds::{
        Any, ChineseCheckers, Conspirators, Halma, Kind, Named, Pyramid, Salta, SuperChineseCheckers, Ugolki,
    };
    pub(crate) use super::kinds::{games, house_rule};
}

pub use definition::{
    ChineseCheckers, Conspirators, Halma, Pyramid, Rules, Salta, SuperChineseCheckers, Ugolki, Variant,
};
pub use house::{HouseGame, HouseRule, LegalMoves, Men, Verdict};
pub use man::{Emblem, Man, Symbol};
pub use playable::Unplayable;
pub use position::Position;
pub(crate) use position::{Call, DARK_CELLS, dark_bit};
pub use queries::NextHops;
pub(crate) use rulebook::{Family, Hooks, Lineup, Rulebook};
pub use search::BestFirst;
pub(crate) use seat::Seat;
