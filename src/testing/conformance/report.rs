//! What a run covered.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use core::fmt;
use core::ops::AddAssign;

use super::probe::{Depth, Probe};
use crate::game::{Move, Reason, Setup};

/// Options whose values are too many to count apart.
const OPEN_ENDED: [&str; 11] =
    ["sides", "seats", "first", "size", "men", "camp", "home", "holes", "leave-home", "limit", "repetition"];

/// What a run that found no fault covered. It prints as a table, and the reports of several runs add up with `+=`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// How many positions were checked to each depth, or deeper.
    depths: [u64; 3],
    /// How many positions had only their moves checked.
    pub(super) move_lists: u64,
    records: u64,
    endings: BTreeMap<Reason, u64>,
    rarities: BTreeMap<&'static str, u64>,
    options: BTreeMap<String, u64>,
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

    /// How many positions were checked under rules whose text holds this part: a game's name, an option such as
    /// `goal-lock=hop`, or the key alone of an option with many values, such as `limit`.
    pub fn option_count(&self, part: &str) -> u64 {
        self.options.get(part).copied().unwrap_or(0)
    }

    pub(super) fn count_position(&mut self, depth: Depth, setup: &Setup, played: Option<Move>) {
        self.depths[..=depth as usize].iter_mut().for_each(|count| *count += 1);
        let rarities = [
            ("the field `finished`", !setup.finished().is_empty()),
            ("the field `withdrawn`", !setup.withdrawn().is_empty()),
            ("an open call", setup.open_call().is_some()),
            ("an owed jump", setup.is_jump_owed()),
            ("more than 24 men in the army to move", setup.men(setup.turn()).len() > 24),
            ("a pass", played == Some(Move::PASS)),
            ("a drop", played.is_some_and(|mv| mv.from().is_none() && mv.to().is_some())),
        ];
        for (name, _) in rarities.into_iter().filter(|&(_, seen)| seen) {
            *self.rarities.entry(name).or_default() += 1;
        }
    }

    pub(super) fn count_record(&mut self, rules: &str, positions: u64, ending: Reason) {
        self.records += 1;
        *self.endings.entry(ending).or_default() += 1;
        for part in rules.split(',') {
            let key = part.split_once('=').map(|(key, _)| key).filter(|key| OPEN_ENDED.contains(key));
            *self.options.entry(key.unwrap_or(part).into()).or_default() += positions;
        }
    }
}

impl AddAssign for Report {
    fn add_assign(&mut self, other: Self) {
        fn add<K: Ord>(totals: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
            more.into_iter().for_each(|(key, count)| *totals.entry(key).or_default() += count);
        }
        self.depths.iter_mut().zip(other.depths).for_each(|(total, count)| *total += count);
        self.move_lists += other.move_lists;
        self.records += other.records;
        add(&mut self.endings, other.endings);
        add(&mut self.rarities, other.rarities);
        add(&mut self.options, other.options);
        self.notes.extend(other.notes);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn table<K: fmt::Display>(f: &mut fmt::Formatter<'_>, title: &str, rows: &BTreeMap<K, u64>) -> fmt::Result {
            if !rows.is_empty() {
                writeln!(f, "{title}")?;
            }
            rows.iter().try_for_each(|(name, count)| writeln!(f, "{count:>12}  {name}"))
        }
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
        writeln!(f, "{:>12}  records", self.records)?;
        table(f, "records that ended by (agreement: cut short)", &self.endings)?;
        table(f, "positions with", &self.rarities)?;
        table(f, "positions under", &self.options)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
