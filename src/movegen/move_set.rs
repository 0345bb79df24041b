//! The legal moves of a position, as a value.

use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable;

use super::backend::{Processor, dispatch};
use super::bitboard::{Ones, SQUAD};
use super::cell_sets::Origin;
use super::gain::{GoalMap, Goals};
use super::layout::Layout;
use super::move_set_iter::{Cursor, MoveSetIter, Others, Rated};
use super::squad::Squad;
use super::{cell_sets, list};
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
    pub(crate) first: Squad,
    pub(super) more: Vec<Squad>,
    pub(crate) others: Others,
    pub(crate) gauge: Goals<'a>,
    pub(super) layout: Layout,
    pub(super) processor: Processor,
}

impl<'a> MoveSet<'a> {
    /// How many men a set holds without allocating.
    pub(crate) const INLINE_MEN: usize = SQUAD;

    /// An empty set. Make it where it is to stay, and fill it there: it is too large to copy.
    #[inline(always)]
    pub(crate) fn new(processor: Processor, layout: Layout) -> Self {
        Self {
            first: const { Squad::new() },
            more: Vec::new(),
            others: Others::default(),
            gauge: Goals::None,
            layout,
            processor,
        }
    }

    /// Moves that a game has found for itself, each with its gain.
    #[inline]
    pub(crate) fn from_gains(moves: impl IntoIterator<Item = (Move, i32)>) -> Self {
        let mut set = Self::new(Processor::Portable, Layout::Small);
        moves.into_iter().for_each(|(mv, gain)| set.push(mv, gain));
        set
    }

    /// Adds a move after all the others.
    #[inline]
    pub(crate) fn push(&mut self, mv: Move, gain: i32) {
        self.others.listed.push(Rated::new(mv, gain));
    }

