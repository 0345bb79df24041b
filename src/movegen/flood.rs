//! The breadth-first flood of short hops, and its use on the boards whose classes are a word each.

use super::army_moves::{ArmyMoves, MEN};
use super::layout::{Bitboard, Planes, Slot};
use super::masks::{Classes, InQuad, Masks, pop_lowest};
use super::word::{Isa, ROOM, Word, Words, table, unroll};
use crate::board::Direction;

/// A kind of board, as a type, so that each gets code of its own. Only the first two constants change the moves.
pub(super) trait Shape {
    /// How many of [`Direction::ALL`] a man may take.
    const WAYS: usize;
    /// How many bits a row of a class has.
    const STRIDE: i32;
    /// How many men are flooded together, if the vectors allow.
    const MEN: usize;
    /// The rounds before the first that is tested for having found nothing. A mispredicted branch costs more than a
    /// round, so this is about what nine mid-game positions in ten need.
    const SURE_ROUNDS: usize;
}

/// Boards of up to 16 × 16, and the star. Men move in the star's six directions, or in all eight.
struct Usual<const WAYS: usize>;

impl<const WAYS: usize> Shape for Usual<WAYS> {
    const WAYS: usize = WAYS;
    const STRIDE: i32 = 8;
    const MEN: usize = if WAYS == 6 { 10 } else { 19 };
    const SURE_ROUNDS: usize = 3;
}

/// How far a hop in one of [`Direction::ALL`] moves a bit of a class whose rows are `stride` long.
pub(super) const fn hop(way: usize, stride: i32) -> i32 {
    let (files, ranks) = Direction::ALL[way].delta();
    ranks as i32 * stride + files as i32
}

/// The men of one vector, a lane each.
#[derive(Clone, Copy)]
pub(super) struct Hoppers<W> {
    pub men: W,
    /// For each direction, the cells on which a hop may land.
    landings: [W; 8],
    /// The men's own cells, and those that they have reached.
    reach: W,
}

impl<W: Word> Hoppers<W> {
    #[inline(always)]
    pub fn new(men: W, landings: [W; 8]) -> Self {
        Self { men, landings, reach: men }
    }

    /// Where the chains end, once the men have been flooded.
    #[inline(always)]
    pub fn ends(&self) -> W {
        self.reach ^ self.men
    }

    /// Adds the cells that are one hop further. It is three short chains of instructions, not one long one.
    #[inline(always)]
    fn hop_once<S: Shape>(&mut self) {
        let mut parts = [self.reach.keep(0), self.reach.keep(0), self.reach];
        unroll!(WAY < S::WAYS => {
            let part = &mut parts[const { WAY % 3 }];
            *part = *part | self.reach.shift(const { hop(WAY, S::STRIDE) }) & self.landings[WAY];
        });
        self.reach = W::union(parts);
    }

    /// Hops along each axis from what the axis before has found. That takes fewer rounds, but each takes longer.
    #[inline(always)]
    fn hop_axis_by_axis<S: Shape>(&mut self) {
        let mut from = self.reach;
        unroll!(WAY < S::WAYS => {
            if const { WAY.is_multiple_of(2) } {
                from = self.reach;
            }
            self.reach = self.reach | from.shift(const { hop(WAY, S::STRIDE) }) & self.landings[WAY];
        });
    }
}

/// How a flood goes about its rounds. It changes only the speed.
#[derive(Clone, Copy)]
pub(super) struct Rounds {
    /// How many go by before the first that is tested for having found nothing.
    sure: usize,
    are_short: bool,
}

impl Rounds {
    /// Without vectors a round costs more than a branch.
    #[inline(always)]
    pub const fn usual<S: Shape, I: Isa>() -> Self {
        Self { sure: if I::LANES == 1 { 1 } else { S::SURE_ROUNDS }, are_short: false }
    }

    /// For vectors so wide that there are too few of them to keep the CPU busy.
    #[inline(always)]
    pub const fn short<S: Shape>() -> Self {
        Self { sure: S::SURE_ROUNDS + 2, are_short: true }
    }
}

