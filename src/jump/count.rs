//! Counting moves without listing them.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::flood::Sink;
use super::lanes::Lanes;
use super::shape::Shape;

/// A running total in each lane.
pub(super) struct Counter<S: Simd>(u64x4<S>);

impl<S: Simd> Counter<S> {
    #[cfg_attr(force_inline, inline(always))]
    pub fn new(simd: S) -> Self {
        Self(u64x4::splat(simd, 0))
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn total(self) -> usize {
        self.0.reduce_sum() as usize
    }

    #[cfg_attr(force_inline, inline(always))]
    fn add<const HALVES: usize>(&mut self, sets: &[Lanes<S, HALVES>]) -> Option<()> {
        for set in sets {
            for half in set.0 {
                self.0 += half.count_ones();
            }
        }
        Some(())
    }
}

impl<S: Simd, const HALVES: usize> Sink<S, HALVES> for Counter<S> {
    #[cfg_attr(force_inline, inline(always))]
    fn needs_origins(&self) -> bool {
        false
    }

    #[cfg_attr(force_inline, inline(always))]
    fn steps<H: Shape<HALVES>>(&mut self, _: Lanes<S, HALVES>, steps: &[Lanes<S, HALVES>; 8]) -> Option<()> {
        self.add(steps)
    }

    #[cfg_attr(force_inline, inline(always))]
    fn hops<H: Shape<HALVES>, const N: usize>(
        &mut self,
        _: &[Lanes<S, HALVES>; N],
        ends: &[Lanes<S, HALVES>; N],
    ) -> Option<()> {
        self.add(ends)
    }
}
