//! Steps and chains of short hops, on the boards whose classes are a word each.

use super::bitboard::Bitboard;
use super::flood::{Shape, flood_men};
use super::masks::{Classes, InQuad, Masks, StepsByCell};
use super::planes::Planes;
use super::squad::Squad;
use super::word::{Isa, unroll};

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

#[inline(always)]
pub(super) fn generate<I: Isa, S: Shape, const WAYS: usize, const BURST: usize>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
    squad: &mut Squad,
) -> bool {
    let view = masks.view(isa, planes, 0);
    if !squad.enlist::<I, BURST>(isa, I::words(view.own & isa.quad(chosen.0[0]))) {
        return false;
    }
    let [steps, open] = InQuad::<I, 8>(isa).open_links::<WAYS>(&view, &masks.links[0]);
    let (steps, mut landings) = (StepsByCell::new::<I>(steps), [[[0; 4]]; 8]);
    unroll!(WAY < WAYS => { landings[WAY] = [I::words(open[WAY])] });
    for man in squad.men() {
        squad.steps[man] = steps.get(squad.slots[man]);
    }
    flood_men::<S, I, 1>(isa, &squad.slots, squad.len, &landings, masks.limits.chains, &mut squad.ends);
    true
}
