//! Markdown tables that also line up in a terminal, and the targets in them.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(bound) => write!(f, "≥ {bound}"),
            Self::AtMost(bound) => write!(f, "≤ {bound}"),
        }
    }
}

pub struct Table {
    title: String,
    legend: String,
    /// The headings come first.
    rows: Vec<Vec<String>>,
    pub targets: usize,
    pub met: usize,
}

impl Table {
    pub fn new(title: impl Into<String>, legend: impl Into<String>, headings: &[&str]) -> Self {
        let headings = headings.iter().map(|&heading| heading.into()).collect();
        Self { title: title.into(), legend: legend.into(), rows: vec![headings], targets: 0, met: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() == 1
    }

    /// Starts a row.
    pub fn row(&mut self, label: impl ToString) -> &mut Self {
        self.rows.push(Vec::new());
        self.text(label)
    }

    pub fn text(&mut self, text: impl ToString) -> &mut Self {
        self.rows.last_mut().expect("the headings are a row").push(text.to_string());
        self
    }

    pub fn number(&mut self, value: f64) -> &mut Self {
        self.text(format!("{value:.*}", usize::from(value < 100.0)))
    }

    pub fn ratio(&mut self, value: f64) -> &mut Self {
        self.text(format!("{value:.2}"))
    }

    /// A ratio and its mark, for a table whose legend gives the target.
    pub fn judged(&mut self, value: f64, target: Target) -> &mut Self {
        let mark = self.judge(value, target);
        self.text(format!("{value:.2} {mark}"))
    }

    /// Two cells: a ratio, and its target, if it has one, with the mark.
    pub fn against(&mut self, value: f64, target: Option<Target>) -> &mut Self {
        let verdict = target.map(|target| format!("{target} {}", self.judge(value, target)));
        self.ratio(value).text(verdict.unwrap_or_default())
    }

    pub fn judge(&mut self, value: f64, target: Target) -> char {
        let is_met = match target {
            Target::AtLeast(bound) => value >= bound,
            Target::AtMost(bound) => value <= bound,
        };
        self.targets += 1;
        self.met += usize::from(is_met);
        if is_met { '✓' } else { '✗' }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "### {}\n\n{}\n", self.title, self.legend)?;
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        let rule = widths.iter().enumerate().map(|(i, width)| "-".repeat(width - 1) + if i == 0 { "-" } else { ":" });
        for row in [&self.rows[0], &rule.collect()].into_iter().chain(&self.rows[1..]) {
            write!(f, "| {:1$} |", row[0], widths[0])?;
            row.iter().zip(&widths).skip(1).try_for_each(|(cell, &width)| write!(f, " {cell:>width$} |"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
