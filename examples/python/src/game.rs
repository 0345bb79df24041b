//! The rules.

use jumprace::{Game as _, Perspective, Variant};
use pyo3::prelude::*;

use crate::arguments::{parse_perspective, value_error};
use crate::position::Position;

/// The rules of a game, such as `Game("halma,players=4")`. Armies, players and sides are numbered from 0.
///
/// All its observations and action indices are from one perspective. With "mover" the board is turned so that the mover
/// sits in the first seat, and one network can play every army. With "fixed" it is not turned.
#[pyclass(module = "jumprace", frozen, eq, hash, str = "{rules}")]
#[derive(PartialEq, Hash)]
pub struct Game {
    pub rules: Variant,
    pub perspective: Perspective,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules, perspective = "mover"))]
    fn new(rules: &str, perspective: &str) -> PyResult<Self> {
        Ok(Self { rules: rules.parse().map_err(value_error)?, perspective: parse_perspective(perspective)? })
    }

    /// The usual starting position.
    fn start(this: Py<Self>) -> Position {
        Position { inner: this.get().rules.start(), game: this }
    }

    /// Reads a position, such as "a1,b1/h8,g8 1 7": each army's men, the army to move (from 1), and the round.
    fn position(this: Py<Self>, text: &str) -> PyResult<Position> {
        Ok(Position { inner: this.get().rules.parse_position(text).map_err(value_error)?, game: this })
    }

    /// "mover" or "fixed".
    #[getter]
    pub fn perspective(&self) -> &'static str {
        if self.perspective == Perspective::Mover { "mover" } else { "fixed" }
    }

    /// How many action indices there are.
    #[getter]
    fn action_count(&self) -> usize {
        self.rules.action_count()
    }

    /// The planes, ranks and files of an observation.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.rules.observation_shape().into()
    }

    /// For each army, the player who moves it.
    #[getter]
    fn army_players(&self) -> Vec<usize> {
        self.rules.armies().filter_map(|army| Some(self.rules.turn_of(army)?.player().index())).collect()
    }

    /// For each army, its side. A side is a player or a team, and has one place and one reward.
    #[getter]
    fn army_sides(&self) -> Vec<usize> {
        self.rules.armies().filter_map(|army| Some(self.rules.side_of(army)?.index())).collect()
    }

    /// The round after which the game ends, if the rules have a limit.
    #[getter]
    fn limit(&self) -> Option<u32> {
        self.rules.options().limit()
    }

    pub fn __repr__(&self) -> String {
        let perspective = if self.perspective == Perspective::Mover { "" } else { ", 'fixed'" };
        format!("Game('{}'{perspective})", self.rules)
    }

    fn __getnewargs__(&self) -> (String, &'static str) {
        (self.rules.to_string(), self.perspective())
    }
}
