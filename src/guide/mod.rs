//! The manual: the games, their options and notation, and how to build on them. This module holds no code.

// For the pages' links.
#[cfg(doc)]
use crate::*;

#[doc = include_str!("games.md")]
pub mod games {}

#[doc = include_str!("options.md")]
pub mod options {}

#[doc = include_str!("notation.md")]
pub mod notation {}

#[doc = include_str!("grids.md")]
pub mod grids {}

#[doc = include_str!("interface.md")]
pub mod interface {}

#[doc = include_str!("boards.md")]
pub mod boards {}

#[cfg(feature = "bot")]
#[doc = include_str!("computer.md")]
pub mod computer {}

#[doc = include_str!("engine.md")]
pub mod engine {}

#[doc = include_str!("house_rules.md")]
pub mod house_rules {}

#[doc = include_str!("own_games.md")]
pub mod own_games {}

#[doc = include_str!("learning.md")]
pub mod learning {}

#[doc = include_str!("tables.md")]
pub mod tables {}

#[doc = include_str!("testing.md")]
pub mod testing {}

#[doc = include_str!("benchmarking.md")]
pub mod benchmarking {}

#[cfg(test)]
mod option_tables;
