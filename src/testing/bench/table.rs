use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub(super) const OURS: &str = "jumprace";
pub(super) const BASELINE: &str = "baseline";

/// The times that a [`Bench`](super::Bench) measured. It prints as Markdown that also lines up in a terminal.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub(super) title: String,
    pub(super) rows: Vec<(String, f64)>,
    pub(super) notes: Vec<String>,
}

impl Table {
    /// The nanoseconds that a generator takes for a position. The crate's is named `jumprace`, and the baseline
    /// `baseline`.
    pub fn nanoseconds(&self, name: &str) -> Option<f64> {
        self.rows.iter().find(|(row, _)| row == name).map(|&(_, time)| time)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels = Vec::from_iter(self.rows.iter().map(|(name, _)| name.replace('|', "\\|").replace('\n', " ")));
        let width = labels.iter().map(|label| label.chars().count()).fold("generator".len(), usize::max);
        let yardsticks = [OURS, BASELINE].map(|name| Some((name, self.nanoseconds(name)?)));
        let yardsticks = || yardsticks.into_iter().flatten();
        write!(f, "{}\n\n| {:width$} | ns a position |", self.title, "generator")?;
        yardsticks().try_for_each(|(name, _)| write!(f, " times as fast as {name} |"))?;
        write!(f, "\n| {:-<width$} | {:->13} |", "", ":")?;
        yardsticks().try_for_each(|_| write!(f, " {:->25} |", ":"))?;
        for (label, (_, time)) in labels.iter().zip(&self.rows) {
            write!(f, "\n| {label:width$} | {time:13.1} |")?;
            for (_, theirs) in yardsticks() {
                // A slow generator's ratio needs more decimals to show anything.
                let ratio = theirs / time;
                write!(f, " {ratio:25.*} |", if ratio < 0.1 { 4 } else { 2 })?;
            }
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n\n{note}"))
    }
}
