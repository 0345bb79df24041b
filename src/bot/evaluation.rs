//! The evaluation: positions that carry their costs, which follow each move at the price of a few look-ups.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::assignment;
use super::cell_map::CellMap;
use super::cost::{Cost, CostMap, MOST_ARMIES, STEP};
use super::goal_maps::{GoalMaps, choose_goal};
use super::weights::Weights;
use crate::options::Finish;
use crate::{Army, Cell, CellSet, Game, Move, MoveKind, Position, Variant};

/// For a man that has still to be dropped.
const UNDROPPED: Cost = 8 * STEP;

/// A position in a search.
#[derive(Clone)]
pub(super) struct Node<P = Position> {
    pub position: P,
    pub costs: [Cost; MOST_ARMIES],
    /// For each army, what the good moves that it had in hand at its last turn are worth.
    pub promises: [Cost; MOST_ARMIES],
    /// On each man's cell, the number of its target, if the men have targets.
    pub aims: Option<Box<CellMap<u8>>>,
}

impl Node {
    pub fn cost(&self, army: Army) -> Cost {
        self.costs[army.index()]
    }
}

/// Evaluates the positions of one search.
pub(super) struct Evaluator<'a> {
    pub game: &'a Variant,
    /// See [`Weights::promise`].
    pub promises: [Cost; 2],
    /// For each army.
    pub goals: Vec<&'a GoalMaps>,
    shared: Vec<CostMap>,
    has_aims: bool,
    pub has_distinct_men: bool,
    /// Under a house rule a move may do anything to any men.
    pub has_house_rule: bool,
    shelters: CellSet,
}

impl<'a> Evaluator<'a> {
    /// An evaluator that counts only each man's way to a target of its own. By this one, an army that is not hindered
    /// can nearly always get on.
    #[inline]
    pub fn by_targets(game: &'a Variant, choices: &'a [Vec<GoalMaps>], position: &Position) -> Self {
        let goals = Vec::from_iter(game.armies().map(|army| choose_goal(game, position, army, &choices[army.index()])));
        let (shared, has_distinct_men) =
            (vec![CellMap::filled(0); goals.len()], game.targets(Army::new(0)).next().is_some());
        Self {
            game,
            promises: [0; 2],
            goals,
            shared,
            has_aims: true,
            has_distinct_men,
            has_house_rule: game.house_rule().is_some(),
            shelters: game.shelters(),
        }
    }

    /// An evaluator with the same goals, which plays better.
    #[inline]
    pub fn with_weights(&self, weights: &Weights, position: &Position) -> Self {
        let (game, goals) = (self.game, self.goals.clone());
        let shared = if self.shelters.is_empty() {
            game.armies().map(|army| goals[army.index()].course.map(game.men(position, army), weights)).collect()
        } else {
            vec![
                goals[0].to_nearest(game.board().cells(), self.shelters - game.occupied(position), weights);
                goals.len()
            ]
        };
        Self { promises: [weights.promise, weights.second_promise], goals, shared, has_aims: weights.aims, ..*self }
    }

    /// Whether an army has passed the others, so that only its own speed matters.
    #[inline]
    pub fn has_passed(&self, position: &Position, army: Army) -> bool {
        let (game, goal) = (self.game, self.goals[army.index()]);
        let behind = |man: Cell| goal.course.behind[man];
        let last = game.men(position, army).iter().map(behind).max().unwrap_or(0);
        let is_passed = |other: Army| {
            let on_the_way = game.men(position, other) - (self.goals[other.index()].cells - goal.cells);
            other == army || !game.is_playing(position, other) || on_the_way.iter().all(|man| behind(man) >= last)
        };
        let may_meet_again = !self.shelters.is_empty() || (self.has_house_rule && self.goals.len() > 1);
        !may_meet_again && game.armies().all(is_passed)
    }

