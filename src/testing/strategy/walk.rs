//! Play that mixes goal-seeking moves with random ones, so that games have a middle and an end.

use alloc::vec::Vec;

use fastrand::Rng;
use proptest::prelude::*;

use super::Subject;
use super::dice::{gap, pick};
use super::subject::{Runner, occupied};
use crate::board::{Cell, CellSet};
use crate::game::{Game, Move, MoveList, Setup, Side};
use crate::record::Action;

/// The recipe for some play. It shrinks towards less of the same play, and no withdrawals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    plies: u32,
    withdrawals: bool,
    seed: u64,
}

impl Walk {
    /// Play that stops after fewer than `plies`, or at the end of the game.
    pub fn any(plies: u32) -> impl Strategy<Value = Self> {
        (0..plies, proptest::bool::weighted(0.3), any::<u64>().no_shrink())
            .prop_map(|(plies, withdrawals, seed)| Self { plies, withdrawals, seed })
    }

    pub fn without_withdrawals(self) -> Self {
        Self { withdrawals: false, ..self }
    }

    pub fn walker<G: Game>(self, subject: &Subject<G>) -> Walker<'_, G> {
        let mut rng = Rng::with_seed(self.seed);
        let purpose = *pick(&mut rng, &[0, 50, 80, 90, 100, 100]);
        let patience = *pick(&mut rng, &[8, 30, 120]);
        Walker { subject, walk: self, purpose, patience, rng, moves: MoveList::new() }
    }
}

/// A walk under way.
pub(crate) struct Walker<'a, G> {
    subject: &'a Subject<G>,
    walk: Walk,
    /// How many moves in a hundred seek the goal.
    purpose: u32,
    /// How many plies pass between withdrawals, on average.
    patience: u32,
    rng: Rng,
    moves: MoveList,
}

impl<G: Game> Walker<'_, G> {
    /// What happens next and the position after it, unless the walk or the game is over.
    pub fn advance(&mut self, position: &G::Position) -> Option<(Action, G::Position)> {
        let game = self.subject.game();
        self.walk.plies = self.walk.plies.checked_sub(1)?;
        // Drawn whether or not they are used, so that a walk without withdrawals begins as the one with them does.
        let (gives_up, side) = (self.rng.u32(..self.patience) == 0, self.rng.u8(..) % game.side_count().max(1) as u8);
        if gives_up
            && self.walk.withdrawals
            && let Ok(next) = game.withdraw(position, Side::new(side))
        {
            return Some((Action::Resign(Side::new(side)), next));
        }
        game.moves_into(position, &mut self.moves);
        let mv = if self.moves.is_empty() {
            return None;
        } else if self.moves.contains(&Move::SALTA) && self.rng.bool() {
            Move::SALTA
        } else if self.rng.u32(..100) < self.purpose {
            self.best_move(&game.setup(position))?
        } else {
            *pick(&mut self.rng, &self.moves)
        };
        Some((Action::Move(mv), game.play_unchecked(position, mv)))
    }

    fn best_move(&mut self, setup: &Setup) -> Option<Move> {
        let runner = self.subject.course.armies.get(setup.turn().index())?;
        let men = setup.men(setup.turn());
        let (goal, targets) = targets(runner, men, occupied(setup));
        let root = |gap: u32| (gap << 8).isqrt() as i32;
        let gain = |from: Cell, to: Cell| {
            let man = men.iter().position(|&man| man == from)?;
            let nearer = root(gap(from, *targets.get(man)?)) - root(gap(to, targets[man]));
            Some(match (goal.contains(from), goal.contains(to)) {
                // Salta's later men have the further targets, and must pass before the others close the way.
                _ if !runner.targets.is_empty() => nearer * (1 + man as i32 / 5).pow(2),
                (false, arrives) => nearer + 8 * i32::from(arrives),
                // A man that has arrived makes room for the rest, if they can do no better, and stays.
                (true, true) => nearer.min(0) / 16,
                (true, false) => -99,
            })
        };
        let worth =
            |mv: &&Move| mv.from().zip(mv.to()).and_then(|(from, to)| gain(from, to)).unwrap_or(0) + self.rng.i32(0..6);
        self.moves.iter().max_by_key(worth).copied()
    }
}

/// The goal that the army is nearest to filling, and where each man should head: its own target, or else the nearest
/// cell of that goal which is still to be filled.
fn targets(runner: &Runner, men: &[Cell], occupied: CellSet) -> (CellSet, Vec<Cell>) {
    let own: CellSet = men.iter().copied().collect();
    let goal = runner.goals.iter().copied().max_by_key(|&goal| (goal & own).len()).unwrap_or_default();
    if !runner.targets.is_empty() {
        return (goal, runner.targets.clone());
    }
    let vacant = if goal.is_subset(&occupied) { goal - own } else { goal - occupied };
    let nearest = |&man: &Cell| vacant.iter().min_by_key(|&cell| gap(man, cell)).unwrap_or(man);
    (goal, men.iter().map(nearest).collect())
}
