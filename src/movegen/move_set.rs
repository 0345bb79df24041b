//! The legal moves of a position, as a value.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

use smallvec::SmallVec;

use super::army_moves::{ArmyMoves, MEN};
use super::backend::{Processor, dispatch};
use super::gain::Goals;
use super::layout::{Bitboard, Layout};
use super::list;
use crate::board::{Cell, CellSet, Direction, DirectionSet};
use crate::game::{Move, MoveKind, MoveList};

/// The legal moves of a position, held as each man's destinations. Get one from
/// [`Rules::move_set`](crate::Rules::move_set) or [`Generator::move_set`](crate::Generator::move_set).
///
/// You can count the moves, filter them and pick one without making a list. The set borrows the rules, but not the
/// position. It allocates only for an army of more than 24 men, or under a house rule.
///
/// ```
/// use jumprace::{ChineseCheckers, Game};
///
/// let game = ChineseCheckers::default();
/// let mut moves = game.move_set(&game.start());
/// assert_eq!(moves.len(), 14);
/// assert_eq!(moves.best().map(|(_, gain)| gain), Some(2));
///
/// moves.retain_origins("k3+m1".parse()?);
/// assert_eq!(moves.destinations("k3".parse()?).to_string(), "i5+k5");
/// assert_eq!(moves.nth(1), Some("k3-k5".parse()?));
/// # Ok::<(), jumprace::ParseError>(())
/// ```
///
/// The moves are in the same order as in [`Game::moves_into`](crate::Game::moves_into), also after you filter them.
/// Drops, `pass` and `salta` come last, and their [`gain`](crate::Rules::gain) is 0.
#[derive(Clone)]
pub struct MoveSet<'a> {
    /// What the generator found. A very large army is in `many` parts instead.
    found: ArmyMoves,
    many: Vec<ArmyMoves>,
    /// The moves that come after those: what a game found for itself, or a pass.
    pub(super) listed: SmallVec<[Rated; 64]>,
    pub(super) goals: Goals<'a>,
    pub(super) layout: Layout,
    pub(super) processor: Processor,
}

/// A move with its gain, which takes the top seven bits. Unlike a pair, it is returned in a register.
#[derive(Clone, Copy)]
pub(crate) struct Rated(u32);

impl Rated {
    #[inline(always)]
    pub fn new(mv: Move, gain: i32) -> Self {
        Self(mv.bits() | (gain as u32) << 25)
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_bits(self.0 << 7 >> 7)
    }

    #[inline(always)]
    pub fn gain(self) -> i32 {
        self.0 as i32 >> 25
    }
}

impl<'a> MoveSet<'a> {
    #[inline(always)]
    pub(super) fn new(processor: Processor, layout: Layout, found: ArmyMoves, goals: Goals<'a>) -> Self {
        Self { found, many: Vec::new(), listed: SmallVec::new(), goals, layout, processor }
    }

    pub(super) fn in_parts(processor: Processor, layout: Layout, many: Vec<ArmyMoves>, goals: Goals<'a>) -> Self {
        Self { many, ..Self::new(processor, layout, ArmyMoves::new(), goals) }
    }

    /// Moves that a game has found for itself, each with its gain.
    #[inline]
    pub(crate) fn from_gains(moves: impl IntoIterator<Item = (Move, i32)>) -> Self {
        let listed = moves.into_iter().map(|(mv, gain)| Rated::new(mv, gain)).collect();
        Self { listed, ..Self::new(Processor::Portable, Layout::Small, ArmyMoves::new(), Goals::None) }
    }

    /// Adds a move after all the others.
    #[inline]
    pub(crate) fn push(&mut self, mv: Move, gain: i32) {
        self.listed.push(Rated::new(mv, gain));
    }

    /// How many moves there are.
    pub fn len(&self) -> usize {
        let count = |part: &ArmyMoves| dispatch!(self.processor, _ => part.count(self.layout));
        self.parts().iter().map(count).sum::<usize>() + self.listed.len()
    }

