//! The flood with long hops: so many empty cells, a man, as many empty cells again, and the landing.
//!
//! A hop of length `n` spans `2n` cells, so it too stays in its class. Its mask grows from that of length `n - 2`, by
//! two empty cells at each end. The cells at odd distances are in other classes and are the same for every man; those
//! at even distances are in the mover's own lane, where its origin now counts as empty. With both ends empty a hop can
//! be made either way, so one mask serves both directions of an axis.

use fearless_simd::{Simd, u64x4};

use super::bits::{Bits, Vector};
use super::flood::{Sink, View};
use super::lanes::{Lanes, for_each_direction};
use super::layout::Bitboard;
use super::shape::Shape;

/// Runs a block for each length of hop, with that a constant so that shifts are too.
macro_rules! for_each_length {
    ($length:ident in $longest:expr => $body:block) => {
        for_each_direction!(nth in $longest => {
            let $length = nth as usize + 1;
            $body
        })
    };
}

/// The longest hop on any board.
const LONGEST: usize = 7;

/// For each axis and length, the nearer ends of the hops that are open.
type Spans<V> = [[Bits<V, 1>; LONGEST]; 3];

impl<S: Simd> View<'_, S, 1> {
    /// The masks leave no registers for a second vector, so `GROUP` is as many men of a class as fit in one.
    #[inline(always)]
    pub fn long_hops<H: Shape<1>, V: Vector<Single = u64x4<S>>, const GROUP: usize>(
        self,
        sink: &mut impl Sink<S, 1>,
    ) -> Option<()> {
        self.report_steps::<H>(sink)?;
        let (mut waiting, locked) = (self.men, self.load::<V>(&self.mover.no_hop_out));
        loop {
            let mut men = [waiting; GROUP];
            for men in &mut men {
                *men = waiting.pop_lowest();
            }
            let origins = Bits::join(&men);
            let spans = self.spans::<H, V>(origins);
            // What no hop leads out of is flooded last, by itself.
            let (mut reach, mut sources, mut targets) = (origins, !locked, !locked.cleared());
            loop {
                reach = self.flood::<H, V>(reach, &spans, sources, targets);
                if (reach & locked & !sources).is_empty() {
                    break;
                }
                (sources, targets) = (locked, locked);
            }
            let mut ends = men;
            for (man, ends) in ends.iter_mut().enumerate() {
                *ends = (reach ^ origins).copy(man);
            }
            self.report::<H, GROUP>(&men, ends, sink)?;
            if waiting.is_empty() {
                return Some(());
            }
        }
    }

    #[inline(always)]
    fn load<V: Vector<Single = u64x4<S>>>(&self, bits: &Bitboard) -> Bits<V, 1> {
        Bits::join(&[Lanes::load(self.men.simd(), bits)])
    }

    #[inline(always)]
    fn spans<H: Shape<1>, V: Vector<Single = u64x4<S>>>(&self, men: Bits<V, 1>) -> Spans<V> {
        let (empty, pivots) = (!Bits::join(&[self.occupied]) | men, Bits::join(&[self.pivots]) & !men);
        let mut spans = [[empty; LONGEST]; 3];
        for_each_direction!(along in 6 => {
            if along.is_first_of_axis() {
                // Every other cell of a span is one of these, so they are where the board's edge can be minded.
                let has_room = Lanes::load(self.men.simd(), &self.mover.takeoffs[along as usize]);
                let next_empty = Bits::join(&[has_room & !self.occupied.seen_along(along)]);
                let next_pivot = Bits::join(&[has_room & self.pivots.seen_along(along)]);
                let (first_two, last_two) = (empty & next_empty, next_empty & empty.hop(along, -1));
                let spans = &mut spans[along as usize / 2];
                for_each_length!(length in H::LONGEST_HOP => {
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
    fn flood<H: Shape<1>, V: Vector<Single = u64x4<S>>>(
        &self,
        mut reach: Bits<V, 1>,
        spans: &Spans<V>,
        sources: Bits<V, 1>,
        targets: Bits<V, 1>,
    ) -> Bits<V, 1> {
        loop {
            let (before, from) = (reach, reach & sources);
            for_each_direction!(along in 6 => {
                let mut landed = from.cleared();
                for_each_length!(length in H::LONGEST_HOP => {
                    let (span, hops) = (spans[along as usize / 2][length - 1], length as i32);
                    let is_outward = along.is_first_of_axis();
                    let hopped = if is_outward { (from & span).hop(along, hops) } else { from.hop(along, hops) & span };
                    // No cell is the landing of two lengths. With `|` the compiler would chain the whole round.
                    landed = landed ^ hopped;
                });
                reach = reach | landed & targets & self.load(&self.mover.long_landings[along as usize]);
            });
            if (reach ^ before).is_empty() {
                return reach;
            }
        }
    }
}
