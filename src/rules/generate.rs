//! The legal moves: an army's own, from the flood or its game's file, and then the pass and the call.

use fearless_simd::Simd;

use super::Engine;
use crate::board::{Cell, CellSet};
use crate::game::{Army, Move, MoveList, Outcome, Reason};
use crate::jump::{Kernel, MoveWriter};
use crate::options::Stuck;
use crate::state::{Play, Position, Table};
use crate::variants::{conspirators, salta};

impl Engine {
    pub(super) fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        if position.verdict.is_some() {
            return moves.clear();
        }
        self.list(position, position.turn, moves);
        if moves.is_empty() && !self.is_stuck(position) {
            moves.push(Move::PASS);
        }
        if position.call.open_step().is_some() {
            moves.push(Move::SALTA);
        }
    }

    pub(super) fn count_moves(&self, position: &Position) -> usize {
        if position.verdict.is_some() {
            return 0;
        }
        let count = match self.count(position, position.turn) {
            0 => usize::from(!self.is_stuck(position)),
            count => count,
        };
        count + usize::from(position.call.open_step().is_some())
    }

    #[inline]
    pub(super) fn outcome(&self, position: &Position) -> Option<Outcome> {
        if position.verdict.is_none() && self.has_move(position, position.turn) { None } else { self.ending(position) }
    }

    #[cold]
    fn ending(&self, position: &Position) -> Option<Outcome> {
        let reason = position.verdict.or_else(|| self.is_stuck(position).then_some(Reason::Stuck))?;
        Some(self.table.outcome(position, reason))
    }

    /// Whether the game ends, given that the army to move has no move.
    #[cold]
    fn is_stuck(&self, position: &Position) -> bool {
        self.table.options.stuck == Stuck::End || self.is_deadlocked(position)
    }

    /// Whether no army still playing has a move.
    pub(super) fn is_deadlocked(&self, position: &Position) -> bool {
        self.table.armies().all(|army| position.out.contains(army) || !self.has_move(position, army))
    }

    #[inline(always)]
    pub(super) fn has_move(&self, position: &Position, army: Army) -> bool {
        if let Play::Salta(_) = self.table.play {
            return salta::has_move(position, army);
        }
        let can_step =
            !position.dropping.contains(army) && self.table.seat(army).mover.has_obvious_step(&position.planes);
        can_step || self.count_army_moves(position, army) > 0
    }

    /// `list`, for callers that are not worth a copy of it.
    pub(super) fn army_moves_into(&self, position: &Position, army: Army, moves: &mut MoveList) {
        self.list(position, army, moves);
    }

    /// `count`, likewise.
    #[inline(never)]
    pub(super) fn count_army_moves(&self, position: &Position, army: Army) -> usize {
        self.count(position, army)
    }

    /// Lists an army's steps, hops and drops.
    #[inline(always)]
    fn list(&self, position: &Position, army: Army, moves: &mut MoveList) {
        let table = &*self.table;
        match table.play {
            Play::Salta(_) => moves.fill(|room| self.processor.run(ListSalta { table, position, army, room })),
            _ if position.dropping.contains(army) => list_drops(table, position, moves),
            _ => {
                moves.fill(|room| table.generator.list(self.processor, &table.seat(army).mover, &position.planes, room))
            }
        }
    }

    /// Counts an army's steps, hops and drops.
    #[inline(always)]
    fn count(&self, position: &Position, army: Army) -> usize {
        let table = &*self.table;
        match table.play {
            Play::Salta(_) => self.processor.run(CountSalta { table, position, army }),
            _ if position.dropping.contains(army) => conspirators::drops(table, position).len() as usize,
            _ => table.generator.count(self.processor, &table.seat(army).mover, &position.planes),
        }
    }

    /// Visits each man of the army to move that has a move, with its destinations.
    pub(super) fn for_each_origin(&self, position: &Position, visit: &mut dyn FnMut(Cell, CellSet)) {
        let table = &*self.table;
        match table.play {
            _ if position.verdict.is_some() || position.dropping.contains(position.turn) => {}
            Play::Salta(_) => {
                let moves = salta::moves(table, position, position.turn);
                table
                    .layout()
                    .for_each_in_word(0, moves.origins(), |from| visit(from, salta::destinations(table, &moves, from)));
            }
            _ => table.generator.report(self.processor, &table.seat(position.turn).mover, &position.planes, visit),
        }
    }
}

#[inline(never)]
fn list_drops(table: &Table, position: &Position, moves: &mut MoveList) {
    moves.clear();
    table.layout().for_each(conspirators::drops(table, position), |cell| moves.push(Move::drop(cell)));
}

struct ListSalta<'a> {
    table: &'a Table,
    position: &'a Position,
    army: Army,
    room: &'a mut [Move],
}

impl Kernel for ListSalta<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<usize> {
        let mut writer = MoveWriter::new(simd, self.table.layout(), self.room);
        salta::moves(self.table, self.position, self.army).write(&mut writer)?;
        Some(writer.len())
    }
}

/// A kernel only for the sake of the population count.
struct CountSalta<'a> {
    table: &'a Table,
    position: &'a Position,
    army: Army,
}

impl Kernel for CountSalta<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> usize {
        salta::moves(self.table, self.position, self.army).count()
    }
}
