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

// To change how it plays: `weights` has the numbers, `evaluation` adds them up, `move_order` ranks the moves, and
// `choice` decides between the two searches, `alpha_beta` and `beam`.
//
// A file imports only from those above it.
mod cell_map;
mod effort;
mod level;

mod cost;
mod matches;

mod advice;
mod assignment;
mod routes;
mod transpositions;

mod weights;

mod course;

mod goal_maps;

mod evaluation;

mod fair_play;
mod memory;
mod move_order;
mod proof;

mod alpha_beta;
mod beam;

mod any_game;
mod detour;

mod choice;

mod lead;

mod analysis;

mod player;

pub use advice::{Analysis, Hint, Proof, Review};
pub use any_game::choose_move;
pub use level::{Level, ParseLevelError};
pub use matches::{Match, MatchError, Score};
pub use player::Bot;
