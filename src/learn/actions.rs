//! Moves as dense numbers, for a policy's outputs.

use core::any::TypeId;

use bitvec::domain::Domain;
use bitvec::mem::bits_of;
use bitvec::order::{BitOrder, Lsb0};
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;

use super::encoding::{Perspective, clear};
use crate::game::{Army, Game, Move, MoveError, MoveList};
use crate::rules::kind::Kind;
use crate::rules::{Position, Rules};

/// # Action indices
///
/// Each move that the board has room for has a number below [`action_count`](Self::action_count), which is under
/// 23,000 on every board. The numbering is the same in every release. It depends on the game and on the options
/// `board`, `size` and `directions`, and on no others. Cells are taken in the order of
/// [`Board::index`](crate::Board::index):
///
/// 1. `pass` is 0.
/// 2. In Salta, `salta` is 1. In Conspirators, the drops follow, cell by cell.
/// 3. Then, for each origin: its steps, by destination; and then its chains, by destination. A chain can end on every
///    other cell that is an even number of files and of ranks away; Salta's jump only two cells along a diagonal.
///
/// Each move is numbered as it is seen from a [`Perspective`], so give the same one to every call. A move of another
/// shape, which a [house rule](crate::house) may add, has no index.
impl<K: Kind> Rules<K> {
    /// How many action indices there are.
    pub fn action_count(&self) -> usize {
        self.encoding().actions.len()
    }

    /// The index of a move as it is seen from a perspective, or `None` if the board has no room for it or the position
    /// is one of other rules. The move need not be legal: the position only says who is to move.
    ///
    /// ```
    /// use jumprace::{Game, Perspective, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// let position = game.play(&game.start(), "c3-e3".parse()?)?;
    /// let action = game.encode_action(&position, Perspective::Mover, "e5-e4".parse()?).unwrap();
    /// assert_eq!(game.decode_action(&position, Perspective::Mover, action), Some("e5-e4".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn encode_action(&self, position: &Position, perspective: Perspective, mv: Move) -> Option<u16> {
        self.check_position(position).ok()?;
        self.numbering(position, perspective).encode(mv)
    }

    /// The move, on the board as it lies, that has this index from a perspective. `None` if there are not so many, or
    /// the position is one of other rules. It undoes [`encode_action`](Self::encode_action), which has an example.
    pub fn decode_action(&self, position: &Position, perspective: Perspective, index: u16) -> Option<Move> {
        self.check_position(position).ok()?;
        self.numbering(position, perspective).decode(index)
    }

    /// Plays the move that has this index from a perspective.
    ///
    /// ```
    /// use jumprace::{Game, Perspective, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// let action = game.action_index("d4-d5".parse()?).unwrap();
    /// let position = game.play_action(&game.start(), Perspective::Mover, action)?;
    /// let refusal = game.play_action(&position, Perspective::Fixed, action).unwrap_err();
    /// assert_eq!(refusal.to_string(), "there is no man on d4");
    /// assert_eq!(game.play_action(&position, Perspective::Mover, action), game.play(&position, "e5-e4".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the position is one of other rules, there is no such index, or the move is illegal. The error names cells on
    /// the board as it lies.
    pub fn play_action(
        &self,
        position: &Position,
        perspective: Perspective,
        index: u16,
    ) -> Result<Position, MoveError> {
        self.check_position(position).map_err(|_| MoveError::OtherRules)?;
        self.play(position, self.decode_action(position, perspective, index).ok_or(MoveError::NoSuchAction(index))?)
    }

    /// [`encode_action`](Self::encode_action) for [`Perspective::Fixed`], which needs no position.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::default();
    /// assert_eq!(game.action_index("e17-e16".parse()?), Some(1));
    /// assert_eq!(game.action_index("e17-e14".parse()?), None);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn action_index(&self, mv: Move) -> Option<u16> {
        self.encoding().numbering(Army::new(0)).encode(mv)
    }

    /// Lists the legal moves into `moves`, and gives each with its action index from a perspective. The moves are on
    /// the board as it lies, ready to play.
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
    ///
    /// # Panics
    ///
    /// If the position is one of other rules.
    #[inline]
    #[track_caller]
    pub fn legal_actions<'a>(
        &'a self,
        position: &Position,
        perspective: Perspective,
        moves: &'a mut MoveList,
    ) -> impl ExactSizeIterator<Item = (Move, u16)> + Clone + use<'a, K> {
        let numbering = self.numbering(position, perspective);
        self.moves_into(position, moves);
        if self.house_rule().is_some() {
            moves.retain(|&mv| numbering.encode(mv).is_some());
        }
        moves.iter().map(move |&mv| (mv, numbering.index(mv)))
    }

    /// Writes a number for each action to the front of `mask`: 1 if it is legal from a perspective, and otherwise 0.
    /// The mask may hold `bool`s, bytes or any other kind of number.
    ///
    /// # Panics
    ///
    /// If `mask` is shorter than [`action_count`](Self::action_count), or the position is one of other rules.
    #[track_caller]
    pub fn legal_mask_into<T: Copy + From<bool>>(&self, position: &Position, perspective: Perspective, mask: &mut [T]) {
        let (len, needed, mut moves) = (mask.len(), self.action_count(), MoveList::new());
        assert!(len >= needed, "the mask has {len} numbers, but the game has {needed} actions");
        write_mask(self.legal_actions(position, perspective, &mut moves), &mut mask[..needed]);
    }

    /// Clears `mask`, then sets the bits of the actions that are legal from a perspective.
    ///
    /// ```
    /// use jumprace::bitvec::prelude::*;
    /// use jumprace::{Game, Halma, Perspective};
    ///
    /// let game = Halma::default();
    /// let mut mask = bitvec![0; game.action_count()];
    /// game.legal_bits_into(&game.start(), Perspective::Mover, &mut mask);
    /// assert_eq!(mask.count_ones(), 40);
    /// ```
    ///
    /// # Panics
    ///
    /// As [`legal_mask_into`](Self::legal_mask_into).
    #[track_caller]
    pub fn legal_bits_into<T: BitStore, O: BitOrder>(
        &self,
        position: &Position,
        perspective: Perspective,
        mask: &mut BitSlice<T, O>,
    ) {
        let (bits, needed, mut moves) = (mask.len(), self.action_count(), MoveList::new());
        assert!(bits >= needed, "the mask has {bits} bits, but the game has {needed} actions");
        write_bits(self.legal_actions(position, perspective, &mut moves), mask);
    }
}

