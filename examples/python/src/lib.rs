//! The native part of the Python package. The doc comments of its classes are their Python docstrings.

mod arguments;
mod batch;
mod bot;
mod game;
mod matches;
mod position;
mod record;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        bot::{Analysis, Bot, Review},
        game::Game,
        matches::{Score, play_match},
        position::Position,
        record::Record,
        values::{Move, Outcome},
    };
}
