//! A position, together with its rules.

use std::hash::{Hash, Hasher};

use jumprace::{Diagram, Game as _, MoveError, MoveList, Perspective, Reason, Variant};
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use crate::arguments::{Int, army_of, grid_format, parse_cells, value_error};
use crate::game::Game;
use crate::values::{Move, Outcome, names};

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
        self.game.get().rules()
    }

    fn eyes(&self) -> (&Variant, Perspective) {
        (self.rules(), self.game.get().perspective)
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

    /// Each legal move with the steps that it gains towards the goal, as (move, gain). The greatest gain comes first.
    fn best_first(&self) -> Vec<(Move, i32)> {
        self.rules().best_first(&self.inner).map(|(mv, gain)| (Move(mv), gain)).collect()
    }

    /// The cells that a legal move visits, from its origin to its destination, with the fewest hops.
    fn path(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
        Ok(names(self.rules().path(&self.inner, self.legal_move(r#move)?.0).map_err(value_error)?.iter()))
    }

    /// For entering a move hop by hop. `path` has the man's origin, and then the cells that it has gone to so far.
    ///
    /// Returns the cells where it can go next, and the Move that it makes if it stops here, or None if it may not.
    fn next_hops(&self, path: Vec<String>) -> PyResult<(Vec<String>, Option<Move>)> {
        let next = self.rules().next_hops(&self.inner, &parse_cells(&path)?).map_err(value_error)?;
        Ok((names(next.cells()), next.stop().map(Move)))
    }

    /// The action indices of the legal moves, in the order of `moves()`.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let ((rules, perspective), mut moves) = (self.eyes(), MoveList::new());
        PyList::new(py, rules.legal_actions(&self.inner, perspective, &mut moves).map(|(_, action)| action))
    }

    /// A bool for each action index, which says whether it is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let (rules, perspective) = self.eyes();
        let mut mask = vec![false; rules.action_count()];
        rules.legal_mask_into(&self.inner, perspective, &mut mask);
        PyArray1::from_vec(py, mask)
    }

    /// The position after a move. Give a Move, its text, its action index or a list of the cells of its path.
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mv = self.legal_move(r#move)?.0;
        Ok(Self::new(self.game.bind(r#move.py()), self.rules().play_unchecked(&self.inner, mv)))
    }

    /// The Move that a text, an action index or a path stands for here. Raises ValueError, with the reason, if it is illegal.
    pub fn legal_move(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Move> {
        let (rules, perspective) = self.eyes();
        let decode = || {
            let Int(action) = r#move.extract().map_err(|error| name_the_kinds(r#move, error))?;
            let mv = rules.decode_action(&self.inner, perspective, action);
            mv.ok_or_else(|| value_error(MoveError::NoSuchAction(action)))
        };
        // A learner's loop gives plain integers, so they are tested for first.
        let mv = if r#move.is_exact_instance_of::<PyInt>() {
            decode()?
        } else if let Ok(mv) = r#move.cast_exact::<Move>() {
            mv.get().0
        } else if let Ok(text) = r#move.cast::<PyString>() {
            return rules.parse_move(&self.inner, text.to_str()?).map(Move).map_err(value_error);
        } else if r#move.is_instance_of::<PyList>() || r#move.is_instance_of::<PyTuple>() {
            let path = parse_cells(&r#move.extract::<Vec<String>>()?)?;
            return rules.check_path(&self.inner, &path).map(Move).map_err(value_error);
        } else {
            decode()?
        };
        rules.check_move(&self.inner, mv).map(|()| Move(mv)).map_err(value_error)
    }

    /// The action index of a legal move.
    fn action(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Option<u16>> {
        let (rules, perspective) = self.eyes();
        Ok(rules.encode_action(&self.inner, perspective, self.legal_move(r#move)?.0))
    }

    /// Planes of 0 and 1: each army's men, which army is to move, the mover's goal, and the board.
    ///
    /// They are from the game's perspective or, if you name an army, as that army sees them. They do not show `round`
    /// or `turn_in_round`.
    #[pyo3(signature = (army = None))]
    fn observation<'py>(&self, py: Python<'py>, army: Option<Int<usize>>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (rules, perspective) = self.eyes();
        let mut planes = vec![0; rules.observation_shape().iter().product()];
        match army {
            None => rules.observation_into(&self.inner, perspective, &mut planes),
            Some(army) => rules.army_observation_into(&self.inner, army_of(rules, army)?, &mut planes),
        }
        PyArray1::from_vec(py, planes).reshape(rules.observation_shape())
    }

    /// The board as it lies, indexed by [rank, file]: the army on each cell, -1 if it is empty, and -2 off the board.
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let (rules, span) = (self.rules(), usize::from(self.rules().board().span()));
        let mut numbers = vec![-2; span * span];
        for cell in rules.board().cells() - rules.options().holes() {
            let army = rules.man_at(&self.inner, cell).map_or(-1, |man| man.army().index() as i64);
            numbers[usize::from(cell.rank()) * span + usize::from(cell.file())] = army;
        }
        PyArray1::from_vec(py, numbers).reshape([span, span])
    }

    /// The men as a grid of symbols, as `Game.read_grid` reads it. `separator` goes between the cells of a line.
    #[pyo3(signature = (symbols, corner, *, separator = None, transposed = false))]
    fn grid(&self, symbols: &str, corner: &str, separator: Option<&str>, transposed: bool) -> PyResult<String> {
        let mut format = grid_format(self.rules(), symbols, corner, transposed)?;
        if let Some(separator) = separator {
            format = format.separator(separator);
        }
        format.write(&self.rules().setup(&self.inner)).map_err(value_error)
    }

    /// The outcome if the game had to stop here. In a race, a side that still has a man at home ranks below the others.
    fn judge(&self) -> Outcome {
        let judged = || Outcome(jumprace::Outcome::new(self.rules().cutoff_places(&self.inner), Reason::Limit));
        self.outcome().unwrap_or_else(judged)
    }

    /// A key for a transposition table. It leaves out the round, and is the same in every process and release.
    #[getter]
    fn stable_hash(&self) -> u64 {
        self.rules().position_hash(&self.inner)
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

    /// For each army, the steps that its men still need in total, those that are still to be dropped too.
    #[getter]
    fn distances(&self) -> Vec<u32> {
        self.rules().armies().map(|army| self.rules().distance_to_go(&self.inner, army)).collect()
    }

    /// For each army, the cells of its men.
    #[getter]
    fn men(&self) -> Vec<Vec<String>> {
        let setup = self.rules().setup(&self.inner);
        self.rules().armies().map(|army| names(setup.men(army))).collect()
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
