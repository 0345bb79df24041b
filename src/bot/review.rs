//! What each move of a game cost.
//!
//! A review knows how the game went on. It works from the last move backwards, and the play that followed a move is the
//! first thing that the search tries in its defence. Each move is compared with the best at the same depth. Then the
//! moves that seem bad get a harder look, the worst first, since most of them only seem so.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::alpha_beta;
use super::analysis::{self, Analysis};
use super::beam::Plan;
use super::choice::{Choice, Knowledge};
use super::cost::{Cost, Lead, MOVE};
use super::effort::{Effort, Level};
use super::memory::{History, counted};
use super::proof::Proof;
use crate::record::Action;
use crate::{Game, Move, Position};

/// The least costs of the grades. Below the first, a cost is within the noise of the estimates.
const INACCURATE: Lead = 40;
const MISTAKE: Lead = 150;
const BLUNDER: Lead = 300;
/// A move that seems to cost so much gets a harder look.
const SUSPECT: Lead = 20;
/// How many budgets each of the harder looks takes.
const HARDER_LOOKS: [u64; 2] = [3, 16];
/// In all, a review takes at most this percentage of a budget for each move. A shorter game counts as so many moves.
const ALLOWANCE: u64 = 210;
const SHORTEST_GAME: usize = 20;
/// So many plies of the game's sequel are tried first.
const SEQUEL: usize = 16;

/// How good a move was. It prints as its [`key`](Self::key). The grades are ordered from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Grade {
    /// The bot knows no move that is clearly better.
    Fine,
    /// It lost about one move.
    Inaccurate,
    /// It lost about two moves.
    Mistake,
    /// It lost three moves or more, or it threw the game away.
    Blunder,
}

impl Grade {
    /// A stable word to translate the grade by: `fine`, `inaccurate`, `mistake` or `blunder`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Fine => "fine",
            Self::Inaccurate => "inaccurate",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

impl fmt::Display for Grade {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

/// What one move of a game cost. See [`Bot::review`](super::Bot::review).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Review {
    ply: usize,
    played: Move,
    #[cfg_attr(feature = "serde", serde(with = "analysis::in_moves"))]
    cost: Lead,
    analysis: Analysis,
}

impl Review {
    /// The move's index in [`Record::actions`](crate::Record::actions).
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The move that was played.
    pub fn played(&self) -> Move {
        self.played
    }

    /// How good the move was.
    pub fn grade(&self) -> Grade {
        match self.cost {
            ..INACCURATE => Grade::Fine,
            INACCURATE..MISTAKE => Grade::Inaccurate,
            MISTAKE..BLUNDER => Grade::Mistake,
            _ => Grade::Blunder,
        }
    }

    /// How many moves of [`lead`](Analysis::lead) it lost, compared with the best move. A doubtful estimate is lowered
    /// in the player's favour. A fine move costs 0, and one that throws the game away at least 3.
    pub fn cost(&self) -> f32 {
        self.cost as f32 / MOVE as f32
    }

    /// The best move, unless the one that was played is fine.
    pub fn better(&self) -> Option<Move> {
        (self.grade() > Grade::Fine).then(|| self.analysis.mv())
    }

