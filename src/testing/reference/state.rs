//! What the model knows: the rules, and a position. Armies and sides are plain indices.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::board::{ArmyRules, Board, drop_zone};
use crate::board::{Cell, CellSet};
use crate::options::Options;
use crate::rules::Variant;

const MAX_ARMIES: usize = 6;
const SALTA_MEN: usize = 15;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// The slow model of one set of rules. It parses and prints as they do.
///
/// It gives the same moves as the fast game, in an order of its own. For a move that it refuses it may give a plainer
/// reason, and its hashes are its own. Given a position of other rules, a call that can fail refuses it, and any other
/// panics.
#[derive(Clone, Debug)]
pub struct Reference {
    pub(super) options: Options,
    pub(crate) board: Board,
    pub(crate) armies: Vec<ArmyRules>,
    pub(super) drop_zone: CellSet,
    /// A hash of the rules' text, which marks the positions that they make.
    pub(super) mark: u64,
}

impl Reference {
    /// The model of the rules that have these options.
    pub fn new(options: &Options) -> Self {
        let board = Board::new(options.name(), options.board(), options.size());
        let armies = board.seats(options).into_iter().map(|seat| ArmyRules::new(options, &board, seat)).collect();
        let mark = options.to_string().bytes().fold(0_u64, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(FNV_PRIME));
        Self { options: options.clone(), board, armies, drop_zone: drop_zone(), mark }
    }

    /// The value of every option.
    pub fn options(&self) -> &Options {
        &self.options
    }
}

impl FromStr for Reference {
    type Err = <Variant as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|rules: Variant| Self::new(rules.options()))
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.options.fmt(f)
    }
}

/// A position of a [`Reference`]. Compare it with another game's through their
/// [`Setup`](crate::Setup)s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The mark of the rules that made it.
    pub(super) mark: u64,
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
    pub(super) fn empty(mark: u64, turn: usize, round: u32) -> Self {
        let (men, numbered, finished, withdrawn) = Default::default();
        Self { mark, men, numbered, turn, round, finished, withdrawn, open_call: None, jump_owed: false }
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
