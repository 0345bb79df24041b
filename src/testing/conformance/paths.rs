//! Chains of hops, found from the men alone and from what a game says of them.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::board::{Cell, CellSet};
use crate::game::{Game, Move, Path};
use crate::strategy::subject::occupied;

/// A shortest chain of two or more hops that the game accepts for a move, unless the move is one short hop or a step.
pub(super) fn chain<G: Game>(game: &G, position: &G::Position, mv: Move) -> Option<Path> {
    let (from, to) = mv.from().zip(mv.to())?;
    let others = occupied(&game.setup(position)) - CellSet::from([from]);
    let is_near = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank())) <= 2;
    if is_near && leaps(from, others).0.contains(&to) {
        return None;
    }
    let (mut paths, mut reached) = (VecDeque::from([Path::from_iter([from])]), CellSet::from([from]));
    while let Some(path) = paths.pop_front() {
        for landing in CellSet::from_iter(leaps(path[path.len() - 1], others).0) - reached {
            let mut longer = path.clone();
            longer.push(landing);
            // Two cells are read as a move's ends, so a first hop is judged only with a second.
            if longer.len() > 2 {
                // A chain may pass through a cell where it may not stop.
                if game.check_path(position, &longer).err() != game.check_move(position, Move::new(from, landing)).err()
                {
                    continue;
                } else if landing == to {
                    return Some(longer);
                }
                reached.insert(landing);
            }
            paths.push_back(longer);
        }
    }
    None
}

/// Cells in a line from `from`: those that are empty and have a man halfway, and some others.
pub(super) fn leaps(from: Cell, men: CellSet) -> (Vec<Cell>, Vec<Cell>) {
    let (mut likely, mut unlikely) = (Vec::new(), Vec::new());
    for (files, ranks) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let along = |steps: i8| from.offset(files * steps, ranks * steps);
        unlikely.extend([along(1), along(2)].into_iter().flatten());
        // The first man in the line, and the next, whom no hop can reach.
        let hurdles = (1..=8).filter(|&steps| along(steps).is_some_and(|cell| men.contains(cell)));
        for (steps, first) in hurdles.zip([true, false]) {
            let landing = along(2 * steps).filter(|&cell| !men.contains(cell));
            // Most games have only short hops, so those are tried more often.
            let copies = if steps == 1 { 8 } else { 1 };
            if first { &mut likely } else { &mut unlikely }.extend(landing.iter().cycle().take(copies));
        }
    }
    (likely, unlikely)
}
