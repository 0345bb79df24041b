//! The legal moves: an army's own, from its family and any house rule, and then the pass and the call.

use super::position::Position;
use super::rulebook::Rulebook;
use crate::board::{Cell, CellSet};
use crate::game::{Army, Move, MoveKind, MoveList};
use crate::movegen::{MoveSet, Origin};
use crate::options::Pass;

impl Rulebook {
    // These three are compiled in the user's crate, perhaps unoptimised, so they only test flags and call on.

    #[inline(always)]
    pub fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        if position.is_decided() {
            return moves.clear();
        }
        self.family.list(self, position, position.turn, moves);
        if moves.is_empty() || self.has_further_moves {
            self.add_further_moves(position, moves);
        }
    }

    #[inline(always)]
    pub fn count_moves(&self, position: &Position) -> usize {
        if position.is_decided() {
            return 0;
        }
        match self.family.count(self, position, position.turn) {
            count if count > 0 && !self.has_further_moves => count,
            count => self.count_with_further_moves(position, count),
        }
    }

    #[inline(never)]
    fn add_further_moves(&self, position: &Position, moves: &mut MoveList) {
        self.revise(position, position.turn, moves, None);
        let further = self.further_moves(position, !moves.is_empty());
        further.into_iter().flatten().for_each(|mv| moves.push(mv));
    }

    #[inline(never)]
    fn count_with_further_moves(&self, position: &Position, usual: usize) -> usize {
        let own = if self.house_rule.is_some() { self.count_own_moves(position, position.turn) } else { usual };
        own + self.further_moves(position, own > 0).iter().flatten().count()
    }

    pub fn count_own_moves(&self, position: &Position, army: Army) -> usize {
        match self.house_rule {
            None => self.family.count(self, position, army),
            Some(_) => self.with_revised(position, army, |moves, _| moves.len()),
        }
    }

    /// Whether an army has a move of its own.
    pub fn has_move(&self, position: &Position, army: Army) -> bool {
        match self.house_rule {
            None => self.family.has_move(self, position, army),
            Some(_) => self.count_own_moves(position, army) > 0,
        }
    }

    #[inline(always)]
    pub fn move_set(&self, position: &Position) -> MoveSet<'_> {
        let mut set = MoveSet::new(self.processor, self.layout);
        self.fill_set(position, &mut set);
        set
    }

    pub fn fill_set<'a>(&'a self, position: &Position, set: &mut MoveSet<'a>) {
        if position.verdict.is_none() {
            self.family.fill_set(self, position, set);
            if set.is_empty() || self.has_further_moves {
                self.add_further_to_set(position, set);
            }
        }
    }

    #[inline(never)]
    fn add_further_to_set<'a>(&'a self, position: &Position, set: &mut MoveSet<'a>) {
        if self.house_rule.is_some() {
            self.with_revised(position, position.turn, |moves, _| set.replace(moves));
            set.gauge = self.family.gauge(self, position);
        }
        let further = self.further_moves(position, !set.is_empty());
        set.others.listed.extend(further.into_iter().flatten());
    }

    #[inline]
    pub fn further_moves(&self, position: &Position, can_move: bool) -> [Option<Move>; 2] {
        let may_pass = if can_move { self.options.pass == Pass::Free } else { !self.is_stuck(position) };
        [may_pass.then_some(Move::PASS), position.call.open_step().map(|_| Move::SALTA)]
    }

    /// Whether a set holds the moves in its bits, without allocating, as it must in the calls that a search makes.
    #[inline]
    pub fn has_compact_sets(&self) -> bool {
        self.options.men as usize <= MoveSet::INLINE_MEN && self.house_rule.is_none()
    }

    pub fn gaining_moves_into(&self, position: &Position, moves: &mut MoveList) {
        // Distinct men have few moves, so their list is quicker to narrow than their set.
        if !self.has_compact_sets() || self.has_distinct_men() {
            self.moves_into(position, moves);
            let gauge = self.family.gauge(self, position);
            let gain = gauge.for_many();
            return moves.retain(|mv| match mv.kind() {
                MoveKind::Travel { from, to } => gain(from, to) > 0,
                kind => matches!(kind, MoveKind::Drop(_)),
            });
        }
        let mut set = MoveSet::new(self.processor, self.layout);
        if position.verdict.is_none() {
            self.family.fill_set(self, position, &mut set);
        }
        set.retain_gaining();
        set.write_to(moves);
    }

    pub fn for_each_origin(&self, position: &Position, visit: &mut dyn FnMut(&[Origin])) {
        if self.has_compact_sets() {
            let mut set = MoveSet::new(self.processor, self.layout);
            self.fill_set(position, &mut set);
            return set.for_each_origin(visit);
        }
        self.layout.for_each(self.seat(position.turn).men(position), |from| {
            let destinations = self.destinations(position, from);
            if !destinations.is_empty() {
                visit(&[Origin::new(from, destinations)]);
            }
        });
    }

    pub fn destinations(&self, position: &Position, from: Cell) -> CellSet {
        if self.house_rule.is_some() && position.verdict.is_none() {
            let ends = |moves: &[Move], _| {
                moves.iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect()
            };
            return self.with_revised(position, position.turn, ends);
        }
        let may_move = position.verdict.is_none() && self.check_origin(position, from).is_ok();
        if may_move { self.family.destinations(self, position, from) } else { CellSet::new() }
    }
}
