//! Rules as text, endings, refusals and the guide.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "bench")]
mod benchmarks;
mod endings;
mod error_kinds;
mod guide;
mod house;
mod misuse;
mod playable;
mod refusals;
mod seating;
mod settings;
mod text;
mod values;
