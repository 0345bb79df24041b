//! One man's moves, for an interface.

use super::definition::Rules;
use super::kind::Kind;
use crate::board::{Cell, CellSet};
use crate::game::{Move, MoveError, Path};
use crate::rules::Position;

/// What can happen next in a move that a user is entering hop by hop. See [`Rules::next_hops`].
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

    /// The move that the man makes if it stops here. `None` if it may not stop here.
    pub fn stop(&self) -> Option<Move> {
        self.stop
    }
}

/// # One man's moves
impl<K: Kind> Rules<K> {
    /// Where the man on `from` may go. Empty unless it is a man of the army to move.
    pub fn destinations(&self, position: &Position, from: Cell) -> CellSet {
        self.book.destinations(position, from)
    }

    /// A path for a move, with the fewest hops, so that you can animate it. It includes the origin and the destination.
    /// A drop's path is its one cell. The path of `pass` or `salta` is empty.
    ///
    /// # Errors
    ///
    /// Why the move is not legal.
    pub fn path(&self, position: &Position, mv: Move) -> Result<Path, MoveError> {
        self.book.path(position, mv)
    }

    /// For entering a move hop by hop: where the man can go after the cells so far, and whether it may stop there.
    ///
    /// `path` begins with the man's origin. If it holds only the origin, the next cells include the man's steps as well
    /// as its hops. After a step there are no next cells. The [guide](crate::guide::interface) has an example.
    ///
    /// Under some house rules a chain may cross cells where the man may not stop. It can even reach a cell where it may
    /// neither stop nor go on. Then remove the last cell from the path.
    ///
    /// # Errors
    ///
    /// If the army to move may not move that man, or a step or hop of the path is not legal.
    pub fn next_hops(&self, position: &Position, path: &[Cell]) -> Result<NextHops, MoveError> {
        self.book.next_hops(position, path).map(|(cells, stop)| NextHops { cells, stop })
    }
}
