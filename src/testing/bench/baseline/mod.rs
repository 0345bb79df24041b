//! Mailbox move generators for the seven two-player games: the speed baseline. They share no code with the rules.
//!
//! A byte a cell, a neighbour table, a list of men, visited stamps, a fixed queue; no allocation, no `unsafe`.
//!
//! Whether a cell is empty is hard to predict, so the inner loops do not branch on it. They write every candidate and
//! advance the length by 0 or 1.

mod chains;
pub mod conspirators;
pub mod generator;
mod layout;
pub mod long_hops;
pub mod race;
pub mod salta;
pub mod search;
