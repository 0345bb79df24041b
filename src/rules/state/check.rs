//! Whether a move, or a path that spells one, is legal.

use super::house::Rulings;
use super::position::Position;
use super::rulebook::Rulebook;
use crate::board::{Cell, CellSet, Direction};
use crate::game::{Move, MoveError, MoveKind, Path};
use crate::movegen::Walker;
use crate::options::Pass;

impl Rulebook {
    pub fn check_move(&self, position: &Position, mv: Move) -> Result<(), MoveError> {
        if position.verdict.is_some() {
            return Err(MoveError::GameOver);
        }
        let checked = match mv.kind() {
            MoveKind::Travel { from, to } => self.check_travel(position, from, to),
            MoveKind::Drop(cell) => self.check_drop(position, cell),
            MoveKind::Pass if self.options.pass == Pass::Forced && self.has_move(position, position.turn) => {
                Err(MoveError::NeedlessPass)
            }
            MoveKind::Pass => self.check_in_play(position),
            MoveKind::Salta => position.call.open_step().map(drop).ok_or(MoveError::NothingToCall),
        };
        let checked = if self.house_rule.is_some() { self.check_revised(position, mv, checked) } else { checked };
        // A legal move shows that the game is not stuck, so only a refusal needs the test.
        checked.or_else(|error| self.check_in_play(position).and(Err(error)))
    }

    #[inline(never)]
    fn check_in_play(&self, position: &Position) -> Result<(), MoveError> {
        if self.outcome(position).is_some() { Err(MoveError::GameOver) } else { Ok(()) }
    }

    #[inline]
    fn check_cell(&self, cell: Cell) -> Result<(), MoveError> {
        if self.playable.contains(cell) { Ok(()) } else { Err(self.no_such_cell(cell)) }
    }

    #[inline]
    fn check_empty(&self, position: &Position, cell: Cell) -> Result<(), MoveError> {
        self.army_at(position, cell).map_or(Ok(()), |_| Err(MoveError::CellTaken(cell)))
    }

    /// Checks that a cell holds a man that the mover may pick up.
    #[inline]
    pub(super) fn check_origin(&self, position: &Position, from: Cell) -> Result<(), MoveError> {
        self.check_cell(from)?;
        match self.army_at(position, from) {
            _ if position.dropping.contains(position.turn) => Err(MoveError::DropDue),
            None => Err(MoveError::NoMan(from)),
            Some(army) if army != position.turn => Err(MoveError::NotYourMan(from)),
            _ if self.seat(position.turn).mover.limits().frozen.contains(from) => Err(MoveError::Sheltered(from)),
            _ => Ok(()),
        }
    }

    fn check_travel(&self, position: &Position, from: Cell, to: Cell) -> Result<(), MoveError> {
        self.check_origin(position, from)?;
        self.check_cell(to)?;
        if from == to {
            return Err(MoveError::GoesNowhere);
        }
        self.check_empty(position, to)?;
        self.family.check_travel(self, position, from, to)
    }

    fn check_drop(&self, position: &Position, cell: Cell) -> Result<(), MoveError> {
        self.check_cell(cell)?;
        if !position.dropping.contains(position.turn) {
            Err(MoveError::NothingToDrop)
        } else if !self.family.drop_zone().contains(cell) {
            Err(MoveError::OutsideDropZone(cell))
        } else {
            self.check_empty(position, cell)
        }
    }

    pub(super) fn pick_up<'a>(&'a self, position: &'a Position, origin: Cell) -> Walker<'a> {
        self.seat(position.turn).mover.pick_up(&position.planes, origin)
    }

    #[inline]
    pub fn check_path(&self, position: &Position, path: &[Cell]) -> Result<Move, MoveError> {
        let mv = match *path {
            [cell] if !self.family.drop_zone().is_empty() => Move::drop(cell),
            [] | [_] => return Err(MoveError::GoesNowhere),
            [from, to] => Move::new(from, to),
            [from, .., to] => self.check_hops(position, path, &self.rulings(position)).map(|_| Move::new(from, to))?,
        };
        self.check_move(position, mv)?;
        self.check_effect(position, mv, path).map(|()| mv)
    }

    /// Checks that the mover may pick up the man on a path's first cell, and that each link is a hop.
    #[inline]
    fn check_hops<'a>(
        &'a self,
        position: &'a Position,
        path: &[Cell],
        rulings: &'a Rulings,
    ) -> Result<Walker<'a>, MoveError> {
        let &origin = path.first().ok_or(MoveError::GoesNowhere)?;
        self.check_in_play(position)?;
        // A house rule may give a move to a man that has none of its own.
        self.check_origin(position, origin)
            .or_else(|error| if self.destinations(position, origin).is_empty() { Err(error) } else { Ok(()) })?;
        let man = self.pick_up(position, origin).avoiding(&rulings.hops);
        match man.check_hops(path) {
            Err(MoveError::OffBoard(cell)) => Err(self.no_such_cell(cell)),
            checked => checked.map(|()| man).map_err(|error| rulings.explain(origin, error)),
        }
    }

    /// Where a move that is entered hop by hop can go on to, and the move that is made by stopping.
    #[inline]
    pub fn next_hops(&self, position: &Position, path: &[Cell]) -> Result<(CellSet, Option<Move>), MoveError> {
        let (&origin, &last) = path.first().zip(path.last()).ok_or(MoveError::GoesNowhere)?;
        let (rulings, mv) = (self.rulings(position), Move::new(origin, last));
        let (man, has_chains) =
            (self.check_hops(position, &[origin], &rulings)?, self.seat(position.turn).mover.limits().chains);
        let (legal, by_chains) =
            (self.destinations(position, origin), if has_chains { man.reach() } else { CellSet::new() });
        let is_step = Direction::between(origin, last).is_some();
        if path.len() == 2 && (!has_chains || is_step || (legal - by_chains).contains(last)) {
            return self.check_move(position, mv).map(|()| (CellSet::new(), Some(mv)));
        }
        self.check_hops(position, path, &rulings)?;
        let mut cells = (man.landings_from(last) & by_chains) - path.iter().copied().collect();
        if self.house_rule.is_some() && legal.is_disjoint(&by_chains) {
            cells = CellSet::new();
        }
        if path.len() == 1 {
            cells |= legal - by_chains;
        }
        Ok((cells, (legal.contains(last) && self.check_effect(position, mv, path).is_ok()).then_some(mv)))
    }

    #[inline]
    pub fn path(&self, position: &Position, mv: Move) -> Result<Path, MoveError> {
        self.check_move(position, mv)?;
        let MoveKind::Travel { from, to } = mv.kind() else { return Ok(mv.to().into_iter().collect()) };
        Ok(self.pick_up(position, from).avoiding(&self.rulings(position).hops).path(to))
    }
}
