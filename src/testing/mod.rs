//! Tools for testing and timing an implementation of the rules, this crate's or another.

#[cfg(any(feature = "bench", feature = "proptest"))]
mod listing;

#[cfg(feature = "bench")]
pub mod bench;

#[cfg(feature = "reference")]
pub mod reference;

#[cfg(feature = "proptest")]
pub mod strategy;

#[cfg(feature = "proptest")]
pub mod conformance;
