//! The caller's buffers, and their shapes.

use core::fmt;

use super::error::BatchError;
use super::rows::Rows;
use crate::game::Game;
use crate::rules::Variant;

/// What fills a row of [`legal_actions`](Buffers::legal_actions) after the last one. As an `i16` it is −1.
pub const NO_ACTION: u16 = u16::MAX;

/// Where a [`Batch`](super::Batch) writes. Name the buffers that you want: the others cost nothing.
///
/// Each buffer is flat, with one row for each game, as in a C-ordered NumPy array or a contiguous tensor. It must have
/// exactly the length of its shape. Observations hold any kind of number `T`. To go without them, begin with
/// `Buffers::<u8>::default()`.
///
/// After a step, these describe the position that needs the next action. Where a game has just ended or been cut off,
/// that is the start of the new game.
///
/// | buffer | shape |
/// |---|---|
/// | [the observations](Self::new) | games × planes × span × span |
/// | [`legal_actions`](Self::legal_actions) | games × a length that you choose |
/// | [`masks`](Self::masks) | games × actions |
/// | [`mask_bits`](Self::mask_bits) | games × (actions / 8, rounded up) |
/// | [`legal_counts`](Self::legal_counts), [`sides`](Self::sides), [`armies`](Self::armies), [`rounds`](Self::rounds), [`turns_in_round`](Self::turns_in_round) | games |
/// | [`distances`](Self::distances) | games × armies |
///
/// These describe what the step did to the game that it was played in. Those that begin with `last_` describe the
/// position in which the game ended or was cut off, and only the rows of such games are written.
///
/// | buffer | shape |
/// |---|---|
/// | [`rewards`](Self::rewards) | games × sides |
/// | [`ended`](Self::ended), [`cut_off`](Self::cut_off) | games |
/// | [`last_observations`](Self::last_observations), [`last_sides`](Self::last_sides), [`last_rounds`](Self::last_rounds), [`last_turns_in_round`](Self::last_turns_in_round), [`last_distances`](Self::last_distances) | as without `last_` |
#[must_use]
pub struct Buffers<'a, T> {
    pub(super) observations: Rows<'a, T>,
    pub(super) last_observations: Rows<'a, T>,
    pub(super) plain: Plain<'a>,
}

/// The buffers whose kind of number is fixed. The code that fills them is not generic, and so is compiled once.
#[derive(Default)]
pub(super) struct Plain<'a> {
    pub legal_actions: Rows<'a, u16>,
    legal_row: Option<usize>,
    pub legal_counts: Rows<'a, u16>,
    pub masks: Rows<'a, bool>,
    pub mask_bits: Rows<'a, u8>,
    pub sides: Rows<'a, u8>,
    pub armies: Rows<'a, u8>,
    pub rounds: Rows<'a, u32>,
    pub turns_in_round: Rows<'a, u8>,
    pub distances: Rows<'a, u32>,
    pub rewards: Rows<'a, f32>,
    pub ended: Rows<'a, bool>,
    pub cut_off: Rows<'a, bool>,
    pub last_sides: Rows<'a, u8>,
    pub last_rounds: Rows<'a, u32>,
    pub last_turns_in_round: Rows<'a, u8>,
    pub last_distances: Rows<'a, u32>,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $number:ty;)+) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: &'a mut [$number]) -> Self {
            self.plain.$name = Rows::new($name);
            self
        }
    )+};
}

impl<'a, T> Buffers<'a, T> {
    /// Asks for each game's [observation](crate::Rules#observations), from the batch's perspective.
    pub fn new(observations: &'a mut [T]) -> Self {
        Self { observations: Rows::new(observations), ..Self::default() }
    }

    /// Asks for each game's legal action indices, in the order of its move list, in rows of `row` numbers. The rest of
    /// a row is filled with [`NO_ACTION`].
    ///
    /// A row that is too short is [an error](BatchError::RowTooShort), so no action is ever left out. A row of 1,024 has
    /// room for every position known in the usual games.
    pub fn legal_actions(mut self, legal_actions: &'a mut [u16], row: usize) -> Self {
        (self.plain.legal_actions, self.plain.legal_row) = (Rows::new(legal_actions), Some(row));
        self
    }

