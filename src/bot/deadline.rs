//! Leaving some cells in time: the home under `leave-home` or before a `limit`, or the zone of a house rule.

use alloc::vec;
use alloc::vec::Vec;

use super::beam::BeamSearch;
use super::cost::{CellMap, Cost, CostMap, STEP};
use super::effort::Effort;
use super::evaluation::{Evaluator, Node};
use super::fair_play::{prefer, vacate};
use super::maps::steps_between;
use super::weights::LEAVING;
use crate::options::Rank;
use crate::{Army, Cell, CellSet, Game, Move, Position, Reason, Setup, Variant};

/// An army takes care once it has no more rounds to spare than this, if its men only stepped.
const SLACK: Cost = 4;
/// It keeps so many moves in hand, since the other armies will get in its way.
const SPARE: Cost = 2;
/// A way out is sought with the effort divided by this.
const PLANNING_SHARE: u64 = 6;
/// A house rule's deadline is looked for in so many rounds.
const LATEST_DEADLINE: u32 = 300;

/// A round by whose end an army must have left some cells.
#[derive(Clone)]
pub(super) struct Deadline {
    army: Army,
    round: u32,
    zone: CellSet,
    /// The steps from each cell of the zone to the outside.
    depths: CostMap,
}

impl Deadline {
    /// Those of `leave-home`, of a `limit` with `rank=progress`, and of a house rule.
    #[inline]
    pub fn all_of(game: &Variant) -> Vec<Self> {
        let (options, mut deadlines) = (game.options(), Vec::new());
        let limit = options.limit().filter(|_| options.rank() == Rank::Progress && game.side_count() > 1);
        let at_home = options.leave_home().into_iter().chain(limit).min();
        let mut start = game.setup(&game.start());
        let mut rounds = (1..=LATEST_DEADLINE).take_while(|_| game.house_rule().is_some());
        let by_rule = rounds.find(|&round| is_ended_by_rule(game, &mut start, round));
        for army in game.armies() {
            let zones = [at_home.zip(Some(game.home(army))), by_rule.map(|round| (round, zone_of(game, army, round)))];
            for (round, zone) in zones.into_iter().flatten() {
                let (outside, mut depths) = (game.board().cells() - zone, CellMap::filled(0));
                zone.iter().for_each(|cell| depths[cell] = steps_between(game.board(), cell, outside));
                deadlines.push(Self { army, round, zone, depths });
            }
        }
        deadlines
    }

    /// Makes the army's men dear in the zone, once they need hops to leave it in time.
    #[inline]
    pub fn press(&self, evaluator: &mut Evaluator<'_>, position: &Position) {
        let (rounds, steps) = self.rounds_and_steps(evaluator.game, position);
        if rounds < steps + steps / 4 {
            // The square fetches the hindmost men first, while there are others to hop over.
            evaluator.add(self.army, &|cell| STEP * self.depths[cell] * (self.depths[cell] + 3));
        }
    }

    /// Makes the mover leave the zone, once the time is getting short.
    #[inline]
    pub fn meet(&self, evaluator: &Evaluator<'_>, node: &Node, moves: &mut Vec<Move>) {
        let (rounds, steps) = self.rounds_and_steps(evaluator.game, &node.position);
        let men = self.men_inside(evaluator.game, &node.position).len() as Cost;
        if self.is_near(evaluator.game, &node.position) {
            prefer(moves, &mut |mv| self.depth(mv.to()) <= self.depth(mv.from()));
        }
        if evaluator.mover(node) == self.army && rounds <= steps.max(3 * men) {
            prefer(moves, &mut |mv| rounds >= steps || self.depth(mv.to()) < self.depth(mv.from()));
            vacate(evaluator, node, self.zone, moves);
        }
    }

    /// Whether the mover can still be in time, but perhaps only by a plan: it needs hops, or a man may get shut in.
    #[inline]
    pub fn needs_plan(&self, game: &Variant, position: &Position, moves: &[Move]) -> bool {
        let (men, (rounds, _)) = (self.men_inside(game, position), self.rounds_and_steps(game, position));
        let exits = |man| moves.iter().filter(|mv| mv.from() == Some(man) && self.depth(mv.to()) == 0).count();
        let is_easy = || men.len() > 2 && men.iter().all(|man| self.depths[man] == 1 && exits(man) > 1);
        self.is_near(game, position) && !men.is_empty() && men.len() as Cost - 1 <= rounds && !is_easy()
    }

