//! What a run measures, and how contestants are timed against each other.

use std::time::Duration;

use fastrand::Rng;
use jumprace::{Backend, Game, Position, Variant};

use super::contestant::Contestant;
use super::host::Instant;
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

    /// The nanoseconds that each contestant takes for one input.
    ///
    /// They take turns, a pass each in a new order, for about `seconds`: so all meet the same weather on a shared
    /// machine. Noise only ever adds time, so each batch of inputs counts with its best pass.
    pub fn race(&self, seconds: f64, contestants: impl IntoIterator<Item = Contestant>) -> Vec<f64> {
        let mut rng = Rng::with_seed(0);
        let mut field: Vec<_> = contestants.into_iter().map(|mut each| (each.pass(&mut rng), each)).collect();
        let mut order: Vec<_> = (0..field.len()).collect();
        let (start, length, mut passes) = (Instant::now(), Duration::from_secs_f64(seconds) * self.longer, 0);
        while passes < LEAST_PASSES * self.longer || start.elapsed() < length {
            rng.shuffle(&mut order);
            for &i in &order {
                let (best, contestant) = &mut field[i];
                best.iter_mut().zip(contestant.pass(&mut rng)).for_each(|(best, time)| *best = time.min(*best));
            }
            passes += 1;
        }
        field.iter().map(|(best, each)| best.iter().sum::<Duration>().as_nanos() as f64 / each.inputs as f64).collect()
    }
}

pub fn mean_moves(game: &Variant, positions: &[Position]) -> f64 {
    positions.iter().map(|position| game.count_moves(position)).sum::<usize>() as f64 / positions.len() as f64
}
