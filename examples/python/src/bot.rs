//! The computer player.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jumprace::bot::{self, Level, Proof};
use jumprace::{MoveError, Variant};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};

use crate::arguments::{Int, value_error};
use crate::game::Game;
use crate::interrupt::interruptibly;
use crate::record::Record;
use crate::values::{Move, result};

/// A computer player of the level "beginner", "easy", "medium" or "hard". Keep one for a whole game.
///
/// `budget` replaces the level's limit on the nodes that it searches for one move. The same seed, budget and positions
/// give the same moves. With `seconds`, `choose` and `analyze` search for at most so long, and have no limit on their
/// nodes unless you give one. Other threads can run while it thinks.
///
/// It remembers its last moves. A copy keeps them, and a pickle starts afresh.
#[pyclass(module = "jumprace", frozen)]
pub struct Bot {
    game: Py<Game>,
    settings: Settings,
    /// It is locked only without the GIL, since a search that holds it takes the GIL to look for signals.
    inner: Mutex<bot::Bot>,
}

#[derive(Clone, Copy)]
struct Settings {
    level: Level,
    seed: u64,
    budget: Option<u64>,
    time: Option<Duration>,
}

impl Settings {
    /// A player that stops by its nodes alone.
    fn bot(self, rules: &Variant) -> bot::Bot {
        self.budget.into_iter().fold(bot::Bot::new(rules, self.level, self.seed), bot::Bot::with_budget)
    }
}

type Stop<'a> = &'a mut dyn FnMut(u64) -> bool;

/// What a bot is asked about.
enum Asked {
    Position(Box<jumprace::Position>),
    /// A copy, so that other threads can use the Record meanwhile.
    Record(Box<jumprace::Record<Variant>>),
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (game, level = "medium", *, seed = Int(0), budget = None, seconds = None))]
    #[pyo3(text_signature = "(game, level='medium', *, seed=0, budget=None, seconds=None)")]
    fn new(
        game: &Bound<'_, PyAny>,
        level: &str,
        seed: Int<u64>,
        budget: Option<Int<u64>>,
        seconds: Option<f64>,
    ) -> PyResult<Self> {
        let as_time = |seconds| {
            Duration::try_from_secs_f64(seconds).map_err(|_| value_error(format!("{seconds} seconds is out of range")))
        };
        let (game, time) = (Game::from_any(game)?, seconds.map(as_time).transpose()?);
        let (level, budget) = (level.parse().map_err(value_error)?, budget.map(|Int(nodes)| nodes));
        let settings = Settings { level, seed: seed.0, budget, time };
        let inner = Settings { budget: budget.or(time.map(|_| u64::MAX)), ..settings }.bot(game.get().rules());
        Ok(Self { game: game.unbind(), settings, inner: inner.into() })
    }

    /// A move for the army whose turn it is. Raises ValueError if the game is over.
    ///
    /// Give a Record, so that the bot knows of repetitions, or else a Position or its text.
    pub fn choose(&self, position: &Bound<'_, PyAny>) -> PyResult<Move> {
        let found = self.search(position, |asked, stop| match asked {
            Asked::Position(position) => self.lock().choose_until(&*position, stop),
            Asked::Record(record) => self.lock().choose_until(&*record, stop),
        });
        found.map(Move)
    }

    /// What a position is worth, and the best play from it. It takes what `choose` takes.
    fn analyze<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let found = self.search(position, |asked, stop| match asked {
            Asked::Position(position) => self.lock().analyze_until(&*position, stop),
            Asked::Record(record) => self.lock().analyze_until(&*record, stop),
        });
        analysis(position.py(), &found?)
    }

    /// For each move of a record, its grade, what it cost and a better move.
    fn review<'py>(&self, record: &Bound<'py, Record>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, record, bot) = (record.py(), self.copy_of(record)?, self.settings.bot(self.game.get().rules()));
        let reviews = interruptibly(py, |signals| bot.review_until(&record, |_| signals.have_raised()))?;
        let review = |review: &bot::Review| {
            let (played, better, before) = (Move(review.played()), review.better().map(Move), review.analysis());
            result(py, "Review", (played, review.grade().key(), review.cost(), better, analysis(py, before)?))
        };
        reviews.map_err(value_error)?.iter().map(review).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Bot for {}, {}>", self.game.get().rules(), self.settings.level)
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        let inner = py.detach(|| self.lock().clone());
        Self { game: self.game.clone_ref(py), settings: self.settings, inner: inner.into() }
    }

    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__(memo.py())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Settings { level, seed, budget, time } = self.settings;
        let keywords = [("seed", Some(seed)), ("budget", budget)].into_py_dict(py)?;
        keywords.set_item("seconds", time.map(|time| time.as_secs_f64()))?;
        ((&self.game, level.to_string()), keywords).into_pyobject(py)
    }
}

impl Bot {
    fn lock(&self) -> MutexGuard<'_, bot::Bot> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn copy_of(&self, record: &Bound<'_, Record>) -> PyResult<jumprace::Record<Variant>> {
        let (py, record) = (record.py(), record.try_borrow()?);
        record.position(py).under(self.game.get().rules())?;
        Ok(record.inner.clone())
    }

    /// Runs a search until its time is up, without the GIL. The search gives `None` if the game is over.
    fn search<T: Send>(
        &self,
        given: &Bound<'_, PyAny>,
        run: impl Send + FnOnce(Asked, Stop<'_>) -> Option<T>,
    ) -> PyResult<T> {
        let asked = match given.cast::<Record>() {
            Ok(record) => Asked::Record(self.copy_of(record)?.into()),
            Err(_) => Asked::Position(Game::position(self.game.bind(given.py()), given)?.inner.into()),
        };
        let started = Instant::now();
        let is_late = || self.settings.time.is_some_and(|time| started.elapsed() >= time);
        let found = interruptibly(given.py(), |signals| run(asked, &mut |_| is_late() || signals.have_raised()))?;
        found.ok_or_else(|| value_error(MoveError::GameOver))
    }
}

fn analysis<'py>(py: Python<'py>, analysis: &bot::Analysis) -> PyResult<Bound<'py, PyAny>> {
    let (win_in, loss_in) = match analysis.proof() {
        Some(Proof::Win(moves)) => (Some(moves), None),
        Some(Proof::Loss(moves)) => (None, Some(moves)),
        _ => (None, None),
    };
    let line = Vec::from_iter(analysis.line().iter().copied().map(Move));
    result(py, "Analysis", (analysis.lead(), win_in, loss_in, line, analysis.nodes()))
}
