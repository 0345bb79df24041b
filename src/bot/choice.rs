//! One turn: which moves come into question, and which search decides between them.

use alloc::vec;
use alloc::vec::Vec;

use super::effort::{Effort, scramble};
use super::hint::Hint;
use super::judge::{Judge, Node};
use super::level::Level;
use super::manners::{self, prefer};
use super::memory::Memory;
use super::race::{Plan, Race};
use super::style::Style;
use super::survey::Survey;
use super::units::{Cost, STEP};
use super::{detour, lookahead};
use crate::options::GoalLock;
use crate::{Army, Game, Move, Outcome};

/// After so many moves that got an army nowhere, it looks for a detour.
const PATIENCE: u32 = 3;
/// After so many, it stops minding the others, and only tries to get on.
const JAM: u32 = 10;
/// After so many it is in a deadlock with another army, and gives way now and then.
const DEADLOCK: u32 = 16;
/// In so many rounds before the `limit`, only the outcome counts.
const LAST_ROUNDS: u32 = 6;
/// The percentage of a move's gain that `Easy` may overlook, and that any level may in a jam, so as to vary its play.
const EASY_BLUR: u64 = 80;
const JAM_BLUR: u64 = 25;
/// Up to so much is added to each move's score, to decide between equals.
const NUDGE: u64 = 8;

pub(super) struct Choice<'a> {
    pub level: Level,
    pub style: &'a Style,
    pub salt: u64,
    /// Whether the army to move has passed the others.
    pub is_race: bool,
    pub judge: Judge<'a>,
    pub root: Node,
    /// The same two by each man's own target, which is the measure of progress.
    pub by_targets: (Judge<'a>, Node),
}

