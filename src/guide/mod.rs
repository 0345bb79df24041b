//! The manual. Read its pages in this order, as far as you need them. This module holds no code.
//!
//! | to | read | and use |
//! |---|---|---|
//! | write your first game | [`first_game`] | [`Record`], [`Diagram`] |
//! | learn the games | [`games`] | |
//! | choose seats, boards and options | [`options`] | [`Builder`], [`Variant`] |
//! | store games as text | [`notation`] | [`Record`], [`Setup`], [`Move`], [`Outcome`] |
//! | write a user interface | [`interface`] | [`Settings`], [`Board`], [`Rules::next_hops`] |
//! | put a board on a web page | [`boards`] | [`Diagram::svg`] |
//! | add a computer player | [`computer`] | [`bot::Bot`] |
//! | change one rule of a game | [`house_rules`] | [`house::HouseRule`] |
//! | play on a board of your own | [`own_games`] | [`Generator`], [`Game`], [`BoardGame`] |
//! | write an engine | [`engine`] | [`Rules::best_first`], [`Game::play_unchecked`] |
//! | train a network | [`learning`] | [`Rules::observation_into`], the feature `learn` |
//! | build an endgame table | [`tables`] | [`Placements`], [`Retrograde`] |
//! | read other programs' positions | [`grids`] | [`GridFormat`] |
//! | test your own rules | [`testing`] | [`perft`], the features `reference` and `proptest` |
//! | time your own move generator | [`benchmarking`] | the feature `bench` |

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
