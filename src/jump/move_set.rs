//! The legal moves of a position, as a value.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

use super::backend::{Processor, dispatch};
use super::gain::Gauge;
use super::layout::Layout;
use super::list;
use super::squad::{Part, SQUAD, Squad};
use crate::board::{Cell, CellSet, Cells, Direction};
use crate::game::{Move, MoveKind, MoveList};

/// The legal moves of a position, held as each man's destinations. Get one from
/// [`Rules::move_set`](crate::Rules::move_set) or [`Generator::move_set`](crate::Generator::move_set).
///
/// You can count the moves, narrow them and pick one without making a list. The set borrows the rules, but not the
/// position. It allocates only for an army of more than 24 men.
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
/// The moves have the order of [`Game::moves_into`](crate::Game::moves_into), and narrowing keeps it. Drops, `pass`
/// and `salta` come last, and their gain is 0.
#[derive(Clone)]
pub struct MoveSet<'a> {
    pub(crate) first: Squad,
    pub(super) more: Vec<Squad>,
    pub(crate) drops: CellSet,
    /// A pass and a call, where they are legal.
    pub(crate) further: [Option<Move>; 2],
    gauge: Gauge<'a>,
    layout: Layout,
    processor: Processor,
}

impl<'a> MoveSet<'a> {
    /// How many men a set holds without allocating.
    pub(crate) const INLINE_MEN: usize = SQUAD;

    #[inline(always)]
    pub(crate) fn new(processor: Processor, layout: Layout, gauge: Gauge<'a>) -> Self {
        let (more, drops) = (Vec::new(), CellSet::new());
        Self { first: Squad::new(), more, drops, further: [None; 2], gauge, layout, processor }
    }

    /// How many moves there are.
    pub fn len(&self) -> usize {
        let travels = self.squads().map(|squad| list::count(self.processor, self.layout, squad)).sum::<usize>();
        if self.has_others() { travels + self.others().count() } else { travels }
    }

    /// Whether there is no move.
    pub fn is_empty(&self) -> bool {
        self.squads().all(Squad::has_no_move) && !self.has_others()
    }

    /// Whether `mv` is one of the moves.
    pub fn contains(&self, mv: Move) -> bool {
        match mv.kind() {
            MoveKind::Travel { from, to } => {
                self.find(from).is_some_and(|(squad, man)| match Direction::between(from, to) {
                    Some(way) => squad.steps[man] >> way as u8 & 1 != 0,
                    None => squad.has_end(man, self.layout.slot(to)),
                })
            }
            MoveKind::Drop(cell) => self.drops.contains(cell),
            _ => self.further.contains(&Some(mv)),
        }
    }

    /// The move at an index, counted from 0. With a random index below [`len`](Self::len) it is a uniformly random
    /// move.
    pub fn nth(&self, mut index: usize) -> Option<Move> {
        for squad in self.squads() {
            match dispatch!(self.processor, _ => squad.nth(index)) {
                Ok((part, man, bit)) => return Some(squad.mv(self.layout, part, man, bit)),
                Err(count) => index -= count,
            }
        }
        self.others().nth(index)
    }

