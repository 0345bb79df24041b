//! Beam search for one army's quickest way to its goal.
//!
//! Move by move it keeps the most promising positions, and it starts again with a wider beam while the effort lasts.
//! Once a beam is wide enough to drop nothing that could finish sooner, its plan is the shortest there is.
//!
//! In a jam things must get worse before they get better, so there a best-first search looks for a detour.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;

use super::alpha_beta::split;
use super::cost::Cost;
use super::effort::{Effort, scramble};
use super::evaluation::{Evaluator, MoveOrder, Node};
use super::weights::Weights;
use crate::{Game, Move, MoveKind};

/// This bounds the memory, to about 150 MB.
const WIDEST: u64 = 1 << 17;
/// From this width on, a beam that only has to beat a finishing plan judges more loosely.
const WIDE: u64 = 1 << 13;
/// A beam that has got no further for so many moves is given up.
const PATIENCE: usize = 5;

/// Moves of one army in a row.
#[derive(Clone)]
pub(super) struct Plan {
    pub moves: Vec<Move>,
    /// The cost at its end, or `None` if it finishes.
    pub cost: Option<Cost>,
}

impl Plan {
    /// The plan that these moves make, if they can be played and finish.
    #[inline]
    pub fn finishing(evaluator: &Evaluator<'_>, root: &Node, moves: &[Move]) -> Option<Self> {
        let (game, army, mut position) = (evaluator.game, evaluator.mover(root), root.position);
        for &mv in moves {
            position = game.play(&game.with_turn(&position, army)?, mv).ok()?;
        }
        (!moves.is_empty() && game.has_finished(&position, army)).then(|| Self { moves: moves.to_vec(), cost: None })
    }

    fn is_better_than(&self, other: &Self) -> bool {
        (self.cost, self.moves.len()) < (other.cost, other.moves.len())
    }
}

/// A move from a node of the beam. The least is best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    score: Cost,
    parent: u32,
    mv: Move,
}

pub(super) struct BeamSearch<'a> {
    pub evaluator: &'a Evaluator<'a>,
    /// The evaluator's.
    pub weights: &'a Weights,
    pub root: &'a Node,
    /// The moves that a plan may start with. There must be one.
    pub openings: &'a [Move],
    pub salt: u64,
}

