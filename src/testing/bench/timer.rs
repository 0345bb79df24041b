//! Pieces of work, and how they are timed against each other.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hint::black_box;
use core::time::Duration;
use std::sync::LazyLock;
use std::time::Instant;

use fastrand::Rng;

/// The inputs are timed in this many batches. A batch is short enough that some pass gets through it undisturbed,
/// however slow the work is, so a busy machine does not favour the faster contestant.
const BATCHES: usize = 16;

/// The time since any fixed moment.
type Clock = fn() -> Duration;

/// Shuffles the inputs, works through them all, and writes the time of each batch.
type Pass<'a> = dyn FnMut(Clock, &mut [Duration]) + 'a;

/// One piece of work and its inputs, for a [`Timer`] to time.
pub struct Contestant<'a> {
    pass: Box<Pass<'a>>,
    inputs: usize,
    /// What its time is multiplied by, if it does more or less work than the contestant that it is compared with.
    pub(super) scale: f64,
    batches: usize,
}

impl<'a> Contestant<'a> {
    /// Work to do on each of the inputs. Only `work` is timed, so prepare the inputs first.
    ///
    /// The compiler may inline `work` into the timed loop, but cannot leave out what its result depends on.
    pub fn new<T: 'a, R>(mut inputs: Vec<T>, mut work: impl FnMut(&mut T) -> R + 'a) -> Self {
        let (count, mut rng) = (inputs.len(), Rng::with_seed(0));
        let pass = move |clock: Clock, times: &mut [Duration]| {
            let mut batches: Vec<_> = inputs.chunks_mut(count.div_ceil(times.len()).max(1)).zip(times).collect();
            // A new order for each pass, so that the branch predictor cannot learn it.
            rng.shuffle(&mut batches);
            for (batch, time) in batches {
                rng.shuffle(batch);
                let start = clock();
                for input in batch {
                    black_box(work(input));
                }
                *time = clock().saturating_sub(start);
            }
        };
        Self { pass: Box::new(pass), inputs: count, scale: 1.0, batches: BATCHES }
    }

    /// Times each input by itself, and not in a batch with others. Use it for work that takes long, such as a search.
    #[must_use]
    pub fn singly(self) -> Self {
        Self { batches: self.inputs.max(1), ..self }
    }

    /// Goes through the inputs once, and gives the time of each batch. A batch always has the same inputs.
    fn pass(&mut self, clock: Clock) -> Vec<Duration> {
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

/// Times pieces of work against each other, in a way that a busy machine disturbs little.
///
/// The contestants take turns. In its turn, each makes one pass through all its inputs, in a new order. Noise only ever
/// adds time, so each batch of inputs counts with its fastest pass.
///
/// ```
/// use std::time::Duration;
///
/// use jumprace::bench::{self, Contestant, Timer};
/// use jumprace::{Game, Variant};
///
/// let game: Variant = "ugolki".parse()?;
/// let positions = bench::positions(&game, 100)?;
/// let counting = Contestant::new(positions.clone(), |position| game.count_moves(position));
/// let hashing = Contestant::new(positions, |position| game.position_hash(position));
/// let times = Timer::new().duration(Duration::from_millis(10)).race([counting, hashing]);
/// println!("a count takes {:.0} ns, and a hash {:.0} ns", times[0], times[1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Timer {
    duration: Duration,
    least_passes: u32,
    clock: Clock,
}

fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

impl Default for Timer {
    fn default() -> Self {
        Self::new()
    }
}

impl Timer {
    /// A timer whose races last two seconds and at least six passes, by the system's clock.
    pub const fn new() -> Self {
        Self { duration: Duration::from_secs(2), least_passes: 6, clock: system_clock }
    }

    /// Sets how long a race lasts. A longer one is more likely to meet a quiet moment.
    pub const fn duration(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Sets how many passes each contestant gets, however long they take. 0 counts as 1.
    pub const fn least_passes(self, least_passes: u32) -> Self {
        Self { least_passes, ..self }
    }

    /// Sets the clock, which gives the time since any fixed moment. On `wasm32-unknown-unknown` you must set one,
    /// because the system's clock panics there.
    pub const fn clock(self, clock: fn() -> Duration) -> Self {
        Self { clock, ..self }
    }

    /// The nanoseconds that each contestant takes for one input, in the order given. With no inputs it is NaN.
    pub fn race<'a>(&self, contestants: impl IntoIterator<Item = Contestant<'a>>) -> Vec<f64> {
        self.race_all(Vec::from_iter(contestants))
    }

    fn race_all(&self, contestants: Vec<Contestant<'_>>) -> Vec<f64> {
        let mut field: Vec<_> = contestants.into_iter().map(|mut each| (each.pass(self.clock), each)).collect();
        let mut order: Vec<_> = (0..field.len()).collect();
        let (start, mut rng, mut passes) = ((self.clock)(), Rng::with_seed(0), 1_u64);
        while passes < self.least_passes.into() || (self.clock)().saturating_sub(start) < self.duration {
            rng.shuffle(&mut order);
            for &i in &order {
                let (best, contestant) = &mut field[i];
                best.iter_mut().zip(contestant.pass(self.clock)).for_each(|(best, time)| *best = time.min(*best));
            }
            passes += 1;
        }
        let nanoseconds = |batches: &[Duration]| batches.iter().sum::<Duration>().as_nanos() as f64;
        field.iter().map(|(best, each)| nanoseconds(best) * each.scale / each.inputs as f64).collect()
    }

    /// The time of one pass through all of a contestant's inputs, for a tool such as Criterion that does its own
    /// statistics.
    pub fn pass(&self, contestant: &mut Contestant<'_>) -> Duration {
        contestant.pass(self.clock).into_iter().sum::<Duration>().mul_f64(contestant.scale)
    }
}
