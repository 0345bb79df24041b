//! Moves as dense numbers. Stored indices rely on this numbering, so it may not change.

use alloc::vec::Vec;

use super::action_keys::{Key, KeyLookup, TurnedKeys, slot, source};
use super::perspective::viewpoint;
use crate::board::{CELLS, Cell, Direction, Transform};
use crate::game::{Army, Move, MoveKind};
use crate::rules::Rulebook;

/// The directions by the index of the cells that they lead to.
const READING_ORDER: [Direction; 8] = {
    use Direction::*;
    [NorthWest, North, NorthEast, West, East, SouthWest, South, SouthEast]
};

/// Most cells have many more actions than this, so the search for an action's origin seldom goes past its landmark.
const STRIDE: usize = 8;

pub(in crate::learn) struct ActionTable {
    pub count: u16,
    /// Whether every origin has at least eight actions, so that its steps can be written as eight entries of a mask.
    pub(super) is_roomy: bool,
    /// The moves without an origin, which come first.
    specials: Vec<Move>,
    /// By a cell's index.
    origins: Vec<Origin>,
    /// For every `STRIDE`th action after the specials, the index of its origin.
    landmarks: Vec<u16>,
    /// The cells of each parity class, by index. They are empty in a game without chains.
    classes: [Vec<Cell>; 4],
    /// By the army that looks.
    turned_keys: Vec<TurnedKeys>,
}

/// The actions that start on one cell.
struct Origin {
    cell: Cell,
    first: u16,
    /// Where its steps lead and, in a game without chains, its jumps.
    near: [Cell; 8],
    near_count: u8,
    /// Its place in its parity class.
    place: u8,
}

impl Origin {
    /// A cell's origin, and those parts of its key that tell of the near cells.
    #[inline]
    fn with_key(book: &Rulebook, cell: Cell, first: u16, place: u8) -> (Self, Key) {
        let (mut origin, mut key) = (Self { cell, first, near: [cell; 8], near_count: 0, place }, Key::default());
        for steps in 1..if book.sheet.has_chains() { 2 } else { 3 } {
            for direction in READING_ORDER {
                if book.board.directions().contains(direction)
                    && let Some(to) = book.board.walk(cell, direction, steps)
                {
                    key.near_places |= u64::from(origin.near_count) << slot(to);
                    key.step_bits |= u64::from(steps == 1) << origin.near_count << (8 * direction as u8);
                    origin.near[usize::from(origin.near_count)] = to;
                    origin.near_count += 1;
                }
            }
        }
        (origin, key)
    }

    fn near(&self) -> &[Cell] {
        &self.near[..self.near_count.into()]
    }
}

impl ActionTable {
    #[inline]
    pub fn new(book: &Rulebook) -> Self {
        let cells = book.board.by_index().iter().copied();
        let mut specials = alloc::vec![Move::PASS];
        specials.extend(book.family.special_actions(&book.board));

        let mut classes: [Vec<Cell>; 4] = Default::default();
        if book.sheet.has_chains() {
            cells.clone().for_each(|cell| classes[cell.class()].push(cell));
        }
        let (mut count, mut places) = (specials.len() as u16, [0; 4]);
        let (mut origins, mut keys) = (Vec::with_capacity(book.board.cell_count()), alloc::vec![Key::default(); CELLS]);
        let mut landmarks = Vec::new();
        for cell in cells {
            let (origin, key) = Origin::with_key(book, cell, count, places[cell.class()]);
            let key = Key {
                first: count,
                first_chain: count + u16::from(origin.near_count),
                group: if book.sheet.has_chains() { cell.class() } else { origins.len() } as u8,
                place: places[cell.class()],
                slot: slot(cell),
                ..key
            };
            count = key.first_chain + classes[cell.class()].len().saturating_sub(1) as u16;
            places[cell.class()] += 1;
            keys[cell.code()] = Key { len: (count - key.first) as u8, ..key };
            landmarks.resize((usize::from(count) - specials.len()).div_ceil(STRIDE), origins.len() as u16);
            origins.push(origin);
        }
        for (index, special) in specials.iter().enumerate() {
            special.to().into_iter().for_each(|cell| keys[cell.code()].drop = index as u8);
        }

        let is_roomy = classes.iter().all(|class| class.len() > 8);
        let mut table = Self { count, is_roomy, specials, origins, landmarks, classes, turned_keys: Vec::new() };
        for turn in book.armies().map(|army| viewpoint(book, army)) {
            let sources = table.sources(book, turn.inverse());
            table.turned_keys.push(TurnedKeys::new(&keys, book.board.cells(), turn, sources));
        }
        table
    }

    /// For each action, the bit that stands for it among its man's moves. `back` turns what is seen back.
    #[inline]
    fn sources(&self, book: &Rulebook, back: Transform) -> Vec<u8> {
        let mut sources = alloc::vec![0; self.specials.len()];
        let end = |&cell: &Cell| book.layout.slot(back.apply(cell)).in_class();
        let ends = self.classes.each_ref().map(|class| Vec::from_iter(class.iter().map(end)));
        for origin in &self.origins {
            let (from, ends) = (back.apply(origin.cell), &ends[origin.cell.class()]);
            sources.extend(origin.near().iter().map(|&to| source(book.layout, from, back.apply(to))));
            if let Some((before, [_, after @ ..])) = ends.split_at_checked(origin.place.into()) {
                sources.extend(before.iter().chain(after));
            }
        }
        sources.extend([0; 64]);
        sources
    }

    #[inline]
    pub(super) fn lookup(&self, viewer: Army) -> KeyLookup<'_> {
        self.turned_keys[viewer].lookup()
    }

    /// The index of any move, if the board has room for it.
    pub fn index(&self, book: &Rulebook, viewer: Army, mv: Move) -> Option<u16> {
        let fits = match mv.kind() {
            MoveKind::Travel { from, to } => {
                let is_chain = book.sheet.has_chains() && from.class() == to.class() && from != to;
                let origin = &self.origins[book.board.index(from)?];
                book.board.contains(to) && (is_chain || origin.near().contains(&to))
            }
            _ => self.specials.contains(&mv),
        };
        fits.then(|| self.lookup(viewer).index(mv))
    }

    #[inline]
    pub fn mv(&self, viewer: Army, index: u16) -> Option<Move> {
        let (seen, back) = (self.seen_move(index)?, &self.turned_keys[viewer].back);
        Some(seen.map(|cell| back[cell.code()]))
    }

    #[inline]
    pub fn seen_move(&self, index: u16) -> Option<Move> {
        if let Some(&special) = self.specials.get(usize::from(index)) {
            return Some(special);
        }
        let mut origin = usize::from(*self.landmarks.get((usize::from(index) - self.specials.len()) / STRIDE)?);
        let is_later = |origin: usize| self.origins.get(origin + 1).is_some_and(|next| next.first <= index);
        // Once is likely, and twice is not. So the first time takes no branch.
        origin += usize::from(is_later(origin));
        while is_later(origin) {
            origin += 1;
        }
        let origin = &self.origins[origin];
        let offset = usize::from(index - origin.first);
        let (chain, is_near) = offset.overflowing_sub(origin.near_count.into());
        let chain_end =
            self.classes[origin.cell.class()].get(chain.wrapping_add((chain >= origin.place.into()).into()));
        // A policy mixes steps and chains, so a branch here would often be mispredicted.
        let to = core::hint::select_unpredictable(is_near, origin.near.get(offset), chain_end)?;
        Some(Move::new(origin.cell, *to))
    }
}
