//! The flood with long hops: so many empty cells, a man, as many empty cells again, and the landing.
//!
//! A hop of length `n` spans `2n` cells, so it too stays in its class. Its mask grows from that of length `n - 2`, by
//! two empty cells at each end. The cells at odd distances are in other classes and are the same for every man; those
//! at even distances are in the mover's own lane, where its origin now counts as empty.

use fearless_simd::prelude::*;

use super::flood::{Sink, View};
use super::lanes::{Lanes, for_each_direction};

/// The longest hop on a line of 16 cells.
const LONGEST: usize = 7;

/// For each length and direction, where a hop may land.
type Landings<S> = [[Lanes<S, 1>; 6]; LONGEST];

impl<S: Simd> View<'_, S, 1> {
    #[inline(always)]
    pub fn long_hops(&self, sink: &mut impl Sink<S, 1>) -> Option<()> {
        let mut landings = [[Lanes::empty(self.men.simd()); 6]; LONGEST];
        let mut waiting = self.men;
        while !waiting.is_empty() {
            let men = waiting.pop_lowest();
            self.long_landings(men, &mut landings);
            let mut reach = men;
            loop {
                let before = reach;
                for_each_direction!(direction in 6 => {
                    let from = reach;
                    for (length, landings) in (1..).zip(&landings) {
                        reach = reach | from.hop(direction, length) & landings[direction as usize];
                    }
                });
                if (reach ^ before).is_empty() {
                    break;
                }
            }
            self.report(&[men], [reach ^ men], sink)?;
        }
        Some(())
    }

    #[inline(always)]
    fn long_landings(&self, men: Lanes<S, 1>, landings: &mut Landings<S>) {
        let simd = men.simd();
        let empty = !self.occupied | men;
        for_each_direction!(direction in 6 => {
            if direction as usize % 2 == 0 {
                let next_empty = !self.occupied.seen_along(direction);
                let (first_two, last_two) = (empty & next_empty, next_empty & empty.hop(direction, -1));
                // Where hops of the last two lengths start. Length 0 is the pivot alone.
                let mut shorter = self.pivots & !men;
                let mut starts = empty & self.pivots.seen_along(direction) & empty.hop(direction, -1);
                for (length, landings) in (1..).zip(&mut *landings) {
                    let allowed = match length {
                        1 => Some(&self.mover.landings),
                        _ => self.mover.long_landings.get(length as usize - 2),
                    };
                    let Some(allowed) = allowed else { break };
                    let (along, back) = (direction as usize, direction.opposite() as usize);
                    landings[along] = starts.hop(direction, length) & Lanes::load(simd, &allowed[along]);
                    landings[back] = starts & Lanes::load(simd, &allowed[back]);
                    let longer = first_two & shorter.hop(direction, -1) & last_two.hop(direction, -length);
                    (shorter, starts) = (starts, longer);
                }
            }
        });
    }
}
