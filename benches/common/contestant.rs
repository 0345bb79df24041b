//! One piece of work to time, over many inputs.

use std::hint::black_box;
use std::time::Duration;

use fastrand::Rng;

use super::host::Instant;

/// The inputs are timed in this many batches. A batch is short enough that some pass gets through it undisturbed,
/// however slow the work is, so a busy machine does not favour the faster contestant.
const BATCHES: usize = 16;

/// Shuffles the inputs, works through them all, and writes the time of each batch.
type Pass = dyn FnMut(&mut Rng, &mut [Duration]);

pub struct Contestant {
    pass: Box<Pass>,
    pub inputs: usize,
    batches: usize,
}

impl Contestant {
    /// `work` is inlined into the timed loop, as it would be into a user's, and its result is kept from the optimiser.
    pub fn new<T: 'static, R>(mut inputs: Vec<T>, mut work: impl FnMut(&mut T) -> R + 'static) -> Self {
        assert!(!inputs.is_empty(), "nothing to time");
        let count = inputs.len();
        let pass = move |rng: &mut Rng, times: &mut [Duration]| {
            let mut batches: Vec<_> = inputs.chunks_mut(count.div_ceil(times.len())).zip(times).collect();
            // A new order for each pass, so that the branch predictor cannot learn it.
            rng.shuffle(&mut batches);
            for (batch, time) in batches {
                rng.shuffle(batch);
                let start = Instant::now();
                for input in batch {
                    black_box(work(input));
                }
                *time = start.elapsed();
            }
        };
        Self { pass: Box::new(pass), inputs: count, batches: BATCHES }
    }

    /// Makes each input a batch of its own, for work that takes long.
    pub fn singly(self) -> Self {
        Self { batches: self.inputs, ..self }
    }

    /// Goes through the inputs once, and gives the time of each batch. A batch always has the same inputs.
    pub fn pass(&mut self, rng: &mut Rng) -> Vec<Duration> {
        let mut times = vec![Duration::ZERO; self.batches];
        (self.pass)(rng, &mut times);
        times
    }
}
