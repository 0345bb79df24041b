//! Steps and chains of short hops on a 17 × 17 board, whose classes have 81 bits.
//!
//! Each man is flooded in a window of seven rows that fits a word: the lower seven, or the upper. A chain needs three
//! hops or more to leave its window, and the rare man that has one is flooded again on its whole class.

use super::bitboard::{Bitboard, Ones, Slot, Words};
use super::flood::{Shape, flood_men, flood_one, hop};
use super::masks::{Classes, InQuad, Masks, StepsByCell, View, WINDOW, WINDOW_OFFSET};
use super::planes::Planes;
use super::squad::{ROOM, SQUAD, Squad};
use super::tables::table;
use super::word::{Isa, Word, unroll};

struct Wide;

impl Shape for Wide {
    const WAYS: usize = 8;
    const STRIDE: i32 = 9;
    const MEN: usize = 16;
    const SURE_ROUNDS: usize = 2;
}

const FIRST_ROW: u64 = 0x1ff;
const LAST_ROW: u64 = FIRST_ROW << 54;

/// For each slot, its slot in its window, where the upper windows are words 4 to 7. The middle row takes the lower.
static IN_WINDOW: [u16; 512] = table!(512, slot => {
    let (class, place) = (slot / 64 % 4, slot / 256 * 64 + slot % 64);
    (64 * class + if place < 5 * 9 { place } else { 256 + (place - WINDOW_OFFSET as usize) % 64 }) as u16
});

#[inline(always)]
pub(super) fn generate<I: Isa>(isa: I, masks: &Masks, planes: &Planes, chosen: &Bitboard, squad: &mut Squad) -> bool {
    let (low, high) = (masks.view(isa, planes, 0), masks.view(isa, planes, 1));
    if !squad.enlist::<I, 6>(isa, I::words(low.own & isa.quad(chosen.0[0]))) {
        return false;
    }
    // The high halves of the four classes, side by side.
    let [a, b, c, d] = I::words((high.own & isa.quad(chosen.0[1])).keep(0x1_ffff));
    let mut high_men = u128::from(a | b << 32) | u128::from(c | d << 32) << 64;
    while high_men != 0 {
        if squad.len == SQUAD {
            return false;
        }
        let bit = high_men.trailing_zeros() as u16;
        squad.push(Slot(256 + bit / 32 * 64 + bit % 32), 0, 0);
        high_men &= high_men - 1;
    }
    let mut slots = [0; ROOM];
    for man in squad.men() {
        slots[man] = IN_WINDOW[squad.slot(man).index()];
    }

    let mut landings = [[[0; 4]; 2]; 8];
    let steps = [
        StepsByCell::new::<I>(open_window(isa, masks, &low, 0, &mut landings)),
        StepsByCell::new::<I>(open_window(isa, masks, &upper_window(&low, &high), 1, &mut landings)),
    ];
    let exits = exits(isa, &landings);
    flood_men::<Wide, I, 2>(isa, (&slots, squad.len), &landings, masks.limits.chains, &mut squad.ends);

    let mut leaving = 0;
    for man in squad.men() {
        let (slot, ends) = (Slot(slots[man]), squad.ends(man));
        leaving |= u64::from(ends & exits[slot.half()][slot.class()] != 0) << man;
        squad.steps[man] = steps[slot.half()].get(slot.0);
        squad.ends[man] = (ends << (WINDOW_OFFSET * slot.half() as u32)).to_le_bytes();
        squad.high_ends[man] = (ends >> (64 - WINDOW_OFFSET)) as u32 * slot.half() as u32;
    }
    if leaving != 0 && masks.limits.chains {
        Ones(leaving).for_each(|man| squad.set_ends(man, flood_whole_class(&landings, squad.slot(man), true)));
    }
    true
}

#[inline(always)]
fn open_window<I: Isa>(
    isa: I,
    masks: &Masks,
    view: &View<I::Quad>,
    window: usize,
    landings: &mut [[Words; 2]; 8],
) -> [I::Quad; 8] {
    let [steps, open] = InQuad::<I, 9>(isa).open_links::<8>(view, &masks.links[window]);
    unroll!(WAY < 8 => { landings[WAY][window] = I::words(open[WAY]) });
    steps
}

/// For each window, the cells from which a hop leads out of it.
#[inline(always)]
fn exits<I: Isa>(isa: I, landings: &[[Words; 2]; 8]) -> [Words; 2] {
    const OFFSET: i32 = WINDOW_OFFSET as i32;
    let (mut upwards, mut downwards) = (isa.quad([0; 4]), isa.quad([0; 4]));
    unroll!(WAY < 8 => {
        let bits = const { hop(WAY, Wide::STRIDE) };
        if bits > 1 {
            upwards = upwards | isa.quad(landings[WAY][1]).shift(OFFSET - bits);
        } else if bits < -1 {
            downwards = downwards | isa.quad(landings[WAY][0]).shift(-OFFSET - bits);
        }
    });
    [I::words(upwards.keep(LAST_ROW)), I::words(downwards.keep(FIRST_ROW))]
}

#[inline(always)]
fn upper_window<W: Word>(low: &View<W>, high: &View<W>) -> View<W> {
    View {
        occupied: low.occupied >> WINDOW_OFFSET | high.occupied << (64 - WINDOW_OFFSET),
        pivots: low.pivots >> WINDOW_OFFSET | high.pivots << (64 - WINDOW_OFFSET),
        ..*low
    }
}

#[inline(never)]
fn flood_whole_class(landings: &[[Words; 2]; 8], man: Slot, chains: bool) -> u128 {
    // Each hop lies wholly in one window or the other.
    let mut whole = [0; 8];
    for (whole, [lower, upper]) in whole.iter_mut().zip(landings) {
        *whole = u128::from(lower[man.class()] & WINDOW) | u128::from(upper[man.class()]) << WINDOW_OFFSET;
    }
    flood_one::<Wide, _>(u128::from(man.bit()) << (64 * man.half()), whole, chains)
}

pub(super) fn ends_of_one<I: Isa>(isa: I, masks: &Masks, planes: &Planes, man: Slot) -> u128 {
    let (low, high, mut landings) = (masks.view(isa, planes, 0), masks.view(isa, planes, 1), [[[0; 4]; 2]; 8]);
    open_window(isa, masks, &low, 0, &mut landings);
    open_window(isa, masks, &upper_window(&low, &high), 1, &mut landings);
    flood_whole_class(&landings, man, masks.limits.chains)
}
