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

#[cfg(feature = "learn")]
mod batch;
#[cfg(feature = "learn")]
mod buffers;
#[cfg(feature = "learn")]
mod dice;
#[cfg(feature = "learn")]
mod error;
#[cfg(feature = "learn")]
mod history;
#[cfg(feature = "learn")]
mod openings;
#[cfg(all(feature = "learn", feature = "bot"))]
mod opponent;
#[cfg(feature = "learn")]
mod parts;
#[cfg(feature = "learn")]
mod report;
#[cfg(feature = "learn")]
mod rows;
#[cfg(feature = "learn")]
mod saving;
#[cfg(feature = "learn")]
mod slot;

#[cfg(feature = "learn")]
pub use batch::Batch;
#[cfg(feature = "learn")]
pub use buffers::{Buffers, NO_ACTION};
#[cfg(feature = "learn")]
pub use error::BatchError;
#[cfg(feature = "learn")]
pub use parts::{Part, Parts};

pub(crate) mod encoding;
pub(crate) mod symmetry;
