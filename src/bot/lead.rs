//! From costs to moves: how far a side is ahead.
//!
//! Near the end, the beam search counts each army's moves. Before that, an army's cost at the end of the expected line
//! is divided by what a move gains at this stage of the game.

use alloc::vec::Vec;

use super::advice::Estimate;
use super::alpha_beta::Evaluate;
use super::beam::{BeamSearch, Plan};
use super::choice::Choice;
use super::cost::{Cost, Lead, MOST_ARMIES, MOVE, STEP};
use super::effort::Effort;
use super::move_order::MoveOrder;
use crate::{Army, Game, Move, Position, Variant};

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
pub(super) fn estimate(choice: &Choice<'_>, line: &[Move], plan: &[Move], effort: &mut Effort<'_>) -> Estimate {
    let (game, position) = (choice.evaluator.game, &choice.root.position);
    let needs = by_costs(choice, line, effort);
    let is_near_end = game.armies().any(|army| game.is_playing(position, army) && needs[army.index()] < NEAR_END);
    let counted = if choice.is_race || is_near_end { by_plans(choice, line[0], plan, effort) } else { None };
    Estimate { rough: lead(game, position, &needs), counted: counted.map(|needs| lead(game, position, &needs)) }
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
fn usual_gain(choice: &Choice<'_>, effort: &mut Effort<'_>) -> Cost {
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
