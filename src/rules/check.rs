//! Whether a move, or a path that spells one, is legal, and if not which rule it breaks.

use super::position::Position;
use super::rulebook::{Rulebook, Rulings};
use crate::board::{Cell, CellSet, Direction, Grid};
use crate::game::{Army, Hop, Move, MoveError, MoveKind, MoveList, Path};
use crate::movegen::{Planes, Walker};
use crate::options::Pass;

impl Rulebook {
    pub fn check_move(&self, position: &Position, mv: Move) -> Result<(), MoveError> {
        self.check_in_play(position)?;
        let usual = match mv.kind() {
            MoveKind::Travel { from, to } => self.check_travel(position, from, to),
            MoveKind::Drop(cell) => self.check_drop(position, cell),
            MoveKind::Pass if self.options.pass == Pass::Forced && !position.cannot_move => {
                return Err(MoveError::NeedlessPass);
            }
            MoveKind::Pass => return Ok(()),
            MoveKind::Salta => return position.call.open_step().map(drop).ok_or(MoveError::NothingToCall),
        };
        if self.house_rule.is_some() { self.check_revised(position, mv, usual) } else { usual }
    }

    /// What the house rule makes of a step, hop or drop, given what the game without it says.
    #[cold]
    fn check_revised(&self, position: &Position, mv: Move, usual: Result<(), MoveError>) -> Result<(), MoveError> {
        let mut moves = MoveList::new();
        match self.list_revised(position, position.turn, &mut moves, Some(mv)).reason {
            _ if moves.contains(&mv) => Ok(()),
            Some(reason) => Err(MoveError::Other(reason)),
            None => usual,
        }
    }

