//! The moves in the order that a search wants them: the greatest gain first.
//!
//! Most nodes of a search are cut off after one move, so nothing is sorted. Each man is ranked by its best chain, all
//! at once. Then the leader gives up that chain, and only the leader is ranked again.

use core::fmt;
use core::hint::select_unpredictable;
use core::iter::FusedIterator;

use super::backend::{Processor, dispatch};
use super::bitboard::{ROOM, SQUAD, Slot};
use super::gain::GoalMap;
use super::layout::Layout;
use super::lookups::STEP_OFFSETS;
use super::move_set::MoveSet;
use super::move_set_iter::Cursor;
use super::squad::Squad;
use super::word::{Isa, Word};
use crate::board::{Cell, Direction};
use crate::game::Move;

/// Moves, each with its [`gain`](crate::Rules::gain), the greatest gain first. Get one from
/// [`Rules::best_first`](crate::Rules::best_first) or [`MoveSet::best_first`].
///
/// It does little work for moves that you never ask for. Moves of equal gain come in the same order on every back end.
/// It borrows the rules, but not the position.
// It is large, and most of it is never written. So it is made in tail position only, which spares a copy.
#[derive(Clone)]
pub struct BestFirst<'a>(Order<'a>);

#[derive(Clone)]
#[repr(u8)]
#[expect(clippy::large_enum_variant, reason = "a search must not allocate")]
enum Order<'a> {
    ByMan(ByMan<'a>),
    BySlide(BySlide),
    ByScan(ByScan<'a>),
}

impl<'a> BestFirst<'a> {
    /// The moves of some men that all head for one goal, and a pass if the army may pass.
    #[inline(always)]
    pub(super) fn by_man(processor: Processor, layout: Layout, squad: &Squad, goal: &'a GoalMap, passes: bool) -> Self {
        dispatch!(processor, isa => {
            let ranks = rank_men(isa, layout, squad, goal);
            Self(Order::ByMan(ByMan { squad: squad.clone(), ranks, steps: [0; 3], step_gain: 1, passes, goal, layout }))
        })
    }

    /// For each kind of move in the table, `origins` has the men that can make it.
    #[inline(always)]
    pub(crate) fn from_slides(origins: [u64; SLIDES], table: &'static SlideTable) -> Self {
        let kinds = origins.iter().rfold(0, |kinds, &men| kinds << 1 | u32::from(men != 0));
        Self(Order::BySlide(BySlide { origins, kinds, table }))
    }
}

impl<'a> MoveSet<'a> {
    /// The moves, each with its [`gain`](crate::Rules::gain), the greatest gain first.
    pub fn best_first(mut self) -> BestFirst<'a> {
        if let Some(drops) = self.others.drops.take() {
            self.others
                .listed
                .insert_many(0, drops.iter().map(|cell| super::move_set_iter::Rated::new(Move::drop(cell), 0)));
        }
        if let Some((squad, goal, passes)) = self.as_one_squad() {
            return BestFirst::by_man(self.processor, self.layout, squad, goal, passes);
        }
        let gain = self.with_gains().map(|(_, gain)| gain).max();
        BestFirst(Order::ByScan(ByScan { set: self, cursor: Cursor::START, gain, next_gain: None }))
    }
}

impl Iterator for BestFirst<'_> {
    type Item = (Move, i32);

    #[cfg_attr(release, inline(always))]
    fn next(&mut self) -> Option<(Move, i32)> {
        match &mut self.0 {
            Order::ByMan(moves) => moves.next(),
            Order::BySlide(moves) => moves.next(),
            Order::ByScan(moves) => moves.next(),
        }
    }
}

impl FusedIterator for BestFirst<'_> {}

impl fmt::Debug for BestFirst<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// A man's best chain, as a number that is greater for the chain that comes first: by its gain, then by the half of
/// the class in which it ends, then by the man.
type Rank = i16;

/// Less than any move gains.
const NO_GAIN: i32 = -64;