/// Finds all that some men reach by hops. The vectors share one loop, since what costs most is mispredicting its end.
#[inline(always)]
pub(super) fn flood<S: Shape, W: Word>(vectors: &mut [Hoppers<W>], chains: bool, rounds: Rounds) {
    if !chains {
        for hoppers in vectors {
            hoppers.hop_once::<S>();
        }
        return;
    }
    let mut round = 0;
    loop {
        let mut found = vectors[0].men.keep(0);
        for hoppers in &mut *vectors {
            let before = hoppers.reach;
            if rounds.are_short {
                hoppers.hop_once::<S>()
            } else {
                hoppers.hop_axis_by_axis::<S>()
            }
            found = found | (hoppers.reach ^ before);
        }
        if round >= rounds.sure && found.is_zero() {
            return;
        }
        round += 1;
    }
}

/// Where the chains of one man end. Most often it has no hop at all.
#[inline(always)]
pub(super) fn flood_one<S: Shape, W: Word>(man: W, landings: [W; 8], chains: bool) -> W {
    let mut vectors = [Hoppers::new(man, landings)];
    flood::<S, W>(&mut vectors, chains, Rounds { sure: 1, are_short: false });
    vectors[0].ends()
}

/// Fills an empty result with the moves of the chosen men, or says `false` if they are too many.
#[inline(always)]
pub(super) fn generate<I: Isa, const WAYS: usize>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
    moves: &mut ArmyMoves,
) -> bool {
    let view = masks.view(isa, planes, 0);
    let [steps, open] = InQuad::<I, 8>(isa).open_links::<WAYS>(&view, &masks.links[0]);
    if !moves.set_men(isa, I::words(view.own & isa.quad(chosen.0[0])), if WAYS == 6 { 5 } else { 8 }) {
        return false;
    }
    let mut landings = [[[0; 4]]; 8];
    unroll!(WAY < WAYS => { landings[WAY] = [I::words(open[WAY])] });
    moves.set_steps::<I, WAYS>(isa, steps);

    let mut done = 0;
    while done < moves.len {
        let mut group = Group::new::<Usual<WAYS>, 1>(isa, &moves.slots, done..moves.len, &landings);
        flood::<Usual<WAYS>, _>(group.vectors(), masks.limits.chains, Group::<I>::rounds::<Usual<WAYS>>());
        done += group.store(&mut moves.ends);
    }
    if let Some(limits) = &masks.ends {
        moves.limit_ends(limits);
    }
    true
}

/// As many men as are flooded together. Five vectors keep a CPU busy.
pub(super) struct Group<I: Isa> {
    vectors: [Hoppers<I::Lanes>; 5],
    /// How many of the vectors are used. It is known at compile time.
    used: usize,
    first_man: usize,
}

impl<I: Isa> Group<I> {
    /// Gives the first of some men a lane each, with the landings of the word that its slot is in.
    #[inline(always)]
    pub fn new<S: Shape, const QUADS: usize>(
        isa: I,
        slots: &[u16; ROOM],
        men: core::ops::Range<usize>,
        landings: &[[Words; QUADS]; 8],
    ) -> Self {
        let (used, nobody) = (S::MEN.div_ceil(I::LANES).min(5), isa.splat(0));
        // The last group may overlap the one before, which does no harm.
        let first_man = men.start.min(ROOM - used * I::LANES);
        let mut group = Self { vectors: [Hoppers::new(nobody, [nobody; 8]); 5], used, first_man };
        for vector in 0..used {
            let (lane, hoppers) = (first_man + vector * I::LANES, &mut group.vectors[vector]);
            let (bits, choice) = isa.men(&slots[lane..], &presence(men.end)[lane..]);
            (hoppers.men, hoppers.reach) = (bits, bits);
            unroll!(WAY < S::WAYS => { hoppers.landings[WAY] = isa.pick(&landings[WAY], choice) });
        }
        group
    }

    #[inline(always)]
    pub const fn rounds<S: Shape>() -> Rounds {
        if I::LANES == 8 { Rounds::short::<S>() } else { Rounds::usual::<S, I>() }
    }