    /// The moves, one at a time. Stopping early saves the work for the rest. When you want them all,
    /// [`write_to`](Self::write_to) is faster.
    pub fn iter(&self) -> MoveSetIter<'_> {
        MoveSetIter::new(self)
    }

    /// The moves, each with its [`gain`](crate::Rules::gain).
    #[inline]
    pub fn with_gains(&self) -> impl Iterator<Item = (Move, i32)> + Clone {
        let mut moves = self.iter();
        core::iter::from_fn(move || {
            let mv = moves.next()?;
            let MoveKind::Travel { from, to } = mv.kind() else { return Some((mv, 0)) };
            Some((mv, self.gauge.gain(moves.man, from, to)))
        })
    }

    /// A move of the greatest [`gain`](crate::Rules::gain), and that gain, which may be 0 or less. Of equal moves it
    /// is the first.
    pub fn best(&self) -> Option<(Move, i32)> {
        let quick = match self.gauge {
            Gauge::One(goal) => goal.best(self.layout, &self.first),
            _ => None,
        };
        quick.or_else(|| self.with_gains().reduce(|best, next| if next.1 > best.1 { next } else { best }))
    }

    /// Where the man on `from` may go. Empty if the set has no move of such a man.
    pub fn destinations(&self, from: Cell) -> CellSet {
        self.find(from).map_or(CellSet::new(), |(squad, man)| squad.destinations(self.layout, man))
    }

    /// Keeps the moves of the men on `cells`. Drops, `pass` and `salta` have no origin, so they are taken out.
    pub fn retain_origins(&mut self, cells: CellSet) {
        let layout = self.layout;
        for squad in self.squads_mut() {
            for man in squad.men() {
                let kept = u128::from(cells.contains(squad.origin(layout, man))).wrapping_neg();
                squad.narrow(man, kept as u8, kept);
            }
        }
        (self.drops, self.further) = (CellSet::new(), [None; 2]);
    }

    /// Keeps the moves and drops that end on `cells`. `pass` and `salta` have no destination, so they are taken out.
    pub fn retain_destinations(&mut self, cells: CellSet) {
        let (layout, bits) = (self.layout, self.layout.pack(cells));
        for squad in self.squads_mut() {
            for man in squad.men() {
                let steps = cells.directions_from(squad.origin(layout, man));
                squad.narrow(man, steps.0, bits.class(squad.slot(man).class()));
            }
        }
        (self.drops, self.further) = (self.drops & cells, [None; 2]);
    }

    /// Keeps the moves that gain ground: those whose [`gain`](crate::Rules::gain) is above 0, and drops. There may be
    /// none while the game goes on.
    pub fn retain_gaining(&mut self) {
        self.gauge.retain_gaining(self.layout, &mut self.first);
        self.more.iter_mut().for_each(|squad| self.gauge.retain_gaining(self.layout, squad));
        self.further = [None; 2];
    }

    /// Clears `moves`, then fills it with these.
    pub fn write_to(&self, moves: &mut MoveList) {
        moves.clear();
        self.squads().for_each(|squad| list::append(self.processor, self.layout, squad, moves));
        if self.has_others() {
            moves.extend(self.others());
        }
    }

    pub(crate) fn for_each_origin(&self, visit: &mut dyn FnMut(Cell, CellSet)) {
        self.squads().for_each(|squad| list::for_each_origin(self.processor, self.layout, squad, visit));
    }

    #[inline(always)]
    fn squads(&self) -> impl Iterator<Item = &Squad> {
        self.all_squads().iter()
    }

    /// `first` is not used when there are `more`.
    #[inline(always)]
    fn all_squads(&self) -> &[Squad] {
        if self.more.is_empty() { core::slice::from_ref(&self.first) } else { &self.more }
    }

    fn squads_mut(&mut self) -> &mut [Squad] {
        if self.more.is_empty() { core::slice::from_mut(&mut self.first) } else { &mut self.more }
    }

    fn find(&self, from: Cell) -> Option<(&Squad, usize)> {
        self.squads().find_map(|squad| Some((squad, squad.find(self.layout, from)?)))
    }

    #[inline(always)]
    fn has_others(&self) -> bool {
        !self.drops.is_empty() || self.further != [None; 2]
    }

    fn others(&self) -> Others {
        Others { drops: self.drops.iter(), further: self.further }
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

/// The moves that have no origin.
#[derive(Clone, Debug)]
struct Others {
    drops: Cells,
    further: [Option<Move>; 2],
}

impl Iterator for Others {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.drops.next().map(Move::drop).or_else(|| self.further.iter_mut().find_map(Option::take))
    }
}

/// The moves of a [`MoveSet`], in order.
#[derive(Clone)]
pub struct MoveSetIter<'a> {
    /// The squad that is being read, and those after it.
    squads: &'a [Squad],
    layout: Layout,
    part: Part,
    /// A bit for each man whose moves of this part are still to come.
    men: u32,
    man: usize,
    /// This man's moves that are still to come.
    bits: u64,
    others: Others,
}

impl<'a> MoveSetIter<'a> {
    fn new(set: &'a MoveSet<'_>) -> Self {
        let (squads, part) = (set.all_squads(), Part::Steps);
        Self { squads, layout: set.layout, part, men: squads[0].men_with(part), man: 0, bits: 0, others: set.others() }
    }

    /// Goes on to the next part that has moves, and says whether there is one.
    fn next_part(&mut self) -> bool {
        while self.men == 0 {
            (self.part, self.squads) = match self.part {
                Part::Steps => (Part::Ends, self.squads),
                Part::Ends => (Part::HighEnds, self.squads),
                Part::HighEnds => (Part::Steps, self.squads.get(1..).unwrap_or_default()),
            };
            let Some(squad) = self.squads.first() else { return false };
            self.men = squad.men_with(self.part);
        }
        true
    }
}

impl Iterator for MoveSetIter<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.bits == 0 {
            if self.men == 0 && !self.next_part() {
                return self.others.next();
            }
            self.man = (self.men.trailing_zeros() as usize).min(SQUAD - 1);
            self.men &= self.men - 1;
            self.bits = self.squads.first()?.bits(self.part, self.man);
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.squads.first()?.mv(self.layout, self.part, self.man, bit))
    }
}

impl FusedIterator for MoveSetIter<'_> {}

impl fmt::Debug for MoveSetIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
