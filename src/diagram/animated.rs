//! A diagram of a whole record.

use alloc::format;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::time::Duration;

use super::replay::{Change, Replay};
use super::{Diagram, men_of};
use crate::board::Cell;
use crate::game::BoardGame;
use crate::record::{Action, Record};
use crate::rules::Position;
use crate::rules::kind::Kind;
use crate::rules::{Man, Rules};

impl Diagram {
    /// A diagram whose [`svg`](Self::svg) plays a record, from its start to its current ply, with no script. As text,
    /// and in a viewer that cannot animate, it shows the current position.
    ///
    /// A line under the board names each ply, and then the outcome. The caption is the record's `Event` tag, if it has
    /// one, and the description lists all its tags.
    pub fn animation<K: Kind, G: BoardGame<Position = Position> + Borrow<Rules<K>>>(record: &Record<G>) -> Self {
        Self::new(record.game().borrow(), record.position()).replaying(record)
    }

    /// As [`animation`](Self::animation), for a record of any [`BoardGame`]. It draws what [`of`](Self::of) draws. A
    /// man that a move takes off the board fades away.
    pub fn animation_of<G: BoardGame>(record: &Record<G>) -> Self {
        Self::of(record.game(), record.position()).replaying(record)
    }

    /// How long each ply of an [`animation`](Self::animation) lasts. By default it is one second. A time below one
    /// millisecond counts as one millisecond.
    pub fn pace(self, pace: Duration) -> Self {
        Self { pace, ..self }
    }

    /// Whether an [`animation`](Self::animation) starts again after its end. By default it does.
    pub fn repeat(self, repeat: bool) -> Self {
        Self { repeat, ..self }
    }

    fn replaying<G: BoardGame>(self, record: &Record<G>) -> Self {
        let men = |position: &G::Position| men_of(&self.board, &record.game().setup(position), self.has_symbols());
        let start = men(record.start());
        let (mut before, mut plies) = (start.clone(), Vec::new());
        for (ply, next) in record.plies().zip(record.positions().skip(1)) {
            let after = men(&next);
            plies.push(self.change(ply.action(), ply.path(), &before, &after));
            before = after;
        }
        let tags = record.tags().map(|(name, value)| format!("; {name}: {value}")).collect();
        let replay = Replay { start, plies, outcome: record.outcome(), tags };
        Self { replay: Some(replay), ..self }.caption(record.tag("Event").unwrap_or_default())
    }

    #[inline]
    fn change(&self, action: Action, path: &[Cell], before: &[(Cell, Man)], after: &[(Cell, Man)]) -> Change {
        let (mut lifted, mut dropped) = (only_in(before, after), only_in(after, before));
        let mut path = self.on_board(path);
        // Salta's call has no path of its own, but puts a man back.
        if let ([], &[(from, man)], &[(to, same)]) = (&path[..], &lifted[..], &dropped[..])
            && man == same
        {
            path.extend_from_slice(&[from, to]);
        }
        let mut travels = false;
        if let [from, .., to] = path[..]
            && let Some(left) = lifted.iter().position(|&(cell, _)| cell == from)
            && let Some(came) = dropped.iter().position(|&placed| placed == (to, lifted[left].1))
        {
            lifted.swap_remove(left);
            dropped.swap_remove(came);
            travels = true;
        }
        Change { action, path, travels, lifted: lifted.iter().map(|&(cell, _)| cell).collect(), dropped }
    }
}

#[inline]
fn only_in(men: &[(Cell, Man)], others: &[(Cell, Man)]) -> Vec<(Cell, Man)> {
    men.iter().copied().filter(|placed| !others.contains(placed)).collect()
}
