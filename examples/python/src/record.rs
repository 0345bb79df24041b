//! A game with its history.

use std::collections::BTreeMap;

use jumprace::record::{Ending, Records};
use jumprace::{Diagram, Player, Side, Variant};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Deserialize;
use serde::de::value::{Error as SerdeError, StrDeserializer};

use crate::arguments::{Int, Text, parse_perspective, value_error};
use crate::game::Game;
use crate::position::Position;
use crate::values::{Move, Outcome};

/// A game with its history, from a position such as `game.start()`. `str(record)` saves it, and `Record.parse` opens it.
///
/// To start from a position's text, give the `game` too.
#[pyclass(module = "jumprace", eq)]
pub struct Record {
    /// The rules.
    #[pyo3(get)]
    game: Py<Game>,
    pub inner: jumprace::Record<Variant>,
}

impl Record {
    fn wrap(py: Python<'_>, inner: jumprace::Record<Variant>, perspective: &str) -> PyResult<Self> {
        let game = Game::of(inner.game().clone(), parse_perspective(perspective)?);
        Ok(Self { game: Py::new(py, game)?, inner })
    }

    fn named_ending(&self, names: Option<Vec<String>>) -> Option<Ending> {
        Some(self.inner.ending()?.with_names(names.unwrap_or_default()))
    }
}

/// Text that the library wrote. A `FEN` tag in it is an ordinary tag.
fn read_stored(text: &str) -> Result<jumprace::Record<Variant>, SerdeError> {
    jumprace::Record::deserialize(StrDeserializer::new(text))
}

/// A pickle of release 0.1 calls `parse` with a perspective, and with the text just as the library writes it, but for
/// the rules and the start, which it may now spell out.
fn read_old_pickle(text: &Text) -> Option<jumprace::Record<Variant>> {
    let Text::Str(text) = text else { return None };
    let is_kept = |line: &&str| !line.starts_with("[Rules ") && !line.starts_with("[Position ");
    read_stored(text).ok().filter(|record| record.to_string().lines().filter(is_kept).eq(text.lines().filter(is_kept)))
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner && self.game.get() == other.game.get()
    }
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (start, game = None))]
    fn new(start: &Bound<'_, PyAny>, game: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let game = match (game, start.cast::<Position>()) {
            (Some(game), _) => Game::from_any(game)?,
            (None, Ok(start)) => start.get().game.bind(start.py()).clone(),
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "expected a Position, or its text and a game, not {start:?}"
                )));
            }
        };
        let inner =
            jumprace::Record::try_from_position(game.get().rules().clone(), Game::position(&game, start)?.inner);
        Ok(Self { game: game.unbind(), inner: inner.map_err(value_error)? })
    }

    /// Reads one record from its text, or from the bytes of a file.
    #[staticmethod]
    #[pyo3(signature = (text, perspective = None), text_signature = "(text, perspective='mover')")]
    fn parse(py: Python<'_>, text: Text, perspective: Option<&str>) -> PyResult<Self> {
        let pickled = perspective.and_then(|_| read_old_pickle(&text));
        let inner = pickled.map_or_else(|| jumprace::Record::from_bytes(text.as_ref()), Ok).map_err(value_error)?;
        Self::wrap(py, inner, perspective.unwrap_or("mover"))
    }

    #[staticmethod]
    fn _unpickle(py: Python<'_>, text: &str, perspective: &str) -> PyResult<Self> {
        Self::wrap(py, read_stored(text).map_err(value_error)?, perspective)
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

    /// A sentence that says why the game ended and who won, or None while it goes on. `names` has one for each player.
    #[pyo3(signature = (names = None))]
    fn ending(&self, names: Option<Vec<String>>) -> Option<String> {
        self.named_ending(names).map(|ending| ending.to_string())
    }

    /// A sentence that gives one player's place, such as "Boris came second." None while the game goes on.
    #[pyo3(signature = (player, names = None))]
    fn placing(&self, player: Int<u8>, names: Option<Vec<String>>) -> PyResult<Option<String>> {
        if self.inner.game().side_of_player(Player::new(player.0)).is_none() {
            return Err(value_error(format!("the game has no player with the index {}", player.0)));
        }
        Ok(self.named_ending(names).and_then(|ending| ending.placing(Player::new(player.0))))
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

    /// Plays a move. Give a Move, its text, its action index or a list of the cells of its path.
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
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.__str__(), self.game.get().perspective())))
    }
}
