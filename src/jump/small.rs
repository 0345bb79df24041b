//! Steps and chains of short hops on a board of up to 8 × 8, which is one word. A lane floods a man of each class.

use super::bitboard::{Bitboard, Words};
use super::flood::{Shape, flood};
use super::masks::{Classes, Masks, View, directions_by_cell};
use super::planes::Planes;
use super::squad::{SQUAD, Squad};
use super::word::{Isa, Single, Word, unroll};

struct Small;

impl Shape for Small {
    const WAYS: usize = 8;
    const STRIDE: i32 = 4;
    const MEN: usize = 8;
    const SURE_ROUNDS: usize = 2;
}

/// A class in each quarter of a word.
#[derive(Clone, Copy)]
struct InWord;

impl Classes for InWord {
    type Word = Single;

    #[inline(always)]
    fn load(self, words: Words) -> Single {
        Single(words[0])
    }

    #[inline(always)]
    fn across_files(self, cells: Single, step: i32) -> Single {
        const EVEN: u64 = 0x0000_ffff_0000_ffff;
        let (down, up) = if step > 0 { (16, 15) } else { (15, 16) };
        (cells >> down).keep(EVEN) | (cells << up).keep(!EVEN)
    }

    #[inline(always)]
    fn across_ranks(self, cells: Single, step: i32) -> Single {
        const EVEN: u64 = 0x0000_0000_ffff_ffff;
        let (down, up) = if step > 0 { (32, 28) } else { (28, 32) };
        (cells >> down).keep(EVEN) | (cells << up).keep(!EVEN)
    }
}

/// A class has this many cells, so with as many lanes no two of its men share one.
const MOST_LANES: usize = 16;

#[inline(always)]
pub(super) fn generate<I: Isa>(isa: I, masks: &Masks, planes: &Planes, chosen: &Bitboard, squad: &mut Squad) -> bool {
    let View { own, occupied, pivots, are_all_pivots } = masks.view(isa, planes, 0);
    let (own, occupied, pivots) = (I::words(own)[0], Single(I::words(occupied)[0]), Single(I::words(pivots)[0]));
    let mut men = own & chosen.0[0][0];
    let len = men.count_ones() as usize;
    if len > SQUAD {
        return false;
    }
    // The men take the lanes in turn, class after class. Eight lanes will do unless a class has more men.
    let mut most = 0;
    unroll!(CLASS < 4 => { most = most.max(((men >> (16 * (CLASS % 4))) as u16).count_ones()) });
    let lanes = if most as usize > Small::MEN { MOST_LANES } else { Small::MEN };
    let mut reach = [0; MOST_LANES];
    squad.len = len;
    for man in squad.men() {
        squad.slots[man] = men.trailing_zeros() as u16;
        reach[man & (lanes - 1)] |= men & men.wrapping_neg();
        men &= men.wrapping_sub(1);
    }

    let view = View { own: Single(own), occupied, pivots, are_all_pivots };
    let [steps, landings] = InWord.open_links::<8>(&view, &masks.links[0]);
    let steps = directions_by_cell(steps);
    match const { Small::MEN / I::LANES } {
        2 => flood_lanes::<I, 2>(isa, &mut reach[..lanes], &landings, masks.limits.chains),
        4 => flood_lanes::<I, 4>(isa, &mut reach[..lanes], &landings, masks.limits.chains),
        _ => flood_lanes::<I, 1>(isa, &mut reach[..lanes], &landings, masks.limits.chains),
    }
    for man in squad.men() {
        let slot = squad.slots[man];
        squad.steps[man] = (steps[slot as usize % 8].0 >> (slot & 56)) as u8;
        squad.ends[man] = reach[man & (lanes - 1)] & 0xffff << (slot & 48);
    }
    true
}

/// Replaces the men in each lane with the ends of their chains.
#[inline(always)]
fn flood_lanes<I: Isa, const V: usize>(isa: I, lanes: &mut [u64], landings: &[Single; 8], chains: bool) {
    let mut in_every_lane = [isa.load(&[0; 8]); 8];
    unroll!(WAY < 8 => { in_every_lane[WAY] = isa.load(&[landings[WAY].0; 8]) });
    for group in lanes.chunks_exact_mut(V * I::LANES) {
        let mut men = [in_every_lane[0]; V];
        unroll!(VECTOR < V => { men[VECTOR % V] = isa.load(&group[VECTOR * I::LANES..]) });
        let ends = flood::<Small, _, V>(men, [in_every_lane; V], chains, I::LANES == 8);
        unroll!(VECTOR < V => { I::store(ends[VECTOR % V], &mut group[VECTOR * I::LANES..]) });
    }
}
