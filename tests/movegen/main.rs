//! The generator, its sets of moves, and what a search asks.

#[path = "../common/mod.rs"]
mod common;

mod allocation;
mod best_first;
mod generator;
mod search;
