//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on the standard error, if that is a terminal.
pub fn bar(positions: u64) -> ProgressBar {
    let template = "{prefix:9} {wide_bar} {percent:>3}% of {human_len} positions, {elapsed}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(positions).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// One thread's count of positions. It moves the bar only now and then, since all the threads share that.
pub struct Meter<'a> {
    bar: &'a ProgressBar,
    unreported: u64,
}

impl<'a> Meter<'a> {
    pub fn new(bar: &'a ProgressBar) -> Self {
        Self { bar, unreported: 0 }
    }

    pub fn add(&mut self, positions: u64) {
        self.unreported += positions;
        if self.unreported >= 1 << 16 {
            self.bar.inc(std::mem::take(&mut self.unreported));
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.bar.inc(self.unreported);
    }
}
