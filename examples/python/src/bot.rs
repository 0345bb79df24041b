//! The computer player.

use jumprace::Variant;
use jumprace::bot::{self, Proof};
use pyo3::prelude::*;

use crate::arguments::{Int, value_error};
use crate::game::Game;
use crate::position::Position;
use crate::record::Record;
use crate::values::Move;

/// A search looks for Ctrl-C after so many nodes. It needs the GIL for that, so it does not look more often.
const NODES_BETWEEN_SIGNALS: u64 = 200_000;

/// A computer player of the level "beginner", "easy", "medium" or "hard". Keep one for a whole game.
///
/// `budget` replaces the level's limit on the nodes that it searches for one move. The same seed, budget and positions
/// give the same moves. Other threads can run while it thinks.
#[pyclass(module = "jumprace")]
pub struct Bot {
    rules: Variant,
    inner: bot::Bot,
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (game, level = "medium", *, seed = Int(0), budget = None))]
    #[pyo3(text_signature = "(game, level='medium', *, seed=0, budget=None)")]
    fn new(game: &Game, level: &str, seed: Int<u64>, budget: Option<Int<u64>>) -> PyResult<Self> {
        let inner = bot::Bot::new(&game.rules, level.parse().map_err(value_error)?, seed.0);
        let nodes = budget.map_or(inner.budget(), |Int(nodes)| nodes);
        Ok(Self { rules: game.rules.clone(), inner: inner.with_budget(nodes) })
    }

    /// A move for the army whose turn it is. Raises ValueError if the game is over.
    pub fn choose(&mut self, py: Python<'_>, position: &Position) -> PyResult<Move> {
        let position = position.under(&self.rules)?;
        search(py, |stop| self.inner.choose_until(position, stop)).map(Move)
    }

    /// What a position is worth, and the best play from it. Raises ValueError if the game is over.
    fn analyze(&self, py: Python<'_>, position: &Position) -> PyResult<Analysis> {
        let position = position.under(&self.rules)?;
        search(py, |stop| self.inner.analyze_until(position, stop)).map(Analysis)
    }

    /// For each move of a record, what it cost and a better move.
    fn review(&self, py: Python<'_>, record: &Record) -> PyResult<Vec<Review>> {
        record.position(py).under(&self.rules)?;
        let reviews = py.detach(|| self.inner.review(&record.inner)).map_err(value_error)?;
        Ok(reviews.into_iter().map(Review).collect())
    }

    fn __repr__(&self) -> String {
        format!("<Bot for {}, {}>", self.rules, self.inner.level())
    }
}

/// Runs a search without the GIL. The search gives `None` if the game is over.
fn search<T: Send>(py: Python<'_>, run: impl Send + FnOnce(&mut dyn FnMut(u64) -> bool) -> Option<T>) -> PyResult<T> {
    py.detach(|| {
        let (mut signals, mut looked_at) = (Ok(()), 0);
        let found = run(&mut |nodes| {
            if signals.is_ok() && nodes.abs_diff(looked_at) >= NODES_BETWEEN_SIGNALS {
                (signals, looked_at) = (Python::attach(|py| py.check_signals()), nodes);
            }
            signals.is_err()
        });
        signals.and_then(|()| found.ok_or_else(|| value_error(jumprace::MoveError::GameOver)))
    })
}

/// What a Bot thinks of a position.
#[pyclass(module = "jumprace", frozen, eq)]
#[derive(PartialEq)]
pub struct Analysis(bot::Analysis);

#[pymethods]
impl Analysis {
    /// By how many moves the side to move is ahead. It is negative if that side is behind.
    #[getter]
    fn lead(&self) -> f32 {
        self.0.lead()
    }

    /// If a win for the side to move is proven, how many of its own moves that takes.
    #[getter]
    fn win_in(&self) -> Option<u32> {
        if let Some(Proof::Win(moves)) = self.0.proof() { Some(moves) } else { None }
    }

    /// If a loss for the side to move is proven, how many moves the winner needs.
    #[getter]
    fn loss_in(&self) -> Option<u32> {
        if let Some(Proof::Loss(moves)) = self.0.proof() { Some(moves) } else { None }
    }

    /// The best move, and then the moves that the bot expects.
    #[getter]
    fn line(&self) -> Vec<Move> {
        self.0.line().iter().copied().map(Move).collect()
    }

    /// How many nodes were searched.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    fn __repr__(&self) -> String {
        format!("<Analysis: {}, with a lead of {:.1}>", self.0.mv(), self.0.lead())
    }
}

/// What a Bot thinks of one move of a record.
#[pyclass(module = "jumprace", frozen, eq)]
#[derive(PartialEq)]
pub struct Review(bot::Review);

#[pymethods]
impl Review {
    /// The move that was played.
    #[getter]
    fn played(&self) -> Move {
        Move(self.0.played())
    }

    /// How many moves of lead it gave away.
    #[getter]
    fn cost(&self) -> f32 {
        self.0.cost()
    }

    /// A better move, or None if the cost is 0.
    #[getter]
    fn better(&self) -> Option<Move> {
        self.0.better().map(Move)
    }

    /// The analysis of the position before the move.
    #[getter]
    fn analysis(&self) -> Analysis {
        Analysis(self.0.analysis().clone())
    }

    fn __repr__(&self) -> String {
        format!("<Review: {} cost {:.1}>", self.0.played(), self.0.cost())
    }
}
