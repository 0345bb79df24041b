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
mod effort;
mod hint;
mod level;
mod style;
mod units;

mod assignment;
mod routes;
mod tables;

mod course;

mod goal;

mod judge;

mod manners;
mod memory;
mod survey;

mod lookahead;
mod race;

mod detour;

mod choice;

mod player;

pub use hint::Hint;
pub use level::{Level, ParseLevelError};
pub use player::Bot;
