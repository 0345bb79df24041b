//! One turn: which moves come into question, and which search decides between them.

use alloc::vec;
use alloc::vec::Vec;

use super::alpha_beta;
use super::beam::{self, BeamSearch, Plan};
use super::cost::Cost;
use super::deadline::Deadline;
use super::effort::{Effort, Level, scramble};
use super::evaluation::{Evaluator, MoveOrder, Node};
use super::fair_play::{self, prefer};
use super::maps::{GoalMaps, has_walls};
use super::memory::{History, Memory};
use super::weights::Tuning;
use crate::options::{GoalLock, Rank};
use crate::{Army, Game, Move, Position, Reason, Variant};

/// After so many moves that got an army nowhere, it looks for a detour.
const PATIENCE: u32 = 3;
/// After so many, it stops minding the others, and only tries to get on.
const JAM: u32 = 10;
/// After so many it is in a deadlock with another army, and gives way now and then.
const DEADLOCK: u32 = 16;
/// In a jam between walls it tries for so many moves to squeeze past, and then as long to get on in other ways.
const SQUEEZE: u32 = 32;
/// In so many rounds before the `limit`, only the outcome counts. If no army can finish, that holds twice as long.
const LAST_ROUNDS: u32 = 6;
/// The percentage of a move's gain that `Easy` may overlook, and that any level may in a jam, so as to vary its play.
const EASY_BLUR: u64 = 80;
const JAM_BLUR: u64 = 25;
/// Up to so much is added to each move's score, to decide between equals.
const NUDGE: u64 = 8;
/// `Beginner` sees no longer chain.
const BEGINNERS_HOPS: usize = 2;

/// What a bot works out once for its rules.
#[derive(Clone)]
pub(super) struct Knowledge {
    pub game: Variant,
    pub seed: u64,
    pub tuning: Tuning,
    /// For each army, the goals that it may choose from.
    goals: Vec<Vec<GoalMaps>>,
    deadlines: Vec<Deadline>,
}

impl Knowledge {
    #[inline]
    pub fn new(game: Variant, level: Level, seed: u64) -> Self {
        let tuning = Tuning::of(&game, level, has_walls(&game));
        let goals = Vec::from_iter(game.armies().map(|army| GoalMaps::all_of(&game, army, &tuning)));
        Self { deadlines: Deadline::all_of(&game), game, seed, tuning, goals }
    }

    /// The choice at a position in which the game goes on.
    #[inline]
    pub fn choice(&self, position: &Position, history: History, level: Level) -> Choice<'_> {
        let Self { game, tuning, deadlines, .. } = self;
        let by_targets = Evaluator::by_targets(game, &self.goals, position);
        let limit = game.options().limit().filter(|_| game.side_count() > 1);
        let rounds_left = limit.map_or(u32::MAX, |last| last.saturating_sub(game.round(position)).saturating_add(1));
        let may_finish =
            |army| game.is_playing(position, army) && by_targets.hopeful_moves(position, army) <= rounds_left;
        let is_by_rank = rounds_left <= 2 * LAST_ROUNDS && !game.armies().any(may_finish);
        let is_race = by_targets.has_passed(position, game.turn(position).army());
        let weights = if is_race { &tuning.race } else { &tuning.contact };
        let mut evaluator = by_targets.with_weights(weights, position);
        if is_by_rank {
            evaluator.mind_rank(position);
        }
        deadlines.iter().for_each(|deadline| deadline.press(&mut evaluator, position));
        let (root, measured) = (evaluator.appraise(position), by_targets.appraise(position));
        let moment = game.position_hash(position).wrapping_add(game.round(position).into());
        let (salt, is_near_limit) = (scramble(scramble(self.seed) ^ moment), is_by_rank || rounds_left <= LAST_ROUNDS);
        let by_targets = (by_targets, measured);
        Choice {
            level,
            tuning,
            deadlines,
            history,
            salt,
            is_race: is_race && !is_near_limit,
            is_near_limit,
            evaluator,
            root,
            by_targets,
        }
    }
}

