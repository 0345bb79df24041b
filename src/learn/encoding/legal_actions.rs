//! The legal moves as action indices and as masks.

use core::any::TypeId;

use bitvec::domain::Domain;
use bitvec::order::{BitOrder, Lsb0};
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;
use bitvec::vec::BitVec;

use super::mask::{Mask, MaskWords};
use super::perspective::Perspective;
use crate::game::{Game, Move, MoveList};
use crate::movegen::MoveSet;
use crate::rules::Rules;
use crate::rules::kind::Kind;
use crate::rules::{Position, Rulebook};

/// How many moves a new list is sure to hold without allocating.
const ROOMY_LIST: usize = 1000;

/// # Legal actions
impl<K: Kind> Rules<K> {
    /// Lists the legal moves into `moves`, and gives each with its action index from a perspective. The moves are on
    /// the board as it lies, ready to play. To get a move back from its index, use
    /// [`decode_action`](Self::decode_action) with the same perspective.
    ///
    /// ```
    /// use jumprace::{Game, MoveList, Perspective, Ugolki};
    ///
    /// let (game, mut moves) = (Ugolki::default(), MoveList::new());
    /// let position = game.parse_position("c3/h8 2")?;
    /// for (mv, action) in game.legal_actions(&position, Perspective::Mover, &mut moves) {
    ///     assert_eq!(game.decode_action(&position, Perspective::Mover, action), Some(mv));
    /// }
    /// assert_eq!(moves.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn legal_actions<'a>(
        &'a self,
        position: &Position,
        perspective: Perspective,
        moves: &'a mut MoveList,
    ) -> impl ExactSizeIterator<Item = (Move, u16)> + Clone + use<'a, K> {
        self.numbered_moves_into(position, moves);
        let lookup = self.actions().lookup(perspective.viewer(&self.book, position));
        moves.iter().map(move |&mv| (mv, lookup.index(mv)))
    }

    /// Writes a number for each action to the front of `mask`: 1 if it is legal from a perspective, and otherwise 0.
    /// The mask may hold `bool`s, bytes or any other kind of number.
    ///
    /// # Panics
    ///
    /// If `mask` is shorter than [`action_count`](Self::action_count).
    #[track_caller]
    pub fn legal_mask_into<T: Copy + From<bool>>(&self, position: &Position, perspective: Perspective, mask: &mut [T]) {
        let (len, needed) = (mask.len(), self.action_count());
        assert!(len >= needed, "the mask has {len} numbers, but the game has {needed} actions");
        self.write_mask(position, perspective, &mut mask[..needed], false);
    }

    /// Writes all of `mask`. It says how many actions are legal if that `is_counted`, or costs nothing.
    #[inline]
    pub(crate) fn write_mask<T: Copy + From<bool>>(
        &self,
        position: &Position,
        perspective: Perspective,
        mask: &mut [T],
        is_counted: bool,
    ) -> Option<usize> {
        mask.fill(false.into());
        self.set_legal(position, perspective, mask, is_counted)
    }

    /// Clears `mask`, then sets the bits of the actions that are legal from a perspective.
    ///
    /// ```
    /// use jumprace::bitvec::prelude::*;
    /// use jumprace::{Game, Halma, Perspective};
    ///
    /// let game = Halma::default();
    /// let mut bytes = vec![0_u8; game.action_count().div_ceil(8)];
    /// game.legal_bits_into(&game.start(), Perspective::Mover, bytes.view_bits_mut::<Lsb0>());
    /// assert_eq!(bytes.iter().map(|byte| byte.count_ones()).sum::<u32>(), 40);
    /// ```
    ///
    /// # Panics
    ///
    /// If `mask` is shorter than [`action_count`](Self::action_count).
    #[track_caller]
    pub fn legal_bits_into<T: BitStore, O: BitOrder>(
        &self,
        position: &Position,
        perspective: Perspective,
        mask: &mut BitSlice<T, O>,
    ) {
        let (bits, needed) = (mask.len(), self.action_count());
        assert!(bits >= needed, "the mask has {bits} bits, but the game has {needed} actions");
        self.write_bits(position, perspective, mask, false);
    }

    /// Writes all of `mask`. It says how many actions are legal if that `is_counted`, or costs nothing.
    #[inline]
    pub(crate) fn write_bits<T: BitStore, O: BitOrder>(
        &self,
        position: &Position,
        perspective: Perspective,
        mask: &mut BitSlice<T, O>,
        is_counted: bool,
    ) -> Option<usize> {
        // Setting a bit through the slice is slow, so the usual kind of mask is written by words.
        if TypeId::of::<O>() == TypeId::of::<Lsb0>()
            && let Domain::Region { head: None, body, tail } = mask.domain_mut()
        {
            return self.set_legal(position, perspective, &mut MaskWords::cleared(body, tail), is_counted);
        }
        mask.fill(false);
        self.set_legal(position, perspective, mask, is_counted)
    }

    /// A new mask of [`action_count`](Self::action_count) bits, set for the legal moves, on the board as it
    /// lies. For a turned one, see [`legal_bits_into`](Self::legal_bits_into).
    ///
    /// ```
    /// use jumprace::{Game, Halma};
    ///
    /// let game = Halma::default();
    /// let mask = game.action_mask(&game.start());
    /// let legal = mask.iter_ones().filter_map(|index| game.action_move(index as u16));
    /// assert_eq!(legal.count(), 40);
    /// ```
    pub fn action_mask(&self, position: &Position) -> BitVec {
        let mut mask = BitVec::repeat(false, self.action_count());
        self.action_mask_into(position, &mut mask);
        mask
    }

    /// Clears `mask`, then sets the bits of the legal moves.
    ///
    /// # Panics
    ///
    /// If `mask` is shorter than [`action_count`](Self::action_count).
    #[track_caller]
    pub fn action_mask_into<T: BitStore, O: BitOrder>(&self, position: &Position, mask: &mut BitSlice<T, O>) {
        self.legal_bits_into(position, Perspective::Fixed, mask);
    }

    /// Lists the legal moves, less those that a house rule adds and that have no action index.
    #[inline]
    fn numbered_moves_into(&self, position: &Position, moves: &mut MoveList) {
        self.moves_into(position, moves);
        if self.house_rule().is_some() {
            moves.retain(|&mv| self.action_index(mv).is_some());
        }
    }

    /// Sets the legal actions, and may say how many they are.
    #[inline(always)]
    fn set_legal(
        &self,
        position: &Position,
        perspective: Perspective,
        mask: &mut (impl Mask + ?Sized),
        is_counted: bool,
    ) -> Option<usize> {
        let lookup = self.actions().lookup(perspective.viewer(&self.book, position));
        if !self.book.has_compact_sets() || !self.actions().is_roomy {
            return Some(self.for_each_legal(position, |mv| mask.set(lookup.index(mv).into())));
        }
        let mut set = MoveSet::new(self.book.processor, self.book.layout);
        self.book.fill_set(position, &mut set);
        lookup.set_travels(self.book.processor, &set, mask);
        if set.others.may_have_any() {
            set.others.iter().for_each(|mv| mask.set(lookup.index(mv).into()));
        }
        is_counted.then(|| set.len())
    }

    /// Visits each legal move that has an index, and says how many they are.
    #[inline]
    fn for_each_legal(&self, position: &Position, mut visit: impl FnMut(Move)) -> usize {
        if !self.book.has_compact_sets()
            && self.house_rule().is_none()
            && let count @ ROOMY_LIST.. = self.count_moves(position)
        {
            man_by_man(&self.book, position, &mut visit);
            return count;
        }
        let mut moves = MoveList::new();
        if !self.book.sheet.has_chains() {
            moves.make_little_room();
        }
        self.numbered_moves_into(position, &mut moves);
        moves.iter().copied().for_each(visit);
        moves.len()
    }
}

/// Visits the moves of a position that has so many that a list of them would allocate.
fn man_by_man(book: &Rulebook, position: &Position, visit: &mut dyn FnMut(Move)) {
    book.for_each_origin(position, &mut |men| {
        men.iter().for_each(|man| man.destinations().iter().for_each(|to| visit(Move::new(man.cell, to))));
    });
    book.further_moves(position, true).into_iter().flatten().for_each(visit);
}
