//! What a bot keeps from move to move: enough to notice that it is getting nowhere.

use alloc::vec::Vec;

use super::cost::{Cost, MOST_ARMIES};
use super::evaluation::{Evaluator, Node};
use crate::{Army, CellSet, Game, Move, Position, Variant};

/// How many of an army's last positions are kept, so as not to repeat them.
const POSITIONS_KEPT: usize = 64;
/// When no army has got nearer to its goal for so many rounds, the game is taken to have no end.
const HOPELESS: u32 = 200;

/// The lowest cost that an army has had, and how many of its moves ago.
#[derive(Clone, Copy, Default)]
pub(super) struct Low {
    pub cost: Option<Cost>,
    pub age: u32,
}

impl Low {
    #[inline]
    fn note(&mut self, cost: Cost) {
        self.age = self.age.saturating_add(1);
        if self.cost.is_none_or(|low| cost < low) {
            *self = Self { cost: Some(cost), age: 0 };
        }
    }
}

/// One army's play since the bot took it over.
#[derive(Clone, Default)]
pub(super) struct Memory {
    /// The round of its last move, and where that left its men.
    round: u32,
    men: CellSet,
    taken_shelters: CellSet,
    pub ever: Low,
    pub since_detour: Low,
    /// What is left of a detour, and of a plan that finishes.
    pub detour: Vec<Move>,
    pub plan: Vec<Move>,
    /// The hashes of the positions that its moves have led to.
    pub positions: Vec<u64>,
}

impl Memory {
    /// Notes the army's cost at its turn. It forgets all if the game did not go on from its last move.
    #[inline]
    pub fn begin_turn(&mut self, evaluator: &Evaluator<'_>, root: &Node) {
        let (game, position, army) = (evaluator.game, &root.position, evaluator.mover(root));
        // Under a house rule the others may have moved its men.
        let goes_on = if evaluator.has_house_rule {
            game.round(position) <= self.round.saturating_add(1)
        } else {
            game.men(position, army) == self.men
        };
        if game.round(position) < self.round || !goes_on {
            *self = Self::default();
        }
        // Each shelter that is taken changes what the costs mean.
        let taken_shelters = game.shelters() & game.occupied(position);
        if !taken_shelters.is_subset(&self.taken_shelters) {
            (self.ever, self.since_detour) = Default::default();
            self.taken_shelters |= taken_shelters;
        }
        self.ever.note(root.cost(army));
        self.since_detour.note(root.cost(army));
    }

    #[inline]
    pub fn end_turn(&mut self, game: &Variant, position: &Position, mv: Move) {
        let next = game.play_unchecked(position, mv);
        (self.round, self.men) = (game.round(position), game.men(&next, game.turn(position).army()));
        for moves in [&mut self.detour, &mut self.plan] {
            if moves.first() == Some(&mv) {
                moves.remove(0);
            } else {
                moves.clear();
            }
        }
        if self.positions.len() == POSITIONS_KEPT {
            self.positions.remove(0);
        }
        self.positions.push(game.position_hash(&next));
    }
}

/// When any army last got nearer to its goal than it had been.
#[derive(Clone, Default)]
pub(super) struct Progress {
    least: [Option<u32>; MOST_ARMIES],
    last_round: u32,
    idle_rounds: u32,
}

impl Progress {
    #[inline]
    pub fn note(&mut self, game: &Variant, position: &Position) {
        match game.round(position).checked_sub(self.last_round) {
            Some(rounds @ 0..=1) => self.idle_rounds = self.idle_rounds.saturating_add(rounds),
            _ => *self = Self::default(),
        }
        self.last_round = game.round(position);
        for army in game.armies() {
            let left = steps_left(game, position, army);
            if self.least[army.index()].is_none_or(|least| left < least) {
                (self.least[army.index()], self.idle_rounds) = (Some(left), 0);
            }
        }
    }

    pub fn is_hopeless(&self) -> bool {
        self.idle_rounds >= HOPELESS
    }
}

#[inline]
fn steps_left(game: &Variant, position: &Position, army: Army) -> u32 {
    game.distance(position, army) + 100 * game.men_to_drop(position, army)
}