    /// The squad and the goal of a set that has one of each, and no other move but a pass; and whether it has that.
    pub(super) fn as_one_squad(&self) -> Option<(&Squad, &'a GoalMap, bool)> {
        match (self.all_squads(), self.gauge, &self.others.listed[..]) {
            ([squad], Goals::One(goal), []) => Some((squad, goal, false)),
            ([squad], Goals::One(goal), [only]) if only.mv() == Move::PASS => Some((squad, goal, true)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn next_with_gain(&self, cursor: &mut Cursor) -> Option<(Move, i32)> {
        if let Some(mv) = cursor.next(self.all_squads(), self.layout) {
            return Some((mv, self.gauge.gain_of(mv)));
        }
        let rated = self.others.listed.get(cursor.listed)?;
        cursor.listed += 1;
        Some((rated.mv(), rated.gain() + self.gauge.gain_of(rated.mv())))
    }

    /// How many moves there are.
    pub fn len(&self) -> usize {
        let travels = self.squads().map(|squad| list::count(self.processor, self.layout, squad)).sum::<usize>();
        if self.others.may_have_any() { travels + self.others.iter().count() } else { travels }
    }

    /// Whether there is no move.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.first.has_step() && self.nth(0).is_none()
    }

    /// Whether `mv` is one of the moves.
    pub fn contains(&self, mv: Move) -> bool {
        let is_held = match mv.kind() {
            MoveKind::Travel { from, to } => {
                self.find(from).is_some_and(|(squad, man)| match Direction::between(from, to) {
                    Some(way) => squad.steps[man] >> way as u8 & 1 != 0,
                    None => squad.has_end(man, self.layout.slot(to)),
                })
            }
            MoveKind::Drop(cell) => self.others.drops.is_some_and(|drops| drops.contains(cell)),
            _ => false,
        };
        is_held || self.others.listed.iter().any(|rated| rated.mv() == mv)
    }

    /// The move at an index, counted from 0. With a random index below [`len`](Self::len) it is a uniformly random
    /// move.
    pub fn nth(&self, mut index: usize) -> Option<Move> {
        dispatch!(self.processor, _ => {
            for squad in self.squads() {
                match squad.nth(self.layout, index) {
                    Ok(mv) => return Some(mv),
                    Err(count) => index -= count,
                }
            }
            self.others.iter().nth(index)
        })
    }

    /// The moves, one at a time. Stopping early saves the work for the rest. When you want them all,
    /// [`write_to`](Self::write_to) is faster.
    #[inline]
    pub fn iter(&self) -> MoveSetIter<'_> {
        MoveSetIter::new(self.all_squads(), self.layout, self.others.iter())
    }

    /// The moves, each with its [`gain`](crate::Rules::gain). When you want them all, `for_each` and `fold` are faster
    /// than a `for` loop.
    #[inline]
    pub fn with_gains(&self) -> impl Iterator<Item = (Move, i32)> + Clone {
        WithGains { set: self, moves: None }
    }

    /// The move with the greatest [`gain`](crate::Rules::gain), and that gain, which may be 0 or less. If several moves
    /// have that gain, you get the first.
    pub fn best(&self) -> Option<(Move, i32)> {
        let quick = match self.gauge {
            Goals::One(goal) => goal.best(self.layout, &self.first),
            _ => None,
        };
        quick.or_else(|| {
            let better = |best: (Move, i32), next: (Move, i32)| select_unpredictable(next.1 > best.1, next, best);
            Some(self.with_gains().fold((Move::PASS, i32::MIN), better)).filter(|best| best.1 > i32::MIN)
        })
    }

    /// Where the man on `from` may go. Empty if the set has no move of such a man.
    pub fn destinations(&self, from: Cell) -> CellSet {
        match self.find(from) {
            Some((squad, man)) => cell_sets::origin(self.layout, squad, man).destinations(),
            None => self
                .others
                .listed
                .iter()
                .map(|rated| rated.mv())
                .filter(|mv| mv.from() == Some(from))
                .filter_map(|mv| mv.to())
                .collect(),
        }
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
        self.others.drops = None;
        self.others.listed.retain(|rated| rated.mv().from().is_some_and(|from| cells.contains(from)));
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
        self.others.drops = self.others.drops.map(|drops| drops & cells);
        self.others.listed.retain(|rated| rated.mv().to().is_some_and(|to| cells.contains(to)));
    }

    /// Keeps the moves whose [`gain`](crate::Rules::gain) is above 0, and drops. The set may then be empty, even though
    /// the game is not over.
    #[inline]
    pub fn retain_gaining(&mut self) {
        self.gauge.retain_gaining(self.layout, &mut self.first);
        // The 512-bit listing takes as long for a man with no chain, and in a large army most now have none.
        if self.first.len > SQUAD / 2 {
            self.processor = self.processor.narrowed();
        }
        self.more.iter_mut().for_each(|squad| self.gauge.retain_gaining(self.layout, squad));
        if !self.others.listed.is_empty() {
            self.others.listed.retain(|rated| {
                rated.gain() + self.gauge.gain_of(rated.mv()) > 0 || matches!(rated.mv().kind(), MoveKind::Drop(_))
            });
        }
    }

    /// Clears `moves`, then fills it with these.
    pub fn write_to(&self, moves: &mut MoveList) {
        moves.clear();
        self.squads().for_each(|squad| list::append(self.processor, self.layout, squad, moves));
        if self.others.may_have_any() {
            moves.extend(self.others.iter());
        }
    }

    /// Holds these moves in place of its own. Any drops come first.
    pub(crate) fn replace(&mut self, moves: &[Move]) {
        let (drops, rest) = moves.split_at(moves.partition_point(|mv| mv.from().is_none()));
        (self.first, self.more) = (Squad::new(), Vec::new());
        self.others = Others {
            drops: Some(drops.iter().filter_map(|mv| mv.to()).collect()),
            listed: super::move_set_iter::Listed(rest.iter().map(|&mv| Rated::new(mv, 0)).collect()),
        };
    }

    pub(crate) fn for_each_origin(&self, visit: &mut dyn FnMut(&[Origin])) {
        self.squads().for_each(|squad| cell_sets::for_each_origin(self.processor, self.layout, squad, visit));
    }

    /// Visits each man with its steps, and with its chains' ends in the two words of its class. Either may be none.
    #[inline(always)]
    pub(crate) fn for_each_man(&self, mut visit: impl FnMut(Cell, DirectionSet, [u64; 2])) {
        for squad in self.squads() {
            for man in squad.men() {
                let ends = [squad.ends(man), squad.high_ends[man].into()];
                visit(squad.origin(self.layout, man), DirectionSet(squad.steps[man]), ends);
            }
        }
    }

    /// Visits each word of chain ends, with its man's cell and the codes that its bits stand for.
    #[inline(always)]
    pub(crate) fn for_each_hopper(&self, mut visit: impl FnMut(Cell, Ones, &[u32; 64])) {
        for squad in self.squads() {
            for (from, ends, codes) in squad.chains(self.layout) {
                visit(from, ends, codes);
            }
        }
    }

    /// Folds over the steps and chains, in order.
    #[inline(always)]
    fn fold_travels<B>(&self, mut sum: B, mut add: impl FnMut(B, Cell, Cell) -> B) -> B {
        for squad in self.squads() {
            sum = squad.fold_steps(self.layout, sum, &mut add);
            for (from, ends, codes) in squad.chains(self.layout) {
                for bit in ends {
                    sum = add(sum, from, Cell::from_code(codes[bit] as usize));
                }
            }
        }
        sum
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
}

#[derive(Clone)]
struct WithGains<'a> {
    set: &'a MoveSet<'a>,
    /// `None` until a move is taken.
    moves: Option<MoveSetIter<'a>>,
}

impl Iterator for WithGains<'_> {
    type Item = (Move, i32);

    #[inline]
    fn next(&mut self) -> Option<(Move, i32)> {
        let moves = self.moves.get_or_insert_with(|| self.set.iter());
        let Some(mv) = moves.next_travel() else {
            return moves
                .others
                .next_rated()
                .map(|rated| (rated.mv(), rated.gain() + self.set.gauge.gain_of(rated.mv())));
        };
        let [from, to] = mv.ends();
        Some((mv, self.set.gauge.gain(from, to)))
    }

    /// Plain loops are much quicker than an iterator that must find its place again for each move.
    #[inline]
    fn fold<B, F: FnMut(B, (Move, i32)) -> B>(self, sum: B, mut add: F) -> B {
        match self.set.gauge {
            Goals::One(goal) if self.is_only_travels() => {
                self.set.fold_travels(sum, |sum, from, to| add(sum, (Move::new(from, to), goal.gain(from, to))))
            }
            _ => self.fold_apart(sum, add),
        }
    }
}

impl WithGains<'_> {
    /// Whether what is left is all the set's steps and chains, and nothing else.
    #[inline]
    fn is_only_travels(&self) -> bool {
        self.moves.is_none() && !self.set.others.may_have_any()
    }

    /// The less common cases, which would only swell a search.
    #[inline(never)]
    fn fold_apart<B>(mut self, mut sum: B, mut add: impl FnMut(B, (Move, i32)) -> B) -> B {
        if self.is_only_travels() {
            let gain = self.set.gauge.for_many();
            return self.set.fold_travels(sum, |sum, from, to| add(sum, (Move::new(from, to), gain(from, to))));
        }
        for pair in &mut self {
            sum = add(sum, pair);
        }
        sum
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
