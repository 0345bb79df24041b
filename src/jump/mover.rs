//! The ways into the generator: one army's moves, as a set, a list or a number.

use super::backend::{Processor, dispatch, portable};
use super::bitboard::{Bitboard, Slot, Words};
use super::layout::Layout;
use super::limits::Limits;
use super::masks::Masks;
use super::move_set::MoveSet;
use super::planes::Planes;
use super::short_hops::{Hexagonal, Square};
use super::squad::{SQUAD, Squad};
use super::walk::Walker;
use super::word::{Isa, Word};
use super::{list, long_hops, short_hops, small, walk, wide};
use crate::board::{Cell, CellSet, Direction, DirectionSet};
use crate::game::MoveList;

/// Fills an empty squad with those of the army's men that are chosen, or says `false` if they are too many.
type Generate = fn(&Mover, &Planes, &Bitboard, &mut Squad) -> bool;

/// The move generator for one army.
#[derive(Clone)]
pub(crate) struct Mover {
    masks: Masks,
    /// Where a man may move from.
    mobile: Bitboard,
    /// For each way that two classes differ, where a step to the same bit of the other class may start.
    sidesteps: [Words; 3],
    generate: Generate,
    processor: Processor,
    army: usize,
}

impl Mover {
    pub fn new(processor: Processor, layout: Layout, army: usize, limits: Limits) -> Self {
        macro_rules! on_the_back_end {
            ($generate:expr) => {
                |mover, planes, chosen, squad| {
                    dispatch!(mover.processor, isa => $generate(isa, &mover.masks, planes, chosen, squad))
                }
            };
        }
        let is_hexagonal = (limits.steps.0 | limits.hops.0) & !DirectionSet::HEXAGONAL.0 == 0;
        let generate: Generate = match (layout, limits.long_hops) {
            (Layout::Small, false) => on_the_back_end!(small::generate),
            (Layout::Wide, false) => on_the_back_end!(wide::generate),
            (Layout::Square | Layout::Star, false) if is_hexagonal => {
                on_the_back_end!(short_hops::generate::<_, Hexagonal, 6, 5>)
            }
            (Layout::Square | Layout::Star, false) => on_the_back_end!(short_hops::generate::<_, Square, 8, 8>),
            // The star's longest lines have 13 cells.
            (Layout::Star, true) if is_hexagonal => on_the_back_end!(long_hops::generate::<_, 3, 6>),
            (Layout::Square, true) => on_the_back_end!(long_hops::generate::<_, 4, 7>),
            _ => |mover, planes, chosen, squad| {
                walk::generate(&mover.masks, planes, planes.men(mover.army) & *chosen, squad)
            },
        };
        let (mobile, masks) = (layout.pack(limits.cells - limits.frozen), Masks::new(layout, army, limits));
        let sidesteps = {
            use Direction::*;
            [[East, West, East, West], [North, North, South, South], [NorthEast, NorthWest, SouthEast, SouthWest]]
        };
        let origins = |way: Direction, class: usize| by_class(layout, masks.links[0].steps[way as usize])[class];
        let sidesteps = sidesteps.map(|ways| [0, 1, 2, 3].map(|class| origins(ways[class], class)));
        Self { masks, mobile, sidesteps, generate, processor, army }
    }

    #[inline(always)]
    pub fn limits(&self) -> &Limits {
        &self.masks.limits
    }

    /// Says `false` if the chosen men are too many for a squad.
    #[inline(always)]
    fn fill(&self, planes: &Planes, chosen: &Bitboard, squad: &mut Squad) -> bool {
        let fits = (self.generate)(self, planes, chosen, squad);
        if let Some(limits) = &self.masks.ends {
            squad.limit_ends(limits);
        }
        fits
    }

    /// Generates the moves of an army that is too large for one squad.
    #[cold]
    fn squad_by_squad(&self, planes: &Planes, visit: &mut dyn FnMut(&Squad)) {
        let mut waiting = planes.men(self.army) & self.mobile;
        while !waiting.is_empty() {
            let (mut chosen, mut squad) = (Bitboard::default(), Squad::EMPTY);
            core::iter::from_fn(|| waiting.pop()).take(SQUAD).for_each(|slot| chosen.insert(slot));
            self.fill(planes, &chosen, &mut squad);
            visit(&squad);
        }
    }

