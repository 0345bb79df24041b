//! What a move or a position is worth: the choice, the estimate and the proof, on one budget.

use alloc::vec::Vec;

use super::advice::{Analysis, Estimate, Proof};
use super::choice::Choice;
use super::cost::{Lead, MOVE};
use super::effort::Effort;
use super::memory::Memory;
use super::{lead, proof};
use crate::{Game, Move};

/// Each pass has this many times the nodes of the one before, so that a stop at any time finds a whole analysis.
const GROWTH: u64 = 8;
const SMALLEST_PASS: u64 = 2000;

/// The analysis of a position in which the mover makes the best move, or else the move `only`.
#[inline]
pub(super) fn analyze(choice: &Choice<'_>, only: Option<Move>, effort: &mut Effort<'_>) -> Analysis {
    let budget = effort.left();
    let mut divisor = GROWTH.pow((budget / SMALLEST_PASS).max(1).ilog(GROWTH));
    let mut best = effort.at_most(budget / divisor, |effort| pass(choice, only, effort));
    while divisor > 1 && best.proof.is_none() && effort.left() > 0 {
        divisor /= GROWTH;
        let next = effort.at_most(budget / divisor, |effort| pass(choice, only, effort));
        if !effort.is_stopped() {
            best = next;
        }
    }
    Analysis { nodes: effort.used(), ..best }
}

#[inline]
fn pass(choice: &Choice<'_>, only: Option<Move>, effort: &mut Effort<'_>) -> Analysis {
    let (game, position, eighth) = (choice.evaluator.game, &choice.root.position, effort.left() / 8);
    let (moves, mut memory) = (only.map_or_else(|| choice.fair_moves(), |mv| [mv].into()), Memory::default());
    let line = effort.at_most(4 * eighth, |effort| {
        let line = choice.decide(moves, &mut memory, effort);
        choice.continued(line, &mut memory.plan, effort)
    });
    let estimate = effort.at_most(3 * eighth, |effort| lead::estimate(choice, &line, &memory.plan, effort));

    // The nodes of a proof are slow, so it gets few unless the end is in sight.
    let end = line.iter().fold(*position, |position, &mv| game.play_unchecked(&position, mv));
    let nodes = if game.outcome(&end).is_some() { effort.left() } else { eighth };
    // Of equal moves, the proof takes the first.
    let mut moves = Vec::from([line[0]]);
    moves.extend(game.moves(position).into_iter().filter(|&mv| only.is_none() && mv != line[0]));
    let (proof, proven_line) =
        effort.at_most(nodes, |effort| proof::prove(&choice.evaluator, position, &moves, effort)).unzip();
    let (least, most) = match proof {
        Some(Proof::Win(moves)) if game.side_count() == 1 => (-MOVE * moves as Lead, -MOVE * moves as Lead),
        Some(Proof::Win(_)) => (MOVE / 2, Lead::MAX),
        Some(Proof::Loss(_)) => (Lead::MIN, -MOVE / 2),
        None => (Lead::MIN, Lead::MAX),
    };
    let within = |lead: Lead| lead.clamp(least, most);
    let estimate = Estimate { rough: within(estimate.rough), counted: estimate.counted.map(within) };
    // To put off a sure loss would only spoil the game, so only a win changes the line.
    let line = proven_line.filter(|_| matches!(proof, Some(Proof::Win(_)))).unwrap_or(line);
    Analysis { estimate, proof, line, nodes: 0 }
}

/// What it cost to play the move of `played`, and not that of `best`. Like is compared with like.
#[inline]
pub(super) fn cost(best: &Analysis, played: &Analysis) -> Lead {
    let cost = match (best.proof, played.proof, best.estimate.counted.zip(played.estimate.counted)) {
        (Some(Proof::Win(soonest)), Some(Proof::Win(moves)), _) => MOVE * (moves as Lead - soonest as Lead),
        (.., Some((best, played))) => best - played,
        _ => best.estimate.rough - played.estimate.rough,
    };
    cost.max(0)
}
