//! One man's moves, for an interface.

use super::face::Rules;
use super::kind::Kind;
use crate::board::{Cell, CellSet};
use crate::game::{Move, MoveError, Path};
use crate::state::Position;

/// How a move that is being entered hop by hop can go on. See [`Rules::next_hops`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NextHops {
    cells: CellSet,
    stop: Option<Move>,
}

impl NextHops {
    /// Where the man can go next, leaving out the cells that it has been on.
    pub fn cells(&self) -> CellSet {
        self.cells
    }

    /// The move that is made by stopping here, if the man may.
    pub fn stop(&self) -> Option<Move> {
        self.stop
    }
}

/// # One man's moves
impl<K: Kind> Rules<K> {
    /// Where the man on `from` may go. Empty unless it is a man of the army to move.
    ///
    /// ```
    /// use jumprace::{ChineseCheckers, Game};
    ///
    /// let game = ChineseCheckers::default();
    /// let destinations = game.destinations(&game.start(), "k3".parse()?);
    /// assert_eq!(format!("{destinations:?}"), "{i5, k5}");
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn destinations(&self, position: &Position, from: Cell) -> CellSet {
        self.table.destinations(position, from)
    }

    /// A way with the fewest hops for a move, to animate it. It holds both ends; a drop's is its one cell, and a pass
    /// and a call have none.
    ///
    /// ```
    /// use jumprace::{Game, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// let position = game.parse_position("a1,b1/c2,h8 1")?;
    /// assert_eq!(game.path(&position, "a1-c3".parse()?)?.to_string(), "a1-c1-c3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why the move is not legal.
    pub fn path(&self, position: &Position, mv: Move) -> Result<Path, MoveError> {
        self.table.path(position, mv)
    }

    /// For entering a move hop by hop: where the man can go after the cells so far, and whether it may stop there.
    ///
    /// `path` begins with the man's origin. From there the next cells include its steps, after which none follow. Some
    /// house rules let a chain cross cells where it may not stop, and even reach a dead end; then take a cell back.
    ///
    /// ```
    /// use jumprace::{Game, Path, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// let position = game.parse_position("a1,b1/c2,h8 1")?;
    /// let next = game.next_hops(&position, &"a1-c1".parse::<Path>()?)?;
    /// assert_eq!(Vec::from_iter(next.cells()), ["c3".parse()?]);
    /// assert_eq!(next.stop(), Some("a1-c1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the mover may not pick up the man, or a link of the path is not legal.
    pub fn next_hops(&self, position: &Position, path: &[Cell]) -> Result<NextHops, MoveError> {
        self.table.next_hops(position, path).map(|(cells, stop)| NextHops { cells, stop })
    }
}
