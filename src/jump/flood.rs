//! Steps, and the breadth-first flood of short hops.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, for_each_direction};
use super::mover::Mover;
use super::planes::Planes;

/// What takes the moves. A method returns `None` to stop the generator.
pub(super) trait Sink<S: Simd, const HALVES: usize> {
    /// Whether it matters which man has which hops.
    const NEEDS_ORIGINS: bool = true;

    /// Takes the men that may move, and for each direction those that can step that way. Comes first, and once.
    fn steps(&mut self, men: Lanes<S, HALVES>, steps: &[Lanes<S, HALVES>; 8]) -> Option<()>;

    /// Takes up to one man in each lane, and where its chains may end.
    fn hops<const N: usize>(&mut self, men: &[Lanes<S, HALVES>; N], ends: &[Lanes<S, HALVES>; N]) -> Option<()>;
}

/// A position as one army sees it.
#[derive(Clone, Copy)]
pub(super) struct View<'a, S: Simd, const HALVES: usize> {
    pub mover: &'a Mover,
    /// The men whose moves are wanted.
    pub men: Lanes<S, HALVES>,
    pub occupied: Lanes<S, HALVES>,
    /// The men that may be hopped over.
    pub pivots: Lanes<S, HALVES>,
}

impl<'a, S: Simd, const HALVES: usize> View<'a, S, HALVES> {
    #[inline(always)]
    pub fn new(mover: &'a Mover, planes: &Planes, origins: Lanes<S, HALVES>) -> Self {
        let simd = origins.simd();
        let occupied = Lanes::occupied(simd, planes);
        let mut pivots = occupied;
        for selector in &mover.unhoppable {
            pivots = pivots & !Lanes::army(simd, planes, selector);
        }
        Self { mover, men: Lanes::army(simd, planes, &mover.selector) & origins, occupied, pivots }
    }

    #[inline(always)]
    pub fn steps<const DIRECTIONS: usize>(&self, sink: &mut impl Sink<S, HALVES>) -> Option<()> {
        let simd = self.men.simd();
        let mut steps = [Lanes::empty(simd); 8];
        for_each_direction!(direction in DIRECTIONS => {
            let allowed = Lanes::load(simd, &self.mover.steps[direction as usize]);
            steps[direction as usize] = self.men & allowed & !self.occupied.seen_along(direction);
        });
        sink.steps(self.men, &steps)
    }

    /// Floods from `GROUP` men of each class at a time.
    #[inline(always)]
    pub fn hops<const DIRECTIONS: usize, const GROUP: usize>(&self, sink: &mut impl Sink<S, HALVES>) -> Option<()> {
        let (landings, mut waiting) = self.landings::<DIRECTIONS>();
        while !waiting.is_empty() {
            let mut men = [waiting; GROUP];
            for men in &mut men {
                *men = waiting.pop_lowest();
            }
            let ends = flood::<S, HALVES, DIRECTIONS, GROUP>(&men, &landings);
            self.report(&men, ends, sink)?;
        }
        Some(())
    }

    /// Where a hop in each direction may land, and the men that have one.
    #[inline(always)]
    fn landings<const DIRECTIONS: usize>(&self) -> ([Lanes<S, HALVES>; 8], Lanes<S, HALVES>) {
        let simd = self.men.simd();
        let (mut landings, mut takeoffs) = ([Lanes::empty(simd); 8], Lanes::empty(simd));
        for_each_direction!(direction in DIRECTIONS => {
            let allowed = Lanes::load(simd, &self.mover.landings[direction as usize]);
            landings[direction as usize] = allowed & !self.occupied & self.pivots.seen_along(direction.opposite());
            takeoffs = takeoffs | landings[direction as usize].hop(direction, -1);
        });
        (landings, takeoffs & self.men)
    }