    /// Whether there is no move.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && !self.parts().iter().any(ArmyMoves::has_step) && self.nth(0).is_none()
    }

    /// Whether `mv` is one of the moves.
    pub fn contains(&self, mv: Move) -> bool {
        if let MoveKind::Travel { from, to } = mv.kind()
            && let Some((part, man)) = self.find(from)
        {
            return match Direction::between(from, to) {
                Some(way) => DirectionSet(part.steps[man]).contains(way),
                None => part.has_end(man, self.layout.slot(to)),
            };
        }
        self.listed.iter().any(|rated| rated.mv() == mv)
    }

    /// The move at an index, counted from 0. With a random index below [`len`](Self::len) it is a uniformly random
    /// move.
    pub fn nth(&self, mut index: usize) -> Option<Move> {
        for part in self.parts() {
            match dispatch!(self.processor, _ => part.nth(self.layout, index)) {
                Ok(mv) => return Some(mv),
                Err(count) => index -= count,
            }
        }
        self.listed.get(index).map(|rated| rated.mv())
    }

    /// The moves, one at a time. Stopping early saves the work for the rest. When you want them all,
    /// [`write_to`](Self::write_to) is faster.
    #[inline]
    pub fn iter(&self) -> MoveSetIter<'_> {
        MoveSetIter { set: self, cursor: Cursor::START }
    }

    /// The moves, each with its [`gain`](crate::Rules::gain). To have them in the order of their gains, use
    /// [`best_first`](Self::best_first).
    #[inline]
    pub fn with_gains(&self) -> impl Iterator<Item = (Move, i32)> + Clone {
        let mut cursor = Cursor::START;
        core::iter::from_fn(move || self.next_with_gain(&mut cursor))
    }

    /// The move with the greatest [`gain`](crate::Rules::gain), and that gain, which may be 0 or less. If several moves
    /// have that gain, you get the first.
    pub fn best(&self) -> Option<(Move, i32)> {
        if let ([moves], Goals::One(goal)) = (self.parts(), self.goals)
            && let Some((man, end, gain)) =
                dispatch!(self.processor.narrowed(), isa => goal.best_chain(isa, self.layout, moves))
        {
            if gain > 1 {
                return Some((moves.chain(self.layout, 0, man, end), gain));
            }
            // No step gains more than 1, and the steps come first.
            if let Some((word, steps)) = goal.steps_that_gain(1, moves).into_iter().enumerate().find(|word| word.1 != 0)
            {
                return Some((moves.step(self.layout, word, steps.trailing_zeros() as usize), 1));
            }
        }
        self.with_gains().min_by_key(|&(_, gain)| -gain)
    }

    /// Where the man on `from` may go. Empty if the set has no move of such a man.
    pub fn destinations(&self, from: Cell) -> CellSet {
        let Some((part, man)) = self.find(from) else {
            return self.iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect();
        };
        let (class, mut ends) = (part.slot(man).class(), Bitboard::default());
        (ends.0[0][class], ends.0[1][class]) = (part.ends(0, man), part.ends(1, man));
        self.layout.unpack(ends) | DirectionSet(part.steps[man]).iter().filter_map(|way| way.walk(from, 1)).collect()
    }

    /// Keeps the moves of the men on `cells`. Drops, `pass` and `salta` have no origin, so they are taken out.
    pub fn retain_origins(&mut self, cells: CellSet) {
        let layout = self.layout;
        for part in self.parts_mut() {
            for man in part.men() {
                let kept = u128::from(cells.contains(part.origin(layout, man))).wrapping_neg();
                part.narrow(man, kept as u8, kept);
            }
        }
        self.retain_listed(|rated| rated.mv().from().is_some_and(|from| cells.contains(from)));
    }

    /// Keeps the moves and drops that end on `cells`. `pass` and `salta` have no destination, so they are taken out.
    pub fn retain_destinations(&mut self, cells: CellSet) {
        let (layout, bits) = (self.layout, self.layout.pack(cells));
        for part in self.parts_mut() {
            for man in part.men() {
                let steps = cells.directions_from(part.origin(layout, man));
                part.narrow(man, steps.0, bits.class(part.slot(man).class()));
            }
        }
        self.retain_listed(|rated| rated.mv().to().is_some_and(|to| cells.contains(to)));
    }

    /// Keeps the moves whose [`gain`](crate::Rules::gain) is above 0, and drops. The set may then be empty, even though
    /// the game is not over.
    pub fn retain_gaining(&mut self) {
        let (layout, goals) = (self.layout, self.goals);
        for part in self.parts_mut() {
            match goals {
                Goals::One(goal) => goal.retain_gaining(layout, part),
                _ => part.retain(layout, |mv| goals.gain_of(mv) > 0),
            }
        }
        // The 512-bit listing takes as long for a man with no chain, and in a large army most now have none.
        if self.found.len > MEN / 2 {
            self.processor = self.processor.narrowed();
        }
        if !self.listed.is_empty() {
            self.retain_listed(|rated| (rated.gain() > 0) | matches!(rated.mv().kind(), MoveKind::Drop(_)));
        }
    }

    /// Clears `moves`, then fills it with these.
    pub fn write_to(&self, moves: &mut MoveList) {
        moves.clear();
        self.parts().iter().for_each(|part| list::append(self.processor, self.layout, part, moves));
        moves.extend(self.listed.iter().map(|rated| rated.mv()));
    }

    #[inline(always)]
    fn retain_listed(&mut self, test: impl Fn(Rated) -> bool) {
        let (listed, mut kept) = (&mut self.listed[..], 0);
        for index in 0..listed.len() {
            // Written whether it passes or not: the test is hard to predict.
            listed[kept] = listed[index];
            kept += usize::from(test(listed[kept]));
        }
        self.listed.truncate(kept);
    }

    #[inline(always)]
    pub(super) fn parts(&self) -> &[ArmyMoves] {
        if self.found.len == 0 { &self.many } else { core::slice::from_ref(&self.found) }
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> &mut [ArmyMoves] {
        if self.found.len == 0 { &mut self.many } else { core::slice::from_mut(&mut self.found) }
    }

    fn find(&self, from: Cell) -> Option<(&ArmyMoves, usize)> {
        self.parts().iter().find_map(|part| Some((part, part.find(self.layout, from)?)))
    }

    #[inline(always)]
    pub(super) fn next_with_gain(&self, cursor: &mut Cursor) -> Option<(Move, i32)> {
        let Some(mv) = cursor.next(self.parts(), self.layout) else {
            return cursor.next_listed(&self.listed).map(|rated| (rated.mv(), rated.gain()));
        };
        let [from, to] = mv.ends();
        Some((mv, self.goals.gain(from, to)))
    }
}

