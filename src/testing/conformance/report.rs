//! What a run gives back: the failure that it found, or what it covered.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::ops::AddAssign;

use super::probe::{Depth, Probe};
use crate::game::{Reason, Setup};

/// A position in which a property fails. It prints with the rules and the position as `examples/perft` takes them:
/// `perft 'halma' --position 'a1/p16 1 1' 1 --divide` lists the moves there.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}\n  in '{rules}' --position '{position}'")]
pub struct Failure {
    rules: String,
    position: String,
    message: String,
}

impl Failure {
    pub(super) fn new(rules: &str, setup: &Setup, message: String) -> Self {
        Self { rules: rules.into(), position: setup.to_string(), message }
    }

    /// The name of the [`Subject`](crate::strategy::Subject): for this crate's games, the rules as text.
    pub fn rules(&self) -> &str {
        &self.rules
    }

    /// The position as text.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// The same as `Display`, which is what `unwrap` should show.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a run that found no fault covered. It prints as a table, and the reports of several runs add up with `+=`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// How many positions were checked to each depth, or deeper.
    depths: [u64; 3],
    /// How many positions had only their moves checked.
    pub(super) move_lists: u64,
    endings: BTreeMap<Reason, u64>,
    pub(super) notes: BTreeSet<String>,
}

impl Report {
    /// How many positions were checked.
    pub fn positions(&self) -> u64 {
        self.depths[0] + self.move_lists
    }

    /// How many games ended for this reason. One that is cut short ends by agreement.
    pub fn ending_count(&self, reason: Reason) -> u64 {
        self.endings.get(&reason).copied().unwrap_or(0)
    }

    pub(super) fn count_position(&mut self, depth: Depth) {
        self.depths[..=depth as usize].iter_mut().for_each(|count| *count += 1);
    }

    pub(super) fn count_record(&mut self, ending: Reason) {
        *self.endings.entry(ending).or_default() += 1;
    }
}

impl AddAssign for Report {
    fn add_assign(&mut self, other: Self) {
        self.depths.iter_mut().zip(other.depths).for_each(|(total, count)| *total += count);
        self.move_lists += other.move_lists;
        other.endings.into_iter().for_each(|(reason, count)| *self.endings.entry(reason).or_default() += count);
        self.notes.extend(other.notes);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quick = format!("positions: the moves, the outcome, and what follows {} of the moves", Probe::FEW_MOVES);
        writeln!(f, "checked")?;
        if self.move_lists > 0 {
            writeln!(f, "{:>12}  positions: the moves alone", self.move_lists)?;
            if self.depths[0] == 0 {
                return Ok(());
            }
        }
        writeln!(f, "{:>12}  {quick}", self.depths[0])?;
        writeln!(f, "{:>12}  of them, a sample: what follows every move, and the other properties", self.depths[1])?;
        writeln!(f, "{:>12}  of those, a sample: `play` on all pairs of cells", self.depths[2])?;
        writeln!(f, "records that ended by (agreement: cut short)")?;
        self.endings.iter().try_for_each(|(reason, count)| writeln!(f, "{count:>12}  {reason}"))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
