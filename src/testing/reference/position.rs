//! The state of a game. Armies and sides are plain indices.

use crate::board::{Cell, CellSet};

const MAX_ARMIES: usize = 6;
const SALTA_MEN: usize = 15;

/// A position of a [`Reference`](super::Reference). Compare it with another game's through their
/// [`Setup`](crate::Setup)s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each army's cells.
    pub(super) men: [CellSet; MAX_ARMIES],
    /// In Salta, where each man of each army stands. Otherwise all `None`.
    pub(super) numbered: [[Option<Cell>; SALTA_MEN]; 2],
    pub(super) turn: usize,
    pub(super) round: u32,
    /// The finished armies.
    pub(super) finished: Order,
    /// The withdrawn sides.
    pub(super) withdrawn: Order,
    /// The step that `salta` would take back.
    pub(super) open_call: Option<(Cell, Cell)>,
    pub(super) jump_owed: bool,
}

impl Position {
    pub(super) fn empty(turn: usize, round: u32) -> Self {
        let (men, numbered, finished, withdrawn) = Default::default();
        Self { men, numbered, turn, round, finished, withdrawn, open_call: None, jump_owed: false }
    }

    pub(super) fn occupied(&self) -> CellSet {
        self.men.iter().fold(CellSet::new(), |all, &men| all | men)
    }

    /// The same position, but that a man of `army` stands elsewhere.
    pub(super) fn with_man_moved(mut self, army: usize, from: Cell, to: Cell) -> Self {
        self.men[army].remove(from);
        self.men[army].insert(to);
        for man in self.numbered.iter_mut().flatten().filter(|man| **man == Some(from)) {
            *man = Some(to);
        }
        self
    }

    /// In Salta, an army's cells in the order of its men.
    pub(super) fn in_order(&self, army: usize) -> impl Iterator<Item = Cell> {
        self.numbered.get(army).into_iter().flatten().flatten().copied()
    }
}

/// Armies, or sides, in the order in which something befell them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Order([Option<u8>; MAX_ARMIES]);

impl Order {
    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().flatten().map(usize::from)
    }

    /// How many came before `index`, if it is there.
    pub fn place(self, index: usize) -> Option<usize> {
        self.iter().position(|other| other == index)
    }

    pub fn contains(self, index: usize) -> bool {
        self.0.contains(&Some(index as u8))
    }

    /// Puts `index` last, unless it is there already.
    pub fn add(&mut self, index: usize) {
        if !self.contains(index) {
            self.0[self.iter().count()] = Some(index as u8);
        }
    }

    pub fn remove(&mut self, index: usize) {
        *self = self.iter().filter(|&other| other != index).collect();
    }
}

impl FromIterator<usize> for Order {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut order = Self::default();
        indices.into_iter().for_each(|index| order.add(index));
        order
    }
}
