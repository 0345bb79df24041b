//! The ways to turn and mirror a game into itself.

use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arguments::{Int, army_of, value_error};
use crate::game::Game;
use crate::position::Position;
use crate::values::Move;

/// The turning or mirroring of a game that has this index in `game.symmetries()`. It may hand each army's men to
/// another. The image of a position has the images of its moves, and the same value for the mover.
#[pyclass(module = "jumprace", frozen)]
pub struct Symmetry {
    pub game: Py<Game>,
    pub index: usize,
    pub inner: jumprace::Symmetry,
}

#[pymethods]
impl Symmetry {
    #[new]
    fn new(game: Py<Game>, index: Int<usize>) -> PyResult<Self> {
        let found = game.get().rules().symmetries().get(index.0).copied();
        let inner = found.ok_or_else(|| value_error(format!("the game has no symmetry with the index {}", index.0)))?;
        Ok(Self { game, index: index.0, inner })
    }

    /// The image of a position.
    fn apply(&self, position: &Bound<'_, PyAny>) -> PyResult<Position> {
        let game = self.game.bind(position.py());
        Ok(Position::new(game, game.get().rules().apply_symmetry(&Game::position(game, position)?.inner, self.inner)))
    }

    /// The image of a move.
    fn apply_to_move(&self, r#move: &Move) -> Move {
        Move(self.inner.apply_to_move(r#move.0))
    }

    /// For each action of a position in which `army` is to move, its index in the position's image.
    fn action_permutation<'py>(&self, py: Python<'py>, army: Int<usize>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (rules, perspective) = (self.game.get().rules(), self.game.get().perspective);
        let permutation = rules.action_permutation(self.inner, perspective, army_of(rules, army)?);
        Ok(PyArray1::from_iter(py, permutation.into_iter().map(i64::from)))
    }

    fn __repr__(&self) -> String {
        format!("Symmetry({}, {})", self.game.get().__repr__(), self.index)
    }

    fn __getnewargs__(&self) -> (&Py<Game>, usize) {
        (&self.game, self.index)
    }
}
