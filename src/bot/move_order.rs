//! The order in which a search tries a position's moves: by what each does to the mover's cost.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::cost::Cost;
use super::evaluation::{Evaluator, Node};
use crate::options::Duty;
use crate::{Cell, Game, Move, MoveKind, MoveList};

/// A key holds a move's change above its index, so that one pass finds the best. No position has 2¹⁴ moves.
const INDEX_BITS: u32 = 14;
const PICKED: i32 = i32::MAX;

/// A man, and the key of its best move.
type Leader = (i32, Option<Cell>);

/// A buffer that is filled again for each node.
#[derive(Default)]
pub(super) struct MoveOrder {
    /// Boxed, since a search hands orders about, and a list is large.
    pub moves: Box<MoveList>,
    keys: Vec<i32>,
    /// The three men whose moves gain most. A ladder shows as several men with large gains.
    leaders: [Leader; 3],
}

impl MoveOrder {
    /// Lists the legal moves, less Salta's call and the steps that could be called.
    pub fn fill(&mut self, evaluator: &Evaluator<'_>, node: &Node) {
        let game = evaluator.game;
        game.moves_into(&node.position, &mut self.moves);
        if evaluator.has_distinct_men && game.options().duty() == Duty::Called {
            let is_due = game.is_jump_due(&node.position);
            let is_jump =
                |mv: Move| mv.from().zip(mv.to()).is_some_and(|(from, to)| game.board().distance(from, to) == 2);
            // A house rule may forbid the jump.
            let must_jump = is_due && self.moves.iter().any(|&mv| is_jump(mv));
            let has_others = self.moves.len() > 1;
            self.moves.retain(|&mv| if mv == Move::SALTA { !has_others } else { !must_jump || is_jump(mv) });
        }
        self.weigh_by(evaluator, node);
    }

    /// Takes these moves in place of the legal ones.
    pub fn fill_with(&mut self, evaluator: &Evaluator<'_>, node: &Node, moves: &[Move]) {
        self.moves.clear();
        moves.iter().for_each(|&mv| self.moves.push(mv));
        self.weigh_by(evaluator, node);
    }

    fn weigh_by(&mut self, evaluator: &Evaluator<'_>, node: &Node) {
        let army = evaluator.mover(node);
        let ((shared, aimed), of_other) = (evaluator.maps(army), |mv| evaluator.change(node, army, mv));
        let Some(aims) = node.aims.as_deref() else {
            return self.weigh(|from, to| shared[to] - shared[from], of_other);
        };
        let of_travel = |from: Cell, to: Cell| {
            let aimed = &aimed[usize::from(aims[from])];
            shared[to] - shared[from] + aimed[to] - aimed[from]
        };
        self.weigh(of_travel, of_other);
    }

    /// Notes what each of the moves adds to the mover's cost. Most of a search's time is spent here.
    #[inline]
    pub fn weigh(&mut self, of_travel: impl Fn(Cell, Cell) -> Cost, of_other: impl Fn(Move) -> Cost) {
        let moves = &**self.moves;
        self.keys.resize(moves.len(), 0);
        let mut leaders = [(0, None); 3];
        // Hops come last in the list. They gain most, so the leaders soon settle.
        for (index, (key, &mv)) in self.keys.iter_mut().zip(moves).enumerate().rev() {
            let MoveKind::Travel { from, to } = mv.kind() else {
                *key = of_other(mv) << INDEX_BITS | index as i32;
                continue;
            };
            *key = of_travel(from, to) << INDEX_BITS | index as i32;
            if *key < leaders[2].0 {
                leaders = with_leader(leaders, (*key, Some(from)));
            }
        }
        self.leaders = leaders;
    }

    /// Each move, with what it adds to the mover's cost.
    pub fn changes(&self) -> impl Iterator<Item = (Move, Cost)> {
        self.moves.iter().zip(&self.keys).map(|(&mv, key)| (mv, key >> INDEX_BITS))
    }

    /// The move that lowers the cost most. None may have been picked.
    pub fn best(&mut self) -> Option<Move> {
        match self.leaders[0] {
            (key, Some(_)) => Some(self.moves[index(key)]),
            _ => self.pick(None),
        }
    }

    /// A move that has not been picked yet: the favourite if it is one, or else the one that lowers the cost most.
    pub fn pick(&mut self, favourite: Option<Move>) -> Option<Move> {
        let found = favourite.and_then(|favourite| self.moves.iter().rposition(|&mv| mv == favourite));
        let key = match found {
            Some(index) if self.keys[index] != PICKED => self.keys[index],
            _ => self.keys.iter().fold(PICKED, |least, &key| least.min(key)),
        };
        (key != PICKED).then(|| {
            self.keys[index(key)] = PICKED;
            self.moves[index(key)]
        })
    }

    /// What the two best gains of the men that `mv` leaves standing are worth, at these percentages.
    #[inline]
    pub fn promise(&self, mv: Move, weights: [Cost; 2]) -> Cost {
        let [first, second, third] = self.leaders;
        let (best, next) = match mv.from() {
            man if man == first.1 => (second.0, third.0),
            man if man == second.1 => (first.0, third.0),
            _ => (first.0, second.0),
        };
        -((best >> INDEX_BITS) * weights[0] + (next >> INDEX_BITS) * weights[1]) / 100
    }
}

fn index(key: i32) -> usize {
    (key & ((1 << INDEX_BITS) - 1)) as usize
}

/// The leaders, given a move that is better than the last one's.
#[inline]
fn with_leader([first, second, third]: [Leader; 3], new: Leader) -> [Leader; 3] {
    match (new.0 < first.0, new.0 < second.0) {
        (true, _) if new.1 == first.1 => [new, second, third],
        (true, _) if new.1 == second.1 => [new, first, third],
        (true, _) => [new, first, second],
        _ if new.1 == first.1 => [first, second, third],
        (_, true) if new.1 == second.1 => [first, new, third],
        (_, true) => [first, new, second],
        _ if new.1 == second.1 => [first, second, third],
        _ => [first, second, new],
    }
}
