//! Filling the caller's buffers.

use bitvec::order::Lsb0;
use bitvec::view::BitView;

use super::buffers::{Buffers, NO_ACTION, Plain};
use super::error::BatchError;
use super::rows::Rows;
use super::slot::{Games, Slot};
use crate::game::{Game, MoveList};
use crate::rules::Position;

/// Some games, of which the first has the number `first`, ready to be written out.
pub(super) struct Report<'a> {
    pub games: &'a Games,
    pub first: usize,
    pub slots: &'a [Slot],
}

impl Report<'_> {
    /// Each buffer must have one row for each slot.
    pub fn write<T: Copy + From<bool>>(&self, buffers: Buffers<'_, T>) -> Result<(), BatchError> {
        self.write_plain(buffers.plain)?;
        let Games { rules, perspective, .. } = self.games;
        let observe = |position: &Position, row: &mut [T]| rules.observation_into(position, *perspective, row);
        self.now_and_last(buffers.observations, buffers.last_observations, observe);
        Ok(())
    }

    fn each<T>(&self, rows: Rows<'_, T>, mut write: impl FnMut(&Slot, &mut [T])) {
        self.slots.iter().zip(rows.iter()).for_each(|(slot, row)| write(slot, row));
    }

    /// Describes each game's position in `now`, and in `last` the position where the step stopped it, if it did.
    fn now_and_last<T>(&self, now: Rows<'_, T>, last: Rows<'_, T>, write: impl Fn(&Position, &mut [T])) {
        self.each(now, |slot, row| write(&slot.position, row));
        self.each(last, |slot, row| slot.stop.iter().for_each(|stop| write(&stop.position, row)));
    }

    fn write_plain(&self, out: Plain<'_>) -> Result<(), BatchError> {
        let rules = &self.games.rules;
        self.now_and_last(out.sides, out.last_sides, |at, row| row[0] = rules.turn(at).side().index() as u8);
        self.each(out.armies, |slot, row| row[0] = rules.turn(&slot.position).army().index() as u8);
        self.now_and_last(out.rounds, out.last_rounds, |at, row| row[0] = rules.round(at));
        self.now_and_last(out.turns_in_round, out.last_turns_in_round, |at, row| {
            row[0] = rules.turn_in_round(at) as u8
        });
        self.now_and_last(out.distances, out.last_distances, |at, row| {
            row.iter_mut().zip(rules.armies()).for_each(|(number, army)| *number = rules.distance(at, army));
        });
        self.each(out.ended, |slot, row| row[0] = slot.outcome().is_some());
        self.each(out.cut_off, |slot, row| row[0] = slot.stop.is_some() && slot.outcome().is_none());
        self.each(out.rewards, |slot, row| match slot.outcome() {
            Some(outcome) => row.iter_mut().zip(outcome.rewards()).for_each(|(number, reward)| *number = reward),
            None => row.fill(0.0),
        });
        // The masks come last, since they push the games out of the cache.
        self.write_legal(out.legal_actions, out.legal_counts, out.masks, out.mask_bits)
    }

    fn write_legal(
        &self,
        indices: Rows<'_, u16>,
        counts: Rows<'_, u16>,
        masks: Rows<'_, bool>,
        bits: Rows<'_, u8>,
    ) -> Result<(), BatchError> {
        let (mut indices, mut counts, mut masks, mut bits) = (indices.iter(), counts.iter(), masks.iter(), bits.iter());
        let (rules, perspective, mut moves) = (&self.games.rules, self.games.perspective, MoveList::new());
        let is_counted = counts.len() > 0;
        for (game, Slot { position, .. }) in (self.first..).zip(self.slots) {
            let (mask_row, bit_row) = (masks.next(), bits.next());
            let count = if let Some(row) = indices.next() {
                let legal = rules.legal_actions(position, perspective, &mut moves);
                let too_short = BatchError::RowTooShort { game, count: legal.len(), row: row.len() };
                let (used, spare) = row.split_at_mut_checked(legal.len()).ok_or(too_short)?;
                spare.fill(NO_ACTION);
                used.iter_mut().zip(legal).for_each(|(number, (_, action))| *number = action);
                write_masks_of(used, mask_row, bit_row);
                Some(used.len())
            } else {
                let count = mask_row.and_then(|row| rules.write_mask(position, perspective, row, is_counted));
                let write_bits =
                    |row: &mut [u8]| rules.write_bits(position, perspective, row.view_bits_mut::<Lsb0>(), is_counted);
                bit_row.and_then(write_bits).or(count)
            };
            if let Some(row) = counts.next() {
                row[0] = count.unwrap_or_else(|| rules.legal_actions(position, perspective, &mut moves).len()) as u16;
            }
        }
        Ok(())
    }
}

/// Once the legal actions are listed, the masks need no moves generated again.
fn write_masks_of(legal: &[u16], mask: Option<&mut [bool]>, bits: Option<&mut [u8]>) {
    if let Some(row) = mask {
        row.fill(false);
        legal.iter().for_each(|&action| row[usize::from(action)] = true);
    }
    if let Some(row) = bits {
        row.fill(0);
        legal.iter().for_each(|&action| row[usize::from(action / 8)] |= 1 << (action % 8));
    }
}