    #[inline]
    fn check_in_play(&self, position: &Position) -> Result<(), MoveError> {
        if !self.owns(position) {
            Err(MoveError::OtherRules)
        } else if position.is_over() {
            Err(MoveError::GameOver)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn check_cell(&self, cell: Cell) -> Result<(), MoveError> {
        if self.playable.contains(cell) { Ok(()) } else { Err(self.no_such_cell(cell)) }
    }

    /// Checks that a cell holds a man that the mover may pick up.
    #[inline(always)]
    pub(super) fn check_origin(&self, position: &Position, from: Cell) -> Result<(), MoveError> {
        self.check_cell(from)?;
        match position.army_at(from) {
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
        match position.army_at(to) {
            None => self.family.check_travel(self, position, from, to),
            Some(_) if from == to => Err(MoveError::GoesNowhere),
            Some(_) => Err(MoveError::CellTaken(to)),
        }
    }

    fn check_drop(&self, position: &Position, cell: Cell) -> Result<(), MoveError> {
        self.check_cell(cell)?;
        if !position.dropping.contains(position.turn) {
            Err(MoveError::NothingToDrop)
        } else if !self.family.drop_zone().contains(cell) {
            Err(MoveError::OutsideDropZone(cell))
        } else {
            position.army_at(cell).map_or(Ok(()), |_| Err(MoveError::CellTaken(cell)))
        }
    }

    // Paths.

    /// The men as the generator takes them, also where a game keeps them in words of its own.
    #[inline(never)]
    pub(super) fn planes(&self, position: &Position) -> Planes {
        let men = |army| self.layout.pack(position.men(Army::new(army)));
        if position.layout.is_some() { position.planes } else { Planes::of_two(men(0), men(1)) }
    }

    pub(super) fn pick_up<'a>(&'a self, planes: &'a Planes, army: Army, origin: Cell) -> Walker<'a> {
        self.seat(army).mover.pick_up(planes, origin)
    }

    #[inline]
    pub fn check_path(&self, position: &Position, path: &[Cell]) -> Result<Move, MoveError> {
        let mv = match *path {
            [cell] if !self.family.drop_zone().is_empty() => Move::drop(cell),
            [] | [_] => return Err(MoveError::GoesNowhere),
            [from, to] => Move::new(from, to),
            [from, .., to] => {
                self.check_in_play(position)?;
                self.check_hops(position, path, &self.rulings(position)).map(|()| Move::new(from, to))?
            }
        };
        self.check_move(position, mv)?;
        self.check_effect(position, mv, path).map(|()| mv)
    }

    /// Checks that the mover may pick up the man on a path's first cell, and that each link is a hop.
    #[inline]
    fn check_hops(&self, position: &Position, path: &[Cell], rulings: &Rulings) -> Result<(), MoveError> {
        let origin = path[0];
        // A house rule may give a move to a man that has none of its own.
        self.check_origin(position, origin)
            .or_else(|error| if self.destinations(position, origin).is_empty() { Err(error) } else { Ok(()) })?;
        let checked =
            self.pick_up(&self.planes(position), position.turn, origin).avoiding(&rulings.hops).check_hops(path);
        checked.map_err(|error| {
            let is_blamed =
                |hop: &Hop| hop.origin == origin && error == MoveError::IllegalHop { from: hop.from, to: hop.to };
            match (error, rulings.hops.iter().position(is_blamed)) {
                (MoveError::OffBoard(cell), _) => self.no_such_cell(cell),
                (_, Some(index)) => MoveError::Other(rulings.hop_reasons[index]),
                _ => error,
            }
        })
    }

    /// A move is its two ends, so a path is refused if the house rule would do otherwise along it than along the usual.
    fn check_effect(&self, position: &Position, mv: Move, path: &[Cell]) -> Result<(), MoveError> {
        match &self.house_rule {
            Some(rule)
                if path.len() > 2
                    && rule.play(self, position, mv, Some(path)) != rule.play(self, position, mv, None) =>
            {
                Err(MoveError::Other("the man gets there by other hops, which have another effect"))
            }
            _ => Ok(()),
        }
    }

    /// Where a move that is entered hop by hop can go on to, and the move that is made by stopping.
    #[inline]
    pub fn next_hops(&self, position: &Position, path: &[Cell]) -> Result<(CellSet, Option<Move>), MoveError> {
        let (&origin, &last) = path.first().zip(path.last()).ok_or(MoveError::GoesNowhere)?;
        self.check_in_play(position)?;
        let (planes, rulings, mv) = (self.planes(position), self.rulings(position), Move::new(origin, last));
        self.check_hops(position, &[origin], &rulings)?;
        let man = self.pick_up(&planes, position.turn, origin).avoiding(&rulings.hops);
        let has_chains = self.seat(position.turn).mover.limits().chains;
        let legal = self.destinations(position, origin);
        let by_chains = if has_chains { man.reach() } else { CellSet::new() };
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
        Ok(self.pick_up(&self.planes(position), position.turn, from).avoiding(&self.rulings(position).hops).path(to))
    }

    // Which rule a move breaks, once it is known to be illegal.

    #[cold]
    fn no_such_cell(&self, cell: Cell) -> MoveError {
        let board = &self.board;
        if board.contains(cell) {
            MoveError::Hole(cell)
        } else if board.grid() == Grid::DarkSquares && cell.file().max(cell.rank()) < board.span() {
            MoveError::LightCell(cell)
        } else {
            MoveError::OffBoard(cell)
        }
    }

    /// The rule that keeps a man from an empty cell, where one can be named.
    #[cold]
    pub fn why_not(&self, position: &Position, from: Cell, to: Cell) -> MoveError {
        let limits = self.seat(position.turn).mover.limits();
        if (limits.no_landing | limits.no_end).contains(to) {
            MoveError::ForeignCorner(to)
        } else if (limits.no_hop_out | limits.no_move_out).is_left_by(from, to) {
            MoveError::GoalLocked(from)
        } else if limits.no_move_in.is_left_by(to, from) {
            MoveError::HomeLocked(to)
        } else if let Some(error) = self.why_not_straight(position, from, to) {
            error
        } else if !limits.chains && self.pick_up(&self.planes(position), position.turn, from).could_chain_to(to) {
            MoveError::OneHopOnly
        } else {
            MoveError::OutOfReach { from, to }
        }
    }

    /// The rule against a move that was plainly meant as one step or one hop.
    fn why_not_straight(&self, position: &Position, from: Cell, to: Cell) -> Option<MoveError> {
        let (way, steps) = Direction::line(from, to)?;
        let limits = self.seat(position.turn).mover.limits();
        let not_that_way = if self.options.forward { MoveError::NotForward } else { MoveError::Backward };
        if self.board.grid() != Grid::Square && !self.board.directions().contains(way) {
            return None;
        } else if steps == 1 {
            return Some(if self.board.directions().contains(way) { not_that_way } else { MoveError::WrongDirection });
        }
        let army_at = |steps| way.walk(from, steps).and_then(|cell| position.army_at(cell));
        let hop = self.pick_up(&self.planes(position), position.turn, from).hop(from, way);
        let Some((_, pivot)) = hop.filter(|&(landing, _)| landing == to) else {
            return (steps > 2 && (1..steps).all(|steps| army_at(steps).is_some())).then_some(MoveError::MenInARow);
        };
        Some(if limits.hops.is_empty() {
            MoveError::NoHops
        } else if !self.hop_directions.contains(way) {
            MoveError::WrongDirection
        } else if position.army_at(pivot).is_some_and(|army| !limits.may_hop_over(army.index())) {
            MoveError::NotAnEnemy(pivot)
        } else {
            not_that_way
        })
    }
}
