//! The games of a batch: how each begins, and what an action does to it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use fastrand::Rng;

use super::encoding::Perspective;
use super::error::BatchError;
#[cfg(feature = "bot")]
use crate::bot::{Bot, Level};
#[cfg(feature = "bot")]
use crate::game::Side;
use crate::game::{Game, Move, MoveError, MoveList, Outcome, Reason};
use crate::record::Record;
use crate::rules::{Position, Variant};

/// After so many actions a [`Batch`](super::Batch) judges a game that has neither a `limit` nor a cap on its plies.
pub const JUDGED_AFTER: u32 = 2000;

/// Says whether the caller wants the opponent to stop thinking.
type Interrupt<'a> = &'a mut dyn FnMut() -> bool;

/// All that a step only reads. The threads of a step share it.
#[derive(Clone)]
pub(super) struct Games {
    pub rules: Variant,
    pub perspective: Perspective,
    pub ply_cap: Option<u32>,
    pub openings: Option<Openings>,
    #[cfg(feature = "bot")]
    pub opponent: Option<Opponent>,
    /// The side that the learner has asked for.
    #[cfg(feature = "bot")]
    pub learner: Option<Side>,
    /// Whether an illegal action loses its game, in place of failing the step.
    pub forfeits: bool,
    /// They are dealt to the games that have no start of their own. There is at least one.
    pub starts: Vec<Position>,
    pub own_starts: Vec<Option<Position>>,
    pub slots: Vec<Slot>,
}

/// A game between two steps.
#[derive(Clone)]
pub(super) struct Slot {
    /// It always has a legal action.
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
        let mv = self.rules.numbering(position, self.perspective).decode(action).ok_or(MoveError::NoSuchAction(action));
        let legal = mv.and_then(|mv| self.rules.check_move(position, mv).map(|()| mv));
        legal.map_err(|reason| BatchError::IllegalAction { game, action, reason })
    }

    /// Writes to `next` what the actions make of the games from `first` on.
    pub fn play(
        &self,
        first: usize,
        actions: &[u16],
        next: &mut [Slot],
        histories: &mut [Kept],
        interrupt: Interrupt<'_>,
    ) -> Result<(), BatchError> {
        let is_endless = self.ply_cap.is_none() && self.rules.options().limit().is_none();
        for (((game, &action), next), history) in (first..).zip(actions).zip(next).zip(histories) {
            let (slot, mut is_stopped) = (&self.slots[game], false);
            let interrupt = &mut || {
                is_stopped = is_stopped || interrupt();
                is_stopped
            };
            (next.plies, next.episode, next.stop) = (slot.plies.saturating_add(1), slot.episode, None);
            let (outcome, can_go_on) = match self.legal_move(game, action) {
                Ok(mv) if self.keeps_histories() => self.play_recorded(game, mv, next, history, interrupt),
                Ok(mv) => {
                    next.position = self.rules.play_unchecked(&slot.position, mv);
                    (self.rules.outcome(&next.position), true)
                }
                Err(_) if self.forfeits => {
                    let side = self.rules.turn(&slot.position).side();
                    // A solitaire cannot be resigned, but is lost when it is judged.
                    next.position = self.rules.withdraw(&slot.position, side).unwrap_or(slot.position);
                    (self.rules.outcome(&next.position), false)
                }
                Err(error) => return Err(error),
            };
            let goes_on = outcome.is_none()
                && can_go_on
                && !(is_endless && next.plies >= JUDGED_AFTER)
                && has_action(&self.rules, &next.position);
            if !goes_on || self.ply_cap.is_some_and(|cap| next.plies >= cap) {
                let outcome = outcome.or_else(|| (!goes_on).then(|| judged(&self.rules, &next.position)));
                let stop = Some(Stop { position: next.position, outcome });
                *next = Slot { stop, ..self.begin(game, slot.episode.wrapping_add(1), interrupt) };
            }
            if is_stopped {
                return Err(BatchError::Stopped);
            }
        }
        Ok(())
    }

    /// Plays a legal move and the opponent's replies. Gives the outcome, and whether the game can go on.
    #[cfg_attr(not(feature = "bot"), expect(unused_variables, reason = "only an opponent is interrupted"))]
    fn play_recorded(
        &self,
        game: usize,
        mv: Move,
        next: &mut Slot,
        kept: &mut Kept,
        interrupt: Interrupt<'_>,
    ) -> (Option<Outcome>, bool) {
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
                let new_bot = || opponent.bot(&self.rules, game, slot.episode);
                history.reply(self.rules.turn(&slot.position).side(), new_bot, interrupt)
            });
        (next.position, next.recorded) = (*history.record.position(), history.record.ply());
        (history.record.outcome(), can_go_on)
    }

    /// A game at the beginning of an episode.
    #[inline]
    #[cfg_attr(not(feature = "bot"), expect(unused_variables, reason = "only an opponent is interrupted"))]
    pub fn begin(&self, game: usize, episode: u64, interrupt: Interrupt<'_>) -> Slot {
        let mut position = self.own_starts[game].unwrap_or_else(|| self.dealt_start(game, episode));
        if let Some(openings) = &self.openings {
            position = openings.play(&self.rules, position, dice(openings.seed, game, episode));
        }
        #[cfg(feature = "bot")]
        if let Some(opponent) = self.opponent
            && let Some(learner) = self.learner.or_else(|| self.dealt_side(opponent.seed, game, episode))
        {
            position = opponent.open(&self.rules, position, learner, (game, episode), interrupt);
        }
        Slot { episode, ..Slot::new(position) }
    }

    fn dealt_start(&self, game: usize, episode: u64) -> Position {
        let deal = episode.wrapping_mul(self.slots.len() as u64).wrapping_add(game as u64);
        self.starts[(deal % self.starts.len() as u64) as usize]
    }

    /// A game meets the same start again after as many episodes as there are starts, and then has the next side.
    /// The seed chooses the first, so that one who seeds every episode also gets all sides.
    #[cfg(feature = "bot")]
    fn dealt_side(&self, seed: u64, game: usize, episode: u64) -> Option<Side> {
        let (starts, sides) = (self.starts.len() as u64, self.rules.side_count() as u64);
        let side = (seed % sides + game as u64 + episode % starts + episode / starts % sides) % sides;
        self.own_starts[game].is_none().then(|| Side::new(side as u8))
    }

    /// Begins a game again. It keeps what the last step did, so that a reward is not lost when a game gets a new start.
    pub fn restart(&mut self, game: usize) {
        let Slot { episode, stop, .. } = self.slots[game].clone();
        self.slots[game] = Slot { stop, ..self.begin(game, episode.wrapping_add(1), &mut || false) };
    }
}

