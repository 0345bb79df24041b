//! [`Rules`]: any of the seven games as a [`Game`](crate::Game), with its builder and its queries.

// In the order in which their methods are shown in the docs.
mod definition;

mod seats;

mod queries;

mod chains;

mod search;

pub(crate) mod house;

mod game;
pub mod kind;
mod man;
mod playable;
mod state;

pub use chains::NextHops;
pub use definition::{
    ChineseCheckers, Conspirators, Halma, Pyramid, Rules, Salta, SuperChineseCheckers, Ugolki, Variant,
};
pub(crate) use house::Hooks;
pub use house::{HouseGame, HouseRule};
pub use man::{Emblem, Man, Symbol};
pub use playable::Unplayable;
pub(crate) use state::{Amend, Amendment, Call, Family, Rulebook, Seat};
pub use state::{LegalMoves, Men, Position};