    #[inline(always)]
    pub fn vectors(&mut self) -> &mut [Hoppers<I::Lanes>] {
        &mut self.vectors[..self.used]
    }

    /// Writes each man's chain ends, and says how many lanes that was.
    #[inline(always)]
    pub fn store(&self, ends: &mut [[u8; 8]; ROOM]) -> usize {
        for vector in 0..self.used {
            I::store(self.vectors[vector].ends(), &mut ends[self.first_man + vector * I::LANES..]);
        }
        self.used * I::LANES
    }
}

/// 1 for each of the first `len` men, and 0 for the rest.
#[inline(always)]
pub(super) fn presence(len: usize) -> &'static [u64] {
    static PRESENCE: [u64; MEN + ROOM] = table!(MEN + ROOM, index => (index < MEN) as u64);
    &PRESENCE[MEN.saturating_sub(len)..][..ROOM]
}

/// A count need not know whose each move is, and finding that out is much of `generate`. So here each class has a
/// lane, in which the vectors take up those of its men that can hop.
#[inline(always)]
pub(super) fn count<I: Isa, const WAYS: usize>(isa: I, masks: &Masks, planes: &Planes, chosen: &Bitboard) -> usize {
    match const { if I::LANES <= 2 { I::LANES } else { (Usual::<WAYS>::MEN + 2).div_ceil(I::LANES) } } {
        1 => count_in::<I, WAYS, 1>(isa, masks, planes, chosen),
        2 => count_in::<I, WAYS, 2>(isa, masks, planes, chosen),
        3 => count_in::<I, WAYS, 3>(isa, masks, planes, chosen),
        _ => count_in::<I, WAYS, 5>(isa, masks, planes, chosen),
    }
}

#[inline(always)]
fn count_in<I: Isa, const WAYS: usize, const VECTORS: usize>(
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
    let (mut count, mut waiting) = (I::count(steppers), own & takeoffs::<Usual<WAYS>, _>(&open));
    loop {
        let mut vectors = [Hoppers::new(nobody, landings); VECTORS];
        for hoppers in &mut vectors {
            let first = pop_lowest::<_, 64>(&mut waiting);
            hoppers.men = I::join(first, if I::LANES == 8 { pop_lowest::<_, 64>(&mut waiting) } else { first });
            hoppers.reach = hoppers.men;
        }
        flood::<Usual<WAYS>, _>(&mut vectors, masks.limits.chains, Rounds::usual::<Usual<WAYS>, I>());
        let mut ends = [nobody; VECTORS];
        for (ends, hoppers) in ends.iter_mut().zip(&vectors) {
            *ends = hoppers.ends();
        }
        if let Some(limits) = &masks.ends {
            let limits = limits.map(
                #[inline(always)]
                |words| I::join(isa.quad(words), isa.quad(words)),
            );
            for (ends, hoppers) in ends.iter_mut().zip(&vectors) {
                *ends = *ends & limits.allowed::<64>(hoppers.men);
            }
        }
        count += I::count(ends);
        if waiting.is_zero() {
            return count;
        }
    }
}

/// The cells from which a hop is open.
#[inline(always)]
pub(super) fn takeoffs<S: Shape, W: Word>(landings: &[W; 8]) -> W {
    let mut cells = landings[0].keep(0);
    unroll!(WAY < S::WAYS => { cells = cells | landings[WAY].shift(const { -hop(WAY, S::STRIDE) }) });
    cells
}

pub(super) fn ends_of_one<I: Isa, const WAYS: usize>(isa: I, masks: &Masks, planes: &Planes, man: Slot) -> u64 {
    let [_, open] = InQuad::<I, 8>(isa).open_links::<WAYS>(&masks.view(isa, planes, 0), &masks.links[0]);
    let mut landings = [0; 8];
    unroll!(WAY < WAYS => { landings[WAY] = I::words(open[WAY])[man.class()] });
    flood_one::<Usual<WAYS>, _>(man.bit(), landings, masks.limits.chains)
}
