//! The moves that are ruled out before any search, because they would miss a deadline or keep the game from ending.

use alloc::vec::Vec;

use super::cost::{CellMap, Cost, CostMap, STEP};
use super::evaluation::{Evaluator, Node};
use super::maps::steps_between;
use crate::options::{Finish, Rank};
use crate::{Army, Cell, CellSet, Game, Move, MoveList, Position, Reason, Setup, Variant};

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
        let men = (evaluator.game.men(&node.position, self.army) & self.zone).len() as Cost;
        if evaluator.mover(node) == self.army && rounds <= steps.max(3 * men) {
            let depth = |cell: Option<Cell>| cell.map_or(0, |cell| self.depths[cell]);
            prefer(moves, &mut |mv| rounds >= steps || depth(mv.to()) < depth(mv.from()));
            vacate(evaluator, node, self.zone, moves);
        }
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
fn vacate(evaluator: &Evaluator<'_>, node: &Node, needed: CellSet, moves: &mut Vec<Move>) {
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