/// The outcome of a game that is stopped before its end.
pub(super) fn judged(rules: &Variant, position: &Position) -> Outcome {
    Outcome::new(rules.cutoff_places(position), Reason::Limit)
}

/// Whether a game that is not over has a legal action. Only a house rule makes moves that have no index.
#[inline]
fn has_action(rules: &Variant, position: &Position) -> bool {
    rules.house_rule().is_none() || has_numbered_move(rules, position)
}

/// This is not inlined, so that other games keep its list off their stack.
#[inline(never)]
fn has_numbered_move(rules: &Variant, position: &Position) -> bool {
    rules.legal_actions(position, Perspective::Fixed, &mut MoveList::new()).len() > 0
}

/// It also builds the rules' tables, so that no step does.
pub(super) fn check_start(rules: &Variant, start: &Position) -> Result<(), BatchError> {
    rules.check_position(start).map_err(|_| BatchError::ForeignStart)?;
    match rules.outcome(start) {
        Some(outcome) => Err(BatchError::OverAtStart(outcome)),
        None if has_numbered_move(rules, start) => Ok(()),
        None => Err(BatchError::NoActionAtStart),
    }
}

/// Random numbers for one episode of one game. They depend on no other game, and so on no thread.
fn dice(seed: u64, game: usize, episode: u64) -> Rng {
    let mix = |mut dice: Rng, number| Rng::with_seed(dice.u64(..) ^ number);
    [game as u64, episode].into_iter().fold(Rng::with_seed(seed), mix)
}

