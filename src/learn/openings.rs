//! Random moves at the start of a game.

use core::ops::RangeInclusive;

use super::dice::Dice;
use crate::game::{Game, MoveList};
use crate::rules::Position;
use crate::rules::Variant;

#[derive(Clone)]
pub(super) struct Openings {
    /// Never empty.
    pub plies: RangeInclusive<u32>,
    pub seed: u64,
}

impl Openings {
    /// Plays an opening from `position`. It stops early in place of a move that would end the game.
    pub fn play(&self, rules: &Variant, mut position: Position, game: usize, episode: u64) -> Position {
        let (mut dice, mut moves) = (Dice::new(self.seed, game, episode), MoveList::new());
        let (fewest, most) = (u64::from(*self.plies.start()), u64::from(*self.plies.end()));
        for _ in 0..fewest + dice.roll() % (most - fewest + 1) {
            rules.moves_into(&position, &mut moves);
            let next = rules.play_unchecked(&position, moves[(dice.roll() % moves.len() as u64) as usize]);
            if rules.outcome(&next).is_some() {
                break;
            }
            position = next;
        }
        position
    }
}
