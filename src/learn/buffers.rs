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

/// Makes each buffer's field and its setter, from its kind of number and the length of its row under the rules.
macro_rules! plain_buffers {
    ($rules:ident; $($(#[$doc:meta])* $name:ident: [$number:ty; $row:expr],)+) => {
        /// The buffers whose kind of number is fixed. The code that fills them is not generic, and so is compiled once.
        #[derive(Default)]
        pub(super) struct Plain<'a> {
            pub legal_actions: Rows<'a, u16>,
            legal_row: Option<usize>,
            $(pub $name: Rows<'a, $number>,)+
        }

        impl Plain<'_> {
            fn shape(&mut self, $rules: &Variant, games: usize) -> Result<(), BatchError> {
                if self.legal_row == Some(0) {
                    return Err(BatchError::Zero("the length of a row of `legal_actions`"));
                }
                self.legal_actions.shape("legal_actions", games, self.legal_row.unwrap_or(1))?;
                $(self.$name.shape(stringify!($name), games, $row)?;)+
                Ok(())
            }

            fn take(&mut self, games: usize) -> Self {
                Self { legal_actions: self.legal_actions.take(games), $($name: self.$name.take(games),)+ ..*self }
            }
        }

        impl<'a, T> Buffers<'a, T> {$(
            $(#[$doc])*
            pub fn $name(mut self, $name: &'a mut [$number]) -> Self {
                self.plain.$name = Rows::new($name);
                self
            }
        )+}
    };
}

plain_buffers! {
    rules;
    /// Asks how many legal actions each game has. There is at least one, unless a house rule leaves only moves that
    /// have no action index. Such a game cannot be stepped.
    legal_counts: [u16; 1],
    /// Asks for a `bool` for each action of each game, which says whether it is legal.
    masks: [bool; rules.action_count()],
    /// Asks for a bit for each action of each game, which says whether it is legal. Action `a` is bit `a % 8` of
    /// byte `a / 8` in its row, as NumPy's `unpackbits` reads it with `bitorder="little"`.
    mask_bits: [u8; rules.action_count().div_ceil(8)],
    /// Asks for the index of the [`Side`](crate::Side) to move. It is that side's column of the rewards.
    sides: [u8; 1],
    /// Asks for the index of the [`Army`](crate::Army) to move.
    armies: [u8; 1],
    /// Asks for each game's [round](Game::round), which an observation does not show.
    rounds: [u32; 1],
    /// Asks for the mover's [turn in the round](crate::Rules::turn_in_round), which an observation from the mover's
    /// perspective does not show.
    turns_in_round: [u8; 1],
    /// Asks for each army's [distance](crate::Rules::distance) from its goal, with which you can shape rewards.
    /// Column `a` belongs to army `a`, whatever the perspective is.
    distances: [u32; rules.armies().len()],
    /// Asks for the [rewards](crate::Outcome::rewards) of each game that the step ended. All others are 0, also in
    /// a game that was cut off. Column `s` belongs to side `s`, whoever moved and whatever the perspective is.
    rewards: [f32; rules.side_count()],
    /// Asks whether the step ended the game by its rules. Gymnasium calls this `terminated`.
    ended: [bool; 1],
    /// Asks whether the game stopped without ending, as it does at the [cap on plies](super::Batch::with_ply_cap).
    /// Gymnasium calls this `truncated`.
    cut_off: [bool; 1],
    /// Asks for the [`sides`](Self::sides) where games ended or were cut off.
    last_sides: [u8; 1],
    /// Asks for the [`rounds`](Self::rounds) where games ended or were cut off.
    last_rounds: [u32; 1],
    /// Asks for the [`turns_in_round`](Self::turns_in_round) where games ended or were cut off.
    last_turns_in_round: [u8; 1],
    /// Asks for the [`distances`](Self::distances) where games ended or were cut off.
    last_distances: [u32; rules.armies().len()],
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
