//! Steps and chains of short hops on a board of up to 8 × 8, which is one word.
//!
//! A class is 16 bits. Wide vectors give each man a lane of that size. Elsewhere a lane floods a man of each class.

use super::army_moves::{ArmyMoves, MEN};
use super::flood::{Hoppers, Rounds, Shape, flood, flood_one, takeoffs};
use super::layout::{Bitboard, Planes, SELECTORS, Slot};
use super::masks::{Classes, Masks, Occupancy, directions_by_cell, pop_lowest};
use super::word::{Flood, Isa, Ones, Quarters, Word, Words, table, unroll};

struct Small;

impl Shape for Small {
    const WAYS: usize = 8;
    const STRIDE: i32 = 4;
    const MEN: usize = 16;
    const SURE_ROUNDS: usize = 3;
}

/// A class in each quarter of a word.
#[derive(Clone, Copy)]
struct InWord;

impl Classes for InWord {
    type Word = u64;

    #[inline(always)]
    fn load(self, words: Words) -> u64 {
        words[0]
    }

    #[inline(always)]
    fn across_files(self, cells: u64, step: i32) -> u64 {
        const EVEN: u64 = 0x0000_ffff_0000_ffff;
        let (down, up) = if step > 0 { (16, 15) } else { (15, 16) };
        (cells >> down).keep(EVEN) | (cells << up).keep(!EVEN)
    }

    #[inline(always)]
    fn across_ranks(self, cells: u64, step: i32) -> u64 {
        const EVEN: u64 = 0x0000_0000_ffff_ffff;
        let (down, up) = if step > 0 { (32, 28) } else { (28, 32) };
        (cells >> down).keep(EVEN) | (cells << up).keep(!EVEN)
    }
}

/// The army's chosen men, the open steps and the landings.
#[inline(always)]
fn look(masks: &Masks, planes: &Planes, chosen: u64) -> (u64, [[u64; 8]; 2]) {
    let [[a, ..], [b, ..], [c, ..]] = planes.half(0);
    let men_of = |army: &[u64; 3]| (a ^ army[0]) & (b ^ army[1]) & (c ^ army[2]);
    let pivots =
        Ones(masks.limits.unhoppable.into()).fold(a | b | c, |pivots, army| pivots & !men_of(&SELECTORS[army % 8]));
    let (own, are_all_pivots) = (men_of(&masks.army) & chosen, masks.limits.unhoppable == 0);
    let view = Occupancy { own, occupied: a | b | c, pivots, are_all_pivots };
    (own, InWord.open_links::<8>(&view, &masks.links[0]))
}

/// The ends of the chains of the men in `V` vectors. `splat` puts a word in every lane.
#[inline(always)]
fn flood_lanes<I: Isa, W: Word, const V: usize>(
    masks: &Masks,
    men: [W; V],
    landings: &[u64; 8],
    splat: impl Fn(u64) -> W,
) -> [W; V] {
    let mut in_every_lane = [men[0]; 8];
    unroll!(WAY < 8 => { in_every_lane[WAY] = splat(landings[WAY]) });
    let (mut vectors, mut ends) = ([Hoppers::new(men[0], in_every_lane); V], men);
    for vector in 1..V {
        vectors[vector] = Hoppers::new(men[vector], in_every_lane);
    }
    flood::<Small, _>(&mut vectors, masks.limits.chains, Rounds::usual::<Small, I>());
    for vector in 0..V {
        ends[vector] = vectors[vector].ends();
    }
    if let Some(limits) = &masks.ends {
        let limits = limits.map(
            #[inline(always)]
            |words| splat(words[0]),
        );
        for v in 0..V {
            ends[v] = ends[v] & limits.allowed::<16>(men[v]);
        }
    }
    ends
}

#[inline(always)]
pub(super) fn generate<I: Isa>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
    moves: &mut ArmyMoves,
) -> bool {
    match const { I::LANES } {
        1 => generate_in::<I, 8>(isa, masks, planes, chosen, moves),
        2 => generate_in::<I, 3>(isa, masks, planes, chosen, moves),
        _ => generate_in_one_vector(isa, masks, planes, chosen, moves),
    }
}

impl Flood for &Masks {
    #[inline(always)]
    fn ends<W: Word>(self, men: W, landings: [W; 8]) -> W {
        let mut vectors = [Hoppers::new(men, landings)];
        flood::<Small, W>(&mut vectors, self.limits.chains, Rounds::short::<Small>());
        vectors[0].ends()
    }
}

