//! The caller's buffers: their shapes, and what is written into them.

use core::fmt;
use core::slice::ChunksExactMut;

use bitvec::order::Lsb0;
use bitvec::view::BitView;

use super::actions::{write_bits, write_mask};
use super::encoding::NO_ACTION;
use super::error::BatchError;
use super::games::{Games, Slot};
use crate::game::{Game, MoveList};
use crate::rules::{Position, Variant};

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
    observations: Rows<'a, T>,
    last_observations: Rows<'a, T>,
    plain: Plain<'a>,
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

    /// Describes `slots`, of which the first is game number `first`. Each buffer must have one row for each.
    pub(super) fn write(self, games: &Games, first: usize, slots: &[Slot]) -> Result<(), BatchError>
    where
        T: Copy + From<bool>,
    {
        self.plain.write(games, first, slots)?;
        let observe = |at: &Position, row: &mut [T]| games.rules.observation_into(at, games.perspective, row);
        now_and_last(slots, self.observations, self.last_observations, observe);
        Ok(())
    }
}

/// Makes each buffer's field and its setter, from its kind of number and the length of its row under the rules.
macro_rules! plain_buffers {
    ($rules:ident; $($(#[$doc:meta])* $name:ident: [$number:ty; $row:expr],)+) => {
        /// The buffers whose kind of number is fixed. The code that fills them is not generic, and so is compiled once.
        #[derive(Default)]
        struct Plain<'a> {
            legal_actions: Rows<'a, u16>,
            legal_row: Option<usize>,
            $($name: Rows<'a, $number>,)+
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
    /// Asks how many legal actions each game has. There is at least one.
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
    /// Asks for each army's [distance to go](crate::Rules::distance_to_go), with which you can shape rewards.
    /// Column `a` belongs to army `a`, whatever the perspective is.
    distances: [u32; rules.armies().len()],
    /// Asks for the [rewards](crate::Outcome::rewards) of each game that the step ended. All others are 0, also in
    /// a game that was cut off. Column `s` belongs to side `s`, whoever moved and whatever the perspective is.
    rewards: [f32; rules.side_count()],
    /// Asks whether the step ended the game, by its rules or by judging it. Gymnasium calls this `terminated`.
    ended: [bool; 1],
    /// Asks whether the game was cut off at the [cap on plies](super::Batch::with_ply_cap).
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

impl Plain<'_> {
    fn write(self, games: &Games, first: usize, slots: &[Slot]) -> Result<(), BatchError> {
        let rules = &games.rules;
        now_and_last(slots, self.sides, self.last_sides, |at, row| row[0] = rules.turn(at).side().index() as u8);
        each(slots, self.armies, |slot, row| row[0] = rules.turn(&slot.position).army().index() as u8);
        now_and_last(slots, self.rounds, self.last_rounds, |at, row| row[0] = rules.round(at));
        now_and_last(slots, self.turns_in_round, self.last_turns_in_round, |at, row| {
            row[0] = rules.turn_in_round(at) as u8;
        });
        now_and_last(slots, self.distances, self.last_distances, |at, row| {
            row.iter_mut().zip(rules.armies()).for_each(|(number, army)| *number = rules.distance_to_go(at, army));
        });
        each(slots, self.ended, |slot, row| row[0] = slot.outcome().is_some());
        each(slots, self.cut_off, |slot, row| row[0] = slot.stop.is_some() && slot.outcome().is_none());
        each(slots, self.rewards, |slot, row| match slot.outcome() {
            Some(outcome) => row.iter_mut().zip(outcome.rewards()).for_each(|(number, reward)| *number = reward),
            None => row.fill(0.0),
        });

        // The masks come last, since they push the games out of the cache. One listing serves these four buffers.
        let (mut indices, mut counts) = (self.legal_actions.iter(), self.legal_counts.iter());
        let (mut masks, mut bits, mut moves) = (self.masks.iter(), self.mask_bits.iter(), MoveList::new());
        let rows = [indices.len(), counts.len(), masks.len(), bits.len()].into_iter().fold(0, usize::max);
        for (game, slot) in (first..).zip(&slots[..rows]) {
            let legal = rules.legal_actions(&slot.position, games.perspective, &mut moves);
            if let Some(row) = indices.next() {
                let too_short = BatchError::RowTooShort { game, count: legal.len(), row: row.len() };
                let (used, spare) = row.split_at_mut_checked(legal.len()).ok_or(too_short)?;
                spare.fill(NO_ACTION);
                used.iter_mut().zip(legal.clone()).for_each(|(number, (_, action))| *number = action);
            }
            if let Some(row) = counts.next() {
                row[0] = legal.len() as u16;
            }
            if let Some(row) = masks.next() {
                write_mask(legal.clone(), row);
            }
            if let Some(row) = bits.next() {
                write_bits(legal, row.view_bits_mut::<Lsb0>());
            }
        }
        Ok(())
    }
}

fn each<T>(slots: &[Slot], rows: Rows<'_, T>, mut write: impl FnMut(&Slot, &mut [T])) {
    slots.iter().zip(rows.iter()).for_each(|(slot, row)| write(slot, row));
}

/// Describes each game's position in `now`, and in `last` the position where the step stopped it, if it did.
fn now_and_last<T>(slots: &[Slot], now: Rows<'_, T>, last: Rows<'_, T>, write: impl Fn(&Position, &mut [T])) {
    each(slots, now, |slot, row| write(&slot.position, row));
    each(slots, last, |slot, row| slot.stop.iter().for_each(|stop| write(&stop.position, row)));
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

/// A flat buffer, seen as one row for each game. The caller may have left it out.
struct Rows<'a, T> {
    numbers: Option<&'a mut [T]>,
    /// The length of a row.
    row: usize,
}

impl<T> Default for Rows<'_, T> {
    fn default() -> Self {
        Self { numbers: None, row: 1 }
    }
}

impl<'a, T> Rows<'a, T> {
    fn new(numbers: &'a mut [T]) -> Self {
        Self { numbers: Some(numbers), row: 1 }
    }

    /// Sets the length of a row, which must not be 0, and checks that there is a row for each game.
    fn shape(&mut self, buffer: &'static str, games: usize, row: usize) -> Result<(), BatchError> {
        self.row = row;
        self.numbers.as_ref().map_or(Ok(()), |numbers| check_length(buffer, numbers.len(), games, row))
    }

    /// Takes off the rows of the first games.
    fn take(&mut self, games: usize) -> Self {
        let numbers = self.numbers.as_mut().and_then(|numbers| numbers.split_off_mut(..games * self.row));
        Self { numbers, row: self.row }
    }

    /// The rows. There are none if the buffer was left out.
    fn iter(self) -> ChunksExactMut<'a, T> {
        self.numbers.unwrap_or_default().chunks_exact_mut(self.row)
    }
}

pub(super) fn check_length(buffer: &'static str, len: usize, games: usize, row: usize) -> Result<(), BatchError> {
    if games.checked_mul(row) == Some(len) { Ok(()) } else { Err(BatchError::WrongLength { buffer, len, games, row }) }
}