impl fmt::Debug for MoveSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl<'a> IntoIterator for &'a MoveSet<'_> {
    type Item = Move;
    type IntoIter = MoveSetIter<'a>;

    fn into_iter(self) -> MoveSetIter<'a> {
        self.iter()
    }
}

/// The moves of a [`MoveSet`], in order.
#[derive(Clone)]
pub struct MoveSetIter<'a> {
    set: &'a MoveSet<'a>,
    cursor: Cursor,
}

impl Iterator for MoveSetIter<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.cursor
            .next(self.set.parts(), self.set.layout)
            .or_else(|| self.cursor.next_listed(&self.set.listed).map(Rated::mv))
    }
}

impl FusedIterator for MoveSetIter<'_> {}

impl fmt::Debug for MoveSetIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// A place among the moves of a set. It reads each part word by word: the steps of eight men, or the chain ends of one.
#[derive(Clone)]
pub(super) struct Cursor {
    /// How many parts have been begun.
    begun: usize,
    /// A bit for each word of this part that is still to come: `STEP_WORDS`, then one for each man and half.
    words: u64,
    /// This word, and what is left of it.
    word: usize,
    bits: u64,
    /// How many of the listed moves have been passed.
    listed: usize,
}

const STEP_WORDS: usize = MEN / 8;

impl Cursor {
    pub const START: Self = Self { begun: 0, words: 0, word: 0, bits: 0, listed: 0 };

    #[inline(always)]
    fn next(&mut self, parts: &[ArmyMoves], layout: Layout) -> Option<Move> {
        while self.bits == 0 {
            while self.words == 0 {
                let part = parts.get(self.begun)?;
                let high = if layout == Layout::Wide { part.men_with_ends(1) } else { 0 };
                let ends = u64::from(high) << MEN | u64::from(part.men_with_ends(0));
                (self.words, self.begun) = (!(!ends << STEP_WORDS), self.begun + 1);
            }
            self.word = self.words.trailing_zeros() as usize;
            self.words &= self.words - 1;
            self.bits = match self.word.checked_sub(STEP_WORDS) {
                None => parts[self.begun - 1].steps_of_eight(self.word),
                Some(ends) => parts[self.begun - 1].ends(ends / MEN, ends % MEN),
            };
        }
        let (part, bit) = (&parts[self.begun - 1], self.bits.trailing_zeros() as usize);
        self.bits &= self.bits - 1;
        Some(match self.word.checked_sub(STEP_WORDS) {
            None => part.step(layout, self.word, bit),
            Some(ends) => part.chain(layout, usize::from(ends >= MEN), ends % MEN, bit),
        })
    }

    #[inline(always)]
    fn next_listed(&mut self, listed: &[Rated]) -> Option<Rated> {
        listed.get(self.listed).copied().inspect(|_| self.listed += 1)
    }
}
