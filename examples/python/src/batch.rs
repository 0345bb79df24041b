//! The games of a `VectorEnv`, whose arrays are made in `vector.py`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};

use jumprace::Side;
use jumprace::learn::{self, BatchError, Buffers, Parts};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::arguments::{Int, value_error};
use crate::game::Game;
use crate::interrupt::{PATIENCE, Signals, interruptibly};
use crate::position::Position;

#[pyclass(module = "jumprace._native")]
pub struct Batch {
    game: Py<Game>,
    inner: learn::Batch,
    threads: usize,
    helpers: Helpers,
}

/// The threads that help the calling one, with the process that started them. A forked child has none of them.
#[derive(Default)]
struct Helpers(Option<(u32, ThreadPool)>);

impl Helpers {
    fn pool(&mut self, threads: usize) -> PyResult<&ThreadPool> {
        self.forget_if_forked();
        let started = match self.0.take() {
            Some(started) => started,
            None => (std::process::id(), ThreadPoolBuilder::new().num_threads(threads).build().map_err(value_error)?),
        };
        Ok(&self.0.insert(started).1)
    }

    /// To drop the parent's pool takes its locks, which a thread that is gone may hold.
    fn forget_if_forked(&mut self) {
        std::mem::forget(self.0.take_if(|(process, _)| *process != std::process::id()));
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (
        game, num_envs, *, max_steps, random_opening, opponent, starts, threads, seed, side = None, forfeit = false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        game: Bound<'_, Game>,
        num_envs: Int<usize>,
        max_steps: Option<Int<u32>>,
        random_opening: (Int<u16>, Int<u16>),
        opponent: Option<&str>,
        starts: Vec<Bound<'_, Position>>,
        threads: Int<usize>,
        seed: Int<u64>,
        side: Option<Int<u8>>,
        forfeit: bool,
    ) -> PyResult<Self> {
        let (rules, (Int(fewest), Int(most))) = (game.get().rules(), random_opening);
        if threads.0 == 0 {
            return Err(value_error(BatchError::Zero("the number of threads")));
        }
        let level = opponent.map(str::parse).transpose().map_err(value_error)?;
        let starts: Vec<_> = starts.iter().map(|start| start.get().under(rules).copied()).collect::<PyResult<_>>()?;
        let perspective = game.get().perspective;
        let build = || {
            let mut batch = learn::Batch::new(rules.clone(), num_envs.0, perspective)?;
            if !starts.is_empty() {
                batch = batch.with_starts(starts)?;
            }
            if let Some(Int(plies)) = max_steps {
                batch = batch.with_ply_cap(plies)?;
            }
            if let Some(Int(side)) = side {
                batch = batch.with_side(Side::new(side))?;
            }
            if forfeit {
                batch = batch.with_forfeits();
            }
            batch = batch.with_random_openings(fewest.into()..=most.into(), seed.0)?;
            Ok::<_, BatchError>(level.into_iter().fold(batch, |batch, level| batch.with_opponent(level, seed.0)))
        };
        let inner = game.py().detach(build).map_err(value_error)?;
        Ok(Self { game: game.unbind(), inner, threads: threads.0.min(num_envs.0), helpers: Helpers::default() })
    }

    /// Plays the actions, if there are any, and fills the arrays. Their keys are the names of the library's buffers.
    fn fill(&mut self, arrays: &Bound<'_, PyDict>, actions: Option<PyReadonlyArray1<'_, u16>>) -> PyResult<()> {
        let actions = actions.as_ref().map(|actions| actions.as_slice()).transpose()?;
        if arrays.as_any().get_item(intern!(arrays.py(), "observations"))?.cast::<PyArrayDyn<f32>>().is_ok() {
            self.fill_as::<f32>(arrays, actions)
        } else {
            self.fill_as::<u8>(arrays, actions)
        }
    }

    fn restart(&mut self, py: Python<'_>) {
        py.detach(|| self.inner.restart());
    }

    fn positions(&self, py: Python<'_>) -> Vec<Position> {
        (0..).map_while(|index| self.inner.position(index)).map(|&at| Position::new(self.game.bind(py), at)).collect()
    }

    fn save_games(&self) -> String {
        self.inner.save_games()
    }

    fn load_games(&mut self, text: &str) -> PyResult<()> {
        self.inner.load_games(text).map_err(value_error)
    }
}

impl Batch {
    fn fill_as<T>(&mut self, arrays: &Bound<'_, PyDict>, actions: Option<&[u16]>) -> PyResult<()>
    where
        T: Element + Copy + From<bool>,
    {
        let mut observations = borrow::<T>(arrays, intern!(arrays.py(), "observations"))?;
        let mut legal = borrow(arrays, intern!(arrays.py(), "legal_actions"))?;
        let mut buffers = Buffers::default();
        if let Some(observations) = &mut observations {
            buffers = Buffers::new(observations.as_slice_mut()?);
        }
        if let Some(legal) = &mut legal {
            let row = legal.len() / self.inner.game_count();
            buffers = buffers.legal_actions(legal.as_slice_mut()?, row);
        }
        macro_rules! lend {
            ($($name:ident)+) => {$(
                let mut array = borrow(arrays, intern!(arrays.py(), stringify!($name)))?;
                if let Some(array) = &mut array {
                    buffers = buffers.$name(array.as_slice_mut()?);
                }
            )+};
        }
        lend!(masks legal_counts sides armies rounds turns_in_round distances rewards ended cut_off);
        lend!(last_observations last_sides last_rounds last_turns_in_round last_distances);

        let Self { inner, threads, helpers, .. } = self;
        let pool = (*threads > 1).then(|| helpers.pool(*threads - 1)).transpose()?;
        let filled = interruptibly(arrays.py(), |signals| match actions {
            None => inner.observe(buffers),
            Some(actions) => inner.step_in_parts(actions, buffers, *threads, |parts| match pool {
                None => parts.for_each(|part| part.run_until(|| signals.have_raised())),
                Some(pool) => share(pool, parts, signals),
            }),
        });
        filled?.map_err(value_error)
    }
}

/// The calling thread runs the first part itself, since waking another takes a good share of a step's time. It alone
/// can see Ctrl-C, so it goes on looking while it waits for the others.
fn share<T: Copy + From<bool> + Send>(pool: &ThreadPool, mut parts: Parts<'_, T>, signals: &mut Signals) {
    let (is_stopped, (running, all_done)) = (&AtomicBool::new(false), mpsc::channel::<()>());
    let mut look = || {
        if signals.have_raised() {
            is_stopped.store(true, Ordering::Relaxed);
        }
        is_stopped.load(Ordering::Relaxed)
    };
    pool.in_place_scope(|scope| {
        let first = parts.next();
        for (part, running) in parts.zip(std::iter::repeat(running)) {
            scope.spawn(move |_| {
                part.run_until(|| is_stopped.load(Ordering::Relaxed));
                drop(running);
            });
        }
        first.into_iter().for_each(|part| part.run_until(&mut look));
        while all_done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) && !look() {}
    });
}

fn borrow<'py, T: Element>(
    arrays: &Bound<'py, PyDict>,
    name: &Bound<'py, PyString>,
) -> PyResult<Option<PyReadwriteArrayDyn<'py, T>>> {
    let Some(array) = arrays.get_item(name)? else { return Ok(None) };
    let array = array.cast::<PyArrayDyn<T>>()?.try_readwrite();
    array.map(Some).map_err(|error| value_error(format!("`{name}`: {error}")))
}
