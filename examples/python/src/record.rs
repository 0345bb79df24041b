//! A game with its history.

use std::collections::BTreeMap;

use jumprace::record::Records;
use jumprace::{Diagram, Side, Variant};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyString;

use crate::arguments::{Int, parse_perspective, value_error};
use crate::game::Game;
use crate::position::Position;
use crate::values::{Move, Outcome};

/// A game with its history, from a position such as `game.start()`. `str(record)` saves it, and `Record.parse` opens it.
#[pyclass(module = "jumprace", eq)]
pub struct Record {
    /// The rules.
    #[pyo3(get)]
    game: Py<Game>,
    pub inner: jumprace::Record<Variant>,
}

#[derive(FromPyObject)]
enum Text {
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

impl Record {
    fn wrap(py: Python<'_>, inner: jumprace::Record<Variant>, perspective: &str) -> PyResult<Self> {
        let game = Game { rules: inner.game().clone(), perspective: parse_perspective(perspective)? };
        Ok(Self { game: Py::new(py, game)?, inner })
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner && self.game.get() == other.game.get()
    }
}

#[pymethods]
impl Record {
    #[new]
    fn new(py: Python<'_>, start: &Position) -> PyResult<Self> {
        let inner = jumprace::Record::try_from_position(start.game.get().rules.clone(), start.inner);
        Ok(Self { game: start.game.clone_ref(py), inner: inner.map_err(value_error)? })
    }

    /// Reads one record from its text, or from the bytes of a file.
    #[staticmethod]
    #[pyo3(signature = (text, perspective = "mover"))]
    fn parse(py: Python<'_>, text: Text, perspective: &str) -> PyResult<Self> {
        Self::wrap(py, jumprace::Record::from_bytes(text.as_ref()).map_err(value_error)?, perspective)
    }

    /// Reads all the records of a file. The first bad one raises ValueError, with its line.
    #[staticmethod]
    #[pyo3(signature = (text, perspective = "mover"))]
    fn parse_all(py: Python<'_>, text: Text, perspective: &str) -> PyResult<Vec<Self>> {
        Records::new(&text).map(|record| Self::wrap(py, record.map_err(value_error)?, perspective)).collect()
    }

    /// The current position.
    #[getter]
    pub fn position(&self, py: Python<'_>) -> Position {
        Position::new(self.game.bind(py), *self.inner.position())
    }

    /// How the game ended, also by repetition or agreement. None while it goes on.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.inner.outcome().map(Outcome)
    }

    /// How many moves, resignations and the like have been made and not undone.
    #[getter]
    fn ply(&self) -> usize {
        self.inner.ply()
    }

    /// A copy of the tags, such as {"Event": "Club final"}.
    #[getter]
    fn tags(&self) -> BTreeMap<&str, &str> {
        self.inner.tags().collect()
    }

    /// Each move that was played, with the position before it, as (position, move).
    fn history(&self, py: Python<'_>) -> Vec<(Position, Move)> {
        let plies = self.inner.positions().zip(self.inner.actions());
        plies
            .filter_map(|(at, action)| Some((Position::new(self.game.bind(py), at), Move(action.as_move()?))))
            .collect()
    }

    /// Plays a move. Give a Move, its text or its action index.
    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        match r#move.cast::<PyString>() {
            Ok(text) => self.inner.play_text(text.to_str()?),
            Err(_) => self.inner.play(self.position(r#move.py()).legal_move(r#move)?.0),
        }
        .map_err(value_error)
    }

    /// Takes back the last ply. Says whether there was one.
    fn undo(&mut self) -> bool {
        self.inner.undo().is_some()
    }

    /// Does again the ply that was last undone. Says whether there was one.
    fn redo(&mut self) -> bool {
        self.inner.redo().is_some()
    }

    /// Records that a side resigns.
    fn resign(&mut self, side: Int<u8>) -> PyResult<()> {
        self.inner.resign(Side::new(side.0)).map_err(value_error)
    }

    /// Ends the game by agreement.
    fn agree_draw(&mut self) -> PyResult<()> {
        self.inner.agree_draw().map_err(value_error)
    }

    /// Sets a tag.
    fn set_tag(&mut self, name: &str, value: String) -> PyResult<()> {
        self.inner.set_tag(name, value).map_err(value_error)
    }

    /// Adds a comment on the last ply.
    fn add_comment(&mut self, comment: String) -> PyResult<()> {
        self.inner.add_comment(comment).map_err(value_error)
    }

    /// The game as an animated SVG.
    fn svg(&self) -> String {
        Diagram::animation(&self.inner).svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Record of {} at ply {}>", self.inner.game(), self.inner.ply())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, &'static str))> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.__str__(), self.game.get().perspective())))
    }
}