/// The position after a move of an opening, unless the learner could not act there.
fn opened(rules: &Variant, position: &Position, mv: Move) -> Option<Position> {
    Some(rules.play_unchecked(position, mv)).filter(|next| rules.outcome(next).is_none() && has_action(rules, next))
}

/// Random moves at the start of a game.
#[derive(Clone)]
pub(super) struct Openings {
    /// Never empty.
    pub plies: RangeInclusive<u32>,
    pub seed: u64,
}

impl Openings {
    fn play(&self, rules: &Variant, mut position: Position, mut dice: Rng) -> Position {
        let mut moves = MoveList::new();
        for _ in 0..dice.u32(self.plies.clone()) {
            rules.moves_into(&position, &mut moves);
            let Some(next) = opened(rules, &position, moves[dice.u32(..moves.len() as u32) as usize]) else { break };
            position = next;
        }
        position
    }
}

/// The computer, on the sides that the learner does not play.
#[cfg(feature = "bot")]
#[derive(Clone, Copy)]
pub(super) struct Opponent {
    pub level: Level,
    pub seed: u64,
}

#[cfg(feature = "bot")]
impl Opponent {
    fn bot(self, rules: &Variant, game: usize, episode: u64) -> Bot {
        Bot::new(rules, self.level, dice(self.seed, game, episode).u64(..))
    }

    /// Plays the moves that come before the learner's first.
    fn open(
        self,
        rules: &Variant,
        mut position: Position,
        learner: Side,
        (game, episode): (usize, u64),
        interrupt: Interrupt<'_>,
    ) -> Position {
        let mut bot = None;
        // The learner's turn comes within a round, unless its side is out of the game.
        for _ in rules.armies() {
            if rules.turn(&position).side() == learner {
                break;
            }
            let mv = bot.get_or_insert_with(|| self.bot(rules, game, episode)).choose_until(&position, |_| interrupt());
            let Some(next) = mv.and_then(|mv| opened(rules, &position, mv)) else { break };
            position = next;
        }
        position
    }
}

/// A game's history, once it needs one. A step changes it in place, since a copy would cost too much. So after a step
/// that failed it may be ahead of its game, until [`History::take_back`] is called.
pub(super) type Kept = Option<Box<History>>;

/// What a game remembers for the option `repetition`, and for its opponent.
#[derive(Clone)]
pub(super) struct History {
    pub record: Record<Variant>,
    /// `None` until it has been shown the record.
    #[cfg(feature = "bot")]
    bot: Option<Bot>,
}

impl History {
    /// `start` must be a position of the rules.
    pub fn new(rules: &Variant, start: Position) -> Box<Self> {
        Box::new(Self {
            record: Record::try_from_position(rules.clone(), start).expect("a batch checks its starts"),
            #[cfg(feature = "bot")]
            bot: None,
        })
    }

    /// Forgets what comes after `ply`.
    fn take_back(&mut self, ply: usize) {
        if self.record.ply() > ply {
            self.record.go_to(ply).expect("it is an earlier ply");
            #[cfg(feature = "bot")]
            self.bot.take();
        }
    }

    /// Lets the opponent play until the learner is to move or the game is over. Says `false` if it gave up before that.
    #[cfg(feature = "bot")]
    fn reply(&mut self, learner: Side, new_bot: impl FnOnce() -> Bot, interrupt: Interrupt<'_>) -> bool {
        let Self { record, bot } = self;
        let rules = record.game().clone();
        let is_its_turn = |position: &Position| rules.turn(position).side() != learner;
        let bot = bot.get_or_insert_with(|| {
            let mut bot = new_bot();
            // A bot remembers its moves. It makes them again here, if the game was loaded or a step was taken back.
            let earlier = record.positions().take(record.ply());
            earlier.filter(is_its_turn).for_each(|at| _ = bot.choose_until(&at, |_| interrupt()));
            bot
        });
        let mut replies = 0;
        while record.outcome().is_none() && is_its_turn(record.position()) {
            // After the learner has finished, the others may block each other for good.
            if interrupt() || replies > rules.armies().len() && bot.sees_no_end(record.position()) {
                return false;
            }
            if bot.choose_until(record.position(), |_| interrupt()).is_none_or(|mv| record.play(mv).is_err()) {
                return false;
            }
            replies += 1;
        }
        true
    }
}
