//! The way out of a jam, where things must get worse before they get better.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use jumprace::kind::Kind;
use jumprace::{Game, Move};

use super::costs::Appraisal;
use super::maps::Cost;

/// How many positions to look at before giving up.
const EFFORT: usize = 2000;

/// Moves of the army to move that bring its cost below `bar` if the others stand still, in reverse order.
pub fn find<K: Kind>(start: &Appraisal<'_, K>, bar: Cost) -> Option<Vec<Move>> {
    let (game, army) = (start.game, start.game.turn(&start.position).army());
    let mut seen = HashSet::from([game.position_hash(&start.position)]);
    let mut reached = vec![(start.clone(), Vec::new())];
    let mut open = BinaryHeap::from_iter(start.fair_moves().into_iter().map(|mv| Reverse((start.change(mv), 0, mv))));
    while reached.len() < EFFORT {
        let Reverse((change, parent, mv)) = open.pop()?;
        let (before, way) = &reached[parent];
        let way = [&[mv], &way[..]].concat();
        if start.cost(army) + change < bar {
            return Some(way);
        }
        let Some(at) = before.after(mv).with_turn(army) else { return Some(way) };
        if seen.insert(game.position_hash(&at.position)) {
            // As in a sliding puzzle, the same man goes on, or another takes the room that was made.
            let follows = |next: &Move| next.from() == mv.to() || way.iter().any(|made| made.from() == next.to());
            let next_moves = at.fair_moves().into_iter().filter(follows);
            open.extend(next_moves.map(|next| Reverse((change + at.change(next), reached.len(), next))));
            reached.push((at, way));
        }
    }
    None
}
