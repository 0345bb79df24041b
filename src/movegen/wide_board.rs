//! Steps and chains of short hops on a 17 × 17 board, whose classes have 81 bits.
//!
//! Each man is flooded in a window of seven rows that fits a word: the lower seven, or the upper. A chain needs three
//! hops or more to leave its window, and the rare man that has one is flooded again on its whole class.

use core::hint::select_unpredictable;

use super::army_moves::{ArmyMoves, MEN};
use super::flood::{Group, Hoppers, Rounds, Shape, flood, flood_one, hop, takeoffs};
use super::layout::{Bitboard, Planes, Slot};
use super::masks::{Classes, InQuad, Masks, Occupancy, StepsByCell, WINDOW, WINDOW_OFFSET, filled, pop_lowest};
use super::word::{Isa, ROOM, Word, Words, table, unroll};

struct Wide;

impl Shape for Wide {
    const WAYS: usize = 8;
    const STRIDE: i32 = 9;
    const MEN: usize = 8;
    const SURE_ROUNDS: usize = 2;
}

/// The men of these rows, up to the middle one, take the lower window.
const LOWER_MEN: u64 = (1 << (5 * 9)) - 1;
const FIRST_ROW: u64 = 0x1ff;
const LAST_ROW: u64 = FIRST_ROW << 54;

/// For each slot, its slot in its window, where the upper windows are words 4 to 7.
static IN_WINDOW: [u16; 512] = table!(512, slot => {
    let (class, place) = (slot / 64 % 4, slot / 256 * 64 + slot % 64);
    (64 * class + if place < LOWER_MEN.count_ones() as usize { place } else { 256 + (place - WINDOW_OFFSET as usize) % 64 }) as u16
});

#[inline(always)]
pub(super) fn generate<I: Isa>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
    moves: &mut ArmyMoves,
) -> bool {
    let (low, high) = (masks.view(isa, planes, 0), masks.view(isa, planes, 1));
    if !moves.set_men(isa, I::words(low.own & isa.quad(chosen.0[0])), 7) {
        return false;
    }
    // The high halves of the four classes, side by side.
    let [a, b, c, d] = I::words((high.own & isa.quad(chosen.0[1])).keep(0x1_ffff));
    let mut high_men = u128::from(a | b << 32) | u128::from(c | d << 32) << 64;
    while high_men != 0 {
        if moves.len == MEN {
            return false;
        }
        let bit = high_men.trailing_zeros() as u16;
        moves.push(Slot(256 + bit / 32 * 64 + bit % 32), 0, 0);
        high_men &= high_men - 1;
    }

    let mut landings = [[[0; 4]; 2]; 8];
    let [lower_steps, lower_open] = open_window(isa, masks, &low, 0, &mut landings);
    let lower_steps = StepsByCell::new::<I>(lower_steps);
    let [upper_steps, upper_open] = open_window(isa, masks, &upper_window(&low, &high), 1, &mut landings);
    let steps = [&lower_steps, &StepsByCell::new::<I>(upper_steps)];
    let takeoffs = [I::words(takeoffs::<Wide, _>(&lower_open)), I::words(takeoffs::<Wide, _>(&upper_open))];
    let exits = exits(isa, &landings);

    // Men spread out over so large a board, and half of them have no hop. Only the others are flooded.
    let (mut slots, mut hoppers, mut count) = ([0; ROOM], [0; ROOM], 0);
    for man in moves.men() {
        let slot = IN_WINDOW[moves.slots[man] as usize];
        moves.steps[man] = steps[slot as usize / 256 % 2].get(slot);
        (slots[count % ROOM], hoppers[count % ROOM]) = (slot, man as u8);
        count += (takeoffs.as_flattened()[slot as usize / 64 % 8] >> (slot % 64) & 1) as usize;
    }
    let (mut found, mut done) = ([[0; 8]; ROOM], 0);
    while done < count {
        let mut group = Group::new::<Wide, 2>(isa, &slots, done..count, &landings);
        flood::<Wide, _>(group.vectors(), masks.limits.chains, Group::<I>::rounds::<Wide>());
        done += group.store(&mut found);
    }
    for hopper in 0..count.min(MEN) {
        let (slot, ends, man) = (Slot(slots[hopper]), u64::from_le_bytes(found[hopper]), hoppers[hopper] as usize);
        let ends = match ends & exits[slot.half()][slot.class()] {
            0 => select_unpredictable(slot.half() == 0, ends.into(), u128::from(ends) << WINDOW_OFFSET),
            _ => flood_whole_class(&landings, moves.slot(man), masks.limits.chains),
        };
        moves.set_ends(man, ends);
    }
    true
}

/// Counts with a class in each lane, as [`flood::count`](super::flood::count) does.
#[inline(always)]
pub(super) fn count<I: Isa>(isa: I, masks: &Masks, planes: &Planes, chosen: &Bitboard) -> usize {
    match const { I::LANES } {
        ..=2 => count_in::<I, 2>(isa, masks, planes, chosen),
        4 => count_in::<I, 4>(isa, masks, planes, chosen),
        _ => count_in::<I, 3>(isa, masks, planes, chosen),
    }
}

