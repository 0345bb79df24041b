//! Steps, and the breadth-first flood of short hops.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::bits::{Bits, Vector};
use super::lanes::{Lanes, for_each_direction};
use super::mover::Mover;
use super::planes::Planes;
use super::shape::Shape;

/// What takes the moves. A method returns `None` to stop the generator.
pub(super) trait Sink<S: Simd, const HALVES: usize> {
    /// Whether it matters which man has which hops.
    #[inline(always)]
    fn needs_origins(&self) -> bool {
        true
    }

    /// Takes the men that may move, and for each direction those that can step that way. Comes first, and once.
    fn steps<H: Shape<HALVES>>(&mut self, men: Lanes<S, HALVES>, steps: &[Lanes<S, HALVES>; 8]) -> Option<()>;

    /// Takes up to one man in each lane, and where its chains may end.
    fn hops<H: Shape<HALVES>, const N: usize>(
        &mut self,
        men: &[Lanes<S, HALVES>; N],
        ends: &[Lanes<S, HALVES>; N],
    ) -> Option<()>;
}

/// A position as one army sees it.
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
    pub fn new(simd: S, mover: &'a Mover, planes: &Planes) -> Self {
        let occupied = Lanes::occupied(simd, planes);
        let mut pivots = occupied;
        for selector in &mover.unhoppable {
            pivots = pivots & !Lanes::army(simd, planes, selector);
        }
        let men = Lanes::army(simd, planes, &mover.selector) & Lanes::load(simd, &mover.mobile);
        Self { mover, men, occupied, pivots }
    }

    /// Hands on the steps, and gives for each direction the cells that have a pivot next to them that way.
    #[inline(always)]
    pub fn report_steps<H: Shape<HALVES>>(&self, sink: &mut impl Sink<S, HALVES>) -> Option<[Lanes<S, HALVES>; 8]> {
        let simd = self.men.simd();
        let (mut steps, mut blocked) = ([Lanes::empty(simd); 8], [Lanes::empty(simd); 8]);
        for_each_direction!(direction in H::DIRECTIONS => {
            let way = direction as usize;
            blocked[way] = self.occupied.seen_along(direction);
            steps[way] = self.men & Lanes::load(simd, &self.mover.steps[way]) & !blocked[way];
        });
        if !self.mover.unhoppable.is_empty() {
            for_each_direction!(direction in H::DIRECTIONS => {
                blocked[direction as usize] = self.pivots.seen_along(direction);
            });
        }
        sink.steps::<H>(self.men, &steps)?;
        Some(blocked)
    }

    /// Floods from `GROUP` men of each class at a time.
    #[inline(always)]
    pub fn short_hops<H: Shape<HALVES>, V: Vector<Single = u64x4<S>>, const GROUP: usize>(
        self,
        sink: &mut impl Sink<S, HALVES>,
    ) -> Option<()> {
        let (landings, mut waiting) = self.landings::<H>(&self.report_steps::<H>(sink)?);
        loop {
            let mut men = [waiting; GROUP];
            for men in &mut men {
                *men = waiting.pop_lowest();
            }
            let ends = flood::<V, HALVES, H, GROUP>(&men, &landings);
            self.report::<H, GROUP>(&men, ends, sink)?;
            if waiting.is_empty() {
                return Some(());
            }
        }
    }

    /// Where a hop in each direction may land, and the men that have one.
    #[inline(always)]
    fn landings<H: Shape<HALVES>>(
        &self,
        pivot_ahead: &[Lanes<S, HALVES>; 8],
    ) -> ([Lanes<S, HALVES>; 8], Lanes<S, HALVES>) {
        let simd = self.men.simd();
        let (mut landings, mut takeoffs) = ([Lanes::empty(simd); 8], Lanes::empty(simd));
        for_each_direction!(direction in H::DIRECTIONS => {
            let allowed = Lanes::load(simd, &self.mover.landings[direction as usize]);
            landings[direction as usize] = allowed & !self.occupied & pivot_ahead[direction.opposite() as usize];
            takeoffs = takeoffs | landings[direction as usize].hop(direction, -1);
        });
        (landings, takeoffs & self.men)
    }

    /// Hands on the cells that each man reached, less those where its move may not end.
    #[inline(always)]
    pub fn report<H: Shape<HALVES>, const N: usize>(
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
        sink.hops::<H, N>(men, &ends)
    }
}

