//! What a position is worth, in moves: the choice, the estimate and the proof, on one budget.
//!
//! Near the end, the beam search counts each army's moves. Before that, an army's cost at the end of the expected line
//! is divided by what a move gains at this stage of the game. Near a `limit`, the game is played out and ranked.

use alloc::vec::Vec;

use super::alpha_beta::Evaluate;
use super::beam::{BeamSearch, Plan};
use super::choice::Choice;
use super::cost::{Cost, Lead, MOST_ARMIES, MOVE, STEP};
use super::effort::Effort;
use super::evaluation::MoveOrder;
use super::memory::Memory;
use super::proof::{self, Proof};
use crate::options::Rank;
use crate::{Army, Game, Move, Outcome, Position, Reason, Variant};

/// A good move, with its lead and the play that is expected after it. See [`Bot::hints`](super::Bot::hints).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hint {
    #[cfg_attr(feature = "serde", serde(with = "in_moves"))]
    lead: Lead,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "some_moves"))]
    line: Vec<Move>,
}

impl Hint {
    /// The move.
    pub fn mv(&self) -> Move {
        self.line[0]
    }

    /// The [lead](Analysis::lead) of the side that makes the move. It is never more than that of the hint before.
    pub fn lead(&self) -> f32 {
        self.lead as f32 / MOVE as f32
    }

    /// The move, and then the moves that the bot expects from all armies. You can play them in this order.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// What a position is worth to the side to move. See [`Bot::analyze`](super::Bot::analyze).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Analysis {
    #[cfg_attr(feature = "serde", serde(with = "in_moves"))]
    pub(super) lead: Lead,
    proof: Option<Proof>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "some_moves"))]
    line: Vec<Move>,
    nodes: u64,
}

impl Analysis {
    /// By how many moves the side is ahead of its nearest rival, or if negative behind. It is the moves that the rival
    /// still needs, less its own, plus ½ for having the turn. So it is 0.5 if the side will win by one turn, and −0.5
    /// if it will lose by one. In a solitaire it is minus the moves that are left. When a `limit` is about to end the
    /// game, it is the margin in the ranking that decides it.
    ///
    /// The number is an estimate. If there is a [`proof`](Self::proof), its sign is sure, and in a solitaire it is
    /// exact.
    pub fn lead(&self) -> f32 {
        self.lead as f32 / MOVE as f32
    }

    /// How the game must end, if the bot has proved it by trying every defence. `None` means that there is only an
    /// estimate.
    pub fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// The best move. If a win is proven, no move wins sooner.
    pub fn mv(&self) -> Move {
        self.line[0]
    }

    /// The best move, and then the moves that the bot expects from all armies. You can play them in this order.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The nodes that were searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Serde has a lead in moves, as the methods give it.
#[cfg(feature = "serde")]
pub(super) mod in_moves {
    use super::{Lead, MOVE};

