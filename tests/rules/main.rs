//! Rules as text, endings, refusals and the guide.

#[path = "../common/mod.rs"]
mod common;

mod benchmarks;
mod endings;
mod guide;
mod misuse;
mod refusals;
mod seating;
mod text;
mod values;
