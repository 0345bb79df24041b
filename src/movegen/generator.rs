//! The public move generator, for boards and games that the crate does not have.

use core::fmt;

use super::backend::{Backend, BackendError, Processor};
use super::gain::{GoalMap, Goals};
use super::layout::Layout;
use super::limits::Limits;
use super::move_set::MoveSet;
use super::mover::Mover;
use super::planes::Planes;
use crate::board::{Board, Cell, CellSet, Direction, DirectionSet};
use crate::game::{Move, MoveError, MoveKind, Path};

/// The move generator, for a board of your own. It finds steps and chains of hops. It knows nothing about turns or
/// about how a game ends.
///
/// Build it once. Then give it the men that may move and the cells that are occupied. The men always count as
/// occupied, and cells that are off the board are ignored. `examples/custom_game` builds a whole game on it.
///
/// ```
/// use jumprace::{Board, Direction, Generator, Grid};
///
/// let board = Board::from_cells(Grid::Square, "a1+b1+c1+c2+c3+b2".parse()?).unwrap();
/// let generator = Generator::new(&board).with_directions([Direction::East, Direction::North]);
/// let (men, occupied) = ("a1".parse()?, "b1+c2".parse()?);
/// assert_eq!(format!("{:?}", generator.move_set(men, occupied)), "{a1-c1, a1-c3}");
/// assert_eq!(generator.path("a1-c3".parse()?, occupied)?.to_string(), "a1-c1-c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Generator {
    mover: Mover,
    goal: Option<GoalMap>,
    board: Board,
    layout: Layout,
    processor: Processor,
}

impl Generator {
    /// A generator of steps and short hops to each of the board's [`neighbors`](Board::neighbors), on the fastest back
    /// end.
    pub fn new(board: &Board) -> Self {
        Self::build(board, Limits::new(board.cells(), board.directions()), CellSet::new(), Processor::fastest())
    }

    fn build(board: &Board, limits: Limits, goal: CellSet, processor: Processor) -> Self {
        let layout = Layout::fitting(board.cells(), limits.long_hops);
        let goal = (!goal.is_empty()).then(|| GoalMap::new(layout, board.cells(), board.metric(), goal));
        Self { mover: Mover::new(processor, layout, 0, limits), goal, board: board.clone(), layout, processor }
    }

    fn goal_cells(&self) -> CellSet {
        self.goal.as_ref().map_or(CellSet::new(), |goal| goal.cells)
    }

    fn with_limits(&self, limits: Limits) -> Self {
        Self::build(&self.board, limits, self.goal_cells(), self.processor)
    }

    /// The same generator, with men that step and hop only in these directions. Those that the board does not have are
    /// left out.
    #[must_use]
    pub fn with_directions(&self, directions: impl IntoIterator<Item = Direction>) -> Self {
        let ways = DirectionSet(DirectionSet::from_iter(directions).0 & self.board.directions().0);
        self.with_limits(Limits { steps: ways, hops: ways, ..*self.mover.limits() })
    }

    /// The same generator, with or without the long hops of Super Chinese Checkers. No hop flies over a gap in the
    /// board. Long hops take many times as long to find on a board that uses file `q` or rank 17, unless it is the
    /// star.
    #[must_use]
    pub fn with_long_hops(&self, long_hops: bool) -> Self {
        self.with_limits(Limits { long_hops, ..*self.mover.limits() })
    }

    /// The same generator, with a goal. A move's *gain* is then the number of steps by which it brings the man nearer
    /// to the nearest of these cells, as [`Board::distance`] counts them. Without a goal every gain is 0.
    #[must_use]
    pub fn with_goal(&self, goal: CellSet) -> Self {
        Self::build(&self.board, *self.mover.limits(), goal & self.board.cells(), self.processor)
    }

    /// The same generator on another back end.
    ///
    /// # Errors
    ///
    /// If it is not available.
    pub fn with_backend(&self, backend: Backend) -> Result<Self, BackendError> {
        Ok(Self::build(&self.board, *self.mover.limits(), self.goal_cells(), Processor::new(backend)?))
    }

    /// The board that it was built for.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves of `men`.
    #[inline]
    pub fn move_set(&self, men: CellSet, occupied: CellSet) -> MoveSet<'_> {
        let mut set = MoveSet::new(self.processor, self.layout);
        self.fill_set(men, occupied, &mut set);
        set
    }

    fn fill_set<'a>(&'a self, men: CellSet, occupied: CellSet, set: &mut MoveSet<'a>) {
        set.gauge = self.goal.as_ref().map_or(Goals::None, Goals::One);
        self.mover.fill_set(&self.planes(men, occupied), set);
    }

    /// A path for a move, with the fewest hops. It includes the origin and the destination.
    ///
    /// # Errors
    ///
    /// Why a man on the move's origin could not make it.
    pub fn path(&self, mv: Move, occupied: CellSet) -> Result<Path, MoveError> {
        let MoveKind::Travel { from, to } = mv.kind() else { return Err(MoveError::GoesNowhere) };
        self.check_path(&[from, to], occupied)?;
        Ok(self.mover.pick_up(&self.planes(CellSet::from([from]), occupied), from).path(to))
    }

    /// Checks a path for a man on its first cell, and returns the move. Two cells are a move's origin and destination.
    /// Three or more are a chain of hops, and each hop must be legal.
    ///
    /// # Errors
    ///
    /// Why the move, or one of its hops, is not legal.
    pub fn check_path(&self, path: &[Cell], occupied: CellSet) -> Result<Move, MoveError> {
        let &[from, .., to] = path else { return Err(MoveError::GoesNowhere) };
        let planes = self.planes(CellSet::from([from]), occupied);
        match path.iter().find(|&&cell| !self.board.contains(cell)) {
            Some(&cell) => Err(MoveError::OffBoard(cell)),
            None if from == to => Err(MoveError::GoesNowhere),
            None if occupied.contains(to) => Err(MoveError::CellTaken(to)),
            None if path.len() > 2 => self.mover.pick_up(&planes, from).check_hops(path),
            None if self.mover.reaches(&planes, from, to) => Ok(()),
            None => Err(MoveError::OutOfReach { from, to }),
        }
        .map(|()| Move::new(from, to))
    }

    fn planes(&self, men: CellSet, occupied: CellSet) -> Planes {
        let cells = self.board.cells();
        Planes::of_two(self.layout.pack(men & cells), self.layout.pack((occupied - men) & cells))
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("board", &self.board).finish_non_exhaustive()
    }
}
