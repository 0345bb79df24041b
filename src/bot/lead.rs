//! From costs to moves: how far a side is ahead.
//!
//! Near the end, the beam search counts each army's moves. Before that, an army's cost at the end of the expected line
//! is divided by what a move gains at this stage of the game.

use alloc::vec::Vec;

use super::alpha_beta::Evaluate;
use super::beam::{BeamSearch, Plan};
use super::choice::Choice;
use super::cost::{Cost, Lead, MOST_ARMIES, MOVE, STEP};
use super::effort::Effort;
use super::move_order::MoveOrder;
use crate::{Game, Move, Side};

/// What a move gains is measured in so many rounds.
const SAMPLED_ROUNDS: usize = 10;
/// It is taken to be at least this, even in a jam.
const LEAST_GAIN: Cost = STEP / 2;
/// The moves are counted once an army seems to need fewer than this.
const NEAR_END: Lead = 6 * MOVE;

/// The moves that each army still needs.
type Needs = [Lead; MOST_ARMIES];

/// The lead of the side to move, if `line` is played. `plan` may be a way for the mover to finish.
#[inline]
pub(super) fn estimate(choice: &Choice<'_>, line: &[Move], plan: &[Move], effort: &mut Effort<'_>) -> Lead {
    let (game, position) = (choice.evaluator.game, &choice.root.position);
    let mut needs = by_costs(choice, line, effort);
    let is_near_end = game.armies().any(|army| game.is_playing(position, army) && needs[army.index()] < NEAR_END);
    if choice.is_race || is_near_end {
        needs = by_plans(choice, line[0], plan, effort).unwrap_or(needs);
    }
    let (turn, of_side) =
        (game.turn(position), |side| game.armies_of(side).map(|army| needs[army.index()]).sum::<Lead>());
    let is_rival = |side: Side| side != turn.side() && game.armies_of(side).any(|army| game.is_playing(position, army));
    // Under `reply` it is a draw to finish in the same round.
    let for_the_turn = match game.options().reply() {
        false => MOVE / 2,
        true if turn.army() == game.turn(&game.start()).army() => 0,
        true => MOVE,
    };
    let rival = game
        .sides()
        .filter(|&side| side != turn.side() && (game.side_count() == 2 || is_rival(side)))
        .map(of_side)
        .min();
    rival.map_or(0, |rival| rival + for_the_turn) - of_side(turn.side())
}

/// Plays the line, and then greedy moves. The costs are read over a whole round, so as to favour no army.
#[inline]
fn by_costs(choice: &Choice<'_>, line: &[Move], effort: &mut Effort<'_>) -> Needs {
    let (evaluator, game, round) = (&choice.evaluator, choice.evaluator.game, choice.evaluator.goals.len());
    // In a race the line has only greedy moves for the others.
    let line = if choice.is_race && round > 1 { &line[..1] } else { line };
    let first_read = line.len().max(round) - 1;
    let (mut node, mut order) = (choice.root.clone(), MoveOrder::default());
    let (mut made, mut left, mut gained, mut plies) = ([0; MOST_ARMIES], [0; MOST_ARMIES], 0, 0);
    let mut needs = [0; MOST_ARMIES];
    for ply in 0..(first_read + round).max(SAMPLED_ROUNDS * round) {
        effort.spend();
        order.fill(evaluator, &node);
        if let Some(mv) = line.get(ply).copied().or_else(|| order.best()) {
            let (army, next) = (evaluator.mover(&node), evaluator.child(&node, &order, mv));
            made[army.index()] += MOVE;
            (gained, plies) = (gained + (node.cost(army) - next.cost(army)).max(0), plies + 1);
            node = next;
        }
        for army in game.armies().filter(|_| (first_read..first_read + round).contains(&ply)) {
            needs[army.index()] += made[army.index()];
            if game.is_playing(&node.position, army) {
                let least = evaluator.least_cost(&node.position, army);
                left[army.index()] += (node.cost(army) - node.promises[army.index()] - least).max(0);
            }
        }
    }
    let gain = i64::from(gained / plies.max(1)).max(LEAST_GAIN.into());
    core::array::from_fn(|army| {
        (needs[army] + (i64::from(left[army]) * i64::from(MOVE) / gain) as Lead) / round as Lead
    })
}

/// `None` unless a way to finish is found for each army.
#[inline]
fn by_plans(choice: &Choice<'_>, first: Move, known: &[Move], effort: &mut Effort<'_>) -> Option<Needs> {
    let (game, root, mover) = (choice.evaluator.game, &choice.root.position, choice.evaluator.mover(&choice.root));
    let after = Some(game.play_unchecked(root, first)).filter(|after| game.outcome(after).is_none()).unwrap_or(*root);
    let armies =
        Vec::from_iter(game.armies().filter(|&army| game.is_playing(if army == mover { root } else { &after }, army)));
    let (mut needs, share) = ([0; MOST_ARMIES], effort.left() / armies.len().max(1) as u64);
    for army in armies {
        let position = if army == mover { *root } else { game.with_turn(&after, army)? };
        let evaluator = choice.by_targets.0.with_weights(&choice.tuning.race, &position);
        let (root, moves) = (&evaluator.appraise(&position), game.moves(&position));
        let openings = if army == mover { &[first] } else { Some(&moves[..]).filter(|moves| !moves.is_empty())? };
        let known = Plan::finishing(&evaluator, root, known).filter(|plan| army == mover && plan.moves[0] == first);
        let search =
            BeamSearch { evaluator: &evaluator, weights: &choice.tuning.race, root, openings, salt: choice.salt };
        let plan = effort.at_most(share, |effort| search.plan(known, effort));
        needs[army.index()] = plan.cost.is_none().then_some(MOVE * plan.moves.len() as Lead)?;
    }
    Some(needs)
}