    /// Gives each man its target, and adds up the costs.
    pub fn appraise(&self, position: &Position) -> Node {
        let aims = self.has_aims.then(|| Box::new(CellMap::filled(0)));
        let mut node = Node { position: *position, costs: [0; MOST_ARMIES], promises: [0; MOST_ARMIES], aims };
        for army in self.game.armies() {
            let men = Vec::from_iter(self.game.men(position, army));
            if let Some(aims) = &mut node.aims {
                self.assign(position, army, &men, aims);
            }
            let placed: Cost = men.iter().map(|&man| self.cost_on(&node, army, man, man)).sum();
            node.costs[army.index()] = placed + UNDROPPED * self.game.men_to_drop(position, army) as Cost;
        }
        node
    }

    fn assign(&self, position: &Position, army: Army, men: &[Cell], aims: &mut CellMap<u8>) {
        if self.has_distinct_men {
            for &man in men {
                let symbol = self.game.man_at(position, man).and_then(|man| man.symbol());
                aims[man] = symbol.map_or(0, |symbol| symbol.index() as u8);
            }
            return;
        }
        let goal = self.goals[army.index()];
        let lost = self.shelters & (self.game.occupied(position) - self.game.men(position, army));
        let mut open = Vec::from_iter((0..goal.targets.len()).filter(|&aim| !lost.contains(goal.targets[aim])));
        open.resize(open.len().max(men.len()), goal.targets.len());
        let chosen = assignment::cheapest(men.len(), open.len(), &|man, aim| goal.aimed[open[aim]][men[man]]);
        men.iter().zip(chosen).for_each(|(&man, aim)| aims[man] = open[aim] as u8);
    }

    /// What the man on `man` would cost on `cell`.
    #[inline]
    fn cost_on(&self, node: &Node, army: Army, man: Cell, cell: Cell) -> Cost {
        let aimed = |aims: &CellMap<u8>| self.goals[army.index()].aimed[usize::from(aims[man])][cell];
        self.shared[army.index()][cell] + node.aims.as_deref().map_or(0, aimed)
    }

    /// What a move adds to its army's cost, if all men keep their targets. The less the better.
    #[inline]
    pub fn change(&self, node: &Node, army: Army, mv: Move) -> Cost {
        match mv.kind() {
            MoveKind::Travel { from, to } => self.cost_on(node, army, from, to) - self.cost_on(node, army, from, from),
            MoveKind::Drop(cell) => self.shared[army.index()][cell] - UNDROPPED,
            _ => 0,
        }
    }

    /// What [`change`](Self::change) reads: the army's shared map, and its map for each target.
    pub fn maps(&self, army: Army) -> (&CostMap, &[CostMap]) {
        (&self.shared[army.index()], &self.goals[army.index()].aimed)
    }

    pub fn mover(&self, node: &Node) -> Army {
        self.game.turn(&node.position).army()
    }

    /// The node after a legal move.
    pub fn after(&self, node: &Node, mv: Move) -> Node {
        let army = self.mover(node);
        let position = self.game.play_unchecked(&node.position, mv);
        if mv == Move::SALTA || (self.has_house_rule && !self.is_plain(&node.position, mv, &position)) {
            return Node { promises: node.promises, ..self.appraise(&position) };
        }
        let mut next = Node { position, costs: node.costs, promises: node.promises, aims: node.aims.clone() };
        next.costs[army.index()] += self.change(node, army, mv);
        if let (Some(aims), Some(to)) = (&mut next.aims, mv.to()) {
            let (goal, cost) = (self.goals[army.index()], &mut next.costs[army.index()]);
            aims[to] = mv.from().map_or(goal.targets.len() as u8, |from| aims[from]);
            if mv.from().is_none() {
                *cost += goal.aimed[goal.targets.len()][to];
            }
            if !self.has_distinct_men {
                *cost += self.aim_again(&next.position, aims, army, to);
            }
            if self.shelters.contains(to) {
                for other in self.game.armies().filter(|&other| other != army) {
                    next.costs[other.index()] += self.turn_away(&next.position, aims, other, to);
                }
            }
        }
        next
    }

