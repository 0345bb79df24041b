//! The legal moves: an army's own, from its family and any house rule, and then the pass and the call.

use super::position::Position;
use super::rulebook::{Rulebook, Rulings};
use crate::board::{Cell, CellSet};
use crate::game::{Army, Move, MoveList};
use crate::movegen::{MoveOrder, MoveSet, Rated};
use crate::options::Pass;

impl Rulebook {
    /// Turns the list that the family made into that of the legal moves.
    #[inline(never)]
    pub(super) fn add_further_moves(&self, position: &Position, moves: &mut MoveList) {
        self.revise(position, position.turn, moves, None);
        self.further_moves(position).for_each(|mv| moves.push(mv));
    }

    #[inline(never)]
    pub(super) fn count_with_further_moves(&self, position: &Position) -> usize {
        self.count_own_moves(position, position.turn) + self.further_moves(position).count()
    }

    fn further_moves(&self, position: &Position) -> impl Iterator<Item = Move> + use<> {
        let pass = (position.cannot_move || self.options.pass == Pass::Free).then_some(Move::PASS);
        pass.into_iter().chain(position.call.open_step().map(|_| Move::SALTA))
    }

    pub fn move_set(&self, position: &Position) -> MoveSet<'_> {
        if position.is_over() || position.cannot_move || self.has_further_moves {
            return self.set_with_further_moves(position);
        }
        self.family.move_set(self, position)
    }

    #[inline(never)]
    fn set_with_further_moves(&self, position: &Position) -> MoveSet<'_> {
        if position.is_over() {
            return MoveSet::from_gains([]);
        }
        let with_gain = |&mv: &Move| (mv, self.family.gain(self, position, mv));
        let mut set = match self.house_rule {
            Some(_) => {
                self.with_revised(position, position.turn, |moves, _| MoveSet::from_gains(moves.iter().map(with_gain)))
            }
            None => self.family.move_set(self, position),
        };
        self.further_moves(position).for_each(|mv| set.push(mv, 0));
        set
    }

    /// Starts an order with the legal moves, and gives the first.
    #[inline(always)]
    pub(super) fn start_order<'a>(&'a self, position: &Position, order: &mut MoveOrder<'a>) -> Option<Rated> {
        let is_usual = !position.is_over() && !self.has_further_moves;
        let first = if is_usual { self.family.start_order(self, position, order) } else { None };
        first.or_else(|| self.start_order_with_set(position, order))
    }

    #[inline(never)]
    fn start_order_with_set<'a>(&'a self, position: &Position, order: &mut MoveOrder<'a>) -> Option<Rated> {
        order.start_with_set(self.move_set(position))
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

    pub fn destinations(&self, position: &Position, from: Cell) -> CellSet {
        if position.is_over() {
            CellSet::new()
        } else if self.house_rule.is_some() || self.has_distinct_men() {
            self.with_revised(position, position.turn, |moves, _| {
                moves.iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect()
            })
        } else if self.check_origin(position, from).is_ok() {
            self.seat(position.turn).mover.destinations(&position.planes, from)
        } else {
            CellSet::new()
        }
    }

    /// Lets the house rule, if there is one, change the list of an army's own moves.
    fn revise(&self, position: &Position, army: Army, moves: &mut MoveList, asked: Option<Move>) -> Rulings {
        let Some(house_rule) = &self.house_rule else { return Rulings::default() };
        house_rule.revise(self, &Position { turn: army, ..*position }, moves, asked)
    }

    /// An army's own moves, under the house rule if there is one.
    #[inline(never)]
    pub fn list_revised(&self, position: &Position, army: Army, moves: &mut MoveList, asked: Option<Move>) -> Rulings {
        self.family.list(self, position, army, moves);
        self.revise(position, army, moves, asked)
    }

    /// Asks a question of those moves. The list is no part of the caller's frame.
    #[inline(never)]
    fn with_revised<R>(&self, position: &Position, army: Army, ask: impl FnOnce(&[Move], Rulings) -> R) -> R {
        let mut moves = MoveList::new();
        let rulings = self.list_revised(position, army, &mut moves, None);
        ask(&moves, rulings)
    }

    /// The hops that a house rule forbids the army to move.
    pub(super) fn rulings(&self, position: &Position) -> Rulings {
        match self.house_rule {
            Some(_) => self.with_revised(position, position.turn, |_, rulings| rulings),
            None => Rulings::default(),
        }
    }
}
