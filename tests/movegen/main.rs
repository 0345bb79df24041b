//! The generator, its sets of moves, and what a search asks.

#[path = "../common/mod.rs"]
mod common;

mod allocation;
mod generator;
mod move_set_allocation;
mod search;
