//! The ways into the generator: one army's moves, as a set, a list or a number.

use super::backend::{Processor, dispatch, portable};
use super::best_first::BestFirst;
use super::bitboard::{Bitboard, SQUAD, Slot};
use super::gain::{GoalMap, Goals};
use super::layout::Layout;
use super::limits::Limits;
use super::masks::Masks;
use super::move_set::MoveSet;
use super::planes::Planes;
use super::short_hops::{Hexagonal, Square};
use super::sidesteps::Sidesteps;
use super::squad::Squad;
use super::walk::Walker;
use super::{list, long_hops, short_hops, small, walk, wide};
use crate::board::{Cell, CellSet, Direction, DirectionSet};
use crate::game::MoveList;

/// Which flood suits the board and the hops.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Small,
    Hexagonal,
    Square,
    Wide,
    LongOnStar,
    LongOnSquare,
    Walk,
}

/// The move generator for one army.
#[derive(Clone)]
pub(crate) struct Mover {
    masks: Masks,
    /// Where a man may move from.
    mobile: Bitboard,
    sidesteps: [Sidesteps; 2],
    method: Method,
    processor: Processor,
    army: usize,
}

impl Mover {
    pub fn new(processor: Processor, layout: Layout, army: usize, limits: Limits) -> Self {
        let is_hexagonal = (limits.steps.0 | limits.hops.0) & !DirectionSet::HEXAGONAL.0 == 0;
        let method = match (layout, limits.long_hops) {
            (Layout::Small, false) => Method::Small,
            (Layout::Square | Layout::Star, false) if is_hexagonal => Method::Hexagonal,
            (Layout::Square | Layout::Star, false) => Method::Square,
            (Layout::Wide, false) => Method::Wide,
            (Layout::Star, true) if is_hexagonal => Method::LongOnStar,
            (Layout::Square, true) => Method::LongOnSquare,
            _ => Method::Walk,
        };
        let mobile = layout.pack(limits.cells - limits.frozen);
        let masks = Masks::new(layout, army, limits);
        Self { sidesteps: Sidesteps::both(&masks, army), masks, mobile, method, processor, army }
    }

    #[inline(always)]
    pub fn limits(&self) -> &Limits {
        &self.masks.limits
    }

    /// Fills an empty squad with those of the army's men that are chosen, or says `false` if they are too many.
    #[inline(never)]
    fn fill(&self, planes: &Planes, chosen: &Bitboard, squad: &mut Squad) -> bool {
        macro_rules! run {
            ($generate:expr) => {
                dispatch!(self.processor, isa => $generate(isa, &self.masks, planes, chosen, squad))
            };
        }
        match self.method {
            Method::Small => run!(small::generate),
            Method::Hexagonal => run!(short_hops::generate::<_, Hexagonal, 6, 5>),
            Method::Square => run!(short_hops::generate::<_, Square, 8, 8>),
            Method::Wide => run!(wide::generate),
            // The star's longest lines have 13 cells.
            Method::LongOnStar => run!(long_hops::generate::<_, 3, 6>),
            Method::LongOnSquare => run!(long_hops::generate::<_, 4, 7>),
            Method::Walk => walk::generate(&self.masks, planes, self.army, chosen, squad),
        }
    }

    /// Generates the moves of an army that is too large for one squad.
    #[cold]
    fn squad_by_squad(&self, planes: &Planes, visit: &mut dyn FnMut(&Squad)) {
        let mut waiting = planes.men(self.army) & self.mobile;
        while !waiting.is_empty() {
            let (mut chosen, mut squad) = (Bitboard::default(), Squad::new());
            core::iter::from_fn(|| waiting.pop()).take(SQUAD).for_each(|slot| chosen.insert(slot));
            self.fill(planes, &chosen, &mut squad);
            visit(&squad);
        }
    }

    /// Adds the army's moves to an empty set.
    #[inline]
    pub fn fill_set(&self, planes: &Planes, set: &mut MoveSet<'_>) {
        if !self.fill(planes, &self.mobile, &mut set.first) {
            set.first = Squad::new();
            self.squad_by_squad(planes, &mut |squad| set.more.push(squad.clone()));
        }
    }

