//! A match between two players.

use std::cell::OnceCell;

use jumprace::bot::Match;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{Int, value_error};
use crate::bot::Bot;
use crate::game::Game;
use crate::position::Position;
use crate::values::result;

/// Plays a match, and returns the Score of `player`.
///
/// A player is a Bot, or a function that takes a Position and returns a Move, its text or its action index. Each game
/// opens with `random_rounds` of random moves. Each opening is played with `player` on each side in turn, and with
/// `opponent` on all the others. A game that outlasts `most_rounds` is judged by how far each side has come.
#[pyfunction]
#[pyo3(signature = (
    game, player, opponent, *, games = Int(100), seed = Int(0), random_rounds = Int(2), most_rounds = Int(1000)
))]
#[pyo3(text_signature = "(game, player, opponent, *, games=100, seed=0, random_rounds=2, most_rounds=1000)")]
pub fn play_match<'py>(
    game: &Bound<'py, PyAny>,
    player: &Bound<'_, PyAny>,
    opponent: &Bound<'_, PyAny>,
    games: Int<u32>,
    seed: Int<u64>,
    random_rounds: Int<u32>,
    most_rounds: Int<u32>,
) -> PyResult<Bound<'py, PyAny>> {
    let game = &Game::from_any(game)?;
    if let Some(other) = [player, opponent].iter().find(|given| !given.is_callable() && !given.is_instance_of::<Bot>())
    {
        return Err(PyTypeError::new_err(format!("expected a Bot or a function as a player, not {other:?}")));
    }
    let raised = OnceCell::new();
    let ask =
        |player, at: &_| next_move(player, Position::new(game, *at)).map_err(|error| raised.get_or_init(|| error)).ok();
    let plan =
        Match::new(games.0).with_seed(seed.0).with_random_rounds(random_rounds.0).with_most_rounds(most_rounds.0);
    let score = plan.play(game.get().rules(), |at| ask(player, at), |at| ask(opponent, at));
    let score = score.map_err(|error| raised.into_inner().unwrap_or_else(|| value_error(error)))?;
    let (interval, text) = (<(f64, f64)>::from(score.interval()), score.to_string());
    let fields = (score.wins(), score.draws(), score.losses(), score.unfinished(), score.share(), interval, text);
    result(game.py(), "Score", fields)
}

fn next_move(player: &Bound<'_, PyAny>, position: Position) -> PyResult<jumprace::Move> {
    let position = Bound::new(player.py(), position)?;
    player.py().check_signals()?;
    let mv = match player.cast::<Bot>() {
        Ok(bot) => bot.get().choose(&position)?,
        Err(_) => position.get().legal_move(&player.call1((&position,))?)?,
    };
    Ok(mv.0)
}
