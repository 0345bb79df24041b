//! What a search asks, besides the legal moves.

use super::face::Rules;
use super::kind::Kind;
use crate::board::{Cell, CellSet};
use crate::game::{Army, Move, MoveList};
use crate::jump::MoveSet;
use crate::state::Position;

/// # For a search
impl<K: Kind> Rules<K> {
    /// The legal moves as a [`MoveSet`], which you can count, narrow and pick from without making a list.
    ///
    /// ```
    /// use jumprace::{Game, Halma};
    ///
    /// let game = Halma::default();
    /// let mut moves = game.move_set(&game.start());
    /// moves.retain_gaining();
    /// let chosen = moves.nth(7 % moves.len()).unwrap(); // use a random number for a playout
    /// assert!(game.gain(&game.start(), chosen) > 0);
    /// ```
    #[inline]
    pub fn move_set(&self, position: &Position) -> MoveSet<'_> {
        self.table.move_set(position)
    }

    /// Visits each man that has a move, with the set of its destinations, without making a list. Drops, passes and
    /// calls have no origin, and are left out. When every move is wanted, a list is faster.
    ///
    /// ```
    /// use jumprace::{Game, Halma};
    ///
    /// let game = Halma::default();
    /// let mut moves = 0;
    /// game.for_each_origin(&game.start(), |_, destinations| moves += destinations.len());
    /// assert_eq!(moves, 40);
    /// ```
    pub fn for_each_origin(&self, position: &Position, mut visit: impl FnMut(Cell, CellSet)) {
        self.table.for_each_origin(position, &mut |men| men.iter().for_each(|man| visit(man.cell, man.destinations())));
    }

    /// Clears `moves`, then fills it with the steps, hops and drops that `army` would have if it were to move and the
    /// game went on. There is no pass or call among them, and an army that has finished or withdrawn has none. To play
    /// one, see [`with_turn`](Self::with_turn).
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
            self.table.family.list(&self.table, position, army, moves)
        } else {
            moves.clear()
        }
    }

    /// An army's mobility: how many moves [`army_moves_into`](Self::army_moves_into) gives.
    ///
    /// ```
    /// use jumprace::{Army, Game, Halma};
    ///
    /// let game = Halma::default();
    /// assert_eq!(game.count_army_moves(&game.start(), Army::new(1)), 40);
    /// ```
    pub fn count_army_moves(&self, position: &Position, army: Army) -> usize {
        if self.is_playing(position, army) { self.table.family.count(&self.table, position, army) } else { 0 }
    }

    /// The same men and round with `army` to move: a null move, or a step of best-reply search. In Salta, handing over
    /// the turn lets a call lapse. `None` if the army has finished or withdrawn.
    ///
    /// The round does not change, so a game whose turns you skip in this way meets `limit` late. To let players skip
    /// their turns, use the option `pass=free`.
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
        self.is_playing(position, army).then(|| self.table.with_turn(position, army))
    }

    /// For each cell, by its [`Board::index`](crate::Board::index), the steps to the nearest cell of an army's
    /// [`goal`](Self::goal), as [`Board::distance`](crate::Board::distance) counts them.
    /// Salta's men each have a target of their own: see
    /// [`targets`](Self::targets).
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

    /// By how many steps a legal move lowers the mover's [`distance`](Self::distance). It is 0 for a drop, a pass and a
    /// call.
    ///
    /// ```
    /// use jumprace::{ChineseCheckers, Game};
    ///
    /// let game = ChineseCheckers::default();
    /// assert_eq!(game.gain(&game.start(), "k3-k5".parse()?), 2);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn gain(&self, position: &Position, mv: Move) -> i32 {
        self.table.gain(position, mv)
    }

    /// Clears `moves`, then fills it with the legal moves that gain ground: those whose [`gain`](Self::gain) is above
    /// 0, and drops.
    ///
    /// Games of uniformly random moves never end, so playouts draw from these. There may be none while the game goes
    /// on, as when men in the goal must make room for the last: then draw from all the moves.
    ///
    /// ```
    /// use jumprace::{ChineseCheckers, Game, MoveList};
    ///
    /// let (game, mut moves) = (ChineseCheckers::default(), MoveList::new());
    /// game.gaining_moves_into(&game.parse_position("i9/e14 1")?, &mut moves);
    /// moves.sort();
    /// assert_eq!(format!("{moves:?}"), "[i9-h10, i9-i10]");
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    pub fn gaining_moves_into(&self, position: &Position, moves: &mut MoveList) {
        self.table.gaining_moves_into(position, moves);
    }
}