impl BeamSearch<'_> {
    /// The best plan found, which is no worse than `known`.
    #[inline]
    pub fn plan(&self, known: Option<Plan>, effort: &mut Effort<'_>) -> Plan {
        let mut best = known.unwrap_or_else(|| {
            let mut order = MoveOrder::default();
            order.fill_with(self.evaluator, self.root, self.openings);
            Plan { moves: Vec::from_iter(order.best()), cost: Some(Cost::MAX) }
        });
        let mut width = (effort.left() / 256).clamp(1, 16);
        loop {
            let before = effort.used();
            let (depth, is_exact) = if width >= WIDE && best.cost.is_none() {
                let evaluator = self.evaluator.with_weights(&self.weights.loosened(), &self.root.position);
                let root = evaluator.appraise(&self.root.position);
                BeamSearch { evaluator: &evaluator, root: &root, ..*self }.sweep(width as usize, &mut best, effort)
            } else {
                self.sweep(width as usize, &mut best, effort)
            };
            let for_each_width = ((effort.used() - before) / width).max(depth as u64).max(1);
            let affordable = (effort.left() / for_each_width).min(WIDEST);
            if is_exact || affordable <= width {
                return best;
            }
            width = if affordable > 32 * width { 8 * width } else { affordable };
        }
    }

    /// One beam, which replaces `best` if it does better. Gives how deep it went, and whether it dropped nothing.
    fn sweep(&self, width: usize, best: &mut Plan, effort: &mut Effort<'_>) -> (usize, bool) {
        let (game, army, promises) = (self.evaluator.game, self.evaluator.mover(self.root), self.evaluator.promises);
        let (mut beam, mut next_beam, mut steps) = (vec![(self.root.clone(), self.salt)], Vec::new(), Vec::new());
        let (mut order, mut seen, mut is_exact) = (MoveOrder::default(), Seen::new(32 * width), true);
        let (mut lowest, mut lowest_depth) = (Cost::MAX, 0);
        while !beam.is_empty() && steps.len() < lowest_depth + PATIENCE {
            let depth = steps.len();
            let mut candidates = BinaryHeap::new();
            for (parent, (node, key)) in beam.iter().enumerate() {
                seen.insert(*key);
                if best.cost.is_none() && depth + self.evaluator.fewest_moves(&node.position, army) >= best.moves.len()
                {
                    continue;
                }
                if !effort.spend() {
                    return (depth, false);
                }
                match depth {
                    0 => order.fill_with(self.evaluator, node, self.openings),
                    _ => order.fill(self.evaluator, node),
                }
                let (cost, most_promise) = (node.cost(army), order.promise(Move::PASS, promises));
                let mut bar = bar_of(&candidates, width);
                for (mv, change) in order.changes() {
                    if cost + change - most_promise >= bar {
                        continue;
                    }
                    let (score, key) = (cost + change - order.promise(mv, promises), key ^ self.key(node, mv));
                    if score < bar && !seen.contains(key) && seen.insert(key.wrapping_add(depth as u64 + 1)) {
                        if candidates.len() == width {
                            candidates.pop();
                        }
                        candidates.push(Candidate { score, parent: parent as u32, mv });
                        bar = bar_of(&candidates, width);
                    }
                }
            }
            is_exact &= candidates.len() < width;
            steps.push(candidates.into_sorted_vec());
            let mut leader = None;
            for (index, &Candidate { parent, mv, .. }) in steps[depth].iter().enumerate() {
                let (node, key) = &beam[parent as usize];
                let mut next = self.evaluator.after(node, mv);
                if game.has_finished(&next.position, army) {
                    *best = Plan { moves: trace(&steps, index), cost: None };
                    return (depth + 1, is_exact);
                }
                if next.cost(army) < lowest {
                    (lowest, lowest_depth, leader) = (next.cost(army), depth + 1, Some(index));
                }
                next.position = game.with_turn(&next.position, army).unwrap_or(next.position);
                next_beam.push((next, key ^ self.key(node, mv)));
            }
            if let Some(index) = leader {
                let plan = Plan { moves: trace(&steps, index), cost: Some(lowest) };
                if plan.is_better_than(best) {
                    *best = plan;
                }
            }
            beam.clear();
            core::mem::swap(&mut beam, &mut next_beam);
        }
        (steps.len(), is_exact)
    }

    /// What a move does to the hash of the army's men.
    fn key(&self, node: &Node, mv: Move) -> u64 {
        match mv.kind() {
            MoveKind::Travel { from, to } => {
                let man = self.evaluator.identity(node, from) << 16;
                scramble(man | from.code() as u64) ^ scramble(man | to.code() as u64)
            }
            MoveKind::Drop(cell) => scramble(cell.code() as u64),
            _ => 0,
        }
    }
}

/// The score that a candidate must beat to get in.
fn bar_of(candidates: &BinaryHeap<Candidate>, width: usize) -> Cost {
    candidates.peek().filter(|_| candidates.len() == width).map_or(Cost::MAX, |worst| worst.score)
}

/// The moves that lead to a candidate of the last step.
fn trace(steps: &[Vec<Candidate>], mut index: usize) -> Vec<Move> {
    let mut moves = vec![Move::PASS; steps.len()];
    for (mv, step) in moves.iter_mut().zip(steps).rev() {
        (*mv, index) = (step[index].mv, step[index].parent as usize);
    }
    moves
}

/// How many positions a search for a detour looks at.
const MOST_NODES: usize = 4000;

/// Moves of the army to move that bring its cost below `bar`, if the others stand still.
#[inline]
pub(super) fn detour(evaluator: &Evaluator<'_>, root: &Node, bar: Cost, effort: &mut Effort<'_>) -> Option<Vec<Move>> {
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

/// A set of hashes that may forget some.
struct Seen(Vec<u32>);

impl Seen {
    #[inline]
    fn new(room: usize) -> Self {
        Self(vec![0; room.next_power_of_two()])
    }

    #[inline]
    fn contains(&self, hash: u64) -> bool {
        let (slot, check) = split(hash, self.0.len());
        self.0[slot] == check
    }

    /// Says whether it is new.
    #[inline]
    fn insert(&mut self, hash: u64) -> bool {
        let (slot, check) = split(hash, self.0.len());
        core::mem::replace(&mut self.0[slot], check) != check
    }
}
