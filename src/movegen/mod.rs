//! The move generator: a board and its men go in, and each man's destinations come out. It knows no games.
//!
//! # The method
//!
//! A hop moves a man by an even number of files and of ranks. So the cells fall into four *classes*, by whether their
//! file and their rank are even, and a chain of hops never leaves its class. One class of a 16 × 16 board fits a `u64`,
//! and in that word a hop is a shift.
//!
//! Here the man `M` can hop to `c1`, then to `c3`, then to `e5`. Beside the board are some sets of cells of its class.
//!
//! ```text
//!   the board         where a hop may land, going       what the man has reached
//!                     east     north    north-east      at first  round 1  round 2  round 3
//!   5  . . . . .      . . .    . . .    . . 1           . . .     . . .    . . .    . . 1
//!   4  . . . x .
//!   3  . . . . .      . . .    . 1 .    . . .           . . .     . . .    . 1 .    . 1 .
//!   2  . . x . .
//!   1  M x . . .      . 1 .    . . .    . . .           1 . .     1 1 .    1 1 .    1 1 .
//!      a b c d e      a c e    a c e    a c e           a c e     a c e    a c e    a c e
//! ```
//!
//! 1. **Masks.** A hop may land on an empty cell that has a man behind it. That is the same for every man, so [`masks`]
//!    works it out once for a position, for each direction. Most options only narrow these masks.
//! 2. **The flood.** A man's chains are found breadth first, in [`flood`]. Each round does
//!    `reach |= shift(reach) & landings` for each direction, until a round finds nothing new. Each man has a lane of a
//!    vector, so a whole army is flooded at once.
//! 3. **The result** is [`army_moves`]: for each man its cell, a byte of steps, and a word of the cells where its chains
//!    end. Everything else reads that: [`list`] writes it out, [`move_set`] counts and filters it, and [`best_first`]
//!    takes the moves from it by their [`gain`].
//!
//! # The other files
//!
//! | file | holds |
//! |---|---|
//! | [`generator`] | the ways in, which choose the flood that suits the board |
//! | [`small_board`], [`wide_board`] | how the flood is fed when a class is a quarter of a word, or more than a word |
//! | [`long_hops`] | the masks and the flood for hops of any length |
//! | [`walk`] | chains hop by hop, for the paths that the flood does not keep |
//! | [`layout`] | which bit is which cell, and where the men stand |
//! | [`word`], [`vectors`], [`backend`] | integers and vectors behind one trait, so that all else is written once |

mod army_moves;
pub(crate) mod backend;
mod best_first;
mod flood;
mod gain;
mod generator;
mod layout;
mod list;
mod long_hops;
mod masks;
mod move_set;
mod small_board;
#[cfg(vectors)]
pub(crate) mod vectors;
mod walk;
mod wide_board;
pub(crate) mod word;

pub use backend::{Backend, BackendError};
pub(crate) use backend::{Processor, dispatch};
pub(crate) use best_first::{MoveOrder, SlideTable};
pub(crate) use gain::{GoalMap, Goals};
pub use generator::Generator;
pub(crate) use generator::Mover;
pub(crate) use layout::{ArmyMask, Bitboard, CellMask, Layout, MAX_ARMIES, Planes};
pub(crate) use masks::{Limits, Sidesteps};
pub(crate) use move_set::Rated;
pub use move_set::{MoveSet, MoveSetIter};
pub(crate) use walk::Walker;
pub(crate) use word::Ones;