    setters! {
        /// Asks how many legal actions each game has. There is at least one, unless a house rule leaves only moves that
        /// have no action index. Such a game cannot be stepped.
        legal_counts: u16;
        /// Asks for a `bool` for each action of each game, which says whether it is legal.
        masks: bool;
        /// Asks for a bit for each action of each game, which says whether it is legal. Action `a` is bit `a % 8` of
        /// byte `a / 8` in its row, as NumPy's `unpackbits` reads it with `bitorder="little"`.
        mask_bits: u8;
        /// Asks for the index of the [`Side`](crate::Side) to move. It is that side's column of the rewards.
        sides: u8;
        /// Asks for the index of the [`Army`](crate::Army) to move.
        armies: u8;
        /// Asks for each game's [round](Game::round), which an observation does not show.
        rounds: u32;
        /// Asks for the mover's [turn in the round](crate::Rules::turn_in_round), which an observation from the mover's
        /// perspective does not show.
        turns_in_round: u8;
        /// Asks for each army's [distance](crate::Rules::distance) from its goal, with which you can shape rewards.
        /// Column `a` belongs to army `a`, whatever the perspective is.
        distances: u32;
        /// Asks for the [rewards](crate::Outcome::rewards) of each game that the step ended. All others are 0, also in
        /// a game that was cut off. Column `s` belongs to side `s`, whoever moved and whatever the perspective is.
        rewards: f32;
        /// Asks whether the step ended the game by its rules. Gymnasium calls this `terminated`.
        ended: bool;
        /// Asks whether the game stopped without ending, as it does at the [cap on plies](super::Batch::with_ply_cap).
        /// Gymnasium calls this `truncated`.
        cut_off: bool;
        /// Asks for the [`sides`](Self::sides) where games ended or were cut off.
        last_sides: u8;
        /// Asks for the [`rounds`](Self::rounds) where games ended or were cut off.
        last_rounds: u32;
        /// Asks for the [`turns_in_round`](Self::turns_in_round) where games ended or were cut off.
        last_turns_in_round: u8;
        /// Asks for the [`distances`](Self::distances) where games ended or were cut off.
        last_distances: u32;
    }

    /// Asks for the observation of the position in which a game ended or was cut off. A learner needs it to
    /// estimate the value of a game that was cut off.
    pub fn last_observations(self, last_observations: &'a mut [T]) -> Self {
        Self { last_observations: Rows::new(last_observations), ..self }
    }

    /// Divides each buffer into rows, and checks that there is one for each game.
    pub(super) fn shape(&mut self, rules: &Variant, games: usize) -> Result<(), BatchError> {
        let row = rules.observation_shape().iter().product();
        self.observations.shape("observations", games, row)?;
        self.last_observations.shape("last_observations", games, row)?;
        self.plain.shape(rules, games)
    }

    /// Takes off the rows of the first games.
    pub(super) fn take(&mut self, games: usize) -> Self {
        Self {
            observations: self.observations.take(games),
            last_observations: self.last_observations.take(games),
            plain: self.plain.take(games),
        }
    }
}

impl Plain<'_> {
    fn shape(&mut self, rules: &Variant, games: usize) -> Result<(), BatchError> {
        if self.legal_row == Some(0) {
            return Err(BatchError::Zero("the length of a row of `legal_actions`"));
        }
        self.legal_actions.shape("legal_actions", games, self.legal_row.unwrap_or(1))?;
        self.legal_counts.shape("legal_counts", games, 1)?;
        self.masks.shape("masks", games, rules.action_count())?;
        self.mask_bits.shape("mask_bits", games, rules.action_count().div_ceil(8))?;
        self.sides.shape("sides", games, 1)?;
        self.armies.shape("armies", games, 1)?;
        self.rounds.shape("rounds", games, 1)?;
        self.turns_in_round.shape("turns_in_round", games, 1)?;
        self.distances.shape("distances", games, rules.armies().len())?;
        self.rewards.shape("rewards", games, rules.side_count())?;
        self.ended.shape("ended", games, 1)?;
        self.cut_off.shape("cut_off", games, 1)?;
        self.last_rounds.shape("last_rounds", games, 1)?;
        self.last_turns_in_round.shape("last_turns_in_round", games, 1)?;
        self.last_distances.shape("last_distances", games, rules.armies().len())?;
        self.last_sides.shape("last_sides", games, 1)
    }

    fn take(&mut self, games: usize) -> Self {
        Self {
            legal_actions: self.legal_actions.take(games),
            legal_row: self.legal_row,
            legal_counts: self.legal_counts.take(games),
            masks: self.masks.take(games),
            mask_bits: self.mask_bits.take(games),
            sides: self.sides.take(games),
            armies: self.armies.take(games),
            rounds: self.rounds.take(games),
            turns_in_round: self.turns_in_round.take(games),
            distances: self.distances.take(games),
            rewards: self.rewards.take(games),
            ended: self.ended.take(games),
            cut_off: self.cut_off.take(games),
            last_sides: self.last_sides.take(games),
            last_rounds: self.last_rounds.take(games),
            last_turns_in_round: self.last_turns_in_round.take(games),
            last_distances: self.last_distances.take(games),
        }
    }
}

/// No buffers at all.
impl<T> Default for Buffers<'_, T> {
    fn default() -> Self {
        Self { observations: Rows::default(), last_observations: Rows::default(), plain: Plain::default() }
    }
}

impl<T> fmt::Debug for Buffers<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffers").finish_non_exhaustive()
    }
}
