//! Positions, endings, refusals, house rules and the guide.

#[path = "../common/mod.rs"]
mod common;

mod chains;
mod editor;
mod endings;
mod guide;
mod hops;
mod house;
mod misuse;
mod positions;
mod refusals;
mod seats;