    /// The analysis of the position before the move.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }
}

/// A move under review, and what is known in its defence.
struct Case {
    review: Review,
    /// The move, and the play of all armies after it.
    sequel: Vec<Move>,
    /// The shortest way to finish that begins with the move, and the shortest of all. They are empty outside a race.
    plan: Vec<Move>,
    best_plan: Vec<Move>,
}

/// `positions` has the position before each action. `budget` is that of one move.
#[inline]
pub(super) fn review(
    knowledge: &Knowledge,
    positions: &[Position],
    actions: &[Action],
    budget: u64,
    effort: &mut Effort<'_>,
) -> Vec<Review> {
    let game = &knowledge.game;
    let choice_at = |ply: usize| {
        let course = game.repetition_limit().map(|_| counted(&positions[..=ply], &actions[..ply]));
        knowledge.choice(&positions[ply], History::of(game, &course.unwrap_or_default()), Level::Hard)
    };
    let (mut cases, mut sequel, mut plans) = (Vec::new(), Vec::new(), vec![Vec::new(); game.armies().len()]);
    for (ply, action) in actions.iter().enumerate().rev() {
        let Some(played) = action.as_move() else {
            sequel.clear();
            continue;
        };
        let choice = choice_at(ply);
        let plan = &mut plans[choice.army().index()];
        sequel.insert(0, played);
        sequel.truncate(SEQUEL);
        plan.insert(0, played);
        let mut best_plan = plan.clone();
        let analysis = effort.at_most(budget, |effort| analysis::analyze(&choice, None, &mut best_plan, effort));
        let review = Review { ply, played, cost: 0, analysis };
        let mut case = Case { review, sequel: sequel.clone(), plan: plan.clone(), best_plan };
        effort.at_most(budget / 2, |effort| case.look(&choice, effort));
        if effort.is_stopped() {
            break;
        }
        if Plan::finishing(&choice.evaluator, &choice.root, &case.best_plan).is_some() {
            plan.clone_from(&case.best_plan);
        }
        cases.push(case);
    }
    let allowance = (cases.len().max(SHORTEST_GAME) as u64 * ALLOWANCE / 100).saturating_mul(budget);
    for nodes in HARDER_LOOKS.map(|budgets| budget.saturating_mul(budgets)) {
        cases.sort_by_key(|case| -case.review.cost);
        for case in cases.iter_mut().take_while(|case| case.review.cost >= SUSPECT) {
            if effort.used().saturating_add(nodes) <= allowance && !effort.is_stopped() {
                effort.at_most(nodes, |effort| case.look(&choice_at(case.review.ply), effort));
            }
        }
    }
    cases.sort_by_key(|case| case.review.ply);
    let without_noise =
        |review: Review| if review.grade() == Grade::Fine { Review { cost: 0, ..review } } else { review };
    cases.into_iter().map(|case| without_noise(case.review)).collect()
}

impl Case {
    /// Finds the move's cost afresh, with all the effort that is left.
    #[inline]
    fn look(&mut self, choice: &Choice<'_>, effort: &mut Effort<'_>) {
        if self.review.played == self.review.analysis.mv() {
            return;
        }
        let (game, position) = (choice.evaluator.game, &choice.root.position);
        let next = game.play_unchecked(position, self.review.played);
        let ends = game.outcome(&next).is_some() || choice.history.would_draw(game, &next);
        let cost = if ends || self.review.analysis.proof().is_some() || choice.is_near_limit {
            None
        } else if choice.is_race {
            self.by_plans(choice, effort).or_else(|| self.by_margins(choice, effort))
        } else {
            self.by_margins(choice, effort)
        };
        let cost = cost.unwrap_or_else(|| self.by_analyses(choice, ends, effort)).max(0);
        if !effort.is_stopped() {
            self.review.cost = cost;
        }
    }

    /// In a race, by how many moves the way to finish got longer.
    #[inline]
    fn by_plans(&mut self, choice: &Choice<'_>, effort: &mut Effort<'_>) -> Option<Lead> {
        let (played, best) = (self.review.played, self.review.analysis.mv());
        let mut shorten = |plan: &mut Vec<Move>, mv, nodes| {
            let found = effort.at_most(nodes, |effort| choice.race(&[mv], plan, effort));
            found.cost.is_none().then(|| *plan = found.moves)
        };
        shorten(&mut self.best_plan, best, 0)?;
        shorten(&mut self.plan, played, u64::MAX)?;
        let cost = MOVE * (self.plan.len() as Lead - self.best_plan.len() as Lead);
        if cost < 0 {
            self.best_plan.clone_from(&self.plan);
        }
        Some(cost)
    }

    /// While the armies can meet, by the margin on which the search's depths agree, since each of them wavers.
    #[inline]
    fn by_margins(&mut self, choice: &Choice<'_>, effort: &mut Effort<'_>) -> Option<Lead> {
        let lines = [self.review.analysis.line(), &self.sequel];
        let gain = analysis::usual_gain(choice, effort);
        let margins = alpha_beta::margins(&choice.evaluator, &choice.root, lines, choice.tuning.hindrance, effort)?;
        let mean = margins.iter().sum::<Cost>().checked_div(margins.len() as Cost)?;
        let doubt = margins.iter().map(|margin| (margin - mean).abs()).sum::<Cost>() / margins.len() as Cost;
        // Few moves that give up ground are good, so they get less benefit of the doubt.
        let is_retreat = choice.evaluator.change(&choice.root, choice.army(), self.review.played) > 0;
        Some(MOVE * (mean - if is_retreat { doubt / 4 } else { doubt }) / gain)
    }

    /// Near the end, by an analysis of each of the two moves. `ends` says that the played one ends the game.
    #[inline]
    fn by_analyses(&mut self, choice: &Choice<'_>, ends: bool, effort: &mut Effort<'_>) -> Lead {
        let (Review { played, analysis: before, .. }, half) = (&self.review, effort.left() / 2);
        let mut analyze = |mv, plan| effort.at_most(half, |effort| analysis::analyze(choice, Some(mv), plan, effort));
        let played = analyze(*played, &mut self.plan);
        let best = if before.proof().is_some() { before.clone() } else { analyze(before.mv(), &mut self.best_plan) };
        let (cost, has_rivals) = (best.lead - played.lead, choice.evaluator.game.side_count() > 1);
        match (best.proof(), played.proof()) {
            (Some(Proof::Win(soonest)), Some(Proof::Win(moves))) => MOVE * (moves as Lead - soonest as Lead),
            (Some(Proof::Win(_)), _) if has_rivals && played.lead <= 0 => cost.max(BLUNDER),
            (None, proof) if (ends || proof.is_some()) && played.lead < 0 && best.lead >= 0 => cost.max(BLUNDER),
            _ => cost,
        }
    }
}
