//! Chains hop by hop. The flood knows only where they end; an interface also needs the way there.

use super::bitboard::Bitboard;
use super::masks::Masks;
use super::planes::Planes;
use super::squad::{SQUAD, Squad};
use crate::board::{CELLS, Cell, CellSet, Direction, DirectionSet, SPAN};
use crate::game::{MoveError, Path};

/// One man that has been picked up, among the others.
pub(crate) struct Walker<'a> {
    pub(super) masks: &'a Masks,
    pub(super) planes: &'a Planes,
    pub(super) origin: Cell,
}

impl Walker<'_> {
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

    /// Where the man may land with one hop from a cell.
    pub fn hops_from(&self, from: Cell) -> CellSet {
        let (limits, mut cells) = (&self.masks.limits, CellSet::new());
        for (to, pivot) in limits.hops.iter().filter_map(|way| self.hop(from, way)) {
            if self.army_at(pivot).is_some_and(|army| limits.may_hop_over(army)) && limits.allow_link(from, to) {
                cells.insert(to);
            }
        }
        cells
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
            _ if !self.hops_from(from).contains(to) => Err(MoveError::IllegalHop { from, to }),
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
                for next in self.hops_from(cell) - seen {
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
pub(super) fn generate(masks: &Masks, planes: &Planes, army: usize, chosen: &Bitboard, squad: &mut Squad) -> bool {
    let mut men = planes.men(army) & *chosen;
    if men.len() as usize > SQUAD {
        return false;
    }
    while let Some(slot) = men.pop() {
        let walker = Walker { masks, planes, origin: masks.layout.cell(0, slot.index()) };
        let steps = walker.steps().iter().filter_map(|to| Direction::between(walker.origin, to));
        let ends = masks.layout.pack(walker.search(None).0 - CellSet::from([walker.origin])).class(slot.class());
        squad.push(slot, steps.collect::<DirectionSet>().0, ends);
    }
    true
}
