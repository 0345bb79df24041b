//! Tools for testing an implementation of the rules, this crate's or another.

pub mod reference;

#[cfg(feature = "proptest")]
pub mod strategy;

#[cfg(feature = "proptest")]
pub mod conformance;