    /// The army's moves, which gain as `goals` say.
    #[inline]
    pub fn move_set<'a>(&self, planes: &Planes, goals: Goals<'a>) -> MoveSet<'a> {
        let mut set = MoveSet::new(self.processor, self.masks.layout);
        set.gauge = goals;
        self.fill_set(planes, &mut set);
        set
    }

    /// The army's moves, the greatest gain first. If it has no step, or very many men, the answer is `otherwise`.
    #[inline(always)]
    pub fn best_first<'a>(
        &self,
        planes: &Planes,
        goal: &'a GoalMap,
        otherwise: impl FnOnce() -> BestFirst<'a>,
    ) -> BestFirst<'a> {
        let mut squad = Squad::new();
        if !self.fill(planes, &self.mobile, &mut squad) || !squad.has_step() {
            return otherwise();
        }
        BestFirst::by_man(self.processor, self.masks.layout, &squad, goal, false)
    }

    /// Replaces the moves of a list with the army's. Unlike a set, it needs no allocation however many the men are.
    #[inline]
    pub fn list(&self, planes: &Planes, moves: &mut MoveList) {
        let (processor, layout) = (self.processor, self.masks.layout);
        let mut squad = Squad::new();
        moves.clear();
        if self.fill(planes, &self.mobile, &mut squad) {
            list::append(processor, layout, &squad, moves);
        } else {
            self.squad_by_squad(planes, &mut |squad| list::append(processor, layout, squad, moves));
        }
    }

    #[inline(never)]
    pub fn count(&self, planes: &Planes) -> usize {
        match self.method {
            Method::Small => dispatch!(self.processor, isa => small::count(isa, &self.masks, planes, &self.mobile)),
            Method::Hexagonal => {
                dispatch!(self.processor, isa => short_hops::count::<_, Hexagonal, 6>(isa, &self.masks, planes, &self.mobile))
            }
            Method::Square => {
                dispatch!(self.processor, isa => short_hops::count::<_, Square, 8>(isa, &self.masks, planes, &self.mobile))
            }
            Method::Wide => dispatch!(self.processor, isa => wide::count(isa, &self.masks, planes, &self.mobile)),
            _ => self.count_squads(planes),
        }
    }

    #[inline(never)]
    fn count_squads(&self, planes: &Planes) -> usize {
        let (mut squad, mut count) = (Squad::new(), 0);
        if self.fill(planes, &self.mobile, &mut squad) {
            return list::count(self.processor, self.masks.layout, &squad);
        }
        self.squad_by_squad(planes, &mut |squad| count += list::count(self.processor, self.masks.layout, squad));
        count
    }

    /// Where the chains of one of the army's men may end, in its class.
    fn ends_of_one(&self, planes: &Planes, man: Slot) -> u128 {
        let ends = match self.method {
            Method::Small => small::ends_of_one(&self.masks, planes, man),
            Method::Hexagonal => short_hops::ends_of_one::<_, Hexagonal, 6>(portable(), &self.masks, planes, man),
            Method::Square => short_hops::ends_of_one::<_, Square, 8>(portable(), &self.masks, planes, man),
            Method::LongOnStar => long_hops::ends_of_one::<3, 6>(&self.masks, planes, man),
            Method::Wide => return wide::ends_of_one(portable(), &self.masks, planes, man),
            _ => {
                let (mut chosen, mut squad) = (Bitboard::default(), Squad::new());
                chosen.insert(man);
                self.fill(planes, &chosen, &mut squad);
                return u128::from(squad.high_ends[0]) << 64 | u128::from(squad.ends(0));
            }
        };
        self.masks.ends.as_ref().map_or(ends, |limits| ends & limits.allowed_for(man)).into()
    }

    /// Where one of the army's men, which is not frozen, may go.
    pub fn destinations(&self, planes: &Planes, from: Cell) -> CellSet {
        let (man, mut ends) = (self.masks.layout.slot(from), Bitboard::default());
        let chains = self.ends_of_one(planes, man);
        (ends.0[0][man.class()], ends.0[1][man.class()]) = (chains as u64, (chains >> 64) as u64);
        self.masks.layout.unpack(ends) | self.pick_up(planes, from).steps()
    }

    /// Whether one of the army's men, which is not frozen, may go to a cell that is empty.
    #[inline]
    pub fn reaches(&self, planes: &Planes, from: Cell, to: Cell) -> bool {
        let (man, end) = (self.masks.layout.slot(from), self.masks.layout.slot(to));
        match Direction::between(from, to) {
            Some(way) => self.masks.step_origins[way as usize].contains(from),
            None => {
                man.class() == end.class()
                    && (self.ends_of_one(planes, man) >> (64 * end.half())) as u64 & end.bit() != 0
            }
        }
    }

    /// The quickest test for a move, in a game of so many armies.
    pub fn sidesteps(&self, armies: usize) -> Sidesteps {
        if armies <= 2 { self.sidesteps[0].in_duel(self.army) } else { self.sidesteps[0] }
    }

    pub fn has_move(&self, planes: &Planes) -> bool {
        self.sidesteps.iter().any(|steps| steps.are_open(planes) || steps.are_others_open(planes))
            || self.count(planes) > 0
    }

    /// Where a man may step from a cell, if there is room.
    pub fn steps_from(&self, from: Cell) -> CellSet {
        self.masks.steps_from(from)
    }

    pub fn pick_up<'a>(&'a self, planes: &'a Planes, origin: Cell) -> Walker<'a> {
        Walker { masks: &self.masks, planes, origin, avoided: &[] }
    }
}
