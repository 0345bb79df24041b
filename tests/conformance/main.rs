//! The conformance suite, its strategies and the slow reference.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/toads_and_frogs.rs"]
mod toads_and_frogs;

#[cfg(feature = "bench")]
mod benchmarks;
mod coverage;
mod engine;
mod faults;
mod long;
mod move_sets;
mod own_engine;
mod reference;
mod samples;
mod strategies;
mod suite;
mod variants;
mod verdict;
