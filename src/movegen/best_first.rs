//! The moves in the order that a search wants them: the greatest gain first.
//!
//! Most nodes of a search are cut off after one move, and few go on to the moves that do not gain. So the best chain is
//! found by itself, and the other moves are put in order in [`Stage`]s, each only when it is reached.

use core::num::NonZero;

use super::army_moves::{ArmyMoves, MEN};
use super::backend::{Processor, dispatch};
use super::gain::{GoalMap, Goals};
use super::layout::{Layout, Slot};
use super::move_set::{Cursor, MoveSet, Rated};
use super::word::table;
use crate::board::{Cell, Direction};
use crate::game::Move;

impl<'a> MoveSet<'a> {
    /// The moves, each with its [`gain`](crate::Rules::gain), the greatest gain first. Moves of equal gain come in the
    /// same order on every back end.
    pub fn best_first(self) -> impl Iterator<Item = (Move, i32)> + Clone + use<'a> {
        let (mut set, mut order) = (Some(self), MoveOrder::new());
        core::iter::from_fn(move || order.next(|order| order.start_with_set(set.take()?)))
    }
}

/// The moves that are still to come, the greatest gain first. At most one of its three ways is in use.
///
/// It is too large to copy at every node of a search. So it is made empty, which writes three words, and is started by
/// the first call of [`next`](Self::next), when it is where it will stay. Each way to start it gives the first move.
/// If a quick way gives `None` instead, it must be started again with a set.
#[derive(Clone)]
pub(crate) struct MoveOrder<'a> {
    by_stage: Option<ByStage<'a>>,
    by_slide: Option<BySlide>,
    by_scan: Option<ByScan<'a>>,
}

impl<'a> MoveOrder<'a> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { by_stage: None, by_slide: None, by_scan: None }
    }

    /// The next move with its gain. If the order is empty, `start` starts it.
    #[inline(always)]
    pub fn next(&mut self, start: impl FnOnce(&mut Self) -> Option<Rated>) -> Option<(Move, i32)> {
        let next = if let Some(order) = &mut self.by_stage {
            if let Some(next) = order.take() {
                return Some(next);
            }
            self.next_stage()
        } else if let Some(order) = &mut self.by_slide {
            return order.next();
        } else if let Some(order) = &mut self.by_scan {
            order.next()
        } else {
            start(self)
        };
        next.map(|rated| (rated.mv(), rated.gain()))
    }

    /// Starts with any set.
    #[inline(never)]
    pub fn start_with_set(&mut self, set: MoveSet<'a>) -> Option<Rated> {
        let passes = matches!(set.listed[..], [only] if only.mv() == Move::PASS);
        self.by_slide = None;
        match (set.parts(), set.goals) {
            ([moves], Goals::One(goal)) if passes || set.listed.is_empty() => {
                self.start_with_men(set.processor, set.layout, goal, passes, |room| {
                    room.clone_from(moves);
                    true
                })
            }
            _ => self.scan(set),
        }
    }

    /// Starts with men that all head for one goal. `fill` writes their moves, or says `false` if it cannot.
    #[inline(always)]
    pub(super) fn start_with_men(
        &mut self,
        processor: Processor,
        layout: Layout,
        goal: &'a GoalMap,
        passes: bool,
        fill: impl FnOnce(&mut ArmyMoves) -> bool,
    ) -> Option<Rated> {
        // Finding the best chain has been timed only with vectors of up to 256 bits.
        dispatch!(processor.narrowed(), isa => {
            let order = self.by_stage.insert(ByStage {
                moves: ArmyMoves::new(),
                chains: None,
                steps: [0; MEN / 8],
                step_gain: 0,
                stage: Stage::GainingChains,
                passes,
                goal,
                layout,
                processor,
            });
            if !fill(&mut order.moves) {
                return None;
            }
            match goal.best_chain(isa, layout, &order.moves) {
                // No step gains more than 1.
                Some((man, end, gain @ 1..)) => {
                    order.moves.ends[man] = (order.moves.ends(0, man) ^ 1 << end).to_le_bytes();
                    Some(Rated::new(order.moves.chain(layout, 0, man, end), gain))
                }
                Some(_) => {
                    order.stage = Stage::GainingSteps;
                    self.next_stage()
                }
                None => self.next_stage(),
            }
        })
    }

    /// Starts with the men that can make each kind of move in a table.
    #[inline(always)]
    pub fn start_with_slides(&mut self, origins: [u64; SLIDES], table: &'static SlideTable) -> Option<Rated> {
        let kinds = origins.iter().rfold(0, |kinds, &men| kinds << 1 | u32::from(men != 0));
        self.by_slide.insert(BySlide { origins, kinds, table }).next().map(|(mv, gain)| Rated::new(mv, gain))
    }

    #[inline(never)]
    fn next_stage(&mut self) -> Option<Rated> {
        let order = self.by_stage.as_mut()?;
        let processor = order.processor;
        dispatch!(processor, _ => order.advance()).unwrap_or_else(|overflow| self.scan_the_rest(overflow))
    }

    #[cold]
    fn scan_the_rest(&mut self, Overflow { most }: Overflow) -> Option<Rated> {
        let ByStage { mut moves, goal, layout, processor, passes, .. } = self.by_stage.take()?;
        let goals = Goals::One(goal);
        moves.retain(layout, |mv| goals.gain_of(mv) <= most);
        let mut rest = MoveSet::new(processor, layout, moves, goals);
        if passes {
            rest.push(Move::PASS, 0);
        }
        self.scan(rest)
    }

    fn scan(&mut self, set: MoveSet<'a>) -> Option<Rated> {
        let gain = set.with_gains().map(|(_, gain)| gain).max();
        self.by_stage = None;
        self.by_scan.insert(ByScan { set, cursor: Cursor::START, gain, next_gain: None }).next()
    }
}

