//! The moves that are ruled out before any search, because they would keep the game from ending.

use alloc::vec::Vec;

use super::evaluation::{Evaluator, Node};
use crate::options::Finish;
use crate::{Army, CellSet, Game, Move, MoveList};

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

/// Makes the mover clear a goal that another army has mostly filled, and any trap while there are men to hop over.
#[inline]
pub(super) fn clear_out(evaluator: &Evaluator<'_>, node: &Node, moves: &mut Vec<Move>) {
    let (game, position, army) = (evaluator.game, &node.position, evaluator.mover(node));
    let mut needed = evaluator.goals[army.index()].traps;
    for other in game.armies().filter(|&other| other != army && game.is_playing(position, other)) {
        let goal = evaluator.goals[other.index()].cells;
        let theirs = game.men(position, other);
        if (theirs - goal).len() <= (theirs.len() / 3).max(1) {
            needed |= goal - evaluator.goals[army.index()].cells;
        }
    }
    vacate(evaluator, node, needed, moves);
}

/// Keeps the moves that get a man on from one of some cells, or else those that bring none back to them.
#[inline]
pub(super) fn vacate(evaluator: &Evaluator<'_>, node: &Node, needed: CellSet, moves: &mut Vec<Move>) {
    let army = evaluator.mover(node);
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
