//! Sides and turns, and what a move or a withdrawal does to a position.

use super::state::{Position, Reference};
use crate::board::CellSet;
use crate::game::{Move, MoveKind, Side, WithdrawError};
use crate::options::Finish;

impl Reference {
    pub(super) fn opener(&self) -> usize {
        self.options.first().index()
    }

    pub(super) fn sides(&self) -> usize {
        match self.options.sides() {
            Some(sides) => sides.iter().map(|side| side.index() + 1).max().unwrap_or(1),
            None => self.options.teams().unwrap_or(self.options.players()) as usize,
        }
    }

    pub(super) fn side_of(&self, army: usize) -> usize {
        match self.options.sides() {
            Some(sides) => sides[army % self.options.players() as usize].index(),
            None => army % self.sides(),
        }
    }

    pub(super) fn armies_of(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.armies.len()).filter(move |&army| self.side_of(army) == side)
    }

    pub(super) fn army_is_playing(&self, position: &Position, army: usize) -> bool {
        !position.finished.contains(army) && !position.withdrawn.contains(self.side_of(army))
    }

    /// Finished and withdrawn armies are skipped, unless all are. Under `reply` none is.
    pub(super) fn is_skipped(&self, position: &Position, army: usize) -> bool {
        let is_playing = |army| self.army_is_playing(position, army);
        !self.options.reply() && !is_playing(army) && (0..self.armies.len()).any(is_playing)
    }

    pub(super) fn side_is_finished(&self, position: &Position, side: usize) -> bool {
        self.armies_of(side).all(|army| position.finished.contains(army))
    }

    pub(super) fn side_is_playing(&self, position: &Position, side: usize) -> bool {
        !self.side_is_finished(position, side) && !position.withdrawn.contains(side)
    }

    /// Whether the men alone show that an army is finished.
    pub(super) fn looks_finished(&self, position: &Position, army: usize) -> bool {
        let (men, rules) = (position.men[army], &self.armies[army]);
        if men.is_empty() || self.is_dropping(position, army) {
            return false;
        }
        if self.is_salta() {
            return position.in_order(army).eq(rules.targets.iter().copied());
        }
        let is_enough = |goal| self.options.finish() == Finish::Full && self.is_full_for(position, army, goal);
        rules.goals.iter().any(|goal| men.is_subset(goal) || is_enough(goal))
    }

    /// Whether a goal is full, and holds one of an army's men and none of another army of its side.
    fn is_full_for(&self, position: &Position, army: usize, goal: &CellSet) -> bool {
        let holds = |army: usize| !position.men[army].is_disjoint(goal);
        let mut partners = self.armies_of(self.side_of(army)).filter(|&other| other != army);
        goal.is_subset(&position.occupied()) && holds(army) && !partners.any(holds)
    }

    pub(super) fn after_move(&self, position: &Position, mv: Move) -> Position {
        let mut next = Position { open_call: None, jump_owed: false, ..*position };
        match mv.kind() {
            MoveKind::Travel { from, to } => {
                next = next.with_man_moved(position.turn, from, to);
                next.open_call = self.misses_jump(position, from, to).then_some((from, to));
            }
            MoveKind::Drop(cell) => _ = next.men[position.turn].insert(cell),
            MoveKind::Pass => {}
            MoveKind::Salta => return position.open_call.map_or(next, |step| self.call_back(position, step)),
        }
        self.pass_turn(next)
    }

    /// Notes who has finished, in turn order from the mover, and gives the turn to the next army.
    pub(super) fn pass_turn(&self, mut position: Position) -> Position {
        let count = self.armies.len();
        for army in (0..count).map(|later| (position.turn + later) % count) {
            if self.looks_finished(&position, army) {
                position.finished.add(army);
            }
        }
        loop {
            position.turn = (position.turn + 1) % count;
            if position.turn == self.opener() {
                position.round = position.round.saturating_add(1);
            }
            if !self.is_skipped(&position, position.turn) {
                return position;
            }
        }
    }

    pub(super) fn after_withdrawal(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        if side.index() >= self.sides() {
            return Err(WithdrawError::NoSuchSide(side));
        } else if self.ending(position).is_some() {
            return Err(WithdrawError::GameOver);
        } else if self.sides() == 1 {
            return Err(WithdrawError::Solitaire);
        } else if !self.side_is_playing(position, side.index()) {
            return Err(WithdrawError::NotPlaying(side));
        }
        let mut next = Position { open_call: None, jump_owed: false, ..*position };
        next.withdrawn.add(side.index());
        if self.ends_by_finish(&next) || self.ends_by_withdrawal(&next) {
            return Ok(next);
        }
        for army in self.armies_of(side.index()) {
            next.men[army] = Default::default();
            next.finished.remove(army);
        }
        Ok(if self.side_of(next.turn) == side.index() { self.pass_turn(next) } else { next })
    }
}
