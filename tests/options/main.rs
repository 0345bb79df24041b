//! Rules as text, builders and the form of settings.

#[path = "../common/mod.rs"]
mod common;

mod error_kinds;
mod playable;
mod ranking;
mod seating;
mod settings;
mod text;
mod values;
