//! The manual. Read its pages in this order, as far as you need them. This module holds no code.
//!
//! | page | what it covers |
//! |---|---|
//! | [`first_game`] | from an empty project to a game against the computer |
//! | [`games`] | each game's rules, how a game ends, and solitaire puzzles |
//! | [`options`] | seats, boards, the usual house rules and handicaps |
//! | [`notation`] | moves, positions, outcomes and saved games as text |
//! | [`interface`] | a game that people play: a settings form, a client's view, refusals and undo |
//! | [`boards`] | an SVG board that a page can click, theme, turn and animate |
//! | [`computer`] | the computer player: levels, hints, reviews and matches |
//! | [`house_rules`] | a built-in game with a rule of your own |
//! | [`own_games`] | a whole game on a board of your own |
//! | [`engine`] | searches, sets of moves and playouts |
//! | [`learning`] | a network's inputs and outputs, rewards, and batches of games |
//! | [`tables`] | ranking positions, and moving backwards, for endgame tables |
//! | [`grids`] | positions as rows of symbols, as other programs write them |
//! | [`testing`] | checking your own rules, in Rust or not |
//! | [`benchmarking`] | timing your own generator against this one |

// For the pages' links.
#[cfg(doc)]
use crate::*;

#[cfg(feature = "bot")]
#[doc = include_str!("first_game.md")]
#[doc = concat!("```no_run\n", include_str!("../../examples/first_game.rs"), "```")]
pub mod first_game {}

#[doc = include_str!("games.md")]
pub mod games {}

#[doc = include_str!("options.md")]
pub mod options {}

#[doc = include_str!("notation.md")]
pub mod notation {}

#[doc = include_str!("interface.md")]
pub mod interface {}

#[doc = include_str!("boards.md")]
pub mod boards {}

#[cfg(feature = "bot")]
#[doc = include_str!("computer.md")]
pub mod computer {}

#[doc = include_str!("house_rules.md")]
pub mod house_rules {}

#[doc = include_str!("own_games.md")]
pub mod own_games {}

#[doc = include_str!("engine.md")]
pub mod engine {}

#[doc = include_str!("learning.md")]
pub mod learning {}

#[doc = include_str!("tables.md")]
pub mod tables {}

#[doc = include_str!("grids.md")]
pub mod grids {}

#[doc = include_str!("testing.md")]
pub mod testing {}

#[doc = include_str!("benchmarking.md")]
pub mod benchmarking {}

#[cfg(test)]
mod option_tables;
