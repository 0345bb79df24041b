//! The flood with long hops: so many empty cells, a man, as many empty cells again, and the landing.
//!
//! A hop of length `n` spans `2n` cells, so it too stays in its class. Its mask grows from that of length `n - 2`, by
//! two empty cells at each end. The cells at odd distances are in other classes and are the same for every man; those
//! at even distances are in the mover's own lane, where its origin now counts as empty. With both ends empty a hop can
//! be made either way, so one mask serves both directions of an axis.

use fearless_simd::prelude::*;
use fearless_simd::{u64x4, u64x8};

use super::flood::{Sink, View};
use super::lanes::{Lanes, for_each_direction, hop_shift};
use super::shape::Shape;
use crate::board::Direction;

/// Runs a block for each length of hop, with that a constant so that shifts are too.
macro_rules! for_each_length {
    ($length:ident in $longest:expr => $body:block) => {
        for_each_direction!(nth in $longest => {
            let $length = nth as usize + 1;
            $body
        })
    };
}

/// One or more men of each class, each with a copy of its class.
trait Group<S: Simd>: SimdInt<S, Element = u64> {
    #[inline(always)]
    fn gather(lanes: &[Lanes<S, 1>]) -> Self {
        let mut words = [[0; 4]; 2];
        for (copy, words) in words.iter_mut().enumerate() {
            *words = lanes[copy % lanes.len()].words(0);
        }
        Self::from_slice(lanes[0].simd(), &words.as_flattened()[..Self::LEN])
    }

    #[inline(always)]
    fn hop(self, direction: Direction, hops: i32) -> Self {
        let bits = hops * hop_shift::<1>(direction);
        if bits < 0 { self >> bits.unsigned_abs() } else { self << bits.unsigned_abs() }
    }
}

impl<S: Simd> Group<S> for u64x4<S> {}
impl<S: Simd> Group<S> for u64x8<S> {}

/// For each axis and length, the nearer ends of the hops that are open.
type Spans<G, const LONGEST: usize> = [[G; LONGEST]; 3];

impl<S: Simd> View<'_, S, 1> {
    /// The masks leave no registers for a second vector, so this floods as many men at a time as fit in one.
    #[inline(always)]
    pub fn long_hops<H: Shape<1>, const LONGEST: usize>(self, sink: &mut impl Sink<S, 1>) -> Option<()> {
        if const { S::u64s::LEN == 8 } {
            self.long_hops_by::<H, u64x8<S>, 2, LONGEST>(sink)
        } else {
            self.long_hops_by::<H, u64x4<S>, 1, LONGEST>(sink)
        }
    }

    #[inline(always)]
    fn long_hops_by<H: Shape<1>, G: Group<S>, const MEN: usize, const LONGEST: usize>(
        self,
        sink: &mut impl Sink<S, 1>,
    ) -> Option<()> {
        let (simd, mut waiting) = (self.men.simd(), self.men);
        self.report_steps::<H>(sink)?;
        let locked = G::gather(&[Lanes::load(simd, &self.mover.no_hop_out)]);
        loop {
            let mut men = [waiting; MEN];
            for men in &mut men {
                *men = waiting.pop_lowest();
            }
            let origins = G::gather(&men);
            let spans = self.spans::<G, LONGEST>(origins);
            // What no hop leads out of is flooded last, by itself.
            let (mut reach, mut sources, mut targets) = (origins, !locked, locked | !locked);
            loop {
                reach = self.flood::<G, LONGEST>(reach, &spans, sources, targets);
                if (reach & !sources & targets & locked).simd_eq(0).all_true() {
                    break;
                }
                (sources, targets) = (locked, locked);
            }
            let mut ends = men;
            for (ends, &words) in ends.iter_mut().zip((reach ^ origins).as_slice().as_chunks().0) {
                *ends = Lanes([u64x4::simd_from(simd, words)]);
            }
            self.report::<H, MEN>(&men, ends, sink)?;
            if waiting.is_empty() {
                return Some(());
            }
        }
    }

    #[inline(always)]
    fn spans<G: Group<S>, const LONGEST: usize>(&self, men: G) -> Spans<G, LONGEST> {
        let (empty, pivots) = (G::gather(&[!self.occupied]) | men, G::gather(&[self.pivots]) & !men);
        let mut spans = [[empty; LONGEST]; 3];
        for_each_direction!(along in 6 => {
            if along.is_first_of_axis() {
                // Every other cell of a span is one of these, so they are where the board's edge can be minded.
                let has_room = Lanes::load(men.token(), &self.mover.takeoffs[along as usize]);
                let next_empty = G::gather(&[has_room & !self.occupied.seen_along(along)]);
                let next_pivot = G::gather(&[has_room & self.pivots.seen_along(along)]);
                let (first_two, last_two) = (empty & next_empty, next_empty & empty.hop(along, -1));
                let spans = &mut spans[along as usize / 2];
                for_each_length!(length in LONGEST => {
                    spans[length - 1] = if length == 1 {
                        empty & next_pivot & empty.hop(along, -1)
                    } else {
                        // Of length 0 there is only the pivot.
                        let inner = if length == 2 { pivots } else { spans[length.saturating_sub(3)] };
                        first_two & inner.hop(along, -1) & last_two.hop(along, 1 - length as i32)
                    };
                });
            }
        });
        spans
    }

    /// Adds all that hops from `sources` to `targets` reach.
    #[inline(always)]
    fn flood<G: Group<S>, const LONGEST: usize>(
        &self,
        mut reach: G,
        spans: &Spans<G, LONGEST>,
        sources: G,
        targets: G,
    ) -> G {
        loop {
            let (before, from) = (reach, reach & sources);
            for_each_direction!(along in 6 => {
                let mut landed = G::splat(reach.token(), 0);
                for_each_length!(length in LONGEST => {
                    let (span, hops) = (spans[along as usize / 2][length - 1], length as i32);
                    // No cell is the landing of two lengths. With `|` the compiler would chain the whole round.
                    landed ^= if along.is_first_of_axis() { (from & span).hop(along, hops) } else { from.hop(along, hops) & span };
                });
                reach |= landed & targets & G::gather(&[Lanes::load(reach.token(), &self.mover.long_landings[along as usize])]);
            });
            if reach.simd_eq(before).all_true() {
                return reach;
            }
        }
    }
}
