//! The conformance suite at length:
//!
//! ```text
//! POSITIONS=10000000 THREADS=2 cargo test --release --all-features --test conformance long -- --ignored --nocapture
//! ```
//!
//! `SEED` gives another run, `RULES` keeps to one set of rules, and `THOROUGH_EVERY=1` samples the least. Each batch
//! of positions has a seed of its own, so the number of threads changes nothing but the time.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{env, thread};

use indicatif::ProgressBar;
use jumprace::conformance::{Failure, Report, Suite};
use jumprace::{Backend, Variant, strategy};
use proptest::strategy::Just;

use crate::coverage::Coverage;
use crate::variants::check_variants;

const BATCH: u64 = 20_000;

fn setting<T: FromStr<Err: Display>>(name: &str) -> Option<T> {
    let text = env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|error| panic!("{name}={text}: {error}")))
}

#[test]
#[ignore = "takes minutes, and needs a release build"]
fn long_run() -> Result<(), Failure> {
    let positions: u64 = setting("POSITIONS").unwrap_or(1_000_000);
    let threads = setting("THREADS").unwrap_or(1_usize).max(1);
    let seed: u32 = setting("SEED").unwrap_or(0);
    let suite = Suite::new().thorough_every(setting("THOROUGH_EVERY").unwrap_or(32));
    let rules: Option<Variant> = setting("RULES");

    let (batches, next_batch) = (positions.div_ceil(BATCH), AtomicU64::new(0));
    let (total, progress, began) = (Mutex::new(Report::default()), ProgressBar::new(positions), Instant::now());
    let coverage = Coverage::default();
    let work = || loop {
        let batch = next_batch.fetch_add(1, Ordering::Relaxed);
        if batch >= batches {
            return Ok(());
        }
        let suite = suite.clone().seed(u64::from(seed) << 32 | batch).positions(BATCH.min(positions - batch * BATCH));
        let report = match &rules {
            Some(rules) => check_variants(&suite, &coverage, Just(rules.clone())),
            None => check_variants(&suite, &coverage, strategy::rules()),
        };
        // A failure leaves no batches for the other threads.
        let report = report.inspect_err(|_| next_batch.store(batches, Ordering::Relaxed))?;
        progress.inc(report.positions());
        *total.lock().unwrap() += report;
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().unwrap())
    })?;
    progress.finish_and_clear();

    let (total, seconds) = (total.into_inner().unwrap(), began.elapsed().as_secs_f64());
    let backends = Vec::from_iter(Backend::ALL.iter().filter(|backend| backend.is_available()));
    println!(
        "{total}{coverage}back ends: {backends:?}\nseed {seed}, threads {threads}: {seconds:.1} s, {:.0} positions a second",
        positions as f64 / seconds
    );
    assert_eq!(total.positions(), positions);
    Ok(())
}
