//! The examples, run as their users run them.

#[path = "../common/mod.rs"]
mod common;

mod custom_game;
mod games;
mod house_rules;
mod perft;
mod play;
mod replay;
mod solve;
#[cfg(feature = "proptest")]
mod vectors;
