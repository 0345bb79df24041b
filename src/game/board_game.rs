use alloc::string::String;
use alloc::vec::Vec;

use super::error::MoveError;
use super::interface::Game;
use super::moves::Move;
use super::path::Path;
use super::seat::Army;
use crate::board::{Board, Cell, CellSet};

/// A [`Game`] that can be asked about its board. With it, one piece of code can draw any game and take clicks on it.
///
/// All seven games implement it. A game of your own needs to implement only [`board`](Self::board) and
/// [`goal`](Self::goal).
///
/// ```
/// use jumprace::{BoardGame, CellSet, Halma};
///
/// /// The men that the player to move can pick up.
/// fn movable<G: BoardGame>(game: &G, position: &G::Position) -> CellSet {
///     let men = game.men(position, game.turn(position).army());
///     men.iter().filter(|&man| !game.destinations(position, man).is_empty()).collect()
/// }
///
/// # use jumprace::Game;
/// let game = Halma::default();
/// assert_eq!(movable(&game, &game.parse_position("a1/b1,a2,b2,c1,a3,c3 1")?), CellSet::new());
/// # Ok::<(), jumprace::SetupError>(())
/// ```
pub trait BoardGame: Game {
    /// The board's geometry.
    fn board(&self) -> &Board;

    /// Where an army is going. It is empty in a game that has no goals, and for an army that the game does not have.
    fn goal(&self, army: Army) -> CellSet;

    /// The cells of the board on which no man may stand. By default there are none.
    fn holes(&self) -> CellSet {
        CellSet::new()
    }

    /// Where an army's men stand.
    fn men(&self, position: &Self::Position, army: Army) -> CellSet {
        self.setup(position).men(army).iter().copied().collect()
    }

    /// Where the man on `from` may go. It is empty unless that is a man of the army to move.
    fn destinations(&self, position: &Self::Position, from: Cell) -> CellSet {
        self.moves(position).iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect()
    }

    /// The cells that a man stands on during a move, from its origin to its destination. The default gives only those
    /// two cells, so a game with chains of hops should override it.
    ///
    /// # Errors
    ///
    /// Why the move is not legal.
    fn path(&self, position: &Self::Position, mv: Move) -> Result<Path, MoveError> {
        self.check_move(position, mv).map(|()| mv.from().into_iter().chain(mv.to()).collect())
    }

    #[doc(hidden)]
    fn markings(&self) -> Markings {
        Markings::default()
    }
}

/// What a diagram of one of the seven games shows beyond the rest of [`BoardGame`]. No other crate can name it.
#[derive(Debug, Default)]
pub struct Markings {
    pub(crate) rules: Option<String>,
    pub(crate) is_chequered: bool,
    pub(crate) drop_zone: CellSet,
    /// In Salta, the targets of each army's men, in the order of a setup.
    pub(crate) targets: Vec<Vec<Cell>>,
}
