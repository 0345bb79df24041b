//! One game of a batch, and what an action does to it.

use alloc::vec::Vec;

use super::error::BatchError;
use super::history::{History, Kept};
use super::openings::Openings;
#[cfg(feature = "bot")]
use super::opponent::Opponent;
use crate::Perspective;
use crate::game::{Game, Move, MoveError, Outcome};
use crate::rules::Position;
use crate::rules::Variant;

/// A game between two steps.
#[derive(Clone)]
pub(super) struct Slot {
    /// It is never over.
    pub position: Position,
    /// The learner's actions since the game began.
    pub plies: u32,
    /// The plies that its history has, if it keeps one.
    pub recorded: usize,
    /// How often the game has begun anew.
    pub episode: u64,
    /// Set if the last step ended the game or cut it off, so that `position` is the start of the next.
    pub stop: Option<Stop>,
}

#[derive(Clone)]
pub(super) struct Stop {
    pub position: Position,
    /// `None` if the game was cut off.
    pub outcome: Option<Outcome>,
}

impl Slot {
    pub fn new(start: Position) -> Self {
        Self { position: start, plies: 0, recorded: 0, episode: 0, stop: None }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.stop.as_ref()?.outcome
    }
}

/// All that a step only reads. The threads of a step share it.
#[derive(Clone)]
pub(super) struct Games {
    pub rules: Variant,
    pub perspective: Perspective,
    pub ply_cap: Option<u32>,
    pub openings: Option<Openings>,
    #[cfg(feature = "bot")]
    pub opponent: Option<Opponent>,
    pub slots: Vec<Slot>,
    pub starts: Vec<Position>,
}

impl Games {
    pub fn has_opponent(&self) -> bool {
        #[cfg(feature = "bot")]
        return self.opponent.is_some();
        #[cfg(not(feature = "bot"))]
        return false;
    }

    pub fn keeps_histories(&self) -> bool {
        self.has_opponent() || self.rules.repetition_limit().is_some()
    }

    #[inline]
    pub fn legal_move(&self, game: usize, action: u16) -> Result<Move, BatchError> {
        let position = &self.slots[game].position;
        let mv = self.rules.decode_action(position, self.perspective, action).ok_or(MoveError::NoSuchAction(action));
        mv.and_then(|mv| self.rules.check_move(position, mv).map(|()| mv)).map_err(|reason| BatchError::IllegalAction {
            game,
            action,
            reason,
        })
    }

    /// Writes to `next` what the actions make of the games from `first` on.
    pub fn play(
        &self,
        first: usize,
        actions: &[u16],
        next: &mut [Slot],
        histories: &mut [Kept],
    ) -> Result<(), BatchError> {
        for (((game, &action), next), history) in (first..).zip(actions).zip(next).zip(histories) {
            let (slot, mv) = (&self.slots[game], self.legal_move(game, action)?);
            (next.plies, next.episode, next.stop) = (slot.plies.saturating_add(1), slot.episode, None);
            let (outcome, can_go_on) = if self.keeps_histories() {
                self.play_recorded(game, mv, next, history)
            } else {
                next.position = self.rules.play_unchecked(&slot.position, mv);
                (self.rules.outcome(&next.position), true)
            };
            if outcome.is_some() || !can_go_on || self.ply_cap.is_some_and(|cap| next.plies >= cap) {
                next.stop = Some(Stop { position: next.position, outcome });
                self.begin(game, next);
            }
        }
        Ok(())
    }

    /// Plays a legal move and the opponent's replies. Gives the outcome, and whether the game has room to go on.
    fn play_recorded(&self, game: usize, mv: Move, next: &mut Slot, kept: &mut Kept) -> (Option<Outcome>, bool) {
        let slot = &self.slots[game];
        if slot.plies == 0 {
            *kept = None;
        }
        let history = kept.get_or_insert_with(|| History::new(&self.rules, slot.position));
        history.take_back(slot.recorded);
        let can_go_on = history.record.play(mv).is_ok();
        #[cfg(feature = "bot")]
        let can_go_on = can_go_on
            && self.opponent.is_none_or(|opponent| {
                opponent.reply(history, self.rules.turn(&slot.position).side(), game, slot.episode)
            });
        (next.position, next.recorded) = (*history.record.position(), history.record.ply());
        (history.record.outcome(), can_go_on)
    }

    /// Begins a game anew. It keeps what the last step did, so that a reward is not lost when a game gets a new start.
    fn begin(&self, game: usize, slot: &mut Slot) {
        (slot.position, slot.plies, slot.recorded) = (self.starts[game], 0, 0);
        slot.episode = slot.episode.wrapping_add(1);
        if let Some(openings) = &self.openings {
            slot.position = openings.play(&self.rules, slot.position, game, slot.episode);
        }
    }

    pub fn restart(&mut self, game: usize) {
        let mut slot = self.slots[game].clone();
        self.begin(game, &mut slot);
        self.slots[game] = slot;
    }
}

pub(super) fn check_start(rules: &Variant, start: &Position) -> Result<(), BatchError> {
    if rules.position(&rules.setup(start)).as_ref() != Ok(start) {
        return Err(BatchError::ForeignStart);
    }
    rules.outcome(start).map_or(Ok(()), |outcome| Err(BatchError::OverAtStart(outcome)))
}
