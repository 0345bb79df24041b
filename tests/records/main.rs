//! Records, stored files, and the readers of text.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../examples/house_rules/lift.rs"]
mod lift;
#[path = "../common/toads_and_frogs.rs"]
mod toads_and_frogs;

mod custom_game;
#[cfg(feature = "bot")]
mod first_game;
mod fixtures;
mod fuzz;
mod history;
mod house;
mod limits;
mod memory;
mod nothing_lost;
mod public;
#[cfg(feature = "serde")]
mod serde;
mod stack;
mod tags;
mod takebacks;
mod text;
mod vectors;
#[cfg(all(feature = "serde", feature = "reference"))]
mod view;
mod words;