/// The usual order, for men that all head for one goal.
#[derive(Clone)]
struct ByStage<'a> {
    moves: ArmyMoves,
    /// What is left of this stage: first the chains, and then the steps, eight men to a word.
    chains: Option<Buckets>,
    steps: [u64; MEN / 8],
    step_gain: i32,
    /// The next stage.
    stage: Stage,
    passes: bool,
    goal: &'a GoalMap,
    layout: Layout,
    processor: Processor,
}

/// No step gains more than 1, or less than -1.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    GainingChains,
    GainingSteps,
    /// The steps that gain 0. A search that stops at the first such move needs no more.
    LevelSteps,
    /// The pass, the chains that gain 0, and the steps that lose.
    LevelChains,
    LosingChains,
    Done,
}

/// The chains of a stage, which gain at `most` so much, are too many for the buckets.
struct Overflow {
    most: i32,
}

impl ByStage<'_> {
    /// The next move of this stage.
    #[inline(always)]
    fn take(&mut self) -> Option<(Move, i32)> {
        self.chains.as_mut().and_then(Buckets::pop).or_else(|| self.take_step())
    }

    #[inline(always)]
    fn take_step(&mut self) -> Option<(Move, i32)> {
        let [a, b, c] = self.steps;
        if a | b | c == 0 {
            return None;
        }
        let word = usize::from(a == 0) + usize::from(a | b == 0);
        let bits = self.steps[word];
        self.steps[word] = bits & bits.wrapping_sub(1);
        Some((self.moves.step(self.layout, word, bits.trailing_zeros() as usize), self.step_gain))
    }

    /// Goes on to the next stage that has a move, and takes that.
    #[inline(always)]
    fn advance(&mut self) -> Result<Option<Rated>, Overflow> {
        let goal = self.goal;
        loop {
            if self.stage == Stage::GainingChains {
                self.find_chains(BUCKETS as i32, |man, half| goal.gaining_ends(man, half))?;
                self.stage = Stage::GainingSteps;
            } else if self.stage == Stage::GainingSteps {
                self.find_steps(1);
                self.stage = Stage::LevelSteps;
            } else if self.stage == Stage::LevelSteps {
                self.find_steps(0);
                self.stage = Stage::LevelChains;
            } else if core::mem::take(&mut self.passes) {
                return Ok(Some(Rated::new(Move::PASS, 0)));
            } else if self.stage == Stage::LevelChains {
                self.find_chains(0, |man, half| !goal.losing_ends(man, half) & !goal.gaining_ends(man, half))?;
                self.find_steps(-1);
                self.stage = Stage::LosingChains;
            } else if self.stage == Stage::LosingChains {
                self.find_chains(-1, |man, half| goal.losing_ends(man, half))?;
                self.stage = Stage::Done;
            } else {
                return Ok(None);
            }
            if let Some((mv, gain)) = self.take() {
                return Ok(Some(Rated::new(mv, gain)));
            }
        }
    }

    #[inline(always)]
    fn find_steps(&mut self, gain: i32) {
        (self.steps, self.step_gain) = (self.goal.steps_that_gain(gain, &self.moves), gain);
        for (eight, taken) in self.moves.steps.as_chunks_mut().0.iter_mut().zip(self.steps) {
            *eight = (u64::from_le_bytes(*eight) ^ taken).to_le_bytes();
        }
    }

    /// Puts those chains in the buckets whose ends are `wanted`, by the man's slot and the half of its class.
    #[inline(always)]
    fn find_chains(&mut self, most: i32, wanted: impl Fn(Slot, usize) -> u64) -> Result<(), Overflow> {
        let buckets = self.chains.get_or_insert(Buckets::EMPTY);
        (buckets.most, buckets.len) = (most, 0);
        let (moves, layout) = (&self.moves, self.layout);
        buckets.add(moves, layout, self.goal, 0, &wanted).ok_or(Overflow { most })?;
        if layout == Layout::Wide && moves.has_high_end() {
            buckets.add(moves, layout, self.goal, 1, &wanted).ok_or(Overflow { most })?;
        }
        Ok(())
    }
}

