//! A computer player for all seven games, under any options. It needs no threads and no clock.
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
//! The [guide](crate::guide::computer) shows a whole game, and says how strong the levels are.

// A file imports only from those above it.
mod cell_map;
mod effort;
mod hint;
mod level;
mod weights;

mod cost;

mod assignment;
mod routes;
mod transpositions;

mod course;

mod goal_maps;

mod evaluation;

mod fair_play;
mod memory;
mod move_order;

mod alpha_beta;
mod beam;

mod detour;

mod choice;

mod player;

pub use hint::Hint;
pub use level::{Level, ParseLevelError};
pub use player::Bot;
