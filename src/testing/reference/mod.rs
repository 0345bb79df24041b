//! A slow model of all seven games and every option, written to be read beside the rules.
//!
//! It works with coordinates, sets and plain loops. With the fast games it shares only types such as
//! [`Move`](crate::Move) and [`Setup`](crate::Setup), and the parsed [`Options`]. It has its own geometry, move
//! generation and endings, so when the two agree, two separate readings of the rules agree.
//!
//! ```
//! use jumprace::reference::Reference;
//! use jumprace::{Game, perft};
//!
//! let game: Reference = "halma,players=4".parse()?;
//! assert_eq!(perft(&game, &game.start(), 2), 1024);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to read about | open, in `src/testing/reference` |
//! |---|---|
//! | boards, directions, distances and seats | `board.rs` |
//! | homes and goals | `armies.rs` |
//! | steps, hops, chains and drops | `moves.rs`, `salta.rs` |
//! | turns, finishing and withdrawal | `turns.rs` |
//! | endings, places and scores | `ending.rs` |
//! | men in goal, distances left and gains | `progress.rs` |
//! | which setups are positions | `setups.rs` |

// These two are open only so that the crate's own tests can ask for the geometry. They may change in any release.
#[doc(hidden)]
pub mod armies;
#[doc(hidden)]
pub mod board;

mod ending;
mod game;
mod moves;
mod position;
mod progress;
mod salta;
mod setups;
mod turns;

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use self::armies::ArmyRules;
use self::board::Board;
pub use self::position::Position;
use crate::board::CellSet;
use crate::options::Options;
use crate::rules::Variant;

/// The slow model of one set of rules. It parses and prints as they do.
///
/// It gives the same moves as the fast game, in an order of its own. For a move that it refuses it may give a plainer
/// reason, and its hashes are its own.
#[derive(Clone, Debug)]
pub struct Reference {
    options: Options,
    pub(crate) board: Board,
    pub(crate) armies: Vec<ArmyRules>,
    drop_zone: CellSet,
}

impl Reference {
    /// The model of the rules that have these options.
    pub fn new(options: &Options) -> Self {
        let board = Board::new(options.name(), options.board(), options.size());
        let armies = board.seats(options).into_iter().map(|seat| ArmyRules::new(options, &board, seat)).collect();
        Self { options: options.clone(), board, armies, drop_zone: armies::drop_zone() }
    }

    /// The value of every option.
    pub fn options(&self) -> &Options {
        &self.options
    }
}

impl FromStr for Reference {
    type Err = <Variant as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|rules: Variant| Self::new(rules.options()))
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.options.fmt(f)
    }
}