// These two are not inlined, so that their loops have the registers to themselves.
#[inline(never)]
pub(super) fn write_mask<T: Copy + From<bool>>(legal: impl Iterator<Item = (Move, u16)>, mask: &mut [T]) {
    clear(mask);
    legal.for_each(|(_, action)| mask[usize::from(action)] = true.into());
}

#[inline(never)]
pub(super) fn write_bits<T: BitStore, O: BitOrder>(
    legal: impl Iterator<Item = (Move, u16)>,
    mask: &mut BitSlice<T, O>,
) {
    let actions = legal.map(|(_, action)| usize::from(action));
    // Setting a bit through the slice is slow, so the usual kind of mask is written by words.
    if TypeId::of::<O>() == TypeId::of::<Lsb0>()
        && let Domain::Region { head: None, body, tail } = mask.domain_mut()
    {
        let (width, [zero, one]) =
            (bits_of::<T::Mem>(), [0, 1_u8].map(|bit| T::Mem::try_from(bit).unwrap_or_default()));
        body.iter_mut().for_each(|word| word.store_value(zero));
        let mut last = zero;
        for action in actions {
            match body.get_mut(action / width) {
                Some(word) => word.store_value(word.load_value() | one << (action % width)),
                None => last |= one << (action % width),
            }
        }
        tail.into_iter().for_each(|mut word| _ = word.store_value(last));
    } else {
        mask.fill(false);
        actions.for_each(|action| mask.set(action, true));
    }
}