    pub fn serialize<S: serde::Serializer>(lead: &Lead, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(*lead) / f64::from(MOVE))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Lead, D::Error> {
        serde::Deserialize::deserialize(deserializer).map(|moves: f64| libm::round(moves * f64::from(MOVE)) as Lead)
    }
}

#[cfg(feature = "serde")]
fn some_moves<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Move>, D::Error> {
    let line: Vec<Move> = serde::Deserialize::deserialize(deserializer)?;
    if line.is_empty() { Err(serde::de::Error::invalid_length(0, &"a line of at least one move")) } else { Ok(line) }
}

/// Each pass has this many times the nodes of the one before, so that a stop at any time finds a whole analysis.
const GROWTH: u64 = 8;
const SMALLEST_PASS: u64 = 2000;

#[inline]
pub(super) fn hints(choice: &Choice<'_>, memory: &Memory, count: usize, budget: u64) -> Vec<Hint> {
    let (mut moves, mut hints) = (choice.fair_moves(), Vec::<Hint>::new());
    while hints.len() < count && !moves.is_empty() {
        let (mut memory, never) = (memory.clone(), &mut |_| false);
        let effort = &mut Effort::new(u64::MAX, never);
        let line = effort.at_most(budget, |effort| choice.decide(moves.clone(), &mut memory, effort));
        let line = effort.at_most(budget / 2, |effort| choice.continued(line, &mut memory.plan, effort));
        let lead = effort.at_most(budget / 4, |effort| estimate(choice, &line, &memory.plan, effort));
        moves.retain(|&mv| mv != line[0]);
        hints.push(Hint { lead: hints.last().map_or(lead, |better| lead.min(better.lead)), line });
    }
    hints
}

/// The analysis of a position in which the mover makes the best move, or else the move `only`. `plan` may be a way for
/// the mover to finish, and in a race it becomes the best that is known.
#[inline]
pub(super) fn analyze(
    choice: &Choice<'_>,
    only: Option<Move>,
    plan: &mut Vec<Move>,
    effort: &mut Effort<'_>,
) -> Analysis {
    let (budget, before) = (effort.left(), effort.used());
    let mut memory = Memory::default();
    core::mem::swap(&mut memory.plan, plan);
    let mut divisor = GROWTH.pow((budget / SMALLEST_PASS).max(1).ilog(GROWTH));
    let mut best = effort.at_most(budget / divisor, |effort| pass(choice, only, &mut memory, effort));
    while divisor > 1 && best.proof.is_none() && effort.left() > 0 {
        divisor /= GROWTH;
        let next = effort.at_most(budget / divisor, |effort| pass(choice, only, &mut memory, effort));
        if !effort.is_stopped() {
            best = next;
        }
    }
    *plan = memory.plan;
    Analysis { nodes: effort.used() - before, ..best }
}

#[inline]
fn pass(choice: &Choice<'_>, only: Option<Move>, memory: &mut Memory, effort: &mut Effort<'_>) -> Analysis {
    let (game, position, eighth) = (choice.evaluator.game, &choice.root.position, effort.left() / 8);
    let moves = only.map_or_else(|| choice.fair_moves(), |mv| [mv].into());
    let line = effort.at_most(4 * eighth, |effort| {
        let line = choice.decide(moves, memory, effort);
        choice.continued(line, &mut memory.plan, effort)
    });
    let lead = effort.at_most(3 * eighth, |effort| estimate(choice, &line, &memory.plan, effort));

    // The nodes of a proof are slow, so it gets few unless the end is in sight.
    let end = line.iter().fold(*position, |position, &mv| game.play_unchecked(&position, mv));
    let nodes = if game.outcome(&end).is_some() { effort.left() } else { eighth };
    // Of equal moves, the proof takes the first.
    let mut moves = Vec::from([line[0]]);
    moves.extend(game.best_first(position).map(|(mv, _)| mv).filter(|&mv| only.is_none() && mv != line[0]));
    let prove = |effort: &mut Effort<'_>| proof::prove(&choice.evaluator, &choice.history, position, &moves, effort);
    let (proof, proven_line) = effort.at_most(nodes, prove).unzip();
    let lead = match proof {
        Some(Proof::Win(moves)) if game.side_count() == 1 => -MOVE * moves as Lead,
        Some(Proof::Win(_)) => lead.max(MOVE / 2),
        Some(Proof::Loss(_)) => lead.min(-MOVE / 2),
        None => lead,
    };
    // To put off a sure loss would only spoil the game, so only a win changes the line.
    let line = proven_line.filter(|_| matches!(proof, Some(Proof::Win(_)))).unwrap_or(line);
    Analysis { lead, proof, line, nodes: 0 }
}

/// What a move gains is measured in so many rounds of greedy play.
const SAMPLED_ROUNDS: usize = 16;
/// The costs are averaged over up to so many rounds at the end of the line. One round wavers a quarter more.
const READ_ROUNDS: usize = 3;
/// The moves are counted once an army seems to need fewer than this.
const NEAR_END: Lead = 6 * MOVE;
const HOPELESS: Lead = 100 * MOVE;

/// The moves that each army still needs.
type Needs = [Lead; MOST_ARMIES];

/// The lead of the side to move, if `line` is played. `plan` may be a way for the mover to finish.
#[inline]
fn estimate(choice: &Choice<'_>, line: &[Move], plan: &[Move], effort: &mut Effort<'_>) -> Lead {
    let (game, position) = (choice.evaluator.game, &choice.root.position);
    let lead = at_limit(choice, line, effort).unwrap_or_else(|| {
        let needs = by_costs(choice, line, effort);
        let is_near_end = game.armies().any(|army| game.is_playing(position, army) && needs[army.index()] < NEAR_END);
        let counted = if choice.is_race || is_near_end { by_plans(choice, line[0], plan, effort) } else { None };
        lead(game, position, &counted.unwrap_or(needs))
    });
    // A move that ends the game leaves no doubt about the sign.
    let next = game.play_unchecked(position, line[0]);
    let repeated = choice.history.would_draw(game, &next).then(|| game.drawn_outcome(&next, Reason::Repetition));
    match game.outcome(&next).or(repeated) {
        Some(outcome) if game.side_count() > 1 => agreeing_with(outcome, choice, lead),
        _ => lead,
    }
}

/// The nearest lead whose sign says how an outcome places the side to move.
#[inline]
fn agreeing_with(outcome: Outcome, choice: &Choice<'_>, lead: Lead) -> Lead {
    let side = choice.evaluator.game.turn(&choice.root.position).side();
    match outcome.places().of(side) {
        _ if outcome.winner() == Some(side) => lead.max(MOVE / 2),
        Some(1) => 0,
        _ => lead.min(-MOVE / 2),
    }
}

/// The margin in the ranking, if the line and then greedy moves reach a `limit` that is near.
#[inline]
fn at_limit(choice: &Choice<'_>, line: &[Move], effort: &mut Effort<'_>) -> Option<Lead> {
    let (evaluator, game) = (&choice.evaluator, choice.evaluator.game);
    let mut node = choice.is_near_limit.then(|| choice.root.clone())?;
    let (mut line, mut order) = (line.iter().copied(), MoveOrder::default());
    for _ in 0..SAMPLED_ROUNDS * evaluator.goals.len() {
        effort.spend();
        order.fill(evaluator, &node);
        let Some(mv) = line.next().or_else(|| order.best()) else { break };
        node = evaluator.after(&node, mv);
    }
    let (end, mover) = (&node.position, game.turn(&choice.root.position).side());
    let outcome = game.outcome(end).filter(|outcome| outcome.reason() == Reason::Limit)?;
    // A man in the goal is worth a move. So are two steps, except in Salta, where hops are rare.
    let worth = |army| match game.options().rank() {
        Rank::Count => MOVE * game.men_in_goal(end, army) as Lead,
        Rank::Equal => 0,
        _ => -MOVE * game.distance(end, army) as Lead / if evaluator.has_distinct_men { 1 } else { 2 },
    };
    let rival = game.sides().filter(|&side| side != mover).min_by_key(|&side| outcome.places().of(side))?;
    let [own, theirs] = [mover, rival].map(|side| game.armies_of(side).map(worth).sum::<Lead>());
    Some(agreeing_with(outcome, choice, own - theirs))
}

#[inline]
fn lead(game: &Variant, position: &Position, needs: &Needs) -> Lead {
    let turn = game.turn(position);
    let of_side = |side| game.armies_of(side).map(|army| needs[army.index()]).sum::<Lead>();
    // Under `reply` it is a draw to finish in the same round, so a rival that has finished still counts.
    let (for_the_turn, may_have_finished) = match game.options().reply() {
        false => (MOVE / 2, false),
        true => (if turn == game.turn(&game.start()) { 0 } else { MOVE }, true),
    };
    let counts = |side| may_have_finished || game.armies_of(side).any(|army| game.is_playing(position, army));
    let rival = game.sides().filter(|&side| side != turn.side() && counts(side)).map(of_side).min();
    rival.map_or(0, |rival| rival + for_the_turn) - of_side(turn.side())
}

/// Plays the line, and then greedy moves. The costs are read over whole rounds, so as to favour no army.
#[inline]
fn by_costs(choice: &Choice<'_>, line: &[Move], effort: &mut Effort<'_>) -> Needs {
    let (evaluator, game, round) = (&choice.evaluator, choice.evaluator.game, choice.evaluator.goals.len());
    // In a race the line has only greedy moves for the others.
    let line = if choice.is_race && round > 1 { &line[..1] } else { line };
    let readings = round * (line.len() / round).clamp(1, READ_ROUNDS);
    let (first_read, gain) = ((line.len() + 1).saturating_sub(readings).max(round - 1), usual_gain(choice, effort));
    let (mut node, mut order) = (choice.root.clone(), MoveOrder::default());
    let (mut made, mut needs) = ([0; MOST_ARMIES], [0; MOST_ARMIES]);
    for ply in 0..first_read + readings {
        effort.spend();
        order.fill(evaluator, &node);
        if let Some(mv) = line.get(ply).copied().or_else(|| order.best()) {
            made[evaluator.mover(&node).index()] += MOVE;
            node = evaluator.child(&node, &order, mv);
        }
        for army in game.armies().filter(|_| ply >= first_read) {
            let left = node.cost(army) - node.promises[army.index()] - evaluator.least_cost(&node.position, army);
            let left = if game.is_playing(&node.position, army) {
                (left * MOVE / gain).max(MOVE)
            } else {
                once_out(game, &node.position, army)
            };
            needs[army.index()] += made[army.index()] + left;
        }
    }
    needs.map(|sum| sum / readings as Lead)
}

/// What an army needs that no longer plays. Under a house rule it may have lost all its men.
#[inline]
fn once_out(game: &Variant, position: &Position, army: Army) -> Lead {
    if game.has_finished(position, army) { 0 } else { HOPELESS }
}

/// It does not depend on the line, so that two moves are measured alike. Moves that gain nothing, as in a jam, do not
/// count.
#[inline]
pub(super) fn usual_gain(choice: &Choice<'_>, effort: &mut Effort<'_>) -> Cost {
    let (evaluator, mut node, mut order) = (&choice.evaluator, choice.root.clone(), MoveOrder::default());
    let (mut gained, mut moves) = (STEP, 1);
    for _ in 0..SAMPLED_ROUNDS * evaluator.goals.len() {
        effort.spend();
        order.fill(evaluator, &node);
        let Some(mv) = order.best() else { break };
        let (army, next) = (evaluator.mover(&node), evaluator.after(&node, mv));
        if next.cost(army) + STEP / 4 < node.cost(army) {
            (gained, moves) = (gained + node.cost(army) - next.cost(army), moves + 1);
        }
        node = next;
    }
    gained / moves
}

/// `None` unless a way to finish is found for each army.
#[inline]
fn by_plans(choice: &Choice<'_>, first: Move, known: &[Move], effort: &mut Effort<'_>) -> Option<Needs> {
    let (game, root, mover) = (choice.evaluator.game, choice.root.position, choice.evaluator.mover(&choice.root));
    let after = Some(game.play_unchecked(&root, first)).filter(|after| game.outcome(after).is_none()).unwrap_or(root);
    let start_of = |army: Army| Some((army, if army == mover { root } else { game.with_turn(&after, army)? }));
    let (mut starts, mut needs) = (Vec::from_iter(game.armies().filter_map(start_of)), [0; MOST_ARMIES]);
    game.armies().for_each(|army| needs[army.index()] = once_out(game, &after, army));
    if known.first() == Some(&first) && Plan::finishing(&choice.evaluator, &choice.root, known).is_some() {
        needs[mover.index()] = MOVE * known.len() as Lead;
        starts.retain(|start| start.0 != mover);
    }
    let (weights, share) = (&choice.tuning.race, effort.left() / starts.len().max(1) as u64);
    for (army, position) in starts {
        let evaluator = &choice.by_targets.0.with_weights(weights, &position);
        let (root, moves) = (&evaluator.appraise(&position), game.moves(&position));
        let openings = if army == mover { &[first] } else { Some(&moves[..]).filter(|moves| !moves.is_empty())? };
        let search = BeamSearch { evaluator, weights, root, openings, salt: choice.salt };
        let plan = effort.at_most(share, |effort| search.plan(None, effort));
        needs[army.index()] = plan.cost.is_none().then_some(MOVE * plan.moves.len() as Lead)?;
    }
    Some(needs)
}
