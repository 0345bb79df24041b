//! What a search asks, besides the legal moves.

use core::fmt;
use core::iter::FusedIterator;

use super::definition::Rules;
use super::kinds::Kind;
use super::position::Position;
use super::rulebook::Rulebook;
use crate::game::{Army, Move, MoveList};
use crate::movegen::{MoveOrder, MoveSet};

/// # For a search
impl<K: Kind> Rules<K> {
    /// Every legal move with its [`gain`](Self::gain), the greatest gain first. It does little work for the moves that
    /// you never ask for, so it is the fastest way to search. [The guide](crate::guide::engine) shows the loop.
    ///
    /// ```
    /// use jumprace::{ChineseCheckers, Game};
    ///
    /// let game = ChineseCheckers::default();
    /// let gains = Vec::from_iter(game.best_first(&game.start()).map(|(_, gain)| gain));
    /// assert_eq!(gains, [2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1]);
    /// ```
    #[inline(always)]
    pub fn best_first(&self, position: &Position) -> BestFirst<'_> {
        self.book.assert_own(position);
        BestFirst { book: &self.book, position: *position, order: MoveOrder::new() }
    }

    /// The legal moves as a [`MoveSet`], which you can count, filter and pick from without making a list.
    #[inline]
    pub fn move_set(&self, position: &Position) -> MoveSet<'_> {
        self.book.assert_own(position);
        self.book.move_set(position)
    }

    /// Clears `moves`, then fills it with the steps, hops and drops that `army` would have if it were its turn and the
    /// game were not over. `pass` and `salta` are never listed. An army that has finished or withdrawn has no moves. To
    /// play one of the moves, first call [`with_turn`](Self::with_turn).
    ///
    /// ```
    /// use jumprace::{Army, Game, Halma, MoveList};
    ///
    /// let (game, mut moves) = (Halma::default(), MoveList::new());
    /// game.army_moves_into(&game.start(), Army::new(1), &mut moves);
    /// assert!(moves.contains(&"l15-k15".parse()?));
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn army_moves_into(&self, position: &Position, army: Army, moves: &mut MoveList) {
        if self.is_playing(position, army) {
            self.book.list_revised(position, army, moves, None);
        } else {
            moves.clear()
        }
    }

    /// An army's mobility: how many moves [`army_moves_into`](Self::army_moves_into) gives.
    pub fn count_army_moves(&self, position: &Position, army: Army) -> usize {
        if self.is_playing(position, army) { self.book.count_own_moves(position, army) } else { 0 }
    }

    /// The same men and round, but with `army` to move. Use it for a null move, or in best-reply search. `None` if the
    /// army has finished or withdrawn. In Salta, if the turn goes to the other army, the chance to call `salta` is
    /// lost.
    ///
    /// The round does not change. So if you skip turns in this way, the game reaches its `limit` later than it should.
    /// To let players skip their turns, use the option `pass=free`.
    ///
    /// ```
    /// use jumprace::{Army, Game, Halma};
    ///
    /// let game = Halma::default();
    /// let position = game.with_turn(&game.start(), Army::new(1)).unwrap();
    /// assert!(game.play(&position, "l15-k15".parse()?).is_ok());
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    #[must_use]
    pub fn with_turn(&self, position: &Position, army: Army) -> Option<Position> {
        self.is_playing(position, army).then(|| self.book.with_turn(position, army))
    }

    /// The number of steps from each cell to the nearest cell of an army's [`goal`](Self::goal), as
    /// [`Board::distance`](crate::Board::distance) counts them. Index the slice by
    /// [`Board::index`](crate::Board::index). In Salta each man has its own target, so use [`targets`](Self::targets)
    /// there.
    ///
    /// ```
    /// use jumprace::{Army, ChineseCheckers};
    ///
    /// let game = ChineseCheckers::default();
    /// let south_tip = game.board().index("m1".parse()?).unwrap();
    /// assert_eq!(game.goal_distances(Army::new(0))[south_tip], 13);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn goal_distances(&self, army: Army) -> &[u8] {
        self.seat(army).map_or(&[], |seat| &seat.distances)
    }

    /// By how many steps a legal move lowers the [`distance`](Self::distance) of the army to move. It is 0 for a drop,
    /// `pass` and `salta`.
    ///
    /// ```
    /// use jumprace::{ChineseCheckers, Game};
    ///
    /// let game = ChineseCheckers::default();
    /// assert_eq!(game.gain(&game.start(), "k3-k5".parse()?), 2);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn gain(&self, position: &Position, mv: Move) -> i32 {
        self.book.assert_own(position);
        self.book.family.gain(&self.book, position, mv)
    }
}

/// The legal moves, each with its [`gain`](Rules::gain), the greatest gain first. Get one from [`Rules::best_first`].
///
/// Moves of equal gain come in the same order on every back end. It borrows the rules, but not the position.
// It keeps the position, so that the moves are generated only once it is where it will stay.
#[derive(Clone)]
pub struct BestFirst<'a> {
    book: &'a Rulebook,
    position: Position,
    order: MoveOrder<'a>,
}

impl Iterator for BestFirst<'_> {
    type Item = (Move, i32);

    #[cfg_attr(release, inline(always))]
    fn next(&mut self) -> Option<(Move, i32)> {
        self.order.next(|order| self.book.start_order(&self.position, order))
    }
}

impl FusedIterator for BestFirst<'_> {}

impl fmt::Debug for BestFirst<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
