//! Long work without the GIL, which Ctrl-C can still stop.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How long work goes on between two looks for a signal. A look needs the GIL, so it is not made more often.
pub const PATIENCE: Duration = Duration::from_millis(50);

pub struct Signals {
    looked_at: Instant,
    raised: PyResult<()>,
}

impl Signals {
    /// Whether the handler of a signal has raised an exception, so that the work should stop.
    pub fn have_raised(&mut self) -> bool {
        if self.raised.is_ok() && self.looked_at.elapsed() >= PATIENCE {
            (self.raised, self.looked_at) = (Python::attach(|py| py.check_signals()), Instant::now());
        }
        self.raised.is_err()
    }
}

/// Runs `work` without the GIL. If a signal's handler raised an exception meanwhile, that is the result.
pub fn interruptibly<T: Send>(py: Python<'_>, work: impl Send + FnOnce(&mut Signals) -> T) -> PyResult<T> {
    py.detach(|| {
        let mut signals = Signals { looked_at: Instant::now(), raised: Ok(()) };
        let result = work(&mut signals);
        signals.raised.map(|()| result)
    })
}