/// Where a vector has a lane of 16 bits for each man, the men need not be sorted by class.
#[inline(always)]
fn generate_in_one_vector<I: Isa>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
    moves: &mut ArmyMoves,
) -> bool {
    let (own, links) = look(masks, planes, chosen.0[0][0]);
    let Some(Quarters { slots, steps, ends }) = isa.flood_quarters(own, links, masks) else { return false };
    (moves.slots, moves.steps, moves.len) = (slots, steps, own.count_ones() as usize);
    for man in 0..MEN {
        moves.ends[man] = (u64::from(ends[man]) << (slots[man] & 48)).to_le_bytes();
    }
    if let Some(limits) = &masks.ends {
        moves.limit_ends(limits);
    }
    moves.len <= MEN
}

#[inline(always)]
fn generate_in<I: Isa, const V: usize>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
    moves: &mut ArmyMoves,
) -> bool {
    let (own, [steps, landings]) = look(masks, planes, chosen.0[0][0]);
    let below = |class: usize| (own & !(u64::MAX << (16 * class))).count_ones() as usize;
    let (firsts, len) = ([0, below(1), below(2), below(3)], own.count_ones() as usize);
    if len > MEN {
        return false;
    }
    let (mut waiting, mut done) = (own, 0);
    loop {
        let mut men = [isa.splat(0); V];
        unroll!(VECTOR < V => {
            let mut lanes = [0; 8];
            unroll!(LANE < I::LANES => { lanes[LANE] = pop_lowest::<_, 16>(&mut waiting) });
            men[VECTOR % V] = isa.load(&lanes);
        });
        let ends = flood_lanes::<I, _, V>(masks, men, &landings, |word| isa.splat(word));
        // Each class is written whole. Its empty lanes may fall on the next class, which is written after it.
        unroll!(CLASS < 4 => {
            let first = firsts[CLASS].min(MEN);
            if done == 0 {
                for (v, ends) in ends.iter().enumerate() {
                    I::store(ends.keep(0xffff << (16 * CLASS)), &mut moves.ends[first + v * I::LANES..]);
                }
            }
        });
        if done > 0 {
            let mut lanes = [[0; 8]; 8];
            for v in 0..V {
                I::store(ends[v], &mut lanes[v * I::LANES..]);
            }
            add_late_men(&lanes, firsts.map(|first| first + done), moves);
        }
        done += V * I::LANES;
        if waiting.is_zero() {
            break;
        }
    }
    static BYTES: [u8; 65] = table!(65, bit => (bit % 8 * 8 + bit / 8) as u8);
    let steps = directions_by_cell(steps).map(u64::to_le_bytes);
    let mut men = own;
    for man in 0..len {
        let bit = men.trailing_zeros() as usize;
        (moves.slots[man], moves.steps[man]) = (bit as u16, steps.as_flattened()[BYTES[bit] as usize % 64]);
        men &= men.wrapping_sub(1);
    }
    moves.len = len;
    true
}

/// For a class that has more men than there are lanes.
#[cold]
fn add_late_men(lanes: &[[u8; 8]; 8], firsts: [usize; 4], moves: &mut ArmyMoves) {
    for (class, first) in firsts.into_iter().enumerate() {
        for (man, &lane) in (first..MEN).zip(lanes) {
            moves.set_ends(man, (moves.ends(0, man) | u64::from_le_bytes(lane) & 0xffff << (16 * class)).into());
        }
    }
}

/// Floods only the men that can hop, four of a class at a time if there are vectors. More lanes would mostly be empty.
#[inline(always)]
pub(super) fn count<I: Isa>(isa: I, masks: &Masks, planes: &Planes, chosen: &Bitboard) -> usize {
    let (own, [steps, landings]) = look(masks, planes, chosen.0[0][0]);
    let (mut count, mut waiting) = (0, own & takeoffs::<Small, _>(&landings));
    unroll!(WAY < 8 => { count += (steps[WAY] & own).count_ones() });
    loop {
        if I::LANES == 1 {
            let men = [pop_lowest::<_, 16>(&mut waiting)];
            count += flood_lanes::<I, _, 1>(masks, men, &landings, |word| word)[0].count_ones();
        } else {
            let mut men = [0; 4];
            unroll!(LANE < 4 => { men[LANE] = pop_lowest::<_, 16>(&mut waiting) });
            let [ends] = flood_lanes::<I, _, 1>(masks, [isa.quad(men)], &landings, |word| isa.quad([word; 4]));
            count += I::count([I::join(ends, ends.keep(0))]) as u32;
        }
        if waiting.is_zero() {
            return count as usize;
        }
    }
}

pub(super) fn ends_of_one(masks: &Masks, planes: &Planes, man: Slot) -> u64 {
    let (_, [_, landings]) = look(masks, planes, 0);
    flood_one::<Small, _>(man.bit(), landings, masks.limits.chains)
}
