//! Moves as dense numbers, for a policy's outputs.

use bitvec::order::BitOrder;
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;
use bitvec::vec::BitVec;

use super::face::Rules;
use super::kind::Kind;
use crate::game::{Game, Move};
use crate::state::Position;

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
impl<K: Kind> Rules<K> {
    /// How many action indices there are.
    ///
    /// ```
    /// assert_eq!(jumprace::Salta::default().action_count(), 292);
    /// ```
    pub fn action_count(&self) -> usize {
        self.actions.count.into()
    }

    /// The index of a move, or `None` if the board has no room for it.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::default();
    /// assert_eq!(game.action_index("e17-e16".parse()?), Some(1));
    /// assert_eq!(game.action_index("e17-e14".parse()?), None);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn action_index(&self, mv: Move) -> Option<u16> {
        self.actions.index(&self.table, mv)
    }

    /// The move with this index, or `None` if there are not so many.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::default();
    /// assert_eq!(game.action_move(1), Some("e17-e16".parse()?));
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn action_move(&self, index: u16) -> Option<Move> {
        self.actions.mv(&self.table, index)
    }

    /// A new mask of [`action_count`](Self::action_count) bits, set for the legal moves, on the board as it
    /// lies. For a turned one, see [`viewpoint`](Self::viewpoint).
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
    /// ```
    /// use jumprace::{Game, Halma};
    ///
    /// let game = Halma::default();
    /// let mut mask = game.action_mask(&game.start());
    /// game.action_mask_into(&game.parse_position("a1/h8 1")?, &mut mask);
    /// assert_eq!(mask.count_ones(), 3);
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `mask` is shorter than [`action_count`](Self::action_count).
    #[track_caller]
    pub fn action_mask_into<T: BitStore, O: BitOrder>(&self, position: &Position, mask: &mut BitSlice<T, O>) {
        let (bits, needed) = (mask.len(), self.action_count());
        assert!(bits >= needed, "the mask has {bits} bits, but the game has {needed} actions");
        mask.fill(false);
        let mut set = |mv| self.action_index(mv).into_iter().for_each(|index| mask.set(index.into(), true));
        // Man by man, since a list of very many moves would allocate. Moves without an origin come only in short lists.
        let mut has_origins = false;
        self.for_each_origin(position, |from, destinations| {
            has_origins = true;
            destinations.iter().for_each(|to| set(Move::new(from, to)));
        });
        if has_origins {
            self.table.further_moves(position, true).into_iter().flatten().for_each(set);
        } else {
            self.moves(position).iter().copied().for_each(set);
        }
    }
}
