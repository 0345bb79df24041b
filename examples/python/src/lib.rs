//! The native part of the Python package. The doc comments of its classes are their Python docstrings.

mod arguments;
mod batch;
mod bot;
mod game;
mod interrupt;
mod matches;
mod position;
mod record;
mod symmetry;
mod values;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Batch,
        bot::Bot,
        game::Game,
        matches::play_match,
        position::Position,
        record::Record,
        symmetry::Symmetry,
        values::{Move, Outcome},
    };

    #[pymodule_export]
    const JUDGED_AFTER: u32 = jumprace::learn::JUDGED_AFTER;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let game = module.py().get_type::<Game>();
        game.setattr("__doc__", format!("{}\n\n{}", game.getattr("__doc__")?, crate::game::catalogue()))?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
