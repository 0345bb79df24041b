//! A record, as what changes on the board from ply to ply.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::board::Cell;
use crate::game::Outcome;
use crate::record::Action;
use crate::rules::Man;

#[derive(Clone, Debug)]
pub(super) struct Replay {
    pub start: Vec<(Cell, Man)>,
    pub plies: Vec<Change>,
    pub outcome: Option<Outcome>,
    /// The record's tags in words, for the description.
    pub tags: String,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    pub action: Action,
    /// What the arrow shows.
    pub path: Vec<Cell>,
    /// Whether a man goes along the path, from its first cell to its last.
    pub travels: bool,
    /// Any other men that leave the board, and that come onto it.
    pub lifted: Vec<Cell>,
    pub dropped: Vec<(Cell, Man)>,
}

/// # Animation
impl Replay {
    /// The line under the board: at the start, for each ply, and at the end if the game is over.
    #[inline]
    pub fn lines(&self) -> Vec<String> {
        let (count, mut lines) = (self.plies.len(), Vec::new());
        lines.push(format!("0/{count}"));
        for ply in &self.plies {
            lines.push(format!("{}/{count}: {}", lines.len(), ply.action));
        }
        lines.extend(self.outcome.map(|outcome| outcome.to_string()));
        lines
    }
}
