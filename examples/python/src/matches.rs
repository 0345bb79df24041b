//! A match between two players.

use std::cell::OnceCell;

use jumprace::bot::{self, Match};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{Int, value_error};
use crate::bot::Bot;
use crate::game::Game;
use crate::position::Position;

/// Plays a match, and returns the Score of `player`.
///
/// A player is a Bot, or a function that takes a Position and returns a Move, its text or its action index. Each game
/// opens with `random_rounds` of random moves. Each opening is played with `player` on each side in turn, and with
/// `opponent` on all the others. A game that outlasts `most_rounds` is left unfinished.
#[pyfunction]
#[pyo3(signature = (
    game, player, opponent, *, games = Int(100), seed = Int(0), random_rounds = Int(2), most_rounds = Int(1000)
))]
#[pyo3(text_signature = "(game, player, opponent, *, games=100, seed=0, random_rounds=2, most_rounds=1000)")]
pub fn play_match(
    game: &Bound<'_, Game>,
    player: &Bound<'_, PyAny>,
    opponent: &Bound<'_, PyAny>,
    games: Int<u32>,
    seed: Int<u64>,
    random_rounds: Int<u32>,
    most_rounds: Int<u32>,
) -> PyResult<Score> {
    if let Some(other) = [player, opponent].iter().find(|given| !given.is_callable() && !given.is_instance_of::<Bot>())
    {
        return Err(PyTypeError::new_err(format!("expected a Bot or a function as a player, not {other:?}")));
    }
    let raised = OnceCell::new();
    let ask =
        |player, at: &_| next_move(player, Position::new(game, *at)).map_err(|error| raised.get_or_init(|| error)).ok();
    let plan =
        Match::new(games.0).with_seed(seed.0).with_random_rounds(random_rounds.0).with_most_rounds(most_rounds.0);
    let score = plan.play(&game.get().rules, |at| ask(player, at), |at| ask(opponent, at));
    score.map(Score).map_err(|error| raised.into_inner().unwrap_or_else(|| value_error(error)))
}

fn next_move(player: &Bound<'_, PyAny>, position: Position) -> PyResult<jumprace::Move> {
    let (py, position) = (player.py(), Bound::new(player.py(), position)?);
    py.check_signals()?;
    let mv = match player.cast::<Bot>() {
        Ok(bot) => bot.try_borrow_mut()?.choose(py, position.get())?,
        Err(_) => position.get().legal_move(&player.call1((&position,))?)?,
    };
    Ok(mv.0)
}

/// How a player did in a match. As text it is, for example, "62% (52 to 71) in 100 games".
#[pyclass(module = "jumprace", frozen, eq, str = "{0}")]
#[derive(PartialEq)]
pub struct Score(bot::Score);

#[pymethods]
impl Score {
    /// The games that it won.
    #[getter]
    fn wins(&self) -> u32 {
        self.0.wins()
    }

    /// The games in which it shared the first place.
    #[getter]
    fn draws(&self) -> u32 {
        self.0.draws()
    }

    /// The games that it lost.
    #[getter]
    fn losses(&self) -> u32 {
        self.0.losses()
    }

    /// The games that did not end.
    #[getter]
    fn unfinished(&self) -> u32 {
        self.0.unfinished()
    }

    /// Its share of the points, from 0 to 1. A draw or an unfinished game counts half.
    #[getter]
    fn share(&self) -> f64 {
        self.0.share()
    }

    /// The 95% confidence interval of the share.
    #[getter]
    fn interval(&self) -> (f64, f64) {
        self.0.interval().into()
    }

    fn __repr__(&self) -> String {
        format!("<Score: {}>", self.0)
    }
}
