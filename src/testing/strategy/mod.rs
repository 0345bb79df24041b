//! [Proptest](https://docs.rs/proptest) strategies for rules, positions and whole games, of these seven games or of your own.
//!
//! All of them shrink: rules towards the defaults, and play towards fewer moves. [`positions`] and [`placements`] also
//! take away every man that a failure does not need. A failing [`Sample`] prints as its rules and its position, quoted
//! for a shell, as `examples/perft` takes them.
//!
//! Your crate needs its own dependency on `proptest`: run `cargo add --dev proptest`.
//!
//! ```
//! use jumprace::{Game, strategy};
//! use proptest::prelude::*;
//!
//! proptest!(ProptestConfig::with_cases(20), |(sample in strategy::positions(strategy::rules()))| {
//!     let (game, position) = (sample.game(), sample.position());
//!     prop_assert_eq!(game.moves(position).is_empty(), game.outcome(position).is_some());
//! });
//! ```
//!
//! The strategies for positions and games take a strategy for the rules: [`rules()`], [`rules_of`], `Just(variant)`, or
//! for a game of your own `Just(`[`Subject::new`]`(name, game))`.

pub(crate) mod outing;
mod rules;
pub(crate) mod subject;
pub(crate) mod thinning;

use alloc::vec::Vec;
use core::fmt;

use proptest::prelude::*;

use self::outing::{LONG_WALK, Outing, Placement, Walk};
pub use self::rules::{rules, rules_of};
pub use self::subject::{Sample, Subject};
use self::thinning::Thinned;
use crate::game::Game;
use crate::record::Action;

/// Positions reached from the start by goal-seeking and random play, now and then with a withdrawal. They
/// shrink only to other positions that play reaches, so they keep their men.
pub fn played<G: Game>(rules: impl Strategy<Value: Into<Subject<G>>>) -> impl Strategy<Value = Sample<G>> {
    // Play often ends well before the walk would, so the walk's length alone would give mostly last positions.
    (games(rules), 0..=LONG_WALK).prop_map(|(Playout { subject, positions, .. }, share)| {
        let position = positions[((positions.len() * share as usize) / LONG_WALK as usize).min(positions.len() - 1)];
        Sample { subject, position }
    })
}

/// Valid positions that play need not reach: scattered, crowded or about to end, and from one man an army to all.
/// With [`rules()`], whose homes may be of any size, some boards are nearly full.
pub fn placements<G: Game>(rules: impl Strategy<Value: Into<Subject<G>>>) -> impl Strategy<Value = Sample<G>> {
    Thinned((rules, Placement::any()).prop_map(|(rules, placement)| {
        let subject = rules.into();
        Sample { position: placement.position(&subject), subject }
    }))
}

/// Positions of every kind: reached by play from the start, placed at will, or reached by play from a placement.
pub fn positions<G: Game>(rules: impl Strategy<Value: Into<Subject<G>>>) -> impl Strategy<Value = Sample<G>> {
    Thinned((rules, Outing::any()).prop_map(|(rules, outing)| {
        let Playout { subject, positions, .. } = Playout::new(rules.into(), outing);
        Sample { subject, position: positions[positions.len() - 1] }
    }))
}

/// Whole games from the start, withdrawals included. Those that wander are cut off after some hundreds of moves.
pub fn games<G: Game>(rules: impl Strategy<Value: Into<Subject<G>>>) -> impl Strategy<Value = Playout<G>> {
    (rules, Walk::any(LONG_WALK)).prop_map(|(rules, walk)| Playout::new(rules.into(), Outing { placement: None, walk }))
}

/// A game as it was played. `Debug` gives the rules and the last position as text, and then the moves.
pub struct Playout<G: Game> {
    subject: Subject<G>,
    positions: Vec<G::Position>,
    actions: Vec<Action>,
}

impl<G: Game> Playout<G> {
    fn new(subject: Subject<G>, outing: Outing) -> Self {
        let (mut positions, mut actions) = (alloc::vec![outing.start(&subject)], Vec::new());
        let mut walker = outing.walk.walker(&subject);
        while let Some((action, next)) = walker.advance(&positions[actions.len()]) {
            positions.push(next);
            actions.push(action);
        }
        drop(walker);
        Self { subject, positions, actions }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        self.subject.game()
    }

    /// The start, and the position after each action.
    pub fn positions(&self) -> &[G::Position] {
        &self.positions
    }

    /// The moves and withdrawals, in order.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }
}

impl<G: Game> Clone for Playout<G> {
    fn clone(&self) -> Self {
        Self { subject: self.subject.clone(), positions: self.positions.clone(), actions: self.actions.clone() }
    }
}

impl<G: Game> fmt::Debug for Playout<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = Sample { subject: self.subject.clone(), position: self.positions[self.actions.len()] };
        write!(f, "{last:?} after {}", crate::board::text::Joined(&self.actions, " "))
    }
}