pub(super) struct Choice<'a> {
    pub level: Level,
    pub tuning: &'a Tuning,
    deadlines: &'a [Deadline],
    pub history: History,
    pub salt: u64,
    /// Whether only the mover's own speed matters, since it has passed the others.
    pub is_race: bool,
    pub is_near_limit: bool,
    pub evaluator: Evaluator<'a>,
    pub root: Node,
    /// The same two by each man's own target, which is the measure of progress.
    pub by_targets: (Evaluator<'a>, Node),
}

impl Choice<'_> {
    /// The moves that the bot would consider at all.
    #[inline]
    pub fn fair_moves(&self) -> Vec<Move> {
        let mut order = MoveOrder::default();
        order.fill(&self.evaluator, &self.root);
        let may_call = self.evaluator.game.check_move(&self.root.position, Move::SALTA).is_ok();
        order.moves.iter().copied().filter(|&mv| mv != Move::SALTA).chain(may_call.then_some(Move::SALTA)).collect()
    }

    /// The move to play of `moves`, and the line that is expected if a search was needed. All choices are made here.
    #[inline]
    pub fn decide(&self, mut moves: Vec<Move>, memory: &mut Memory, effort: &mut Effort<'_>) -> Vec<Move> {
        let (game, position, (evaluator, root)) = (self.evaluator.game, &self.root.position, &self.by_targets);
        prefer(&mut moves, &mut |mv| !self.loses(mv));
        let first_that = |test: &dyn Fn(Move) -> bool| moves.iter().copied().find(|&mv| test(mv));
        if let Some(mv) = first_that(&|mv| self.wins(mv))
            .or_else(|| first_that(&|mv| mv == Move::SALTA))
            .or_else(|| first_that(&|mv| game.has_finished(&game.play_unchecked(position, mv), self.army())))
        {
            return vec![mv];
        }
        if game.repetition_limit().is_some() {
            let draws = |from: &Position, mv| self.history.would_draw(game, &game.play_unchecked(from, mv));
            prefer(&mut moves, &mut |mv| !draws(position, mv));
            prefer(&mut moves, &mut |mv| {
                let next = game.play_unchecked(position, mv);
                !game.moves(&next).into_iter().any(|reply| draws(&next, reply))
            });
        }
        let mut timely = moves.clone();
        self.deadlines.iter().for_each(|deadline| deadline.meet(evaluator, root, &mut timely));
        let get_on = |effort: &mut Effort<'_>| self.get_on(timely, memory, effort);
        match self.deadlines.iter().find(|deadline| deadline.needs_plan(game, position, &moves)) {
            Some(deadline) => deadline.oversee(&self.by_targets, self.salt, &moves, effort, get_on),
            None => get_on(effort),
        }
    }

    /// The same, among moves none of which wins or loses at once.
    #[inline]
    fn get_on(&self, mut moves: Vec<Move>, memory: &mut Memory, effort: &mut Effort<'_>) -> Vec<Move> {
        let (game, position, (evaluator, root)) = (self.evaluator.game, &self.root.position, &self.by_targets);
        if self.is_near_limit {
            return self.think(&moves, &mut memory.plan, effort);
        }
        fair_play::clear_out(evaluator, root, &mut moves);
        // Men that are locked in their goal could not make way later.
        let must_make_way = memory.ever.age >= PATIENCE || game.options().goal_lock() != GoalLock::Off;
        let is_waiting = must_make_way && fair_play::let_out(evaluator, root, &mut moves);
        let must_get_on = !self.holds_passage();
        if must_get_on && let Some(mv) = self.leave_jam(&moves, is_waiting, memory, effort) {
            return vec![mv];
        }
        let may_repeat = |mv| game.repetition_limit().is_none() && evaluator.change(root, self.army(), mv) < 0;
        let is_new = |hash| !memory.positions.contains(&hash) && self.history.times(hash) == 0;
        prefer(&mut moves, &mut |mv| may_repeat(mv) || is_new(game.position_hash(&game.play_unchecked(position, mv))));
        match *moves {
            [only] => vec![only],
            _ if must_get_on && memory.ever.age >= JAM && memory.plan.is_empty() => {
                self.greedy(evaluator, root, &moves, JAM_BLUR)
            }
            _ => self.think(&moves, &mut memory.plan, effort),
        }
    }

    /// A move for an army that is getting nowhere.
    #[inline]
    fn leave_jam(
        &self,
        moves: &[Move],
        is_waiting: bool,
        memory: &mut Memory,
        effort: &mut Effort<'_>,
    ) -> Option<Move> {
        let (evaluator, root) = &self.by_targets;
        if memory.ever.age < DEADLOCK && Plan::finishing(evaluator, root, &memory.plan).is_some() {
            return None;
        }
        if self.tuning.has_walls
            && memory.ever.age.checked_sub(JAM).is_some_and(|age| (age / SQUEEZE).is_multiple_of(2))
            && let Some(mv) = fair_play::squeeze_past(evaluator, root, moves)
        {
            return Some(mv);
        }
        if memory.detour.is_empty() && memory.since_detour.age >= PATIENCE {
            let bar = core::mem::take(&mut memory.since_detour).cost?;
            memory.detour = beam::detour(evaluator, root, bar, effort).unwrap_or_default();
        }
        if let Some(&mv) = memory.detour.first().filter(|mv| moves.contains(mv)) {
            return Some(mv);
        }
        // It gives way for longer each time, but leaves twice as long to make good the loss.
        let spell = (memory.ever.age / DEADLOCK).saturating_sub(3 * u32::from(is_waiting)).min(DEADLOCK / 3);
        (memory.ever.age % DEADLOCK < spell).then(|| moves[(self.salt % moves.len() as u64) as usize])
    }

    /// The line of the best of some moves, as the level sees them.
    #[inline]
    fn think(&self, moves: &[Move], plan: &mut Vec<Move>, effort: &mut Effort<'_>) -> Vec<Move> {
        match self.level {
            Level::Beginner => self.greedy(&self.evaluator, &self.root, &self.noticed(moves), EASY_BLUR),
            Level::Easy => self.greedy(&self.evaluator, &self.root, moves, EASY_BLUR),
            _ => self.search(moves, plan, effort),
        }
    }

    /// The moves that a beginner notices, by chance, among steps, hops and short chains. It sees more only if none of
    /// those gains, so it never dawdles.
    #[inline]
    fn noticed(&self, moves: &[Move]) -> Vec<Move> {
        let (evaluator, mut moves) = (&self.evaluator, moves.to_vec());
        prefer(&mut moves, &mut |mv| evaluator.after(&self.root, mv).cost(self.army()) < self.root.cost(self.army()));
        let hops = |mv| evaluator.game.path(&self.root.position, mv).map_or(0, |path| path.len().saturating_sub(1));
        prefer(&mut moves, &mut |mv| hops(mv) <= BEGINNERS_HOPS);
        prefer(&mut moves, &mut |mv| {
            let is_step =
                mv.from().zip(mv.to()).is_none_or(|(from, to)| evaluator.game.board().distance(from, to) == 1);
            let Tuning { sight, step_sight, .. } = *self.tuning;
            let chance = if is_step { step_sight } else { (0..hops(mv)).fold(100, |chance, _| chance * sight / 100) };
            scramble(self.random_below(mv, 1 << 30) as u64) % 100 < chance
        });
        moves
    }

    /// A decided line, with what follows its move if no search has said so yet.
    #[inline]
    pub fn continued(&self, line: Vec<Move>, plan: &mut Vec<Move>, effort: &mut Effort<'_>) -> Vec<Move> {
        if line.len() == 1 { self.search(&line, plan, effort) } else { line }
    }

    /// The best line by the search that suits the position. `plan` carries a way to finish from turn to turn.
    #[inline]
    fn search(&self, moves: &[Move], plan: &mut Vec<Move>, effort: &mut Effort<'_>) -> Vec<Move> {
        let (evaluator, root) = (&self.evaluator, &self.root);
        if self.is_race {
            let found = self.race(moves, plan, effort);
            *plan = if found.cost.is_none() { found.moves.clone() } else { Vec::new() };
            return self.line_of(&found);
        }
        let nudged = Vec::from_iter(moves.iter().map(|&mv| (mv, self.random_below(mv, NUDGE))));
        let (score, line) = alpha_beta::best(evaluator, root, &nudged, self.tuning.hindrance, effort);
        // To put off a sure loss would only spoil the game.
        if alpha_beta::is_loss(score) && moves.len() > 1 { self.greedy(evaluator, root, moves, 0) } else { line }
    }

    /// The mover's quickest way that begins with one of `moves`. It is no longer than `known`, if that is such a way.
    #[inline]
    pub fn race(&self, moves: &[Move], known: &[Move], effort: &mut Effort<'_>) -> Plan {
        let (evaluator, root) = (&self.evaluator, &self.root);
        let known = Plan::finishing(evaluator, root, known).filter(|plan| moves.contains(&plan.moves[0]));
        BeamSearch { evaluator, weights: &self.tuning.race, root, openings: moves, salt: self.salt }.plan(known, effort)
    }

    /// The move that looks best at once, to an eye that overlooks up to `blur` percent of a gain. A move that gains
    /// is never passed over for one that does not.
    #[inline]
    fn greedy(&self, evaluator: &Evaluator<'_>, root: &Node, moves: &[Move], blur: u64) -> Vec<Move> {
        let mut best = (Cost::MIN, moves[0]);
        for &mv in moves {
            let gain = root.cost(self.army()) - evaluator.after(root, mv).cost(self.army());
            let score = if gain > 0 {
                gain - gain * self.random_below(mv, blur + 1) / 100
            } else {
                gain - self.random_below(mv, NUDGE)
            };
            if score > best.0 {
                best = (score, mv);
            }
        }
        vec![best.1]
    }

    /// A random number below `bound` that goes with a move.
    #[inline]
    fn random_below(&self, mv: Move, bound: u64) -> Cost {
        let [from, to] = [mv.from(), mv.to()].map(|cell| cell.map_or(0, |cell| cell.code() as u64));
        (scramble(self.salt ^ (from << 16 | to)) % bound) as Cost
    }

    /// Where armies meet in a narrow passage, the one that gives way may get a man past, but loses much ground. So a
    /// side leaves that to the others if it would win at the `limit`, or has only to close up its queue to do so.
    #[inline]
    fn holds_passage(&self) -> bool {
        let (game, position) = (self.evaluator.game, &self.root.position);
        let (side, men) = (game.turn(position).side(), game.men(position, self.army()).len() as u32);
        let distance = |side| game.armies_of(side).map(|army| game.distance(position, army)).sum::<u32>();
        let is_by_distance = matches!(game.options().rank(), Rank::Distance | Rank::Progress);
        let is_close = || is_by_distance && game.sides().all(|rival| distance(side) <= distance(rival) + men);
        let may_win = || game.side_count() > 1 && (is_close() || game.standings(position).leader() == Some(side));
        self.tuning.has_walls && !self.is_race && game.options().limit().is_some() && may_win()
    }

    #[inline]
    fn wins(&self, mv: Move) -> bool {
        let (game, position) = (self.evaluator.game, &self.root.position);
        let winner = game.outcome(&game.play_unchecked(position, mv)).and_then(|outcome| outcome.winner());
        winner == Some(game.turn(position).side())
    }

    /// Whether a move ends the game with the mover's side not in first place. To finish is no loss, unless a house rule
    /// then has the last word.
    #[inline]
    fn loses(&self, mv: Move) -> bool {
        let (game, position) = (self.evaluator.game, &self.root.position);
        let next = game.play_unchecked(position, mv);
        game.outcome(&next).is_some_and(|outcome| {
            let is_finish = game.has_finished(&next, self.army()) && outcome.reason() != Reason::HouseRule;
            !is_finish && outcome.places().of(game.turn(position).side()) != Some(1)
        })
    }

    /// A plan's moves with greedy moves of the other armies between them, for as long as they can be played.
    #[inline]
    fn line_of(&self, plan: &Plan) -> Vec<Move> {
        let (mut line, mut node, mut order) = (Vec::new(), self.root.clone(), MoveOrder::default());
        let mut own = plan.moves.iter().copied().peekable();
        while own.peek().is_some() {
            order.fill(&self.evaluator, &node);
            let next = if self.evaluator.mover(&node) == self.army() { own.next() } else { order.best() };
            let Some(mv) = next.filter(|&mv| self.evaluator.game.check_move(&node.position, mv).is_ok()) else { break };
            line.push(mv);
            node = self.evaluator.after(&node, mv);
        }
        line
    }

    #[inline]
    pub fn army(&self) -> Army {
        self.evaluator.mover(&self.root)
    }
}
