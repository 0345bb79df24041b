//! Python's arguments as Rust values. A bad one raises `ValueError` or `TypeError`.

use std::fmt::Display;

use jumprace::Perspective;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An integer of any kind, NumPy's too. One that does not fit `T` raises `ValueError`, not `OverflowError`.
pub struct Int<T>(pub T);

impl<'a, 'py, T: FromPyObject<'a, 'py, Error = PyErr>> FromPyObject<'a, 'py> for Int<T> {
    type Error = PyErr;

    fn extract(number: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        T::extract(number).map(Self).map_err(|error| {
            let is_overflow = error.is_instance_of::<PyOverflowError>(number.py());
            if is_overflow { value_error(format!("{} is out of range", &*number)) } else { error }
        })
    }
}

pub fn parse_perspective(name: &str) -> PyResult<Perspective> {
    match name {
        "mover" => Ok(Perspective::Mover),
        "fixed" => Ok(Perspective::Fixed),
        _ => Err(value_error(format!("expected the perspective `mover` or `fixed`, not `{name}`"))),
    }
}
