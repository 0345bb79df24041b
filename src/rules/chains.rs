//! Chains hop by hop. The flood knows only where they end; an interface also needs the way there.

use super::kind::Kind;
use super::{Engine, Rules};
use crate::board::{CELLS, Cell, CellSet, Direction};
use crate::game::{Move, MoveError, MoveKind, Path};
use crate::state::{Play, Position};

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
        self.engine.destinations(position, from)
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
        self.engine.path(position, mv)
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
        self.engine.next_hops(position, path)
    }
}

impl Engine {
    pub(super) fn check_path(&self, position: &Position, path: &[Cell]) -> Result<Move, MoveError> {
        let mv = match *path {
            [] => return Err(MoveError::GoesNowhere),
            [cell] => Move::drop(cell),
            [from, to] => Move::new(from, to),
            [from, .., to] => self.check_hops(position, path).map(|()| Move::new(from, to))?,
        };
        self.check_move(position, mv).map(|()| mv)
    }

    /// Checks that the mover may pick up the man on a path's first cell, and that each link is a hop.
    fn check_hops(&self, position: &Position, path: &[Cell]) -> Result<(), MoveError> {
        let &origin = path.first().ok_or(MoveError::GoesNowhere)?;
        self.check_in_play(position)?;
        self.check_origin(position, origin)?;
        path.iter().zip(&path[1..]).try_for_each(|(&from, &to)| match self.table.army_at(position, to) {
            _ if !self.table.board.contains(to) => Err(self.no_such_cell(to)),
            Some(_) if to != origin => Err(MoveError::CellTaken(to)),
            _ if self.hops_from(position, origin, from).contains(to) => Ok(()),
            _ => Err(MoveError::IllegalHop { from, to }),
        })
    }

    fn next_hops(&self, position: &Position, path: &[Cell]) -> Result<NextHops, MoveError> {
        let is_salta = self.table.play.is_salta();
        let (origin, last) = match *path {
            [from, to] if is_salta || Direction::between(from, to).is_some() => {
                return Ok(NextHops { cells: CellSet::new(), stop: Some(self.check_path(position, path)?) });
            }
            [] => return Err(MoveError::GoesNowhere),
            [origin] => (origin, origin),
            [origin, .., last] => (origin, last),
        };
        self.check_hops(position, path)?;
        let first_links = match path.len() {
            1 if is_salta => self.destinations(position, origin),
            1 => self.steps_from(position, origin),
            _ => CellSet::new(),
        };
        let cells = (first_links | self.hops_from(position, origin, last)) - path.iter().copied().collect();
        let mv = Move::new(origin, last);
        Ok(NextHops { cells, stop: self.check_move(position, mv).is_ok().then_some(mv) })
    }

    fn path(&self, position: &Position, mv: Move) -> Result<Path, MoveError> {
        self.check_move(position, mv)?;
        let MoveKind::Travel { from, to } = mv.kind() else { return Ok(mv.to().into_iter().collect()) };
        // A step, or Salta's jump, is found by no search, and so comes straight from the origin.
        let mut came_from = [from; CELLS];
        let (mut seen, mut level) = (CellSet::from([from]), CellSet::from([from]));
        while !level.is_empty() && !seen.contains(to) {
            for cell in core::mem::take(&mut level) {
                for next in self.hops_from(position, from, cell) - seen {
                    came_from[next.code()] = cell;
                    seen.insert(next);
                    level.insert(next);
                }
            }
        }
        let backwards = core::iter::successors(Some(to), |&cell| (cell != from).then(|| came_from[cell.code()]));
        Ok(Path::from_iter(backwards).iter().rev().copied().collect())
    }

    /// Where the man from `origin`, now on `from`, may land with one more hop of a chain. Salta has no chains.
    fn hops_from(&self, position: &Position, origin: Cell, from: Cell) -> CellSet {
        let (table, limits) = (&*self.table, &self.table.seat(position.turn).limits);
        if let Play::Salta(_) = table.play {
            return CellSet::new();
        }
        let hop = |direction: Direction| {
            let army_at = |steps| {
                let cell = table.board.walk(from, direction, steps)?;
                table.army_at(position, cell).filter(|_| cell != origin)
            };
            let (length, pivot) =
                (1..=table.generator.longest_hop()).find_map(|steps| Some((steps, army_at(steps)?)))?;
            let is_open =
                limits.may_hop_over(pivot.index()) && (length + 1..=2 * length).all(|steps| army_at(steps).is_none());
            table.board.walk(from, direction, 2 * length).filter(|&to| is_open && limits.allow_link(from, to))
        };
        limits.directions.iter().filter_map(hop).collect()
    }
}
