//! A table of two bits an entry, which threads share and sweep together.

use std::hint::black_box;
use std::num::NonZero;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread;

use crate::Result;

const PER_WORD: u64 = 32;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// The words that a thread takes at a time. They are few, so that the threads finish together.
const SHARE: usize = 256;

/// Every entry starts as 0.
///
/// All reads and writes are `SeqCst`. When two threads each change an entry and then read the other's, at least one of
/// them must see the change, or a position would be overlooked.
pub struct Bits {
    len: u64,
    words: Vec<AtomicU64>,
    threads: NonZero<u16>,
}

impl Bits {
    pub fn new(len: u64, threads: NonZero<u16>) -> Result<Self> {
        let (count, mut words) = (usize::try_from(len.div_ceil(PER_WORD)).unwrap_or(usize::MAX), Vec::new());
        let refusal =
            |_| format!("the system would not give the {} that the table needs", crate::size(len as f64 / 4.0));
        words.try_reserve_exact(count).map_err(refusal)?;
        words.resize_with(count, AtomicU64::default);
        Ok(Self { len, words, threads })
    }

    pub fn clear(&mut self) {
        self.words.fill_with(AtomicU64::default);
    }

    #[inline]
    pub fn get(&self, entry: u64) -> u8 {
        (self.words[(entry / PER_WORD) as usize].load(SeqCst) >> (entry % PER_WORD * 2)) as u8 & 3
    }

    /// Brings entries into the cache. With no branch between the reads, the waits for memory overlap.
    #[inline]
    pub fn fetch(&self, entries: impl Iterator<Item = u64>) {
        black_box(entries.fold(0, |all, entry| all | self.get(entry)));
    }

    /// Sets an entry if its old value passes `test`, and says whether it did.
    #[inline]
    pub fn set_if(&self, entry: u64, test: impl Fn(u8) -> bool, value: u8) -> bool {
        let shift = entry % PER_WORD * 2;
        let change =
            |word: u64| test((word >> shift) as u8 & 3).then(|| word & !(3 << shift) | u64::from(value) << shift);
        self.words[(entry / PER_WORD) as usize].fetch_update(SeqCst, SeqCst, change).is_ok()
    }

    /// Visits the entries that hold `value`, on all the threads. Each thread has a worker of its own, and they are
    /// returned. An entry that is set during the sweep may be missed.
    pub fn sweep<W: Send>(
        &self,
        value: u8,
        new_worker: impl Fn() -> W + Sync,
        visit: impl Fn(&mut W, u64) + Sync,
    ) -> Result<Vec<W>> {
        let (taken, shares) = (AtomicUsize::new(0), self.words.len().div_ceil(SHARE));
        let work = || {
            let mut worker = new_worker();
            // From the end, where the first army is nearest to its usual goal. That takes about half as many sweeps.
            while let Some(share) = shares.checked_sub(taken.fetch_add(1, Relaxed) + 1) {
                let words = &self.words[share * SHARE..self.words.len().min((share + 1) * SHARE)];
                for (word, first) in words.iter().zip((share as u64 * SHARE as u64 * PER_WORD..).step_by(32)) {
                    let differences = word.load(SeqCst) ^ (LOW_BITS * u64::from(value));
                    let mut matches = !(differences | differences >> 1) & LOW_BITS;
                    while matches != 0 {
                        let entry = first + u64::from(matches.trailing_zeros() / 2);
                        if entry < self.len {
                            visit(&mut worker, entry);
                        }
                        matches &= matches - 1;
                    }
                }
            }
            worker
        };
        thread::scope(|scope| {
            let others =
                (1..shares.min(self.threads.get().into())).map(|_| thread::Builder::new().spawn_scoped(scope, work));
            let others =
                others.collect::<Result<Vec<_>, _>>().map_err(|error| format!("cannot start a thread: {error}"))?;
            let own = work();
            Ok(others.into_iter().map(|other| other.join().expect("a thread panicked")).chain([own]).collect())
        })
    }
}