    /// Adds the army's moves to an empty set.
    #[inline]
    pub fn fill_set(&self, planes: &Planes, set: &mut MoveSet<'_>) {
        if !self.fill(planes, &self.mobile, &mut set.first) {
            set.first = Squad::EMPTY;
            self.squad_by_squad(planes, &mut |squad| set.more.push(squad.clone()));
        }
    }

    /// Visits the army's men a squad at a time. Unlike a set, it needs no allocation however many they are.
    #[inline(always)]
    fn for_each_squad(&self, planes: &Planes, mut visit: impl FnMut(&Squad)) {
        let mut squad = Squad::EMPTY;
        if self.fill(planes, &self.mobile, &mut squad) {
            visit(&squad);
        } else {
            self.squad_by_squad(planes, &mut visit);
        }
    }

    /// Replaces the moves of a list with the army's.
    pub fn list(&self, planes: &Planes, moves: &mut MoveList) {
        moves.clear();
        self.for_each_squad(planes, |squad| list::append(self.processor, self.masks.layout, squad, moves));
    }

    pub fn count(&self, planes: &Planes) -> usize {
        let mut count = 0;
        self.for_each_squad(planes, |squad| count += list::count(self.processor, self.masks.layout, squad));
        count
    }

    fn alone(&self, planes: &Planes, from: Slot) -> Squad {
        let (mut chosen, mut squad) = (Bitboard::default(), Squad::EMPTY);
        chosen.insert(from);
        self.fill(planes, &chosen, &mut squad);
        squad
    }

    /// Where one of the army's men, which is not frozen, may go.
    pub fn destinations(&self, planes: &Planes, from: Cell) -> CellSet {
        self.alone(planes, self.masks.layout.slot(from)).destinations(self.masks.layout, 0)
    }

    /// Whether one of the army's men, which is not frozen, may go to a cell that is empty.
    pub fn reaches(&self, planes: &Planes, from: Cell, to: Cell) -> bool {
        if let Some(way) = Direction::between(from, to) {
            return self.limits().allow_step(from, way, to);
        }
        let (from, to) = (self.masks.layout.slot(from), self.masks.layout.slot(to));
        from.class() == to.class() && self.alone(planes, from).has_end(0, to)
    }

    pub fn has_move(&self, planes: &Planes) -> bool {
        // Nearly every position has a step to the same bit of another class, which takes no shift to find.
        fn sidesteps<I: Isa>(isa: I, mover: &Mover, planes: &Planes) -> bool {
            let (view, layout) = (mover.masks.view(isa, planes, 0), mover.masks.layout);
            let (men, [a, b, c, d]) = (by_class(layout, I::words(view.own)), by_class(layout, I::words(view.occupied)));
            let opens =
                |way: usize, taken| !(isa.quad(men) & isa.quad(mover.sidesteps[way]) & !isa.quad(taken)).is_zero();
            opens(1, [c, d, a, b]) || opens(0, [b, a, d, c]) || opens(2, [d, c, b, a])
        }
        sidesteps(portable(), self, planes) || self.count(planes) > 0
    }

    /// The planes after one of the army's men moves.
    #[inline(always)]
    pub fn after_move<I: Isa>(&self, isa: I, planes: &Planes, from: Cell, to: Cell) -> Planes {
        planes.after_move(isa, &self.masks.army, self.masks.layout.slot(from), self.masks.layout.slot(to))
    }

    pub fn pick_up<'a>(&'a self, planes: &'a Planes, origin: Cell) -> Walker<'a> {
        Walker { masks: &self.masks, planes, origin }
    }
}

/// The low half of a bitboard, with each class in a word of its own.
#[inline(always)]
fn by_class(layout: Layout, words: Words) -> Words {
    let all = words[0];
    if layout == Layout::Small { [all & 0xffff, all >> 16 & 0xffff, all >> 32 & 0xffff, all >> 48] } else { words }
}
