//! The games of a `VectorEnv`, whose arrays are made in `vector.py`.

use jumprace::learn::{self, BatchError, Buffers, Part, Parts};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::arguments::{Int, value_error};
use crate::game::Game;
use crate::position::Position;

#[pyclass(module = "jumprace._native")]
pub struct Batch {
    game: Py<Game>,
    inner: learn::Batch,
    /// The threads that help the calling one.
    pool: Option<ThreadPool>,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, num_envs, *, max_steps, random_opening, opponent, starts, threads, seed))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        game: Py<Game>,
        num_envs: Int<usize>,
        max_steps: Option<Int<u32>>,
        random_opening: (Int<u16>, Int<u16>),
        opponent: Option<&str>,
        starts: Vec<Bound<'_, Position>>,
        threads: Int<usize>,
        seed: Int<u64>,
    ) -> PyResult<Self> {
        let (Game { rules, perspective }, (Int(fewest), Int(most))) = (game.get(), random_opening);
        let mut inner = learn::Batch::new(rules.clone(), num_envs.0, *perspective).map_err(value_error)?;
        for (index, start) in (0..num_envs.0).zip(starts.iter().cycle()) {
            inner.set_start(index, *start.get().under(rules)?).map_err(value_error)?;
        }
        inner = inner.with_random_openings(fewest.into()..=most.into(), seed.0).map_err(value_error)?;
        if let Some(Int(plies)) = max_steps {
            inner = inner.with_ply_cap(plies).map_err(value_error)?;
        }
        if let Some(level) = opponent {
            inner = inner.with_opponent(level.parse().map_err(value_error)?, seed.0);
        }
        let pool = match threads.0.min(num_envs.0) {
            0 => return Err(value_error(BatchError::Zero("the number of threads"))),
            1 => None,
            threads => Some(ThreadPoolBuilder::new().num_threads(threads - 1).build().map_err(value_error)?),
        };
        Ok(Self { game, inner, pool })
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

    fn restart(&mut self) {
        self.inner.restart();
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

        let Self { inner, pool, .. } = self;
        let fill = || match (actions, pool) {
            (None, _) => inner.observe(buffers),
            (Some(actions), None) => inner.step(actions, buffers),
            (Some(actions), Some(pool)) => {
                inner.step_in_parts(actions, buffers, pool.current_num_threads() + 1, |parts| share(pool, parts))
            }
        };
        arrays.py().detach(fill).map_err(value_error)
    }
}

/// The calling thread runs the first part itself, since waking another takes a good share of a step's time.
fn share<T: Copy + From<bool> + Send>(pool: &ThreadPool, mut parts: Parts<'_, T>) {
    pool.in_place_scope(|scope| {
        let first = parts.next();
        parts.for_each(|part| scope.spawn(|_| part.run()));
        first.into_iter().for_each(Part::run);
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