impl Choice<'_> {
    /// The moves that the bot would consider at all. Empty only when the game is over.
    #[inline]
    pub fn fair_moves(&self) -> Vec<Move> {
        let mut survey = Survey::default();
        survey.take(&self.judge, &self.root);
        survey.moves.to_vec()
    }

    /// The move to play, of the fair ones.
    #[inline]
    pub fn decide(&self, mut moves: Vec<Move>, memory: &mut Memory, effort: &mut Effort<'_>) -> Move {
        let (game, position, (judge, root)) = (self.judge.game, &self.root.position, &self.by_targets);
        if game.check_move(position, Move::SALTA).is_ok() {
            return Move::SALTA;
        }
        if let Some(&mv) = moves.iter().find(|&&mv| self.finishes(mv)) {
            return mv;
        }
        if self.is_near_limit() {
            return self.think(&moves, &mut memory.plan, effort).mv();
        }
        prefer(&mut moves, &mut |mv| !self.loses(mv));
        manners::clear_out(judge, root, &mut moves);
        // Men that are locked in their goal could not make way later.
        let must_make_way = memory.ever.age >= PATIENCE || game.options().goal_lock() != GoalLock::Off;
        let is_waiting = must_make_way && manners::let_out(judge, root, &mut moves);
        if let Some(mv) = self.unjam(&moves, is_waiting, memory, effort) {
            return mv;
        }
        let may_repeat = |mv| game.repetition_limit().is_none() && judge.change(root, self.army(), mv) < 0;
        let is_new = |mv| !memory.positions.contains(&game.position_hash(&game.play_unchecked(position, mv)));
        prefer(&mut moves, &mut |mv| may_repeat(mv) || is_new(mv));
        match *moves {
            [only] => only,
            _ if memory.ever.age >= JAM && memory.plan.is_empty() => self.glance(judge, root, &moves, JAM_BLUR).mv(),
            _ => self.think(&moves, &mut memory.plan, effort).mv(),
        }
    }

    /// A move for an army that is getting nowhere.
    #[inline]
    fn unjam(&self, moves: &[Move], is_waiting: bool, memory: &mut Memory, effort: &mut Effort<'_>) -> Option<Move> {
        let (judge, root) = &self.by_targets;
        if memory.ever.age < DEADLOCK && Plan::finishing(judge, root, &memory.plan).is_some() {
            return None;
        }
        if memory.detour.is_empty() && memory.since_detour.age >= PATIENCE {
            let bar = core::mem::take(&mut memory.since_detour).cost?;
            memory.detour = detour::find(judge, root, bar, effort).unwrap_or_default();
        }
        if let Some(&mv) = memory.detour.first().filter(|mv| moves.contains(mv)) {
            return Some(mv);
        }
        // It gives way for longer each time, but leaves twice as long to make good the loss.
        let spell = (memory.ever.age / DEADLOCK).saturating_sub(3 * u32::from(is_waiting)).min(DEADLOCK / 3);
        (memory.ever.age % DEADLOCK < spell).then(|| moves[(self.salt % moves.len() as u64) as usize])
    }

    /// The best of some moves, by the search that suits the position. `plan` carries a way to finish from turn to turn.
    #[inline]
    pub fn think(&self, moves: &[Move], plan: &mut Vec<Move>, effort: &mut Effort<'_>) -> Hint {
        let (judge, root) = (&self.judge, &self.root);
        if self.level == Level::Easy {
            return self.glance(judge, root, moves, EASY_BLUR);
        }
        if self.is_race && !self.is_near_limit() {
            let known = Plan::finishing(judge, root, plan).filter(|plan| moves.contains(&plan.moves[0]));
            let found =
                Race { judge, weights: &self.style.race, root, openings: moves, salt: self.salt }.plan(known, effort);
            *plan = if found.cost.is_none() { found.moves.clone() } else { Vec::new() };
            return self.hint_of(&found);
        }
        let nudged = Vec::from_iter(moves.iter().map(|&mv| (mv, self.lot(mv, NUDGE))));
        let hint = lookahead::best(judge, root, &nudged, self.style.hindrance, effort);
        if lookahead::is_loss(hint.score) {
            // To put off a sure loss would only spoil the game.
            return Hint { score: hint.score, ..self.glance(judge, root, moves, 0) };
        }
        hint
    }

    /// The move that looks best at once, to an eye that overlooks up to `blur` percent of a gain. A move that gains
    /// is never passed over for one that does not.
    #[inline]
    fn glance(&self, judge: &Judge<'_>, root: &Node, moves: &[Move], blur: u64) -> Hint {
        let mut best = Hint { score: Cost::MIN, line: vec![moves[0]] };
        for &mv in moves {
            let gain = root.cost(self.army()) - judge.after(root, mv).cost(self.army());
            let score = if gain > 0 { gain - gain * self.lot(mv, blur + 1) / 100 } else { gain - self.lot(mv, NUDGE) };
            if score > best.score {
                (best.score, best.line[0]) = (score, mv);
            }
        }
        best
    }

    /// A random number below `bound` that goes with a move.
    #[inline]
    fn lot(&self, mv: Move, bound: u64) -> Cost {
        (scramble(self.salt ^ u64::from(self.judge.game.action_index(mv).unwrap_or(0))) % bound) as Cost
    }

    #[inline]
    fn is_near_limit(&self) -> bool {
        let game = self.judge.game;
        let round = game.round(&self.root.position);
        game.side_count() > 1 && game.options().limit().is_some_and(|last| round.saturating_add(LAST_ROUNDS) > last)
    }

    /// Whether a move wins the game, or finishes the army and lets the game go on.
    #[inline]
    fn finishes(&self, mv: Move) -> bool {
        let (game, position) = (self.judge.game, &self.root.position);
        let next = game.play_unchecked(position, mv);
        match game.outcome(&next) {
            Some(outcome) if game.side_count() > 1 && outcome.winner() == Some(game.turn(position).side()) => true,
            _ => game.has_finished(&next, self.army()) && !self.loses(mv),
        }
    }

    /// Whether a move ends the game with the mover's side unfinished and not in first place.
    #[inline]
    fn loses(&self, mv: Move) -> bool {
        let (game, position) = (self.judge.game, &self.root.position);
        let next = game.play_unchecked(position, mv);
        let is_behind = |outcome: Outcome| outcome.places().of(game.turn(position).side()) != Some(1);
        !game.has_finished(&next, self.army()) && game.outcome(&next).is_some_and(is_behind)
    }

    /// A plan's moves with greedy moves of the other armies between them, for as long as they can be played.
    #[inline]
    fn hint_of(&self, plan: &Plan) -> Hint {
        let (mut line, mut node, mut survey) = (Vec::new(), self.root.clone(), Survey::default());
        let mut own = plan.moves.iter().copied().peekable();
        while own.peek().is_some() {
            survey.take(&self.judge, &node);
            let next = if self.judge.mover(&node) == self.army() { own.next() } else { survey.best() };
            let Some(mv) = next.filter(|&mv| self.judge.game.check_move(&node.position, mv).is_ok()) else { break };
            line.push(mv);
            node = self.judge.after(&node, mv);
        }
        let left = plan.cost.map_or(0, |cost| cost.min(100_000 * STEP) + 100 * STEP);
        Hint { score: -STEP * plan.moves.len() as Cost - left, line }
    }

    #[inline]
    fn army(&self) -> Army {
        self.judge.mover(&self.root)
    }
}
