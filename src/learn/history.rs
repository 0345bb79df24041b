//! What a game remembers for the option `repetition`, and for its opponent.

use alloc::boxed::Box;

#[cfg(feature = "bot")]
use crate::bot::Bot;
use crate::record::Record;
use crate::rules::Position;
use crate::rules::Variant;

/// A game's history, once it needs one. A step changes it in place, since a copy would cost too much. So after a step
/// that failed it may be ahead of its game, until [`History::take_back`] is called.
pub(super) type Kept = Option<Box<History>>;

#[derive(Clone)]
pub(super) struct History {
    pub record: Record<Variant>,
    /// `None` until it has been shown the record.
    #[cfg(feature = "bot")]
    pub bot: Option<Bot>,
}

impl History {
    /// `start` must be a position of the rules.
    pub fn new(rules: &Variant, start: Position) -> Box<Self> {
        Box::new(Self {
            record: Record::try_from_position(rules.clone(), start).expect("a batch checks its starts"),
            #[cfg(feature = "bot")]
            bot: None,
        })
    }

    /// Forgets what comes after `ply`.
    pub fn take_back(&mut self, ply: usize) {
        if self.record.ply() > ply {
            self.record.go_to(ply).expect("it is an earlier ply");
            #[cfg(feature = "bot")]
            self.bot.take();
        }
    }
}
