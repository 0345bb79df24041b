//! What the benchmarks share: the seven games, their positions, and the work that is timed on them.

pub mod contestant;
mod host;
pub mod positions;
pub mod run;
pub mod subject;
pub mod table;
pub mod work;

use jumprace::{Backend, Variant};

pub use host::is_measuring;

/// How many positions of a game are timed.
pub fn sample_size() -> usize {
    if is_measuring() { 4096 } else { 32 }
}

/// The back ends that this CPU has.
pub fn backends() -> Vec<Backend> {
    Backend::ALL.iter().copied().filter(|backend| backend.is_available()).collect()
}

pub fn rules(text: &str) -> Variant {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn on_backend(game: &Variant, backend: Backend) -> Variant {
    game.with_backend(backend).expect("this CPU has the back end")
}
