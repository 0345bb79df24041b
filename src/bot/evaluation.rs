//! The evaluation: positions that carry their costs, which follow each move at the price of a few look-ups, and the
//! order of a position's moves by what each does to the mover's cost.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::cost::{CellMap, Cost, CostMap, MOST_ARMIES, STEP, assign_cheapest};
use super::maps::{GoalMaps, RANKED_STEP, choose_goal, steps_between};
use super::weights::Weights;
use crate::options::{Duty, Finish, Rank};
use crate::{Army, Cell, CellSet, Game, Move, MoveKind, MoveList, Position, Side, Variant};

/// For a man that has still to be dropped.
const UNDROPPED: Cost = 8 * STEP;
/// For a man outside the goal, when the men in it will be counted.
const UNCOUNTED: Cost = 10 * STEP;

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
    aimed: Vec<&'a [CostMap]>,
    has_aims: bool,
    pub has_distinct_men: bool,
    /// Under a house rule a move may do anything to any men.
    pub has_house_rule: bool,
    may_outlast_a_side: bool,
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
            aimed: goals.iter().map(|goal| &goal.aimed[..]).collect(),
            goals,
            shared,
            has_aims: true,
            has_distinct_men,
            has_house_rule: game.house_rule().is_some(),
            may_outlast_a_side: match game.side_count() {
                2 => game.house_rule().is_some() && !game.options().reply(),
                sides => sides > 2,
            },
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
        let (promises, aimed) = ([weights.promise, weights.second_promise], self.aimed.clone());
        Self { promises, goals, shared, aimed, has_aims: weights.aims, ..*self }
    }

    /// Makes it mind most what the sides will be ranked by, for the last rounds before the `limit`.
    #[inline]
    pub fn mind_rank(&mut self, position: &Position) {
        if self.has_distinct_men {
            self.aimed = self.goals.iter().map(|goal| &goal.ranked[..]).collect();
            return;
        }
        let game = self.game;
        for army in game.armies() {
            let (goal, map) = (self.goals[army.index()].cells, &mut self.shared[army.index()]);
            let rivals = game.armies().filter(|&other| game.side_of(other) != game.side_of(army));
            let wanted = rivals.fold(CellSet::new(), |cells, rival| cells | self.goals[rival.index()].cells);
            let held = wanted & game.men(position, army);
            for cell in game.board().cells() - goal {
                match game.options().rank() {
                    // A man that keeps a rival out of its goal is as good as one that has arrived.
                    Rank::Count if held.contains(cell) => map[cell] = 0,
                    Rank::Count => map[cell] += UNCOUNTED,
                    Rank::Distance | Rank::Progress => {
                        map[cell] += RANKED_STEP * steps_between(game.board(), cell, goal)
                    }
                    Rank::Equal => {}
                }
            }
        }
    }

    /// Makes an army's men dearer on each cell.
    #[inline]
    pub fn add(&mut self, army: Army, cost: &dyn Fn(Cell) -> Cost) {
        self.game.board().cells().iter().for_each(|cell| self.shared[army.index()][cell] += cost(cell));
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
        let chosen = assign_cheapest(men.len(), open.len(), &|man, aim| goal.aimed[open[aim]][men[man]]);
        men.iter().zip(chosen).for_each(|(&man, aim)| aims[man] = open[aim] as u8);
    }

    /// What the man on `man` would cost on `cell`.
    #[inline]
    fn cost_on(&self, node: &Node, army: Army, man: Cell, cell: Cell) -> Cost {
        let aimed = |aims: &CellMap<u8>| self.aimed[army.index()][usize::from(aims[man])][cell];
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

    /// The moves that an army needs if all goes well. The strangers in its goal must leave it first.
    #[inline]
    pub fn hopeful_moves(&self, position: &Position, army: Army) -> u32 {
        let (game, goal) = (self.game, self.goals[army.index()].cells);
        let (men, distance) = (game.men(position, army), game.distance(position, army));
        let strangers = ((goal - self.shelters) & (game.occupied(position) - men)).len() as u32;
        if self.has_distinct_men { distance } else { (men - goal).len() as u32 + distance / 3 + 2 * strangers }
    }

    /// Whether a side has left a game that goes on, so that its place is settled. Under `reply` it is not.
    #[inline]
    pub fn is_done(&self, position: &Position, side: Side) -> bool {
        let game = self.game;
        self.may_outlast_a_side && !game.armies_of(side).any(|army| game.is_playing(position, army))
    }

    /// A number that tells the man on a cell from its friends, if they are distinct.
    pub fn identity(&self, node: &Node, man: Cell) -> u64 {
        node.aims.as_ref().filter(|_| self.has_distinct_men).map_or(0, |aims| aims[man].into())
    }
}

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
        let (shared, aimed) = (&evaluator.shared[army.index()], evaluator.aimed[army.index()]);
        let of_other = |mv| evaluator.change(node, army, mv);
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