/// A class of a board up to 8 × 8 fills only a quarter of its word. These shifts move it to each quarter.
const TILES: [i32; 4] = [0, 4, 32, 36];
const FIRST_TILE: u64 = 0x0f0f_0f0f;

impl<S: Simd> View<'_, S, 1> {
    /// `short_hops` for a board up to 8 × 8, on four copies of which a lane floods up to four men at once.
    #[inline(always)]
    pub fn tiled_hops<H: Shape<1>, V: Vector<Single = u64x4<S>>, const GROUP: usize>(
        self,
        sink: &mut impl Sink<S, 1>,
    ) -> Option<()> {
        let (mut landings, mut waiting) = self.landings::<H>(&self.report_steps::<H>(sink)?);
        for landings in &mut landings {
            *landings = *landings | landings.shift(TILES[1]);
            *landings = *landings | landings.shift(TILES[2]);
        }
        loop {
            let (mut men, mut tiled_men) = ([waiting; GROUP], Lanes::empty(waiting.simd()));
            for tile in 0..GROUP {
                men[tile] = waiting.pop_lowest();
                tiled_men = tiled_men | men[tile].shift(TILES[tile]);
            }
            let [tiled_ends] = flood::<V, 1, H, 1>(&[tiled_men], &landings);
            if sink.needs_origins() || self.mover.ends.is_some() {
                let mut ends = men;
                for tile in 0..GROUP {
                    ends[tile] = Bits([tiled_ends.shift(-TILES[tile]).0[0] & FIRST_TILE]);
                }
                self.report::<H, GROUP>(&men, ends, sink)?;
            } else {
                self.report::<H, 1>(&[tiled_men], [tiled_ends], sink)?;
            }
            if waiting.is_empty() {
                return Some(());
            }
        }
    }
}

/// The cells that each man reaches by one or more hops.
#[inline(always)]
fn flood<V: Vector, const HALVES: usize, H: Shape<HALVES>, const GROUP: usize>(
    men: &[Bits<V::Single, HALVES>; GROUP],
    single_landings: &[Bits<V::Single, HALVES>; 8],
) -> [Bits<V::Single, HALVES>; GROUP] {
    let first = Bits::<V, HALVES>::join(men);
    let (mut landings, mut origins) = ([first; 8], [first; GROUP]);
    for way in 0..H::DIRECTIONS {
        landings[way] = Bits::join(&[single_landings[way]]);
    }
    for vector in 0..GROUP / V::COPIES {
        origins[vector] = Bits::join(&men[vector * V::COPIES..]);
    }

    let mut reach = origins;
    for rounds in 0.. {
        let mut grown = first.cleared();
        for reach in &mut reach[..GROUP / V::COPIES] {
            let before = core::mem::replace(reach, round(*reach, &landings[..H::DIRECTIONS]));
            grown = grown | (*reach ^ before);
        }
        if rounds >= H::SURE_ROUNDS && grown.is_empty() {
            break;
        }
    }

    let mut ends = *men;
    for (man, ends) in ends.iter_mut().enumerate() {
        *ends = (reach[man / V::COPIES] ^ origins[man / V::COPIES]).copy(man % V::COPIES);
    }
    ends
}

/// Adds the cells one hop further. Each axis starts from what the one before found, which saves rounds.
#[inline(always)]
fn round<V: Vector, const HALVES: usize>(mut reach: Bits<V, HALVES>, landings: &[Bits<V, HALVES>]) -> Bits<V, HALVES> {
    let mut from = reach;
    for_each_direction!(direction in landings.len() => {
        if direction.is_first_of_axis() {
            from = reach;
        }
        reach = reach | from.hop(direction, 1) & landings[direction as usize];
    });
    reach
}
