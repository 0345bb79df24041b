//! The move generator: a board and its men in, each man's destinations out. Knows no games.
//!
//! **Classes.** A hop covers an even distance on both axes, so a man keeps its parity class (file & 1, rank & 1) for
//! a whole chain, and the men it hops over are in other classes. One class of a 16 × 16 board is one `u64`
//! ([`layout`]), and a hop is a shift.
//!
//! **Masks.** Once for each position, [`masks`] works out where a step is open and where a hop may land, a class to a
//! word. Most house rules ([`limits`]) only narrow these masks, once, when the rules are built.
//!
//! **The flood.** Each man gets a lane of a vector, and the masks of its class. A breadth-first round is
//! `reach |= shift(reach) & landings` for each direction ([`flood`]). [`short_hops`] is the plain case; [`small`],
//! [`wide`] and [`long_hops`] adapt it, and [`mover`] picks one of them when the rules are built.
//!
//! **The result** is a [`squad`]: for each man its cell, a byte of steps and a word of chain ends. Listing ([`list`]),
//! gains ([`gain`]) and the public [`MoveSet`] all read it.
//!
//! **Three questions take a shorter way.** Counting short hops floods a class in each lane, since it need not know whose
//! each move is. Checking one move floods one man. Whether there is a move at all is nearly always told by
//! [`sidesteps`], with no flood.
//!
//! All of it is written once, generic over the instruction set ([`word`]). The build script says whether that has
//! vectors.

pub(crate) mod backend;
mod best_first;
mod bitboard;
mod cell_sets;
mod flood;
mod gain;
mod generator;
mod layout;
mod limits;
mod list;
mod long_hops;
mod lookups;
mod masks;
mod move_set;
mod move_set_iter;
mod mover;
mod planes;
mod roster;
mod short_hops;
mod sidesteps;
mod small;
mod squad;
#[cfg(vectors)]
pub(crate) mod vectors;
mod walk;
mod wide;
pub(crate) mod word;

pub use backend::{Backend, BackendError};
pub(crate) use backend::{Processor, dispatch};
pub use best_first::BestFirst;
pub(crate) use best_first::SlideTable;
pub(crate) use bitboard::{Bitboard, Ones};
pub(crate) use cell_sets::Origin;
pub(crate) use gain::{GoalMap, Goals, Goals as Gauge};
pub use generator::Generator;
pub(crate) use layout::Layout;
pub(crate) use limits::Limits;
pub(crate) use list::Writer;
pub use move_set::MoveSet;
pub use move_set_iter::MoveSetIter;
pub(crate) use mover::Mover;
pub(crate) use planes::{ArmyMask, CellMask, MAX_ARMIES, Planes};
pub(crate) use roster::{NUMBERED_MEN, Roster, Targets};
pub(crate) use sidesteps::Sidesteps;
pub(crate) use walk::Walker;
pub(crate) use word::Isa;
