//! What the benchmarks share beyond `jumprace::bench`: the seven games, the work that is timed, and the tables.

mod host;
pub mod run;
pub mod subject;
pub mod table;
pub mod work;

use jumprace::{Backend, Position, Variant, bench};

pub use host::is_measuring;

pub type Contestant = bench::Contestant<'static>;

/// How many positions of a game are timed.
pub fn sample_size() -> usize {
    if is_measuring() { 4096 } else { 32 }
}

pub fn mid_game(game: &Variant) -> Vec<Position> {
    bench::positions(game, sample_size()).expect("the games that are timed are large enough")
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
