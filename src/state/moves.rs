//! The legal moves: an army's own, from its family, and then the pass and the call.

use super::position::Position;
use super::table::Table;
use crate::board::{Cell, CellSet};
use crate::game::{Move, MoveKind, MoveList};
use crate::jump::{MoveSet, Origin};
use crate::options::Pass;

impl Table {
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
            count => count + self.count_further_moves(position, count > 0),
        }
    }

    #[inline(never)]
    fn add_further_moves(&self, position: &Position, moves: &mut MoveList) {
        let further = self.further_moves(position, !moves.is_empty());
        further.into_iter().flatten().for_each(|mv| moves.push(mv));
    }

    #[inline(never)]
    fn count_further_moves(&self, position: &Position, can_move: bool) -> usize {
        self.further_moves(position, can_move).iter().flatten().count()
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
                set.others.further = self.further_moves(position, !set.is_empty());
            }
        }
    }

    #[inline]
    pub fn further_moves(&self, position: &Position, can_move: bool) -> [Option<Move>; 2] {
        let may_pass = if can_move { self.options.pass == Pass::Free } else { !self.is_stuck(position) };
        [may_pass.then_some(Move::PASS), position.call.open_step().map(|_| Move::SALTA)]
    }

    /// Whether a set of moves would allocate, which the calls that a search makes must not.
    #[inline]
    pub fn has_large_armies(&self) -> bool {
        self.options.men as usize > MoveSet::INLINE_MEN
    }

    pub fn gain(&self, position: &Position, mv: Move) -> i32 {
        let MoveKind::Travel { from, to } = mv.kind() else { return 0 };
        self.family.gauge(self, position).gain(from, to)
    }

    pub fn gaining_moves_into(&self, position: &Position, moves: &mut MoveList) {
        // Distinct men have few moves, so their list is quicker to narrow than their set.
        if self.has_large_armies() || self.has_distinct_men() {
            self.moves_into(position, moves);
            let gauge = self.family.gauge(self, position);
            let gain = gauge.for_many();
            return moves.retain(|mv| matches!(mv.kind(), MoveKind::Travel { from, to } if gain(from, to) > 0));
        }
        let mut set = MoveSet::new(self.processor, self.layout);
        if position.verdict.is_none() {
            self.family.fill_set(self, position, &mut set);
        }
        set.retain_gaining();
        set.write_to(moves);
    }

    pub fn for_each_origin(&self, position: &Position, visit: &mut dyn FnMut(&[Origin])) {
        if !self.has_large_armies() {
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
        let may_move = position.verdict.is_none() && self.check_origin(position, from).is_ok();
        if may_move { self.family.destinations(self, position, from) } else { CellSet::new() }
    }
}
