//! [`Rules`]: any of the seven games as a [`Game`](crate::Game), with its builder and its queries.

// In the order in which their methods are shown in the docs.
mod face;

mod builder;

mod seats;

mod queries;

mod chains;

mod search;

mod tables;

pub(crate) mod house;

mod encoding;
mod game;
pub mod kind;
mod man;
mod playable;
mod symmetry;
#[cfg(all(test, vectors))]
mod twins;

pub use builder::Builder;
pub use chains::NextHops;
pub use encoding::Perspective;
pub use face::{ChineseCheckers, Conspirators, Halma, Pyramid, Rules, Salta, SuperChineseCheckers, Ugolki, Variant};
pub use man::{Emblem, Man, Symbol};
pub use playable::Unplayable;
pub use symmetry::Symmetry;
