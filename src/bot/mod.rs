//! A computer player for all seven games, under any options or house rule. It needs no threads and no clock.
//!
//! ```
//! use jumprace::bot::{Bot, Level};
//! use jumprace::{ChineseCheckers, Game};
//!
//! let game = ChineseCheckers::default();
//! let mut bot = Bot::new(&game, Level::Medium, 7);
//! let mv = bot.choose(&game.start()).unwrap();
//! assert!(game.play(&game.start(), mv).is_ok());
//! ```
//!
//! The [guide](crate::guide::computer) describes the levels, analyses, reviews and matches. `examples/play` is a full
//! program.
//!
//! While the armies can meet, the bot uses alpha-beta search. Once they have passed each other, it uses a beam search
//! for the fewest moves. `benches/README.md` says how strong the levels are.

// To change how it plays: `weights` has the numbers, `evaluation` adds them up and ranks the moves, and `choice`
// decides between the two searches, `alpha_beta` and `beam`.
//
// A file imports only from those above it.
mod cost;
mod effort;

mod matches;
mod weights;

mod maps;

mod evaluation;

mod alpha_beta;
mod fair_play;
mod memory;

mod any_game;
mod beam;
mod proof;

mod deadline;

mod choice;

mod analysis;

mod review;

mod player;

pub use analysis::{Analysis, Hint};
pub use any_game::choose_move;
pub use effort::{Level, ParseLevelError};
pub use matches::{Match, MatchError, Score};
pub use memory::Situation;
pub use player::Bot;
pub use proof::Proof;
pub use review::{Grade, Review};
