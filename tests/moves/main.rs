//! The move vectors, the order of moves and the hashes. This binary stays small, since CI also runs it under emulation.

#[path = "../common/mod.rs"]
mod common;

mod hash;
mod order;
mod vectors;
