//! Steps and chains of short hops, on the boards whose classes are a word each.

use super::bitboard::{Bitboard, Slot};
use super::flood::{Shape, flood, flood_men, flood_one, sure_rounds, takeoffs};
use super::masks::{Classes, InQuad, Masks, pop_lowest};
use super::planes::Planes;
use super::squad::Squad;
use super::word::{Isa, Single, Word, each, unroll};

/// Boards with at most the star's six directions.
pub(super) struct Hexagonal;

impl Shape for Hexagonal {
    const WAYS: usize = 6;
    const STRIDE: i32 = 8;
    const MEN: usize = 10;
    const SURE_ROUNDS: usize = 3;
}

pub(super) struct Square;

impl Shape for Square {
    const WAYS: usize = 8;
    const STRIDE: i32 = 8;
    const MEN: usize = 19;
    const SURE_ROUNDS: usize = 3;
}

/// Gives each man a lane of its own.
#[inline(always)]
pub(super) fn generate<I: Isa, S: Shape, const WAYS: usize, const BURST: usize>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
    squad: &mut Squad,
) -> bool {
    let view = masks.view(isa, planes, 0);
    let [steps, open] = InQuad::<I, 8>(isa).open_links::<WAYS>(&view, &masks.links[0]);
    if !squad.enlist::<I, BURST>(isa, I::words(view.own & isa.quad(chosen.0[0]))) {
        return false;
    }
    let mut landings = [[[0; 4]]; 8];
    unroll!(WAY < WAYS => { landings[WAY] = [I::words(open[WAY])] });
    squad.set_steps::<I, WAYS>(isa, steps);
    flood_men::<S, I, 1>(isa, (&squad.slots, squad.len), &landings, masks.limits.chains, &mut squad.ends);
    if let Some(limits) = &masks.ends {
        squad.limit_ends(limits);
    }
    true
}

/// A count need not know whose each move is, and finding that out takes a third of `generate`. So here each class has a
/// lane, in which `V` vectors take up those of its men that can hop.
#[inline(always)]
pub(super) fn count<I: Isa, S: Shape, const WAYS: usize>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
) -> usize {
    match const { if I::LANES <= 2 { I::LANES } else { (S::MEN + 2).div_ceil(if I::LANES == 8 { 8 } else { 4 }) } } {
        1 => count_in::<I, S, WAYS, 1>(isa, masks, planes, chosen),
        2 => count_in::<I, S, WAYS, 2>(isa, masks, planes, chosen),
        3 => count_in::<I, S, WAYS, 3>(isa, masks, planes, chosen),
        _ => count_in::<I, S, WAYS, 5>(isa, masks, planes, chosen),
    }
}

#[inline(always)]
fn count_in<I: Isa, S: Shape, const WAYS: usize, const V: usize>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
) -> usize {
    let view = masks.view(isa, planes, 0);
    let [steps, open] = InQuad::<I, 8>(isa).open_links::<WAYS>(&view, &masks.links[0]);
    let (own, nobody) = (view.own & isa.quad(chosen.0[0]), I::join(isa.quad([0; 4]), isa.quad([0; 4])));
    let (mut steppers, mut landings) = ([nobody; WAYS], [nobody; 8]);
    unroll!(WAY < WAYS => {
        steppers[WAY % WAYS] = I::join(steps[WAY] & own, own.keep(0));
        landings[WAY] = I::join(open[WAY], open[WAY]);
    });
    let (mut count, mut waiting) = (I::count(steppers), own & takeoffs::<S, _>(&open));
    loop {
        let mut men = [nobody; V];
        each!(v < V => {
            let first = pop_lowest::<_, 64>(&mut waiting);
            men[v] = I::join(first, if I::LANES == 8 { pop_lowest::<_, 64>(&mut waiting) } else { first });
        });
        let mut ends = flood::<S, _, V, false>(men, [landings; V], masks.limits.chains, sure_rounds::<S, I>());
        if let Some(limits) = &masks.ends {
            let limits = limits.map(
                #[inline(always)]
                |words| I::join(isa.quad(words), isa.quad(words)),
            );
            each!(v < V => { ends[v] = ends[v] & limits.allowed::<64>(men[v]); });
        }
        count += I::count(ends);
        if waiting.is_zero() {
            return count;
        }
    }
}

pub(super) fn ends_of_one<I: Isa, S: Shape, const WAYS: usize>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    man: Slot,
) -> u64 {
    let [_, open] = InQuad::<I, 8>(isa).open_links::<WAYS>(&masks.view(isa, planes, 0), &masks.links[0]);
    let mut landings = [Single(0); 8];
    unroll!(WAY < WAYS => { landings[WAY] = Single(I::words(open[WAY])[man.class()]) });
    flood_one::<S, _>(Single(man.bit()), landings, masks.limits.chains).0
}
