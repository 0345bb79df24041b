//! Python's arguments as Rust values. A bad one raises `ValueError` or `TypeError`.

use std::fmt::Display;

use jumprace::{Army, Cell, GridCorner, GridFormat, Perspective, Variant};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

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
        _ => Err(value_error(format!("expected the perspective `mover` or `fixed`, not {name:?}"))),
    }
}

pub fn parse_cells(names: &[String]) -> PyResult<Vec<Cell>> {
    names.iter().map(|name| name.parse().map_err(value_error)).collect()
}

pub fn army_of(rules: &Variant, Int(index): Int<usize>) -> PyResult<Army> {
    rules.armies().nth(index).ok_or_else(|| value_error(format!("the game has no army with the index {index}")))
}

pub fn grid_format(rules: &Variant, symbols: &str, corner: &str, transposed: bool) -> PyResult<GridFormat> {
    let corner = match corner {
        "top-left" => GridCorner::TopLeft,
        "top-right" => GridCorner::TopRight,
        "bottom-left" => GridCorner::BottomLeft,
        "bottom-right" => GridCorner::BottomRight,
        _ => {
            return Err(value_error(format!("expected a corner such as `top-left` or `bottom-right`, not {corner:?}")));
        }
    };
    Ok(GridFormat::new(rules, symbols, corner).map_err(value_error)?.transposed(transposed))
}

/// Text, or the bytes of a file.
#[derive(FromPyObject)]
pub enum Text {
    #[pyo3(annotation = "str")]
    Str(PyBackedStr),
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}
