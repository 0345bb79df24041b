//! Markdown tables that also line up in a terminal.

use std::fmt;

pub struct Table {
    title: String,
    legend: String,
    /// The headings come first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: impl Into<String>, legend: impl Into<String>, headings: &[&str]) -> Self {
        let headings = headings.iter().map(|&heading| heading.into()).collect();
        Self { title: title.into(), legend: legend.into(), rows: vec![headings] }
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
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "**{}.** {}\n", self.title, self.legend)?;
        // A row may stop short of the last columns.
        let cell = |row: &[String], column: usize| row.get(column).cloned().unwrap_or_default();
        let width = |column| self.rows.iter().map(|row| cell(row, column).chars().count()).fold(3, usize::max);
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        let rule = widths.iter().enumerate().map(|(i, width)| "-".repeat(width - 1) + if i == 0 { "-" } else { ":" });
        for row in [&self.rows[0], &rule.collect()].into_iter().chain(&self.rows[1..]) {
            write!(f, "| {:1$} |", row[0], widths[0])?;
            (1..widths.len()).try_for_each(|column| write!(f, " {:>1$} |", cell(row, column), widths[column]))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