/// The `V` vectors take turns between the two windows, unless each has room for both.
#[inline(always)]
fn count_in<I: Isa, const V: usize>(isa: I, masks: &Masks, planes: &Planes, chosen: &Bitboard) -> usize {
    let (mut low, mut high) = (masks.view(isa, planes, 0), masks.view(isa, planes, 1));
    (low.own, high.own) = (low.own & isa.quad(chosen.0[0]), high.own & isa.quad(chosen.0[1]));
    let (upper, mut landings) = (upper_window(&low, &high), [[[0; 4]; 2]; 8]);
    let own = [low.own.keep(LOWER_MEN), upper.own.keep(!(LOWER_MEN >> WINDOW_OFFSET))];
    let [lower_steps, lower_open] = open_window(isa, masks, &low, 0, &mut landings);
    let [upper_steps, upper_open] = open_window(isa, masks, &upper, 1, &mut landings);
    let (exits, nobody) = (exits(isa, &landings), I::join(own[0].keep(0), own[0].keep(0)));
    let (mut steps, mut open) = ([[nobody; 8]; 2], [[nobody; 8]; 2]);
    unroll!(WAY < 8 => {
        [steps[0][WAY], steps[1][WAY]] = windows::<I>(lower_steps[WAY] & own[0], upper_steps[WAY] & own[1]);
        [open[0][WAY], open[1][WAY]] = windows::<I>(lower_open[WAY], upper_open[WAY]);
    });
    let mut waiting =
        windows::<I>(own[0] & takeoffs::<Wide, _>(&lower_open), own[1] & takeoffs::<Wide, _>(&upper_open));
    let (exits, turns) = (windows::<I>(isa.quad(exits[0]), isa.quad(exits[1])), if I::LANES == 8 { 1 } else { 2 });
    let mut count = I::count(steps[0]) + if turns == 2 { I::count(steps[1]) } else { 0 };
    loop {
        let (mut vectors, mut ends, mut leaving) = ([Hoppers::new(nobody, open[0]); V], [nobody; V], nobody);
        for v in 0..V {
            vectors[v] = Hoppers::new(pop_lowest::<_, 64>(&mut waiting[v % turns]), open[v % turns]);
        }
        flood::<Wide, _>(&mut vectors, masks.limits.chains, Rounds::usual::<Wide, I>());
        for v in 0..V {
            ends[v] = vectors[v].ends();
            leaving = leaving | ends[v] & exits[v % turns];
        }
        if !leaving.is_zero() {
            for v in 0..V {
                let leaves = filled::<_, 64>(ends[v] & exits[v % turns]);
                ends[v] = ends[v] & !leaves;
                count += count_on_whole_classes(
                    &landings,
                    I::split(vectors[v].men & leaves),
                    v % turns,
                    masks.limits.chains,
                );
            }
        }
        count += I::count(ends);
        if (waiting[0] | waiting[turns - 1]).is_zero() {
            return count;
        }
    }
}

/// Counts the chain ends of at most one man in each class of two windows, of which `first` comes first.
#[inline(never)]
fn count_on_whole_classes(landings: &[[Words; 2]; 8], men: [Words; 2], first: usize, chains: bool) -> usize {
    let ends = |(word, man): (usize, &u64)| {
        let (window, class) = (first ^ (word / 4), word % 4);
        let place = man.trailing_zeros() as usize + window * WINDOW_OFFSET as usize;
        flood_whole_class(landings, Slot((place / 64 * 256 + 64 * class + place % 64) as u16), chains).count_ones()
            as usize
    };
    men.as_flattened().iter().enumerate().filter(|(_, man)| **man != 0).map(ends).sum()
}

/// A vector for each window. Where one has room for both, the first is that one.
#[inline(always)]
fn windows<I: Isa>(lower: I::Quad, upper: I::Quad) -> [I::Quads; 2] {
    [I::join(lower, upper), I::join(upper, lower)]
}

#[inline(always)]
fn open_window<I: Isa>(
    isa: I,
    masks: &Masks,
    view: &Occupancy<I::Quad>,
    window: usize,
    landings: &mut [[Words; 2]; 8],
) -> [[I::Quad; 8]; 2] {
    let [steps, open] = InQuad::<I, 9>(isa).open_links::<8>(view, &masks.links[window]);
    unroll!(WAY < 8 => { landings[WAY][window] = I::words(open[WAY]) });
    [steps, open]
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
fn upper_window<W: Word>(low: &Occupancy<W>, high: &Occupancy<W>) -> Occupancy<W> {
    Occupancy {
        own: low.own >> WINDOW_OFFSET | high.own << (64 - WINDOW_OFFSET),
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