    /// Hands on the cells that each man reached, less those where its move may not end.
    #[inline(always)]
    pub fn report<const N: usize>(
        &self,
        men: &[Lanes<S, HALVES>; N],
        mut ends: [Lanes<S, HALVES>; N],
        sink: &mut impl Sink<S, HALVES>,
    ) -> Option<()> {
        if let Some(limits) = &self.mover.ends {
            let simd = self.men.simd();
            let (no_move_out, no_move_in) =
                (Lanes::load(simd, &limits.no_move_out), Lanes::load(simd, &limits.no_move_in));
            for (ends, &men) in ends.iter_mut().zip(men) {
                let leaving = (men & no_move_out).filled() & !no_move_out;
                let entering = !(men & no_move_in).filled() & no_move_in;
                *ends = *ends & !(Lanes::load(simd, &limits.no_end) | leaving | entering);
            }
        }
        sink.hops(men, &ends)
    }
}

/// A class of a board up to 8 × 8 fills only a quarter of its word. These shifts move it to each quarter.
const TILES: [i32; 4] = [0, 4, 32, 36];
const FIRST_TILE: u64 = 0x0f0f_0f0f;

impl<S: Simd> View<'_, S, 1> {
    /// `hops` for a board up to 8 × 8, on four copies of which a lane floods four men at once.
    #[inline(always)]
    pub fn tiled_hops<K: Sink<S, 1>>(&self, sink: &mut K) -> Option<()> {
        let simd = self.men.simd();
        let (mut landings, mut waiting) = self.landings::<8>();
        for landings in &mut landings {
            *landings = *landings | landings.shift(TILES[1]);
            *landings = *landings | landings.shift(TILES[2]);
        }
        while !waiting.is_empty() {
            let (mut men, mut tiled_men) = ([waiting; 8], [Lanes::empty(simd); 2]);
            for i in 0..8 {
                men[i] = waiting.pop_lowest();
                tiled_men[i / 4] = tiled_men[i / 4] | men[i].shift(TILES[i % 4]);
            }
            let tiled_ends = flood::<S, 1, 8, 2>(&tiled_men, &landings);
            if !K::NEEDS_ORIGINS && self.mover.ends.is_none() {
                sink.hops(&tiled_men, &tiled_ends)?;
                continue;
            }
            let mut ends = men;
            for i in 0..8 {
                ends[i] = Lanes([tiled_ends[i / 4].shift(-TILES[i % 4]).0[0] & FIRST_TILE]);
            }
            self.report(&men, ends, sink)?;
        }
        Some(())
    }
}

/// The cells that each man reaches by one or more hops.
#[inline(always)]
fn flood<S: Simd, const HALVES: usize, const DIRECTIONS: usize, const GROUP: usize>(
    men: &[Lanes<S, HALVES>; GROUP],
    landings: &[Lanes<S, HALVES>; 8],
) -> [Lanes<S, HALVES>; GROUP] {
    let mut reach = *men;
    for reach in &mut reach {
        *reach = round::<S, HALVES, DIRECTIONS>(*reach, landings);
    }
    loop {
        let mut grown = Lanes::empty(men[0].simd());
        for reach in &mut reach {
            let before = core::mem::replace(reach, round::<S, HALVES, DIRECTIONS>(*reach, landings));
            grown = grown | (*reach ^ before);
        }
        if grown.is_empty() {
            break;
        }
    }
    for (reach, &men) in reach.iter_mut().zip(men) {
        *reach = *reach ^ men;
    }
    reach
}

/// Adds the cells one hop further. Each axis starts from what the one before found, which saves rounds.
#[inline(always)]
fn round<S: Simd, const HALVES: usize, const DIRECTIONS: usize>(
    mut reach: Lanes<S, HALVES>,
    landings: &[Lanes<S, HALVES>; 8],
) -> Lanes<S, HALVES> {
    let mut from = reach;
    for_each_direction!(direction in DIRECTIONS => {
        if direction as usize % 2 == 0 {
            from = reach;
        }
        reach = reach | from.hop(direction, 1) & landings[direction as usize];
    });
    reach
}
