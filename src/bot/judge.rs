//! The evaluation: positions that carry their costs, which follow each move at the price of a few look-ups.

use alloc::vec;
use alloc::vec::Vec;

use super::assignment;
use super::goal::{Goal, choose_goal};
use super::style::Weights;
use super::units::{CELLS, Cost, MOST_ARMIES, Map, STEP};
use crate::{Army, Cell, CellSet, Game, Move, MoveKind, Position, Variant};

/// For a man that has still to be dropped.
const UNDROPPED: Cost = 8 * STEP;

/// A position in a search.
#[derive(Clone)]
pub(super) struct Node {
    pub position: Position,
    pub costs: [Cost; MOST_ARMIES],
    /// For each army, what the good moves that it had in hand at its last turn are worth.
    pub promises: [Cost; MOST_ARMIES],
    /// At the code of each man's cell, the number of its target. Empty if the men have none.
    aims: Vec<u8>,
}

impl Node {
    pub fn cost(&self, army: Army) -> Cost {
        self.costs[army.index()]
    }
}

/// Evaluates the positions of one search.
pub(super) struct Judge<'a> {
    pub game: &'a Variant,
    /// See [`Weights::promise`].
    pub promises: [Cost; 2],
    /// For each army.
    pub goals: Vec<&'a Goal>,
    shared: Vec<Map>,
    has_aims: bool,
    pub has_distinct_men: bool,
    shelters: CellSet,
}

impl<'a> Judge<'a> {
    /// A judge that counts only each man's way to a target of its own. By this one, an army that is not hindered can
    /// nearly always get on.
    pub fn by_targets(game: &'a Variant, choices: &'a [Vec<Goal>], position: &Position) -> Self {
        let goals = Vec::from_iter(game.armies().map(|army| choose_goal(game, position, army, &choices[army.index()])));
        let (shared, has_distinct_men) = (vec![[0; CELLS]; goals.len()], game.targets(Army::new(0)).next().is_some());
        Self { game, promises: [0; 2], goals, shared, has_aims: true, has_distinct_men, shelters: game.shelters() }
    }

    /// A judge with the same goals, which plays better.
    pub fn with_weights(&self, weights: &Weights, position: &Position) -> Self {
        let (game, goals) = (self.game, self.goals.clone());
        let shared = if self.shelters.is_empty() {
            game.armies().map(|army| goals[army.index()].course.map(game.men(position, army), weights)).collect()
        } else {
            vec![goals[0].to_nearest(self.shelters - game.occupied(position), weights); goals.len()]
        };
        Self { promises: [weights.promise, weights.second_promise], goals, shared, has_aims: weights.aims, ..*self }
    }

    /// Whether an army has passed the others, so that only its own speed matters.
    pub fn has_passed(&self, position: &Position, army: Army) -> bool {
        let (game, goal) = (self.game, self.goals[army.index()]);
        let behind = |man: Cell| goal.course.behind[man.code()];
        let last = game.men(position, army).iter().map(behind).max().unwrap_or(0);
        let is_passed = |other: Army| {
            let on_the_way = game.men(position, other) - (self.goals[other.index()].cells - goal.cells);
            other == army || !game.is_playing(position, other) || on_the_way.iter().all(|man| behind(man) >= last)
        };
        self.shelters.is_empty() && game.armies().all(is_passed)
    }

    /// Gives each man its target, and adds up the costs.
    pub fn appraise(&self, position: &Position) -> Node {
        let aims = if self.has_aims { vec![0; CELLS] } else { Vec::new() };
        let mut node = Node { position: *position, costs: [0; MOST_ARMIES], promises: [0; MOST_ARMIES], aims };
        for army in self.game.armies() {
            let men = Vec::from_iter(self.game.men(position, army));
            if self.has_aims {
                self.assign(&mut node, army, &men);
            }
            let placed: Cost = men.iter().map(|&man| self.cost_on(&node, army, man, man)).sum();
            node.costs[army.index()] = placed + UNDROPPED * self.game.men_to_drop(position, army) as Cost;
        }
        node
    }

    fn assign(&self, node: &mut Node, army: Army, men: &[Cell]) {
        if self.has_distinct_men {
            for &man in men {
                let symbol = self.game.man_at(&node.position, man).and_then(|man| man.symbol());
                node.aims[man.code()] = symbol.map_or(0, |symbol| symbol.index() as u8);
            }
            return;
        }
        let goal = self.goals[army.index()];
        let lost = self.shelters & (self.game.occupied(&node.position) - self.game.men(&node.position, army));
        let mut open = Vec::from_iter((0..goal.targets.len()).filter(|&aim| !lost.contains(goal.targets[aim])));
        open.resize(open.len().max(men.len()), goal.targets.len());
        let chosen = assignment::cheapest(men.len(), open.len(), &|man, aim| goal.aimed[open[aim]][men[man].code()]);
        men.iter().zip(chosen).for_each(|(man, aim)| node.aims[man.code()] = open[aim] as u8);
    }

