use core::fmt;
use core::hash::{Hash, Hasher};

use crate::board::{CELLS, Cell};
use crate::game::hash::{Fact, call_key, key, man_key, order_key};
use crate::game::{Army, Reason};
use crate::jump::{MAX_ARMIES, Planes};

/// The men of an army in which each is distinct.
pub(crate) const NUMBERED_MEN: usize = 15;

/// A valid state of one of the seven games: a small `Copy` value that the rules read and make.
///
/// Two with the same men, turn, round and state are equal, however they were reached. To print, store or edit one, take
/// its [`Setup`](crate::Setup) with [`Game::setup`](crate::Game::setup).
///
/// ```
/// use jumprace::{Game, Ugolki};
///
/// let game = Ugolki::default();
/// let position = game.parse_position("b1,a1/h8 2")?;
/// assert_eq!(game.setup(&position).to_string(), "a1,b1/h8 2 1");
/// assert!(size_of_val(&position) <= 256);
/// # Ok::<(), jumprace::SetupError>(())
/// ```
// In the order of use, so that generating moves touches few cache lines.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Position {
    pub(crate) turn: Army,
    /// The ending that holds, of those that need no moves generated. Derived.
    pub(crate) verdict: Option<Reason>,
    /// The armies that have finished or withdrawn. Derived.
    pub(crate) out: ArmySet,
    /// The armies that have men to drop. Derived.
    pub(crate) dropping: ArmySet,
    pub(crate) round: u32,
    /// The men's part of the hash. Derived.
    pub(crate) men_key: u64,
    pub(crate) planes: Planes,
    /// How many of each army's men stand outside its goal. Derived.
    pub(crate) outside: Tallies,
    pub(crate) call: Call,
    pub(crate) finished: Order,
    pub(crate) withdrawn: Order,
    /// In Salta, where each man stands.
    pub(crate) numbered: [Roster; 2],
}

const _: () = assert!(size_of::<Position>() <= 256);

/// What `duty=called` remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    None,
    /// The last move was this step, made while a jump was due.
    Open(Cell, Cell),
    /// The mover's step was called back.
    JumpOwed,
}

impl Call {
    pub fn open_step(self) -> Option<(Cell, Cell)> {
        if let Self::Open(from, to) = self { Some((from, to)) } else { None }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ArmySet(pub u8);

impl ArmySet {
    #[inline(always)]
    pub fn contains(self, army: Army) -> bool {
        army.index() < MAX_ARMIES && self.0 >> army.index() & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains_all(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    #[inline]
    pub fn set(&mut self, army: Army, member: bool) {
        let index = army.index() % MAX_ARMIES;
        self.0 = self.0 & !(1 << index) | u8::from(member) << index;
    }
}

/// A number for each army, a byte each, in one word so that it can be changed in a register.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tallies(u64);

impl Tallies {
    #[inline(always)]
    pub fn of(self, army: Army) -> u8 {
        self.0.wrapping_shr(8 * army.index() as u32) as u8
    }

    /// It wraps, since unchecked play may take a man that is not there.
    #[inline(always)]
    pub fn plus(self, army: Army, change: i64) -> Self {
        Self(self.0.wrapping_add_signed(change.wrapping_shl(8 * army.index() as u32)))
    }
}

/// Indices of armies or of sides, in the order in which something befell them. Each is held plus 1, and 0 is the end.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Order([u8; MAX_ARMIES]);

impl Order {
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        self.0.into_iter().map_while(|held| usize::from(held).checked_sub(1))
    }

    pub fn place(self, index: usize) -> Option<usize> {
        self.iter().position(|held| held == index)
    }

    pub fn contains(self, index: usize) -> bool {
        self.place(index).is_some()
    }

    /// Adds an index at the end, unless it is there already.
    pub fn push(&mut self, index: usize) {
        if let Some(slot) = self.0.iter_mut().find(|held| [0, index + 1].contains(&usize::from(**held))) {
            *slot = index as u8 + 1;
        }
    }
}

impl FromIterator<usize> for Order {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut order = Self::default();
        indices.into_iter().for_each(|index| order.push(index));
        order
    }
}

/// The dark cells that an army's distinct men stand on. Their codes are even, so a half fits a byte.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Roster([u8; NUMBERED_MEN + 1]);

impl Roster {
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..NUMBERED_MEN).map(move |number| self.cell(number))
    }

    #[inline(always)]
    pub fn cell(self, number: usize) -> Cell {
        Cell::from_code(2 * usize::from(self.0[number]))
    }

    /// The number of the man on a cell that has one.
    #[inline(always)]
    pub fn number_on(self, cell: Cell) -> usize {
        // All 16 bytes at once: the lowest byte that the subtraction borrows from is the first that matches.
        const ONES: u128 = u128::MAX / 0xff;
        let differences = u128::from_le_bytes(self.0) ^ (ONES * u128::from((cell.code() / 2) as u8));
        let matches = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        (matches.trailing_zeros() as usize / 8).min(NUMBERED_MEN - 1)
    }

    /// The roster with a man moved, built without writing a single byte.
    #[inline(always)]
    pub fn moved(self, number: usize, to: Cell) -> Self {
        let change = u128::from(self.0[number] ^ (to.code() / 2) as u8) << (8 * number);
        Self((u128::from_le_bytes(self.0) ^ change).to_le_bytes())
    }

    #[inline(always)]
    pub fn set(&mut self, number: usize, cell: Cell) {
        self.0[number] = (cell.code() / 2) as u8;
    }
}

/// The keys of men that are all alike.
pub(super) static MAN_KEYS: [[u64; CELLS]; MAX_ARMIES] = {
    let mut keys = [[0; CELLS]; MAX_ARMIES];
    let mut entry = 0;
    while entry < MAX_ARMIES * CELLS {
        let (army, code) = (entry / CELLS, entry % CELLS);
        keys[army][code] = man_key(Army::new(army as u8), 0, Cell::from_code(code));
        entry += 1;
    }
    keys
};

impl Position {
    /// No men, and so not yet valid.
    pub(crate) fn bare(turn: Army, round: u32) -> Self {
        Self {
            turn,
            verdict: None,
            out: ArmySet::default(),
            dropping: ArmySet::default(),
            round,
            men_key: 0,
            planes: Planes::default(),
            outside: Tallies::default(),
            call: Call::None,
            finished: Order::default(),
            withdrawn: Order::default(),
            numbered: Default::default(),
        }
    }

    #[inline]
    pub(crate) fn stable_hash(&self) -> u64 {
        let hash = self.men_key ^ key(Fact::Turn, self.turn.index(), 0);
        if self.out.is_empty() && self.call == Call::None { hash } else { hash ^ self.state_key() }
    }

    fn state_key(&self) -> u64 {
        order_key(Fact::Finished, self.finished.iter())
            ^ order_key(Fact::Withdrawn, self.withdrawn.iter())
            ^ call_key(self.call.open_step(), self.call == Call::JumpOwed)
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.stable_hash(), self.round).hash(state);
    }
}

/// Only the rules know which bit is which cell, so the men are shown by their hash. To see them, print
/// [`Game::setup`](crate::Game::setup).
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position")
            .field("turn", &self.turn)
            .field("round", &self.round)
            .field("hash", &format_args!("{:#018x}", self.stable_hash()))
            .finish_non_exhaustive()
    }
}
