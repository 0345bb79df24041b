use core::fmt;

use super::subject::Subject;
use crate::game::{Game, Setup};

/// A game and one of its positions. `Debug` gives the rules and the position as text.
pub struct Sample<G: Game> {
    pub(super) subject: Subject<G>,
    pub(super) position: G::Position,
}

impl<G: Game> Sample<G> {
    /// The rules.
    pub fn game(&self) -> &G {
        self.subject.game()
    }

    /// The position.
    pub fn position(&self) -> &G::Position {
        &self.position
    }

    pub(super) fn setup(&self) -> Setup {
        self.game().setup(&self.position)
    }

    /// Another position of the same game, if the setup is one.
    pub(super) fn at(&self, setup: &Setup) -> Option<Self> {
        Some(Self { position: self.game().position(setup).ok()?, subject: self.subject.clone() })
    }
}

impl<G: Game> Clone for Sample<G> {
    fn clone(&self) -> Self {
        Self { subject: self.subject.clone(), position: self.position }
    }
}

impl<G: Game> fmt::Debug for Sample<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} --position '{}'", self.subject, self.setup())
    }
}