#[inline(always)]
fn rank(gain: i32, half: usize, man: usize) -> Rank {
    (gain << 6) as Rank | (63 - 32 * half - man) as Rank
}

/// The usual order. It takes the chains out of the generator's result, one at a time.
#[derive(Clone)]
struct ByMan<'a> {
    squad: Squad,
    ranks: [Rank; SQUAD],
    /// The steps that come next, eight men to a word.
    steps: [u64; SQUAD / 8],
    /// What the steps after those gain: 1, 0 or -1, and then `NO_GAIN`.
    step_gain: i32,
    passes: bool,
    goal: &'a GoalMap,
    layout: Layout,
}

/// What [`GoalMap::nearest`] does for one man, done for a man in each lane.
#[inline(always)]
fn rank_men<I: Isa>(isa: I, layout: Layout, squad: &Squad, goal: &GoalMap) -> [Rank; SQUAD] {
    let mut ranks = [rank(NO_GAIN, 0, 0); SQUAD];
    for first in (0..SQUAD).step_by(I::LANES).take_while(|&first| first < squad.len) {
        let (_, classes) = isa.men(&squad.slots[first..], &[0; 8]);
        let mut ends = isa.load(&core::array::from_fn::<_, 8, _>(|lane| squad.ends((first + lane) % ROOM)));
        let (no_chain, mut least) = (isa.if_zero(ends), isa.splat(0));
        for zeros in goal.digits() {
            let zeros = isa.pick(&[zeros.0[0]], classes);
            let digit = isa.if_zero(ends & zeros);
            (ends, least) = (ends & (zeros | digit), (least << 1).minus(digit));
        }
        let mut lanes = [[0; 8]; 8];
        I::store(least | no_chain.keep(0x7f), &mut lanes);
        for lane in 0..I::LANES {
            let man = first + lane;
            ranks[man] = rank(goal.distance_of(squad.slot(man)) - i32::from(lanes[lane][0]), 0, man);
        }
    }
    if layout == Layout::Wide && squad.has_high_end() {
        squad.men().for_each(|man| ranks[man] = ranks[man].max(rank_half(squad, goal, 1, man)));
    }
    ranks
}

/// The rank of a man's best chain among those that end in one half of its class.
#[inline(always)]
fn rank_half(squad: &Squad, goal: &GoalMap, half: usize, man: usize) -> Rank {
    let (slot, ends) = (squad.slot(man), squad.ends_in(half, man));
    let gain = goal.distance_of(slot) - goal.distance_of(goal.nearest(half, slot.class(), ends));
    rank(select_unpredictable(ends == 0, NO_GAIN, gain), half, man)
}

impl ByMan<'_> {
    #[inline(always)]
    fn next(&mut self) -> Option<(Move, i32)> {
        loop {
            if self.steps != [0; 3] {
                return Some(self.take_step());
            }
            let leader = self.ranks.iter().fold(Rank::MIN, |best, &rank| best.max(rank));
            if i32::from(leader >> 6) > self.step_gain {
                return Some(self.take_chain(leader));
            }
            if self.step_gain < -1 {
                return None;
            }
            if self.step_gain == -1 && core::mem::take(&mut self.passes) {
                return Some((Move::PASS, 0));
            }
            self.find_steps();
        }
    }

    #[inline(always)]
    fn take_chain(&mut self, leader: Rank) -> (Move, i32) {
        let (half, man) = (!leader as usize / 32 % 2, (!leader as usize % 32).min(SQUAD - 1));
        let from = self.squad.slot(man);
        let to = self.goal.nearest(half, from.class(), self.squad.ends_in(half, man));
        self.squad.remove_end(man, to);
        self.ranks[man] = rank_half(&self.squad, self.goal, 0, man);
        if self.squad.high_ends[man] != 0 {
            self.ranks[man] = self.ranks[man].max(rank_half(&self.squad, self.goal, 1, man));
        }
        let cell = |slot: Slot| self.layout.cell(0, slot.index());
        (Move::new(cell(from), cell(to)), (leader >> 6).into())
    }

    #[inline(never)]
    fn find_steps(&mut self) {
        self.steps = self.goal.steps_that_gain(self.step_gain, &self.squad);
        self.step_gain = if self.step_gain == -1 { NO_GAIN } else { self.step_gain - 1 };
    }

    #[inline(always)]
    fn take_step(&mut self) -> (Move, i32) {
        let word = usize::from(self.steps[0] == 0) + usize::from(self.steps[0] | self.steps[1] == 0);
        let bit = self.steps[word].trailing_zeros() as usize % 64;
        self.steps[word] &= self.steps[word].wrapping_sub(1);
        let standstill = self.layout.map().standstills[self.squad.slot(8 * word + bit / 8).index()];
        (Move::from_bits(standstill.wrapping_add(STEP_OFFSETS[bit])), (self.step_gain + 1).max(-1))
    }
}

