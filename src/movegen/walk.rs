//! Chains hop by hop. The flood knows only where they end; an interface also needs the way there.

use super::army_moves::{ArmyMoves, MEN};
use super::layout::{Bitboard, Planes};
use super::masks::Masks;
use crate::board::{CELLS, Cell, CellSet, Direction, DirectionSet, SPAN};
use crate::game::{Hop, MoveError, Path};

/// One man that has been picked up, among the others.
pub(crate) struct Walker<'a> {
    pub(super) masks: &'a Masks,
    pub(super) planes: &'a Planes,
    pub(super) origin: Cell,
    /// Hops that a house rule forbids.
    pub(super) avoided: &'a [Hop],
}

impl<'a> Walker<'a> {
    pub fn avoiding(self, avoided: &'a [Hop]) -> Self {
        Self { avoided, ..self }
    }

    fn army_at(&self, cell: Cell) -> Option<usize> {
        self.planes.army_at(self.masks.layout.slot(cell)).filter(|_| cell != self.origin)
    }

    /// Where a hop from a cell lands if the rules' directions and areas are left aside, and the man that it goes over.
    pub fn hop(&self, from: Cell, way: Direction) -> Option<(Cell, Cell)> {
        let limits = &self.masks.limits;
        let at = |steps| way.walk(from, steps).filter(|&cell| limits.cells.contains(cell));
        let is_empty = |steps| at(steps).is_some_and(|cell| self.army_at(cell).is_none());
        let longest = if limits.long_hops { SPAN as u8 / 2 } else { 1 };
        let length = (1..=longest).find(|&steps| !is_empty(steps))?;
        if (length + 1..=2 * length).all(is_empty) { at(2 * length).zip(at(length)) } else { None }
    }

    /// The hops that the man may make from a cell.
    pub fn hops_from(&self, from: Cell) -> impl Iterator<Item = Hop> {
        let (limits, origin) = (&self.masks.limits, self.origin);
        let hops = limits.hops.iter().filter_map(move |way| self.hop(from, way));
        hops.map(move |(to, over)| Hop { origin, from, over, to }).filter(move |hop| {
            self.army_at(hop.over).is_some_and(|army| limits.may_hop_over(army))
                && limits.allow_link(from, hop.to)
                && !self.avoided.contains(hop)
        })
    }

    /// Where the man may land with one hop from a cell.
    pub fn landings_from(&self, from: Cell) -> CellSet {
        self.hops_from(from).map(|hop| hop.to).collect()
    }

    /// Where its hops can take the man.
    pub fn reach(&self) -> CellSet {
        if self.masks.limits.chains {
            self.search(None).0 - CellSet::from([self.origin])
        } else {
            self.landings_from(self.origin)
        }
    }

    /// Every hop that one of its moves could make.
    pub fn all_hops(&self) -> impl Iterator<Item = Hop> {
        let starts = if self.masks.limits.chains { self.search(None).0 } else { CellSet::from([self.origin]) };
        starts.iter().flat_map(|from| self.hops_from(from))
    }

    pub fn steps(&self) -> CellSet {
        self.masks.steps_from(self.origin).iter().filter(|&cell| self.army_at(cell).is_none()).collect()
    }

    /// Checks that each link of a path from the origin is a hop.
    pub fn check_hops(&self, path: &[Cell]) -> Result<(), MoveError> {
        path.iter().zip(&path[1..]).enumerate().try_for_each(|(hops, (&from, &to))| match self.army_at(to) {
            _ if !self.masks.limits.cells.contains(to) => Err(MoveError::OffBoard(to)),
            Some(_) => Err(MoveError::CellTaken(to)),
            _ if self.masks.steps_from(from).contains(to) => Err(MoveError::StepInChain { from, to }),
            _ if self.masks.limits.hops.is_empty() => Err(MoveError::NoHops),
            _ if !self.landings_from(from).contains(to) => Err(MoveError::IllegalHop { from, to }),
            _ if hops > 0 && !self.masks.limits.chains => Err(MoveError::OneHopOnly),
            _ => Ok(()),
        })
    }

    /// The cells that chains reach, at least as far as `wanted`, and for each the cell before it on a shortest one.
    fn search(&self, wanted: Option<Cell>) -> (CellSet, [Cell; CELLS]) {
        let mut came_from = [self.origin; CELLS];
        let (mut seen, mut level) = (CellSet::from([self.origin]), CellSet::from([self.origin]));
        while !level.is_empty() && !wanted.is_some_and(|cell| seen.contains(cell)) {
            for cell in core::mem::take(&mut level) {
                for next in self.landings_from(cell) - seen {
                    came_from[next.code()] = cell;
                    seen.insert(next);
                    level.insert(next);
                }
            }
        }
        (seen, came_from)
    }

    /// Whether a chain would reach a cell, if the rules had chains.
    pub fn could_chain_to(&self, to: Cell) -> bool {
        self.search(Some(to)).0.contains(to)
    }

    /// A way with the fewest hops to a cell that is known to be in reach. A step comes straight from the origin.
    pub fn path(&self, to: Cell) -> Path {
        let (_, came_from) = self.search(Some(to));
        let backwards = core::iter::successors(Some(to), |&cell| (cell != self.origin).then(|| came_from[cell.code()]));
        Path::from_iter(backwards).iter().rev().copied().collect()
    }
}

/// Generates by walking, for long hops on a 17 × 17 board. They fit no window, and none of the seven games has them.
#[inline(never)]
pub(super) fn generate(masks: &Masks, planes: &Planes, army: usize, chosen: &Bitboard, moves: &mut ArmyMoves) -> bool {
    let mut men = planes.men(army) & *chosen;
    if men.len() as usize > MEN {
        return false;
    }
    while let Some(slot) = men.pop() {
        let walker = Walker { masks, planes, origin: masks.layout.cell(slot), avoided: &[] };
        let steps = walker.steps().iter().filter_map(|to| Direction::between(walker.origin, to));
        let ends = masks.layout.pack(walker.reach()).class(slot.class());
        moves.push(slot, steps.collect::<DirectionSet>().0, ends);
    }
    true
}
