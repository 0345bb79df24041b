//! Moves as an origin with a set of destinations.

use fearless_simd::prelude::*;

use super::by_man::{Chains, DirectionsByCell};
use super::flood::Sink;
use super::lanes::Lanes;
use super::layout::{Bitboard, Layout};
use super::shape::Shape;
use crate::board::{Cell, CellSet, DirectionSet};

/// Reports each man that has a move: first those that can hop, and in `finish` those that can only step.
pub(super) struct Reporter<'a, const HALVES: usize> {
    layout: &'a Layout,
    visit: &'a mut dyn FnMut(Cell, CellSet),
    directions: [DirectionsByCell; HALVES],
    /// The men that can step, and have not been reported.
    steppers: Bitboard,
}

impl<'a, const HALVES: usize> Reporter<'a, HALVES> {
    #[cfg_attr(force_inline, inline(always))]
    pub fn new(layout: &'a Layout, visit: &'a mut dyn FnMut(Cell, CellSet)) -> Self {
        Self { layout, visit, directions: [DirectionsByCell::NONE; HALVES], steppers: Bitboard::default() }
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn finish(self) {
        let Self { layout, visit, directions, steppers } = self;
        layout.for_each(steppers, |origin| visit(origin, steps_from(layout, &directions, origin)));
    }
}

#[cfg_attr(force_inline, inline(always))]
fn steps_from(layout: &Layout, directions: &[DirectionsByCell], origin: Cell) -> CellSet {
    let slot = layout.slot(origin);
    let set = directions.get(slot.half()).map_or(0, |half| half.get(slot.number()));
    CellSet::around(origin, DirectionSet(set))
}

impl<S: Simd, const HALVES: usize> Sink<S, HALVES> for Reporter<'_, HALVES> {
    #[cfg_attr(force_inline, inline(always))]
    fn steps<H: Shape<HALVES>>(&mut self, men: Lanes<S, HALVES>, steps: &[Lanes<S, HALVES>; 8]) -> Option<()> {
        let mut steppers = Lanes::empty(men.simd());
        for &steps in steps {
            steppers = steppers | steps;
        }
        for half in 0..HALVES {
            self.directions[half] = DirectionsByCell::new(steps, half);
            self.steppers.0[half] = steppers.words(half);
        }
        Some(())
    }

    #[cfg_attr(force_inline, inline(always))]
    fn hops<H: Shape<HALVES>, const N: usize>(
        &mut self,
        men: &[Lanes<S, HALVES>; N],
        ends: &[Lanes<S, HALVES>; N],
    ) -> Option<()> {
        let mut chains = Chains::new(men, ends);
        while let Some(chain) = chains.next(self.layout) {
            let origin = Cell::from_code(chain.standstill as usize & 0xffff);
            let mut destinations = steps_from(self.layout, &self.directions, origin);
            for (half, ends) in chain.ends.into_iter().enumerate() {
                self.layout.for_each_in_word(4 * half + chain.class, ends, |cell| _ = destinations.insert(cell));
            }
            self.steppers.remove(self.layout.slot(origin));
            if !destinations.is_empty() {
                (self.visit)(origin, destinations);
            }
        }
        Some(())
    }
}

/// Gathers all the chains' ends in one bitboard, which for one man are its own.
pub(super) struct Gatherer(pub Bitboard);

impl<S: Simd, const HALVES: usize> Sink<S, HALVES> for Gatherer {
    #[cfg_attr(force_inline, inline(always))]
    fn steps<H: Shape<HALVES>>(&mut self, _: Lanes<S, HALVES>, _: &[Lanes<S, HALVES>; 8]) -> Option<()> {
        Some(())
    }

    #[cfg_attr(force_inline, inline(always))]
    fn hops<H: Shape<HALVES>, const N: usize>(
        &mut self,
        _: &[Lanes<S, HALVES>; N],
        ends: &[Lanes<S, HALVES>; N],
    ) -> Option<()> {
        let mut all = Lanes::load(ends[0].simd(), &self.0);
        for &ends in ends {
            all = all | ends;
        }
        for half in 0..HALVES {
            self.0.0[half] = all.words(half);
        }
        Some(())
    }
}
