//! Many games that step together, for reinforcement learning. It needs the feature `learn`.
//!
//! A [`Batch`] holds the games. Each step takes one action for each, and writes what a learner needs into flat
//! [`Buffers`] that you own. A game that ends starts again at once. The [guide](crate::guide::learning) has more.
//!
//! ```
//! use jumprace::learn::{Batch, Buffers};
//! use jumprace::{Perspective, Ugolki};
//!
//! const GAMES: usize = 16;
//! const ROW: usize = 256; // room for one game's legal actions
//!
//! let game = Ugolki::default();
//! let mut observations = vec![0_u8; GAMES * game.observation_shape().iter().product::<usize>()];
//! let (mut legal, mut counts) = (vec![0; GAMES * ROW], [0; GAMES]);
//! let (mut rewards, mut ended, mut cut_off) = ([0.0; GAMES * 2], [false; GAMES], [false; GAMES]);
//!
//! let mut batch = Batch::new(game, GAMES, Perspective::Mover)?.with_ply_cap(50)?;
//! batch.observe(Buffers::new(&mut observations).legal_actions(&mut legal, ROW).legal_counts(&mut counts))?;
//! for _ in 0..50 {
//!     // Your network chooses here, from the observations.
//!     let choose = |game: usize| legal[game * ROW + fastrand::usize(..usize::from(counts[game]))];
//!     let actions: [u16; GAMES] = std::array::from_fn(choose);
//!     let buffers = Buffers::new(&mut observations).legal_actions(&mut legal, ROW).legal_counts(&mut counts);
//!     batch.step(&actions, buffers.rewards(&mut rewards).ended(&mut ended).cut_off(&mut cut_off))?;
//! }
//! assert_eq!(cut_off, [true; GAMES]);
//! # Ok::<(), jumprace::learn::BatchError>(())
//! ```

// A file imports only from those above it. The first four add methods to `Rules`, and need no feature.
pub(crate) mod encoding;

mod observation;

mod actions;

pub(crate) mod symmetry;

#[cfg(feature = "learn")]
mod error;

#[cfg(feature = "learn")]
mod games;

#[cfg(feature = "learn")]
mod buffers;

#[cfg(feature = "learn")]
mod batch;

#[cfg(feature = "learn")]
mod saving;

#[cfg(feature = "learn")]
pub use self::{
    batch::{Batch, Part, Parts},
    buffers::Buffers,
    encoding::NO_ACTION,
    error::BatchError,
    games::JUDGED_AFTER,
};
