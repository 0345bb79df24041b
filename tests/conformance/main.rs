//! The conformance suite, its strategies and the slow reference.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/toads_and_frogs.rs"]
mod toads_and_frogs;

mod faults;
mod long;
mod reference;
mod strategies;
mod suite;
