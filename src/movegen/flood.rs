//! The breadth-first flood of short hops.

use super::bitboard::{ROOM, SQUAD, Words};
use super::lookups::table;
use super::word::{Isa, Word, each, unroll};
use crate::board::Direction;

/// How far a hop in one of [`Direction::ALL`] moves a bit of a class whose rows are `stride` long.
pub(super) const fn hop(way: usize, stride: i32) -> i32 {
    let (files, ranks) = Direction::ALL[way].delta();
    ranks as i32 * stride + files as i32
}

/// A kind of board, as a type, so that each gets code of its own. Only the first two constants change the moves.
pub(crate) trait Shape {
    /// How many of [`Direction::ALL`] a man may take.
    const WAYS: usize;
    const STRIDE: i32;
    /// How many men are flooded together, if the vectors allow.
    const MEN: usize;
    /// The rounds before the first that is tested for having found nothing. A mispredicted branch costs more than a
    /// round, so this is about what nine mid-game positions in ten need.
    const SURE_ROUNDS: usize;
}

/// Without vectors a round costs more than a branch, and a man that is flooded alone most often has no hop at all.
#[inline(always)]
pub(super) const fn sure_rounds<S: Shape, I: Isa>() -> usize {
    if I::IS_LEAN {
        0
    } else if I::LANES == 1 {
        1
    } else {
        S::SURE_ROUNDS
    }
}

/// The cells that the men of `V` vectors reach by one or more hops, where `landings` say that each way is open.
#[inline(always)]
pub(super) fn flood<S: Shape, W: Word, const V: usize, const IS_LATENCY_BOUND: bool>(
    men: [W; V],
    mut landings: [[W; 8]; V],
    chains: bool,
    sure_rounds: usize,
) -> [W; V] {
    if !chains {
        unroll!(WAY < S::WAYS => {
            each!(v < V => { landings[v][WAY] = landings[v][WAY] & men[v].shift(const { hop(WAY, S::STRIDE) }); });
        });
    }
    let (mut reach, mut rounds) = (men, 0);
    loop {
        let before = reach;
        if IS_LATENCY_BOUND {
            // Three short chains of instructions, not one long one.
            each!(v < V => {
                let mut parts = [reach[v].keep(0), reach[v].keep(0), reach[v]];
                unroll!(WAY < S::WAYS => {
                    let part = &mut parts[const { WAY % 3 }];
                    *part = *part | reach[v].shift(const { hop(WAY, S::STRIDE) }) & landings[v][WAY];
                });
                reach[v] = W::union(parts);
            });
        } else {
            let mut from = reach;
            unroll!(WAY < S::WAYS => {
                // Starting each axis from what the last found takes fewer rounds, but makes each a longer chain.
                if const { WAY.is_multiple_of(2) } {
                    from = reach;
                }
                each!(v < V => { reach[v] = reach[v] | from[v].shift(const { hop(WAY, S::STRIDE) }) & landings[v][WAY]; });
            });
        }
        if rounds >= sure_rounds + if IS_LATENCY_BOUND { 2 } else { 0 } {
            let mut grown = reach[0] ^ before[0];
            each!(v < V => { grown = grown | (reach[v] ^ before[v]); });
            if grown.is_zero() {
                each!(v < V => { reach[v] = reach[v] ^ men[v]; });
                return reach;
            }
        }
        rounds += 1;
    }
}

/// `flood` for one man.
#[inline(always)]
pub(super) fn flood_one<S: Shape, W: Word>(man: W, landings: [W; 8], chains: bool) -> W {
    flood::<S, W, 1, false>([man], [landings], chains, 1)[0]
}

/// So many 1s, and then 0s.
static PRESENCE: [u64; SQUAD + ROOM] = table!(SQUAD + ROOM, index => (index < SQUAD) as u64);

/// Floods some men, each in a lane of its own with the landings of its word. `slots` has `len` of them, then noise.
#[inline(always)]
pub(super) fn flood_men<S: Shape, I: Isa, const QUADS: usize>(
    isa: I,
    (slots, len): (&[u16; ROOM], usize),
    landings: &[[Words; QUADS]; 8],
    chains: bool,
    ends: &mut [[u8; 8]; ROOM],
) {
    // Five vectors keep a CPU busy. They share one loop, since what costs most is mispredicting when it ends.
    match const { if I::IS_LEAN { 1 } else { S::MEN.div_ceil(I::LANES) } } {
        1 => flood_groups::<S, I, QUADS, 1>(isa, (slots, len), landings, chains, ends),
        2 => flood_groups::<S, I, QUADS, 2>(isa, (slots, len), landings, chains, ends),
        3 => flood_groups::<S, I, QUADS, 3>(isa, (slots, len), landings, chains, ends),
        4 => flood_groups::<S, I, QUADS, 4>(isa, (slots, len), landings, chains, ends),
        _ => flood_groups::<S, I, QUADS, 5>(isa, (slots, len), landings, chains, ends),
    }
}

/// 1 for each of the first `len` men, and 0 for the rest.
#[inline(always)]
pub(super) fn presence(len: usize) -> &'static [u64] {
    &PRESENCE[SQUAD.saturating_sub(len)..][..ROOM]
}

#[inline(always)]
fn flood_groups<S: Shape, I: Isa, const QUADS: usize, const V: usize>(
    isa: I,
    (slots, len): (&[u16; ROOM], usize),
    landings: &[[Words; QUADS]; 8],
    chains: bool,
    ends: &mut [[u8; 8]; ROOM],
) {
    let (mut done, presence) = (0, presence(len));
    while done < len {
        // The last group may overlap the one before, which does no harm.
        let first = if done < ROOM - V * I::LANES { done } else { ROOM - V * I::LANES };
        let mut men = [isa.splat(0); V];
        let mut own_landings = [[men[0]; 8]; V];
        each!(v < V => {
            let lane = first + v * I::LANES;
            let (bits, choice) = isa.men(&slots[lane..], &presence[lane..]);
            men[v] = bits;
            unroll!(WAY < S::WAYS => { own_landings[v][WAY] = isa.pick(&landings[WAY], choice) });
        });
        let found = if const { I::LANES == 8 } {
            flood::<S, _, V, true>(men, own_landings, chains, sure_rounds::<S, I>())
        } else {
            flood::<S, _, V, false>(men, own_landings, chains, sure_rounds::<S, I>())
        };
        each!(v < V => { I::store(found[v], &mut ends[first + v * I::LANES..]); });
        done += V * I::LANES;
    }
}

/// The cells from which a hop is open.
#[inline(always)]
pub(super) fn takeoffs<S: Shape, W: Word>(landings: &[W; 8]) -> W {
    let mut cells = landings[0].keep(0);
    unroll!(WAY < S::WAYS => { cells = cells | landings[WAY].shift(const { -hop(WAY, S::STRIDE) }) });
    cells
}
