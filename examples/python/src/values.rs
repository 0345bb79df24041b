//! Moves, outcomes and other plain values.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::arguments::value_error;

/// The names of some cells.
pub fn names(cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// One of the dataclasses of `_results.py`, from its fields in order.
pub fn result<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> PyResult<Bound<'py, PyAny>> {
    py.import("jumprace._results")?.call_method1(class, fields)
}

/// A move. As text it is "a1-c3", a drop such as "g8", "pass" or "salta".
#[pyclass(module = "jumprace", frozen, eq, hash, str = "{0}")]
#[derive(PartialEq, Hash)]
pub struct Move(pub jumprace::Move);

#[pymethods]
impl Move {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        text.parse().map(Self).map_err(value_error)
    }

    /// The cell that the man leaves, if one does.
    #[getter]
    fn origin(&self) -> Option<String> {
        self.0.from().map(|cell| cell.to_string())
    }

    /// The cell that the man ends on, if one does.
    #[getter]
    fn destination(&self) -> Option<String> {
        self.0.to().map(|cell| cell.to_string())
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }
}

/// How a game ended. As text it is, for example, "places 2 1 (finished)".
#[pyclass(module = "jumprace", frozen, eq, hash, str = "{0}")]
#[derive(PartialEq, Hash)]
pub struct Outcome(pub jumprace::Outcome);

#[pymethods]
impl Outcome {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        text.parse().map(Self).map_err(value_error)
    }

    /// Each side's place. The best is 1.
    #[getter]
    fn places(&self) -> Vec<u32> {
        self.0.places().iter().map(|&place| place.into()).collect()
    }

    /// Each side's reward: +1 for the first place, -1 for the last, and even steps between.
    #[getter]
    fn rewards(&self) -> Vec<f32> {
        self.0.rewards().collect()
    }

    /// The side that won, or None after a draw.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner().map(|side| side.index())
    }

    /// Why the game ended, such as "finished", "limit" or "repetition".
    #[getter]
    fn reason(&self) -> String {
        self.0.reason().to_string()
    }

    fn __repr__(&self) -> String {
        format!("Outcome('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }
}
