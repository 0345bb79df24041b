//! Moves as dense numbers, for a policy's outputs.

use super::action_table::ActionTable;
use super::perspective::Perspective;
use crate::game::{Army, Game, Move, MoveError};
use crate::rules::Position;
use crate::rules::Rules;
use crate::rules::kind::Kind;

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
/// The calls that take a [`Perspective`] number each move as it is seen on the turned board. So turn an index back
/// into a move with a call of the same row, and with the same perspective:
///
/// | perspective | from moves to indices | and back |
/// |---|---|---|
/// | any | [`legal_actions`](Self::legal_actions), [`legal_mask_into`](Self::legal_mask_into), [`legal_bits_into`](Self::legal_bits_into), [`encode_action`](Self::encode_action) | [`decode_action`](Self::decode_action), [`play_action`](Self::play_action) |
/// | only `Fixed` | [`action_mask`](Self::action_mask), [`action_index`](Self::action_index) | [`action_move`](Self::action_move) |
impl<K: Kind> Rules<K> {
    #[inline]
    pub(in crate::learn) fn actions(&self) -> &ActionTable {
        &crate::learn::encoding::Encoding::of(&self.book).actions
    }

    /// How many action indices there are.
    pub fn action_count(&self) -> usize {
        self.actions().count.into()
    }

    /// The index of a move as it is seen from a perspective, or `None` if the board has no room for it. The move need
    /// not be legal: the position only says who is to move.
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
        self.actions().index(&self.book, perspective.viewer(&self.book, position), mv)
    }

    /// The move, on the board as it lies, that has this index from a perspective. `None` if there are not so many. It
    /// undoes [`encode_action`](Self::encode_action), which has an example.
    pub fn decode_action(&self, position: &Position, perspective: Perspective, index: u16) -> Option<Move> {
        self.actions().mv(perspective.viewer(&self.book, position), index)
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
    /// If there is no such index, or the move is illegal. The error names cells on the board as it lies.
    pub fn play_action(
        &self,
        position: &Position,
        perspective: Perspective,
        index: u16,
    ) -> Result<Position, MoveError> {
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
        self.actions().index(&self.book, Army::new(0), mv)
    }

    /// [`decode_action`](Self::decode_action) for [`Perspective::Fixed`], which needs no position.
    ///
    /// **Do not give it an index from [`Perspective::Mover`].** You would get the move on the turned board, which is
    /// the move to play only for the first army.
    pub fn action_move(&self, index: u16) -> Option<Move> {
        self.actions().seen_move(index)
    }
}
