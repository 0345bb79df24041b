//! What a bot keeps from move to move: enough to notice that it is getting nowhere, or is about to repeat.

use alloc::vec::Vec;

use super::cost::{Cost, MOST_ARMIES};
use super::evaluation::{Evaluator, Node};
use crate::record::Action;
use crate::{Army, CellSet, Game, Move, Position, Record, Variant};

/// How many of an army's last positions are kept, so as not to repeat them.
const POSITIONS_KEPT: usize = 64;
/// When no army has got nearer to its goal for so many rounds, the game is taken to have no end.
pub(super) const HOPELESS: u32 = 200;

/// What a [`Bot`](super::Bot) is asked about: a [`Record`], or a bare [`Position`].
///
/// A record also says which positions have stood before, and whether the players have ended the game.
pub trait Situation: Sealed {}

impl Situation for Position {}
impl<G: Game<Position = Position>> Situation for Record<G> {}

/// No other crate can name this trait.
pub trait Sealed {
    /// `None` if a record has ended.
    fn present(&self) -> Option<&Position>;

    /// The positions of a record that count towards a `repetition`.
    fn course(&self) -> Option<Vec<Position>>;
}

impl Sealed for Position {
    fn present(&self) -> Option<&Position> {
        Some(self)
    }

    fn course(&self) -> Option<Vec<Position>> {
        None
    }
}

impl<G: Game<Position = Position>> Sealed for Record<G> {
    fn present(&self) -> Option<&Position> {
        self.outcome().is_none().then(|| self.position())
    }

    fn course(&self) -> Option<Vec<Position>> {
        Some(counted(&Vec::from_iter(self.positions()), self.actions()))
    }
}

/// Some positions in a row, less those after a step that was called back, and those that the calls restored.
#[inline]
pub(super) fn counted(positions: &[Position], actions: &[Action]) -> Vec<Position> {
    let is_call = |ply| actions.get(ply) == Some(&Action::Move(Move::SALTA));
    let counts = |&ply: &usize| !is_call(ply) && !ply.checked_sub(1).is_some_and(is_call);
    (0..positions.len()).filter(counts).map(|ply| positions[ply]).collect()
}

/// The positions that have stood in a game with `repetition`. In other games it stays empty.
#[derive(Clone, Default)]
pub(super) struct History {
    /// The hash and the round of each.
    stood: Vec<(u64, u32)>,
    /// The last of them, if the bot has only been shown positions. It may then have missed some.
    last_shown: Option<Position>,
}

impl History {
    #[inline]
    pub fn of(game: &Variant, course: &[Position]) -> Self {
        Self { stood: course.iter().map(|position| mark(game, position)).collect(), last_shown: None }
    }

    /// The history of a situation. That of a bare position goes on from this one, or goes back in it, if it can.
    #[inline]
    pub fn up_to(&self, game: &Variant, situation: &dyn Sealed, position: &Position) -> Self {
        if game.repetition_limit().is_none() {
            return Self::default();
        }
        if let Some(course) = situation.course() {
            return Self::of(game, &course);
        }
        let mut stood = self.stood.clone();
        if let Some(undone) = stood.iter().position(|&old| old == mark(game, position)) {
            stood.truncate(undone);
        } else if stood.last().is_some_and(|&(_, round)| round.abs_diff(game.round(position)) > 1) {
            stood.clear();
        } else if let Some(last) = &self.last_shown {
            // The move that was made there need not be the one that the bot gave.
            let army = game.turn(last).army();
            let mut after = game.moves(last).into_iter().map(|mv| game.play_unchecked(last, mv));
            let between = after.find(|next| game.men(next, army) == game.men(position, army));
            stood.extend(between.filter(|between| between != position).map(|between| mark(game, &between)));
        }
        stood.push(mark(game, position));
        Self { stood, last_shown: Some(*position) }
    }

    /// The same, ready to go on from its last position even if that came in a record.
    #[inline]
    pub fn shown(self, last: &Position) -> Self {
        Self { last_shown: Some(*last), ..self }
    }

    /// How often a position may have stood. One that the bot has seen may also have stood before it was first asked.
    #[inline]
    pub fn times(&self, hash: u64) -> u32 {
        let seen = self.stood.iter().filter(|old| old.0 == hash).count() as u32;
        seen + u32::from(seen > 0 && self.last_shown.is_some())
    }

    /// Whether the game would be drawn if a position stood once more.
    #[inline]
    pub fn would_draw(&self, game: &Variant, position: &Position) -> bool {
        game.repetition_limit().is_some_and(|limit| self.times(game.position_hash(position)) + 1 >= limit)
            && game.outcome(position).is_none()
    }
}

#[inline]
fn mark(game: &Variant, position: &Position) -> (u64, u32) {
    (game.position_hash(position), game.round(position))
}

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
