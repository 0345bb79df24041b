//! The legal moves: an army's own, from its family, and then the pass and the call.

use super::position::Position;
use super::table::Table;
use crate::board::{Cell, CellSet};
use crate::game::{Move, MoveKind, MoveList};
use crate::jump::MoveSet;
use crate::options::Pass;

impl Table {
    pub fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        if position.verdict.is_some() {
            return moves.clear();
        }
        self.family.list(self, position, position.turn, moves);
        if moves.is_empty() || self.has_further_moves {
            moves.extend(self.further_moves(position, !moves.is_empty()).into_iter().flatten());
        }
    }

    pub fn count_moves(&self, position: &Position) -> usize {
        if position.verdict.is_some() {
            return 0;
        }
        match self.family.count(self, position, position.turn) {
            count if count > 0 && !self.has_further_moves => count,
            count => count + self.further_moves(position, count > 0).iter().flatten().count(),
        }
    }

    pub fn move_set(&self, position: &Position) -> MoveSet<'_> {
        let mut set = MoveSet::new(self.processor, self.layout, self.family.gauge(self, position));
        self.fill_set(position, &mut set);
        set
    }

    fn fill_set(&self, position: &Position, set: &mut MoveSet<'_>) {
        if position.verdict.is_none() {
            self.family.fill_set(self, position, set);
            if set.is_empty() || self.has_further_moves {
                set.further = self.further_moves(position, !set.is_empty());
            }
        }
    }

    #[inline(never)]
    fn further_moves(&self, position: &Position, can_move: bool) -> [Option<Move>; 2] {
        let may_pass = if can_move { self.options.pass == Pass::Free } else { !self.is_stuck(position) };
        [may_pass.then_some(Move::PASS), position.call.open_step().map(|_| Move::SALTA)]
    }

    /// Whether a set of moves would allocate, which the calls that a search makes must not.
    fn has_large_armies(&self) -> bool {
        self.options.men as usize > MoveSet::INLINE_MEN
    }

    pub fn gain(&self, position: &Position, mv: Move) -> i32 {
        let MoveKind::Travel { from, to } = mv.kind() else { return 0 };
        self.family.gain(self, position, from, to)
    }

    pub fn gaining_moves_into(&self, position: &Position, moves: &mut MoveList) {
        if self.has_large_armies() {
            self.moves_into(position, moves);
            return moves.retain(|&mv| self.gain(position, mv) > 0);
        }
        let mut set = self.move_set(position);
        set.retain_gaining();
        set.write_to(moves);
    }

    pub fn for_each_origin(&self, position: &Position, visit: &mut dyn FnMut(Cell, CellSet)) {
        if !self.has_large_armies() {
            return self.move_set(position).for_each_origin(visit);
        }
        self.layout.for_each(self.seat(position.turn).men(position), |from| {
            let destinations = self.destinations(position, from);
            if !destinations.is_empty() {
                visit(from, destinations);
            }
        });
    }

    pub fn destinations(&self, position: &Position, from: Cell) -> CellSet {
        let may_move = position.verdict.is_none() && self.check_origin(position, from).is_ok();
        if may_move { self.family.destinations(self, position, from) } else { CellSet::new() }
    }
}
