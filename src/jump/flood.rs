//! The breadth-first flood of short hops.

use super::bitboard::Words;
use super::squad::{SQUAD, Slots};
use super::word::{Isa, Word, unroll};
use crate::board::Direction;

/// How far a hop in one of [`Direction::ALL`] moves a bit of a class whose rows are `stride` long.
pub(super) const fn hop(way: usize, stride: i32) -> i32 {
    let (files, ranks) = Direction::ALL[way].delta();
    ranks as i32 * stride + files as i32
}

/// A kind of board, as a type, so that each gets code of its own. Only the first two constants change the moves.
pub(super) trait Shape {
    /// How many of [`Direction::ALL`] a man may take.
    const WAYS: usize;
    const STRIDE: i32;
    /// How many men are flooded together, if the vectors allow.
    const MEN: usize;
    /// The rounds before the first that is tested for having found nothing. A mispredicted branch costs more than a
    /// round, so this is about what nine mid-game positions in ten need.
    const SURE_ROUNDS: usize;
}

/// The cells that the men of `V` vectors reach by one or more hops, where `landings` say that each way is open.
#[inline(always)]
pub(super) fn flood<S: Shape, W: Word, const V: usize>(
    men: [W; V],
    mut landings: [[W; 8]; V],
    chains: bool,
    is_latency_bound: bool,
) -> [W; V] {
    if !chains {
        unroll!(WAY < S::WAYS => {
            each::<V>(#[inline(always)] |v| landings[v][WAY] = landings[v][WAY] & men[v].shift(const { hop(WAY, S::STRIDE) }));
        });
    }
    let (mut reach, mut rounds) = (men, 0);
    loop {
        let before = reach;
        let mut from = reach;
        unroll!(WAY < S::WAYS => {
            // Starting each axis from what the last found takes fewer rounds, but makes each a longer chain.
            if WAY % 2 == 0 && !is_latency_bound {
                from = reach;
            }
            each::<V>(#[inline(always)] |v| reach[v] = reach[v] | from[v].shift(const { hop(WAY, S::STRIDE) }) & landings[v][WAY]);
        });
        if rounds >= S::SURE_ROUNDS + if is_latency_bound { 2 } else { 0 } {
            let mut grown = reach[0] ^ before[0];
            each::<V>(
                #[inline(always)]
                |v| grown = grown | (reach[v] ^ before[v]),
            );
            if grown.is_zero() {
                each::<V>(
                    #[inline(always)]
                    |v| reach[v] = reach[v] ^ men[v],
                );
                return reach;
            }
        }
        rounds += 1;
    }
}

/// Repeats something for each of `V` vectors.
#[inline(always)]
fn each<const V: usize>(mut work: impl FnMut(usize)) {
    unroll!(VECTOR < V => { work(VECTOR) });
}

/// Floods the first `len` men, each in a lane of its own with the landings of its word.
#[inline(always)]
pub(super) fn flood_men<S: Shape, I: Isa, const QUADS: usize>(
    isa: I,
    slots: &Slots,
    len: usize,
    landings: &[[Words; QUADS]; 8],
    chains: bool,
    ends: &mut [u64; SQUAD],
) {
    // Five vectors keep a CPU busy. Several share one loop, since what costs most is mispredicting when it ends.
    match const { if I::LANES == 1 { 1 } else { S::MEN.div_ceil(I::LANES) } } {
        2 if len > I::LANES => flood_groups::<S, I, QUADS, 2>(isa, slots, len, landings, chains, ends),
        3 if len > I::LANES => flood_groups::<S, I, QUADS, 3>(isa, slots, len, landings, chains, ends),
        4 if len > I::LANES => flood_groups::<S, I, QUADS, 4>(isa, slots, len, landings, chains, ends),
        5.. if len > I::LANES => flood_groups::<S, I, QUADS, 5>(isa, slots, len, landings, chains, ends),
        _ => flood_groups::<S, I, QUADS, 1>(isa, slots, len, landings, chains, ends),
    }
}

#[inline(always)]
fn flood_groups<S: Shape, I: Isa, const QUADS: usize, const V: usize>(
    isa: I,
    slots: &Slots,
    len: usize,
    landings: &[[Words; QUADS]; 8],
    chains: bool,
    ends: &mut [u64; SQUAD],
) {
    let mut done = 0;
    while done < len {
        // The last group may overlap the one before, which does no harm.
        let first = if done + V * I::LANES > SQUAD { SQUAD - V * I::LANES } else { done };
        let mut men = [isa.men(&slots[first..]).0; V];
        let mut own_landings = [[men[0]; 8]; V];
        each::<V>(
            #[inline(always)]
            |v| {
                let (bits, choice) = isa.men(&slots[first + v * I::LANES..]);
                men[v] = bits;
                unroll!(WAY < S::WAYS => { own_landings[v][WAY] = isa.pick(&landings[WAY], choice) });
            },
        );
        let found = flood::<S, _, V>(men, own_landings, chains, I::LANES == 8);
        each::<V>(
            #[inline(always)]
            |v| I::store(found[v], &mut ends[first + v * I::LANES..]),
        );
        done += V * I::LANES;
    }
}
