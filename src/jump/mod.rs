//! The move generator: steps and chains of hops on bitboards. Knows no games.
//!
//! **Classes.** A hop covers an even distance on both axes, so a man keeps its parity class (file & 1, rank & 1) for
//! a whole chain, and the men it hops over are in other classes. One class of a 16 × 16 board is one `u64`, so a
//! board is one vector with a class in each lane ([`layout`], [`lanes`]), and a hop is a shift within a lane.
//!
//! **Masks.** Once for each position, [`flood`] works out where a hop in each direction may land: on an empty cell
//! with a man before it. The cell that the mover has left changes nothing, since landing there again leads nowhere
//! new. Most house rules only narrow these masks, once, when the rules are built ([`mover`]).
//!
//! **The flood.** Each lane takes one man that can hop. A breadth-first round is `reach |= shift(reach) & landings`
//! for each direction. Several vectors share one loop, since what costs most is mispredicting when it ends; [`shape`]
//! says how many. A class of an 8 × 8 board is so small that a lane holds four men. Long hops
//! ([`long_hops`]) flood in the same way, but their masks are made for each man: they can fly through its origin.
//!
//! **Output.** The flood hands bitboards to a sink, which counts them ([`count`]), writes them out as moves
//! ([`list`]), or reports them man by man ([`sets`]).
//!
//! All of it is written once, generic over the instruction set, and must inline into the one function that
//! [`backend`] dispatches to: a vector operation that stays a call is many times slower. The build script says when
//! that is worth forcing.

mod backend;
mod bits;
mod by_man;
mod count;
mod flood;
mod generator;
mod lanes;
mod layout;
mod limits;
mod list;
mod long_hops;
mod mover;
mod planes;
mod sets;
mod shape;
mod tables;

pub use backend::{Backend, BackendError};
pub(crate) use backend::{Kernel, Processor};
pub(crate) use generator::Generator;
pub(crate) use layout::{Bitboard, Layout};
pub(crate) use limits::Limits;
pub(crate) use list::{MoveWriter, Packed};
pub(crate) use mover::Mover;
pub(crate) use planes::{MAX_ARMIES, Planes};