    /// Whether a move did no more than take one man to an empty cell.
    #[inline]
    fn is_plain(&self, before: &Position, mv: Move, after: &Position) -> bool {
        let (game, mover) = (self.game, self.game.turn(before).army());
        let MoveKind::Travel { from, to } = mv.kind() else { return false };
        let moved = |army| if army == mover { CellSet::from_iter([from, to]) } else { CellSet::new() };
        !self.has_distinct_men
            && game.men(before, mover).contains(from)
            && game.armies().all(|army| game.men(before, army) ^ game.men(after, army) == moved(army))
            && game.men(after, mover).contains(to)
    }

    /// Lets a man trade targets with another, or take an empty shelter that no friend is bound for, if that is cheaper.
    /// Gives what that adds to the army's cost.
    fn aim_again(&self, position: &Position, aims: &mut CellMap<u8>, army: Army, man: Cell) -> Cost {
        let (goal, own) = (self.goals[army.index()], usize::from(aims[man]));
        let (mut best, mut taken) = ((0, own, man), 0_u64);
        for friend in self.game.men(position, army) {
            let aim = usize::from(aims[friend]);
            let change =
                goal.aimed[aim][man] - goal.aimed[aim][friend] + goal.aimed[own][friend] - goal.aimed[own][man];
            if change < best.0 {
                best = (change, aim, friend);
            }
            taken |= 1 << (aim % 64);
        }
        if !self.shelters.is_empty() {
            for (aim, &shelter) in goal.targets.iter().enumerate() {
                let change = goal.aimed[aim][man] - goal.aimed[own][man];
                let is_empty = || shelter == man || self.game.man_at(position, shelter).is_none();
                if change < best.0 && taken >> aim & 1 == 0 && is_empty() {
                    best = (change, aim, man);
                }
            }
        }
        let (change, aim, partner) = best;
        aims[partner] = own as u8;
        aims[man] = aim as u8;
        change
    }

    /// Finds another target for an army's man that was bound for a lost shelter. Gives what that adds to its cost.
    fn turn_away(&self, position: &Position, aims: &mut CellMap<u8>, army: Army, shelter: Cell) -> Cost {
        let (goal, mut change) = (self.goals[army.index()], 0);
        for man in self.game.men(position, army) {
            let (aim, aimless) = (usize::from(aims[man]), goal.targets.len());
            if goal.targets.get(aim) == Some(&shelter) {
                aims[man] = aimless as u8;
                change += goal.aimed[aimless][man] - goal.aimed[aim][man] + self.aim_again(position, aims, army, man);
            }
        }
        change
    }

    /// What an army will cost when it has finished.
    #[inline]
    pub fn least_cost(&self, position: &Position, army: Army) -> Cost {
        let mut costs =
            Vec::from_iter(self.goals[army.index()].cells.iter().map(|cell| self.shared[army.index()][cell]));
        costs.sort_unstable();
        costs.iter().take(self.game.men(position, army).len()).sum()
    }

    /// No fewer moves can finish an army that has passed the others.
    pub fn fewest_moves(&self, position: &Position, army: Army) -> usize {
        match self.game.options().finish() {
            _ if self.has_house_rule => 1,
            // Salta's men jump only enemies.
            _ if self.has_distinct_men => self.game.distance(position, army) as usize,
            Finish::All => self.game.men(position, army).len() - self.game.men_in_goal(position, army) as usize,
            _ => 1,
        }
    }

    /// A number that tells the man on a cell from its friends, if they are distinct.
    pub fn identity(&self, node: &Node, man: Cell) -> u64 {
        node.aims.as_ref().filter(|_| self.has_distinct_men).map_or(0, |aims| aims[man].into())
    }
}