    /// The line that `choose` gives, unless after its first move the mover would have too little time, and another of
    /// `moves` would leave it more.
    #[inline]
    pub fn oversee(
        &self,
        (evaluator, node): &(Evaluator<'_>, Node),
        salt: u64,
        moves: &[Move],
        effort: &mut Effort<'_>,
        choose: impl FnOnce(&mut Effort<'_>) -> Vec<Move>,
    ) -> Vec<Move> {
        let mut leaving = evaluator.with_weights(&LEAVING, &node.position);
        let cost = |depth: Cost| STEP * depth.min(1) / 2 + STEP * depth * (depth + 5) / 5;
        leaving.add(self.army, &|cell| cost(self.depths[cell]));
        let (root, nodes) = (&leaving.appraise(&node.position), effort.left() / PLANNING_SHARE);
        // The first of the fewest moves that take all the men out, and how many they are.
        let way_out = |openings: &[Move], effort: &mut Effort<'_>| {
            let search = BeamSearch { evaluator: &leaving, weights: &LEAVING, root, openings, salt };
            let plan = effort.at_most(nodes, |effort| search.plan(None, effort));
            (plan.moves[0], plan.moves.len() as Cost + plan.cost.unwrap_or(0) / STEP)
        };
        let (first, needed) = way_out(moves, effort);
        let allowed = self.rounds_and_steps(evaluator.game, &node.position).0 + 1 - SPARE;
        if needed < allowed {
            return choose(effort);
        }
        let line = effort.at_most(effort.left().saturating_sub(nodes), choose);
        if line[0] == first || way_out(&line[..1], effort).1 <= needed {
            return line;
        }
        // The plan does not care where outside the zone a man goes.
        let exits = moves.iter().copied().filter(|mv| mv.from() == first.from() && self.depth(mv.to()) == 0);
        vec![exits.chain([first]).min_by_key(|&mv| evaluator.change(node, self.army, mv)).unwrap_or(first)]
    }

    /// Whether the army is to move, and its time is short but not over.
    #[inline]
    fn is_near(&self, game: &Variant, position: &Position) -> bool {
        let (rounds, steps) = self.rounds_and_steps(game, position);
        game.turn(position).army() == self.army && game.round(position) <= self.round && rounds <= steps + SLACK
    }

    #[inline]
    fn men_inside(&self, game: &Variant, position: &Position) -> CellSet {
        game.men(position, self.army) & self.zone
    }

    #[inline]
    fn depth(&self, cell: Option<Cell>) -> Cost {
        cell.map_or(0, |cell| self.depths[cell])
    }

    /// The rounds that are left after this one, and the steps that would take all the men out.
    #[inline]
    fn rounds_and_steps(&self, game: &Variant, position: &Position) -> (Cost, Cost) {
        let rounds = Cost::try_from(self.round.saturating_sub(game.round(position))).unwrap_or(Cost::MAX);
        (rounds, game.men(position, self.army).iter().map(|man| self.depths[man]).sum())
    }
}

/// Whether the house rule would end the game if the men stood like this after a round.
#[inline]
fn is_ended_by_rule(game: &Variant, setup: &mut Setup, round: u32) -> bool {
    setup.set_round(round + 1);
    let outcome = game.position(setup).ok().and_then(|position| game.outcome(&position));
    outcome.is_some_and(|outcome| outcome.reason() == Reason::HouseRule)
}

/// The cells on which a man of `army` ends the game after a round. A rule does not say which they are, so it is shown
/// a man on each cell in turn, while each other army has one man as far from home as it can be without finishing.
#[inline]
fn zone_of(game: &Variant, army: Army, round: u32) -> CellSet {
    let open = game.board().cells() - game.options().holes();
    let refuges = Vec::from_iter(game.armies().map(|each| {
        let mut cells = Vec::from_iter(open - game.goal(each));
        cells.sort_by_cached_key(|&cell| -steps_between(game.board(), cell, game.home(each)));
        cells
    }));
    let is_late = |&cell: &Cell| {
        let mut setup = game.setup(&game.start());
        game.armies().for_each(|each| setup.set_men(each, Some(cell).filter(|_| each == army)));
        for each in game.armies().filter(|&each| each != army || game.goal(army).contains(cell)) {
            if let Some(&refuge) = refuges[each.index()].iter().find(|&&cell| setup.army_at(cell).is_none()) {
                setup.put(each, refuge);
            }
        }
        is_ended_by_rule(game, &mut setup, round)
    };
    open.iter().filter(is_late).collect()
}
