//! What a run measures.

use std::time::Duration;

use jumprace::{Backend, Game, Position, Variant};

use super::Contestant;
use super::host::timer;
use super::subject::Subject;

/// Passes that each contestant gets however long they take.
const LEAST_PASSES: u32 = 5;

pub struct Run {
    pub subjects: Vec<Subject>,
    /// For the sections that time only one.
    pub backend: Backend,
    /// Multiplies the length of each race. At 0 a race is one pass.
    pub longer: u32,
    /// Whether to give every row of the tables that are otherwise summed up.
    pub full: bool,
}

impl Run {
    pub fn subject(&self, name: &str) -> Option<&Subject> {
        self.subjects.iter().find(|subject| subject.name == name)
    }

    /// The nanoseconds that each contestant takes for one input, in a race of about `seconds`.
    pub fn race(&self, seconds: f64, contestants: impl IntoIterator<Item = Contestant>) -> Vec<f64> {
        let length = Duration::from_secs_f64(seconds) * self.longer;
        timer().duration(length).least_passes(1 + LEAST_PASSES * self.longer).race(contestants)
    }
}

pub fn mean_moves(game: &Variant, positions: &[Position]) -> f64 {
    positions.iter().map(|position| game.count_moves(position)).sum::<usize>() as f64 / positions.len() as f64
}
