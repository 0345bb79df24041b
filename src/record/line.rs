use alloc::vec::Vec;

use super::Action;
use crate::game::Game;

/// A start and the actions after it. Only a few positions are stored, and the others are replayed from them.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Line<P> {
    actions: Vec<Action>,
    /// The position at every ply that is a multiple of `STRIDE`, from 0.
    checkpoints: Vec<P>,
}

impl<P: Copy> Line<P> {
    /// So far apart that checkpoints take at most four bytes a ply, whatever the game.
    const STRIDE: usize = size_of::<P>() / 4 + 1;

    pub fn new(start: P) -> Self {
        Self { actions: Vec::new(), checkpoints: alloc::vec![start] }
    }

    pub fn start(&self) -> &P {
        &self.checkpoints[0]
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn push(&mut self, action: Action, after: P) {
        self.actions.push(action);
        if self.actions.len().is_multiple_of(Self::STRIDE) {
            self.checkpoints.push(after);
        }
    }

    /// Forgets what comes after `ply`.
    pub fn truncate(&mut self, ply: usize) {
        self.actions.truncate(ply);
        self.checkpoints.truncate(ply / Self::STRIDE + 1);
    }

    /// The position at a ply that the line reaches.
    pub fn position(&self, game: &impl Game<Position = P>, ply: usize) -> P {
        let since_checkpoint = &self.actions[ply - ply % Self::STRIDE..ply];
        let checkpoint = self.checkpoints[ply / Self::STRIDE];
        since_checkpoint.iter().fold(checkpoint, |position, action| action.replay(game, &position))
    }

    /// The start, and the position after each action.
    pub fn positions(&self, game: &impl Game<Position = P>) -> impl ExactSizeIterator<Item = P> {
        let mut position = *self.start();
        (0..self.actions.len() + 1).map(move |ply| {
            if let Some(previous) = ply.checked_sub(1) {
                position = self.actions[previous].replay(game, &position);
            }
            position
        })
    }
}
