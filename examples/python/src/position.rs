//! A position, together with its rules.

use std::hash::{Hash, Hasher};

use jumprace::{Army, Diagram, Game as _, MoveError, MoveList, Variant};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::arguments::{Int, value_error};
use crate::game::Game;
use crate::values::{Move, Outcome};

/// A position. It never changes, so it can be a key in a dict. Get one from `Game.start` or `Game.position`.
#[pyclass(module = "jumprace", frozen, eq, hash)]
pub struct Position {
    /// The rules.
    #[pyo3(get)]
    pub game: Py<Game>,
    pub inner: jumprace::Position,
}

impl Position {
    pub fn new(game: &Bound<'_, Game>, inner: jumprace::Position) -> Self {
        Self { game: game.clone().unbind(), inner }
    }

    fn rules(&self) -> &Variant {
        &self.game.get().rules
    }

    /// The library's position, if it was made by these rules.
    pub fn under(&self, rules: &Variant) -> PyResult<&jumprace::Position> {
        if self.rules() != rules {
            return Err(value_error(format!("expected a position of `{rules}`, not of `{}`", self.rules())));
        }
        Ok(&self.inner)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner && (self.game.is(&other.game) || self.game.get() == other.game.get())
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.inner.hash(state);
    }
}

#[pymethods]
impl Position {
    /// The legal moves. There are none when the game is over.
    fn moves(&self) -> Vec<Move> {
        self.rules().moves(&self.inner).into_iter().map(Move).collect()
    }

    /// The action indices of the legal moves, in the order of `moves()`.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (Game { rules, perspective }, mut moves) = (self.game.get(), MoveList::new());
        PyList::new(py, rules.legal_actions(&self.inner, *perspective, &mut moves).map(|(_, action)| action))
    }

    /// A bool for each action index, which says whether it is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let Game { rules, perspective } = self.game.get();
        let mut mask = vec![false; rules.action_count()];
        rules.legal_mask_into(&self.inner, *perspective, &mut mask);
        PyArray1::from_vec(py, mask)
    }

    /// The position after a move. Give a Move, its text or its action index.
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mv = self.legal_move(r#move)?.0;
        Ok(Self::new(self.game.bind(r#move.py()), self.rules().play_unchecked(&self.inner, mv)))
    }

    /// The Move that a text or an action index stands for here. Raises ValueError, with the reason, if it is illegal.
    pub fn legal_move(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Move> {
        let Game { rules, perspective } = self.game.get();
        let decode = || {
            let Int(action) = r#move.extract().map_err(|error| name_the_kinds(r#move, error))?;
            let mv = rules.decode_action(&self.inner, *perspective, action);
            mv.ok_or_else(|| value_error(MoveError::NoSuchAction(action)))
        };
        // A learner's loop gives plain integers, so they are tested for first.
        let mv = if r#move.is_exact_instance_of::<PyInt>() {
            decode()?
        } else if let Ok(mv) = r#move.cast_exact::<Move>() {
            mv.get().0
        } else if let Ok(text) = r#move.cast::<PyString>() {
            return rules.parse_move(&self.inner, text.to_str()?).map(Move).map_err(value_error);
        } else {
            decode()?
        };
        rules.check_move(&self.inner, mv).map(|()| Move(mv)).map_err(value_error)
    }

    /// The action index of a legal move.
    fn action(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Option<u16>> {
        let Game { rules, perspective } = self.game.get();
        Ok(rules.encode_action(&self.inner, *perspective, self.legal_move(r#move)?.0))
    }

    /// Planes of 0 and 1: each army's men, which army is to move, the mover's goal, and the board.
    ///
    /// They are from the game's perspective or, if you name an army, as that army sees them. They do not show `round`
    /// or `turn_in_round`.
    #[pyo3(signature = (army = None))]
    fn observation<'py>(&self, py: Python<'py>, army: Option<Int<u8>>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let Game { rules, perspective } = self.game.get();
        let mut planes = vec![0; rules.observation_shape().iter().product()];
        match army {
            None => rules.observation_into(&self.inner, *perspective, &mut planes),
            Some(Int(army)) if usize::from(army) < rules.armies().len() => {
                rules.army_observation_into(&self.inner, Army::new(army), &mut planes);
            }
            Some(Int(army)) => return Err(value_error(format!("the game has no army with the index {army}"))),
        }
        PyArray1::from_vec(py, planes).reshape(rules.observation_shape())
    }

    /// How the game ended, or None while it goes on. Only a Record knows of repetition.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.rules().outcome(&self.inner).map(Outcome)
    }

    /// The army to move.
    #[getter]
    fn army(&self) -> usize {
        self.rules().turn(&self.inner).army().index()
    }

    /// The side to move.
    #[getter]
    fn side(&self) -> usize {
        self.rules().turn(&self.inner).side().index()
    }

    /// The round, from 1.
    #[getter]
    fn round(&self) -> u32 {
        self.rules().round(&self.inner)
    }

    /// How many armies come before the mover in a round. Under `reply`, `limit` or `leave-home` it can decide the game.
    #[getter]
    fn turn_in_round(&self) -> usize {
        self.rules().turn_in_round(&self.inner)
    }

    /// For each army, the steps that its men still need in total.
    #[getter]
    fn distances(&self) -> Vec<u32> {
        self.rules().armies().map(|army| self.rules().distance(&self.inner, army)).collect()
    }

    /// For each army, the cells of its men.
    #[getter]
    fn men(&self) -> Vec<Vec<String>> {
        let setup = self.rules().setup(&self.inner);
        self.rules().armies().map(|army| setup.men(army).iter().map(ToString::to_string).collect()).collect()
    }

    /// The board, drawn as text.
    fn diagram(&self) -> String {
        Diagram::new(self.rules(), &self.inner).to_string()
    }

    /// The board, drawn as SVG.
    fn svg(&self) -> String {
        Diagram::new(self.rules(), &self.inner).svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.rules().setup(&self.inner).to_string()
    }

    fn __repr__(&self) -> String {
        format!("{}.position('{}')", self.game.get().__repr__(), self.__str__())
    }

    fn __reduce__(&self, py: Python<'_>) -> PyResult<(Py<PyAny>, (String,))> {
        Ok((self.game.getattr(py, "position")?, (self.__str__(),)))
    }
}

fn name_the_kinds(given: &Bound<'_, PyAny>, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyTypeError>(given.py()) {
        return error;
    }
    PyTypeError::new_err(format!("expected a Move, its text or an action index, not {given:?}"))
}
