//! Steps and chains of long hops: so many empty cells, a man, as many empty cells again, and the landing.
//!
//! A hop of length `n` spans `2n` cells, so it too stays in its class. Its mask grows from that of length `n - 2`, by
//! two empty cells at each end. The cells at odd distances are in other classes and are the same for every man; those
//! at even distances are in the mover's own lane, where its origin now counts as empty. With both ends empty a hop can
//! be made either way, so one mask serves both directions of an axis.

use super::army_moves::ArmyMoves;
use super::backend::portable;
use super::flood::{hop, presence};
use super::layout::{Bitboard, Planes, Slot};
use super::masks::{Classes, InQuad, Masks, Occupancy};
use super::word::{Isa, Word, Words, unroll};
use crate::board::DirectionSet;

/// For each axis and length, the nearer ends of the hops that are open.
type Spans<W> = [[W; 8]; 4];

/// `LONGEST` is how many cells away the man that a hop goes over may stand.
#[inline(always)]
pub(super) fn generate<I: Isa, const AXES: usize, const LONGEST: usize>(
    isa: I,
    masks: &Masks,
    planes: &Planes,
    chosen: &Bitboard,
    moves: &mut ArmyMoves,
) -> bool {
    let (view, classes) = (masks.view(isa, planes, 0), InQuad::<I, 8>(isa));
    if !moves.set_men(isa, I::words(view.own & isa.quad(chosen.0[0])), 5) {
        return false;
    }
    moves.set_steps::<I, 8>(isa, classes.open_links::<8>(&view, &masks.links[0])[0]);

    let (ground, mut first) = (Ground::new::<I, AXES>(isa, masks, &view), 0);
    while first < moves.men().end {
        let (men, choice) = isa.men(&moves.slots[first..], &presence(moves.len)[first..]);
        let ends = ground.chain_ends::<_, AXES, LONGEST>(
            masks,
            men,
            #[inline(always)]
            |words| isa.pick(&[words], choice),
        );
        I::store(ends, &mut moves.ends[first..]);
        first += I::LANES;
    }
    if let Some(limits) = &masks.ends {
        moves.limit_ends(limits);
    }
    true
}

pub(super) fn ends_of_one<const AXES: usize, const LONGEST: usize>(masks: &Masks, planes: &Planes, man: Slot) -> u64 {
    let ground = Ground::new::<_, AXES>(portable(), masks, &masks.view(portable(), planes, 0));
    ground.chain_ends::<_, AXES, LONGEST>(masks, man.bit(), |words| words[man.class()])
}

/// What the hops of all the men of a position are made from.
struct Ground {
    occupied: Words,
    pivots: Words,
    /// For each axis, the cells whose next cell is empty, and those whose next may be hopped over.
    next_empty: [Words; 4],
    next_pivot: [Words; 4],
}

impl Ground {
    #[inline(always)]
    fn new<I: Isa, const AXES: usize>(isa: I, masks: &Masks, view: &Occupancy<I::Quad>) -> Self {
        let classes = InQuad::<I, 8>(isa);
        let (blocked, before_pivot) = (classes.neighbors(view.occupied), classes.neighbors(view.pivots));
        let [mut next_empty, mut next_pivot] = [[[0; 4]; 4]; 2];
        unroll!(AXIS < 4 => {
            if AXIS < AXES {
                // Every other cell of a span is one of these, so they are where edges and holes can be minded.
                let has_room = isa.quad(masks.long.takeoffs[AXIS]);
                next_empty[AXIS] = I::words(has_room & !blocked[2 * AXIS]);
                next_pivot[AXIS] = I::words(has_room & before_pivot[2 * AXIS]);
            }
        });
        Self { occupied: I::words(view.occupied), pivots: I::words(view.pivots), next_empty, next_pivot }
    }

    /// Where the chains of some men may end. `pick` gives each of them the word of its class.
    #[inline(always)]
    fn chain_ends<W: Word, const AXES: usize, const LONGEST: usize>(
        &self,
        masks: &Masks,
        men: W,
        pick: impl Fn(Words) -> W,
    ) -> W {
        let (empty, pivots) = (!pick(self.occupied) | men, pick(self.pivots) & !men);
        let mut spans = [[empty; 8]; 4];
        unroll!(AXIS < 4 => {
            if const { AXIS < AXES } {
                let next = [pick(self.next_empty[AXIS]), pick(self.next_pivot[AXIS])];
                spans[AXIS] = spans_along::<_, LONGEST>(const { hop(2 * AXIS, 8) }, empty, pivots, next);
            }
        });

        // What no hop leads out of is flooded last, by itself.
        let locked = pick(masks.long.no_hop_out);
        let (mut sources, mut targets) = (!locked, pick(masks.long.landings));
        let (mut reach, starts) = (men, if masks.limits.chains { men | !men } else { men });
        loop {
            reach = flood::<_, AXES, LONGEST>(reach, &spans, masks.limits.hops, sources & starts, targets);
            if (reach & locked & !sources).is_zero() {
                return reach ^ men;
            }
            (sources, targets) = (locked, targets & locked);
        }
    }
}

/// `hop` is how many bits a short hop along the axis moves a man.
#[inline(always)]
fn spans_along<W: Word, const LONGEST: usize>(
    hop: i32,
    empty: W,
    pivots: W,
    [next_empty, next_pivot]: [W; 2],
) -> [W; 8] {
    let empty_beyond = empty.shift(-hop);
    let (first_two, last_two) = (empty & next_empty, next_empty & empty_beyond);
    let mut spans = [empty & next_pivot & empty_beyond; 8];
    unroll!(SHORTER < LONGEST - 1 => {
        // Of length 0 there is only the pivot.
        let inner = if SHORTER == 0 { pivots } else { spans[(SHORTER + 7) % 8] };
        spans[(SHORTER + 1) % 8] = first_two & inner.shift(-hop) & last_two.shift(-hop * (SHORTER as i32 + 1));
    });
    spans
}

/// Adds all that hops from `sources` to `targets` reach.
#[inline(always)]
fn flood<W: Word, const AXES: usize, const LONGEST: usize>(
    mut reach: W,
    spans: &Spans<W>,
    ways: DirectionSet,
    sources: W,
    targets: W,
) -> W {
    loop {
        let before = reach;
        unroll!(AXIS < AXES => {
            let (from, spans, hop) = (reach & sources, &spans[AXIS % 4], const { hop(2 * AXIS % 8, 8) });
            reach = reach | hops_along::<W, LONGEST>(from, spans, hop, ways.0 >> (2 * AXIS % 8)) & targets;
        });
        if (reach ^ before).is_zero() {
            return reach;
        }
    }
}

/// The two low bits of `ways` say whether men may hop out along the axis, and back.
#[inline(always)]
fn hops_along<W: Word, const LONGEST: usize>(from: W, spans: &[W; 8], hop: i32, ways: u8) -> W {
    // No cell is the landing of two lengths. With `|` the compiler would chain the whole round.
    let (mut out, mut back) = (from.keep(0), from.keep(0));
    if ways & 1 != 0 {
        unroll!(SHORTER < LONGEST => { out = out ^ (from & spans[SHORTER]).shift(hop * (SHORTER as i32 + 1)) });
    }
    if ways & 2 != 0 {
        unroll!(SHORTER < LONGEST => { back = back ^ from.shift(-hop * (SHORTER as i32 + 1)) & spans[SHORTER] });
    }
    out | back
}
