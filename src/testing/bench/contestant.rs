//! One piece of work to time, over many inputs.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hint::black_box;
use core::time::Duration;

use super::dice::Dice;

/// The inputs are timed in this many batches. A batch is short enough that some pass gets through it undisturbed,
/// however slow the work is, so a busy machine does not favour the faster contestant.
const BATCHES: usize = 16;

/// The time since any fixed moment.
pub(super) type Clock = fn() -> Duration;

/// Shuffles the inputs, works through them all, and writes the time of each batch.
type Pass<'a> = dyn FnMut(Clock, &mut [Duration]) + 'a;

/// One piece of work and its inputs, for a [`Timer`](super::Timer) to time.
pub struct Contestant<'a> {
    pass: Box<Pass<'a>>,
    pub(super) inputs: usize,
    batches: usize,
}

impl<'a> Contestant<'a> {
    /// Work to do on each of the inputs. Only `work` is timed, so prepare the inputs first.
    ///
    /// The compiler may inline `work` into the timed loop, but cannot leave out what its result depends on.
    pub fn new<T: 'a, R>(mut inputs: Vec<T>, mut work: impl FnMut(&mut T) -> R + 'a) -> Self {
        let (count, mut dice) = (inputs.len(), Dice::new(0));
        let pass = move |clock: Clock, times: &mut [Duration]| {
            let mut batches: Vec<_> = inputs.chunks_mut(count.div_ceil(times.len()).max(1)).zip(times).collect();
            // A new order for each pass, so that the branch predictor cannot learn it.
            dice.shuffle(&mut batches);
            for (batch, time) in batches {
                dice.shuffle(batch);
                let start = clock();
                for input in batch {
                    black_box(work(input));
                }
                *time = clock().saturating_sub(start);
            }
        };
        Self { pass: Box::new(pass), inputs: count, batches: BATCHES }
    }

    /// Times each input by itself, and not in a batch with others. Use it for work that takes long, such as a search.
    #[must_use]
    pub fn singly(self) -> Self {
        Self { batches: self.inputs.max(1), ..self }
    }

    /// Goes through the inputs once, and gives the time of each batch. A batch always has the same inputs.
    pub(super) fn pass(&mut self, clock: Clock) -> Vec<Duration> {
        let mut times = vec![Duration::ZERO; self.batches];
        (self.pass)(clock, &mut times);
        times
    }
}

impl fmt::Debug for Contestant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contestant").field("inputs", &self.inputs).finish_non_exhaustive()
    }
}