    /// What the man on `man` would cost on `cell`.
    #[inline]
    fn cost_on(&self, node: &Node, army: Army, man: Cell, cell: Cell) -> Cost {
        let aimed = |&aim: &u8| self.goals[army.index()].aimed[usize::from(aim)][cell.code()];
        self.shared[army.index()][cell.code()] + node.aims.get(man.code()).map_or(0, aimed)
    }

    /// What a move adds to its army's cost, if all men keep their targets. The less the better.
    #[inline]
    pub fn change(&self, node: &Node, army: Army, mv: Move) -> Cost {
        match mv.kind() {
            MoveKind::Travel { from, to } => self.cost_on(node, army, from, to) - self.cost_on(node, army, from, from),
            MoveKind::Drop(cell) => self.shared[army.index()][cell.code()] - UNDROPPED,
            _ => 0,
        }
    }

    /// What [`change`](Self::change) reads: the army's shared map, its map for each target, and the men's targets.
    pub fn maps<'n>(&self, node: &'n Node, army: Army) -> (&Map, &[Map], &'n [u8]) {
        (&self.shared[army.index()], &self.goals[army.index()].aimed, &node.aims)
    }

    pub fn mover(&self, node: &Node) -> Army {
        self.game.turn(&node.position).army()
    }

    /// The node after a legal move other than Salta's call.
    pub fn after(&self, node: &Node, mv: Move) -> Node {
        let army = self.mover(node);
        let position = self.game.play_unchecked(&node.position, mv);
        let mut next = Node { position, costs: node.costs, promises: node.promises, aims: node.aims.clone() };
        next.costs[army.index()] += self.change(node, army, mv);
        if let (true, Some(to)) = (self.has_aims, mv.to()) {
            let aimless = self.goals[army.index()].targets.len();
            next.aims[to.code()] = mv.from().map_or(aimless as u8, |from| node.aims[from.code()]);
            if mv.from().is_none() {
                next.costs[army.index()] += self.goals[army.index()].aimed[aimless][to.code()];
            }
            if !self.has_distinct_men {
                self.aim_again(&mut next, army, to);
            }
            if self.shelters.contains(to) {
                self.turn_others_away(&mut next, army, to);
            }
        }
        next
    }

    /// Lets a man trade targets with another, or take an empty shelter that no friend is bound for, if that is cheaper.
    fn aim_again(&self, node: &mut Node, army: Army, man: Cell) {
        let (goal, at) = (self.goals[army.index()], man.code());
        let own = usize::from(node.aims[at]);
        let (mut best, mut taken) = ((0, own, at), 0_u64);
        for friend in self.game.men(&node.position, army) {
            let (there, aim) = (friend.code(), usize::from(node.aims[friend.code()]));
            let change = goal.aimed[aim][at] - goal.aimed[aim][there] + goal.aimed[own][there] - goal.aimed[own][at];
            if change < best.0 {
                best = (change, aim, there);
            }
            taken |= 1 << (aim % 64);
        }
        if !self.shelters.is_empty() {
            for (aim, &shelter) in goal.targets.iter().enumerate() {
                let change = goal.aimed[aim][at] - goal.aimed[own][at];
                let is_empty = || shelter == man || self.game.man_at(&node.position, shelter).is_none();
                if change < best.0 && taken >> aim & 1 == 0 && is_empty() {
                    best = (change, aim, at);
                }
            }
        }
        let (change, aim, partner) = best;
        node.aims[partner] = own as u8;
        node.aims[at] = aim as u8;
        node.costs[army.index()] += change;
    }

    /// Finds other targets for the men that were bound for a shelter which `taker` has taken.
    fn turn_others_away(&self, node: &mut Node, taker: Army, shelter: Cell) {
        for army in self.game.armies().filter(|&army| army != taker) {
            let goal = self.goals[army.index()];
            for man in self.game.men(&node.position, army) {
                let (aim, aimless) = (usize::from(node.aims[man.code()]), goal.targets.len());
                if goal.targets.get(aim) == Some(&shelter) {
                    node.costs[army.index()] += goal.aimed[aimless][man.code()] - goal.aimed[aim][man.code()];
                    node.aims[man.code()] = aimless as u8;
                    self.aim_again(node, army, man);
                }
            }
        }
    }

    /// A number that tells the man on a cell from its friends, if they are distinct.
    pub fn identity(&self, node: &Node, man: Cell) -> u64 {
        if self.has_distinct_men { node.aims[man.code()].into() } else { 0 }
    }
}
