//! [`Rules`]: any of the seven games as a [`Game`](crate::Game), with its builder and its queries.

// In the order in which their methods are shown in the docs.
mod definition;

mod builder;

mod seats;

mod queries;

mod chains;

mod search;

mod endgame;

pub(crate) mod house;

#[cfg(all(test, vectors))]
mod backend_tests;
mod encoding;
mod game;
pub mod kind;
mod man;
mod playable;
mod symmetry;

pub use builder::Builder;
pub use chains::NextHops;
pub use definition::{
    ChineseCheckers, Conspirators, Halma, Pyramid, Rules, Salta, SuperChineseCheckers, Ugolki, Variant,
};
pub use encoding::Perspective;
pub use man::{Emblem, Man, Symbol};
pub use playable::Unplayable;
pub use symmetry::Symmetry;