/// How many kinds of move a [`SlideTable`] has room for.
const SLIDES: usize = 16;

/// The kinds of move on a board of one word. A kind goes so far in one direction, and always gains the same.
pub(crate) struct SlideTable {
    /// For each bit, the move from its cell to its cell.
    standstills: [u32; 64],
    /// For each kind, what it adds to such a move, and its gain.
    kinds: [(u32, i32); SLIDES],
}

impl SlideTable {
    /// Takes each bit's cell, and each kind's direction, length and gain. The gains must never rise.
    pub const fn new(cells: [Cell; 64], kinds: &[(Direction, u8, i32)]) -> Self {
        let standstills = super::lookups::table!(64, bit => Move::new(cells[bit], cells[bit]).bits());
        let (mut table, mut kind) = (Self { standstills, kinds: [(0, 0); SLIDES] }, 0);
        while kind < kinds.len() {
            let (way, length, gain) = kinds[kind];
            assert!(kind == 0 || gain <= kinds[kind - 1].2, "the gains rise");
            table.kinds[kind] = ((way.code_delta() * length as isize) as u32, gain);
            kind += 1;
        }
        table
    }
}

/// The order for a game with no chains, which finds its moves by shifting one word.
#[derive(Clone)]
struct BySlide {
    origins: [u64; SLIDES],
    /// A bit for each kind that has origins left.
    kinds: u32,
    table: &'static SlideTable,
}

impl BySlide {
    #[inline(always)]
    fn next(&mut self) -> Option<(Move, i32)> {
        if self.kinds == 0 {
            return None;
        }
        let kind = self.kinds.trailing_zeros() as usize % SLIDES;
        let (men, (offset, gain)) = (self.origins[kind], self.table.kinds[kind]);
        self.origins[kind] = men & men.wrapping_sub(1);
        self.kinds ^= u32::from(self.origins[kind] == 0) << kind;
        let standstill = self.table.standstills[men.trailing_zeros() as usize % 64];
        Some((Move::from_bits(standstill.wrapping_add(offset)), gain))
    }
}

/// The order for any set. It goes through the moves once for each gain.
#[derive(Clone)]
struct ByScan<'a> {
    set: MoveSet<'a>,
    cursor: Cursor,
    /// `None` at the end.
    gain: Option<i32>,
    /// The greatest lesser gain that this pass has seen.
    next_gain: Option<i32>,
}

impl ByScan<'_> {
    #[inline(never)]
    fn next(&mut self) -> Option<(Move, i32)> {
        loop {
            let wanted = self.gain?;
            while let Some((mv, gain)) = self.set.next_with_gain(&mut self.cursor) {
                if gain == wanted {
                    return Some((mv, gain));
                }
                self.next_gain = self.next_gain.max((gain < wanted).then_some(gain));
            }
            (self.cursor, self.gain) = (Cursor::START, self.next_gain.take());
        }
    }
}
