//! The move vectors, the order of moves and the hashes. This binary stays small, since CI also runs it under emulation.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "bot")]
mod bot;
mod hash;
mod order;
mod vectors;
