//! The moves that are ruled out before any search, because they would keep the game from ending.

use alloc::vec::Vec;

use super::evaluation::{Evaluator, Node};
use crate::options::Finish;
use crate::{Army, Game, Move, MoveList};

/// Keeps the moves that pass a test, unless none does. Says whether any did.
#[inline]
pub(super) fn prefer(moves: &mut Vec<Move>, test: &mut dyn FnMut(Move) -> bool) -> bool {
    let passed = Vec::from_iter(moves.iter().copied().filter(|&mv| test(mv)));
    let is_any = !passed.is_empty();
    if is_any {
        *moves = passed;
    }
    is_any
}

/// Makes the mover clear a goal that another army has mostly filled, its home in time for `leave-home`, and any trap
/// while there are still men to hop over.
#[inline]
pub(super) fn clear_out(evaluator: &Evaluator<'_>, node: &Node, moves: &mut Vec<Move>) {
    let (game, position, army) = (evaluator.game, &node.position, evaluator.mover(node));
    let (men, mut needed) = (game.men(position, army), evaluator.goals[army.index()].traps);
    for other in game.armies().filter(|&other| other != army && game.is_playing(position, other)) {
        let goal = evaluator.goals[other.index()].cells;
        let theirs = game.men(position, other);
        if (theirs - goal).len() <= (theirs.len() / 3).max(1) {
            needed |= goal - evaluator.goals[army.index()].cells;
        }
    }
    let turns_to_leave = 3 * (men & game.home(army)).len() as u32;
    if game.options().leave_home().is_some_and(|last| game.round(position).saturating_add(turns_to_leave) >= last) {
        needed |= game.home(army);
    }
    let leaves = |mv: Move| mv.from().is_some_and(|from| needed.contains(from));
    if !prefer(moves, &mut |mv| leaves(mv) && evaluator.change(node, army, mv) < 0) {
        let enters = |mv: Move| mv.to().is_some_and(|to| needed.contains(to));
        prefer(moves, &mut |mv| leaves(mv) || !enters(mv) || evaluator.change(node, army, mv) < 0);
    }
}

/// Makes the mover leave a way out for the strangers in its goal, since it cannot finish until they go. Says whether
/// there are any, and they have one.
#[inline]
pub(super) fn let_out(evaluator: &Evaluator<'_>, node: &Node, moves: &mut Vec<Move>) -> bool {
    let (game, army, mut list) = (evaluator.game, evaluator.mover(node), MoveList::new());
    let goal = evaluator.goals[army.index()].cells;
    let strangers = |other: Army| game.men(&node.position, other) & (goal - evaluator.goals[other.index()].cells);
    let others = Vec::from_iter(game.armies().filter(|&other| other != army && !strangers(other).is_empty()));
    if others.is_empty() || game.options().finish() == Finish::Full {
        return false;
    }
    prefer(moves, &mut |mv| {
        let next = game.play_unchecked(&node.position, mv);
        others.iter().any(|&other| {
            game.army_moves_into(&next, other, &mut list);
            list.iter()
                .any(|&mv| mv.from().is_some_and(|from| goal.contains(from)) && evaluator.change(node, other, mv) < 0)
        })
    })
}