/// No move gains more than this, or loses more.
const BUCKETS: usize = 32;

/// Moves in a linked list for each gain. Neither adding one nor taking one branches.
#[derive(Clone)]
struct Buckets {
    /// A move's bits, with the index of the next link in the top seven. Index 0 ends a list.
    links: [u32; 128],
    heads: [u8; BUCKETS],
    /// A bit for each bucket that is not empty.
    filled: u32,
    /// The index of the last link.
    len: usize,
    /// What the moves in the first bucket gain. Each further bucket gains 1 less.
    most: i32,
}

impl Buckets {
    const EMPTY: Self = Self { links: [0; 128], heads: [0; BUCKETS], filled: 0, len: 0, most: 0 };

    /// Adds the `wanted` chains that end in one half, or gives `None` if they are too many. How many chains a man has
    /// cannot be predicted, so one loop goes through those of all the men.
    #[inline(always)]
    fn add(
        &mut self,
        moves: &ArmyMoves,
        layout: Layout,
        goal: &GoalMap,
        half: usize,
        wanted: &impl Fn(Slot, usize) -> u64,
    ) -> Option<()> {
        let (mut words, mut slots, mut hoppers) = ([0; 32], [0; 32], 0);
        for man in moves.men() {
            let ends = moves.ends(half, man) & wanted(moves.slot(man), half);
            (words[hoppers % 32], slots[hoppers % 32]) = (ends, moves.slots[man]);
            hoppers += usize::from(ends != 0);
        }
        let (mut hopper, mut filled, mut len) = (0, self.filled, self.len);
        while hopper < hoppers {
            let (from, ends) = (Slot(slots[hopper % 32]), words[hopper % 32]);
            let to = Slot::new(half, from.class(), ends.trailing_zeros() as usize);
            let rest = ends & ends.wrapping_sub(1);
            words[hopper % 32] = rest;
            hopper += usize::from(rest == 0);

            let bucket = (self.most - goal.distance_of(from) + goal.distance_of(to)) as usize % BUCKETS;
            let mv = Move::new(layout.cell(from), layout.cell(to));
            len += 1;
            *self.links.get_mut(len)? = mv.bits() | u32::from(self.heads[bucket]) << 25;
            self.heads[bucket] = len as u8;
            filled |= 1 << bucket;
        }
        (self.filled, self.len) = (filled, len);
        Some(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Move, i32)> {
        let bucket = NonZero::new(self.filled)?.trailing_zeros() as usize;
        let link = self.links[self.heads[bucket] as usize % 128];
        self.heads[bucket] = (link >> 25) as u8;
        self.filled &= self.filled.wrapping_sub(u32::from(link >> 25 == 0));
        Some((Move::from_bits(link << 7 >> 7), self.most - bucket as i32))
    }
}

/// How many kinds of move a [`SlideTable`] has room for.
const SLIDES: usize = 8;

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
        let standstills = table!(64, bit => Move::new(cells[bit], cells[bit]).bits());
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
    fn next(&mut self) -> Option<Rated> {
        loop {
            let wanted = self.gain?;
            while let Some((mv, gain)) = self.set.next_with_gain(&mut self.cursor) {
                if gain == wanted {
                    return Some(Rated::new(mv, gain));
                }
                self.next_gain = self.next_gain.max((gain < wanted).then_some(gain));
            }
            (self.cursor, self.gain) = (Cursor::START, self.next_gain.take());
        }
    }
}
