//! Observations, action indices, symmetries and batches.

#[path = "../common/mod.rs"]
mod common;

mod actions;
mod batch;
mod legal_actions;
mod observations;
mod symmetries;
