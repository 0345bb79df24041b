//! The way out of a jam, where things must get worse before they get better.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;

use super::cost::Cost;
use super::effort::Effort;
use super::evaluation::{Evaluator, Node};
use super::move_order::MoveOrder;
use super::transpositions::Seen;
use crate::{Game, Move};

/// How many positions to look at before giving up.
const MOST_NODES: usize = 4000;

/// Moves of the army to move that bring its cost below `bar`, if the others stand still.
#[inline]
pub(super) fn find(evaluator: &Evaluator<'_>, root: &Node, bar: Cost, effort: &mut Effort<'_>) -> Option<Vec<Move>> {
    let (game, army) = (evaluator.game, evaluator.mover(root));
    let (mut order, mut seen, mut open) = (MoveOrder::default(), Seen::new(4 * MOST_NODES), BinaryHeap::new());
    let mut reached = vec![(root.clone(), Vec::<Move>::new())];
    seen.insert(game.position_hash(&root.position));
    while reached.len() < MOST_NODES && effort.spend() {
        let (node, way) = reached.last()?;
        order.fill(evaluator, node);
        for (mv, change) in order.changes() {
            // As in a sliding puzzle, the same man goes on, or another takes the room that was made.
            if way.last().is_none_or(|last| mv.from() == last.to()) || way.iter().any(|made| made.from() == mv.to()) {
                open.push((-node.cost(army) - change, reached.len() as u32 - 1, mv));
            }
        }
        loop {
            let (_, parent, mv) = open.pop()?;
            let (node, way) = &reached[parent as usize];
            let (mut next, mut way) = (evaluator.after(node, mv), way.clone());
            way.push(mv);
            match game.with_turn(&next.position, army) {
                Some(position) if next.cost(army) >= bar => next.position = position,
                _ => return Some(way),
            }
            if seen.insert(game.position_hash(&next.position)) {
                break reached.push((next, way));
            }
        }
    }
    None
}

/// A move that gets the leading man past an army that it meets in a narrow passage. It goes on if it can. Otherwise its
/// friends draw back, so that the others can hop over it and leave it room.
#[inline]
pub(super) fn squeeze_past(evaluator: &Evaluator<'_>, root: &Node, moves: &[Move]) -> Option<Move> {
    let (game, army) = (evaluator.game, evaluator.mover(root));
    let (goal, men) = (evaluator.goals[army.index()], game.men(&root.position, army));
    let behind = |cell| goal.course.behind[cell];
    let leader = (men - goal.cells).iter().min_by_key(|&man| behind(man))?;
    let travels = moves.iter().filter_map(|&mv| Some((mv.from()?, mv.to()?, mv)));
    let onward = travels.clone().filter(|&(from, to, _)| from == leader && behind(to) < behind(from));
    let near = game.board().neighbors(leader) & game.occupied(&root.position);
    let is_wedged = !(near & men).is_empty() && !(near - men).is_empty();
    let back = travels.filter(|&(from, to, _)| is_wedged && behind(leader) < behind(from) && behind(from) < behind(to));
    let chosen = onward.min_by_key(|&(_, to, _)| behind(to));
    Some(chosen.or_else(|| back.min_by_key(|&(from, to, _)| (behind(from), behind(to))))?.2)
}
