//! A position, and the small collections that it is made of.

use alloc::string::ToString;
use core::fmt;
use core::hash::{Hash, Hasher};

use crate::board::text::Joined;
use crate::board::{Cell, CellSet, SPAN};
use crate::game::hash::{Fact, call_key, key, order_key, tally_key};
use crate::game::{Army, Reason};
use crate::movegen::word::table;
use crate::movegen::{Layout, MAX_ARMIES, Ones, Planes};

/// A valid state of one of the seven games. It is a small `Copy` value: you pass it to the rules, and they return new
/// ones. It knows which rules made it, and other rules [refuse it](crate::Game::check_position).
///
/// Two positions of the same rules are equal if their [`Setup`](crate::Setup)s are equal, whichever moves led to them.
/// To print, store or edit a position, or to carry it over to other rules, get its setup with
/// [`Game::setup`](crate::Game::setup).
///
/// ```
/// use jumprace::{Game, Ugolki};
///
/// let game = Ugolki::default();
/// let position = game.parse_position("b1,a1/h8 2")?;
/// assert_eq!(game.setup(&position).to_string(), "a1,b1/h8 2 1");
/// assert_eq!(format!("{position:?}"), "Position { men: a1,b1/h8, turn: Army(1), round: 1, .. }");
/// assert!(size_of_val(&position) <= 256);
/// # Ok::<(), jumprace::SetupError>(())
/// ```
// In the order of use, so that generating moves touches few cache lines. `Rulebook::settle` works out what is derived.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Position {
    pub(crate) turn: Army,
    /// Why the game is over. Derived.
    pub(crate) ending: Option<Reason>,
    /// The armies that have finished or withdrawn. Derived.
    pub(crate) out: ArmySet,
    /// The armies that have men to drop.
    pub(crate) dropping: ArmySet,
    pub(crate) round: u32,
    /// The men's part of the hash.
    pub(crate) men_key: u64,
    /// For each army, the steps from its men to their goal.
    pub(crate) distances: [u16; 8],
    pub(crate) planes: Planes,
    /// Before this round a move may take the quick way. It is 0 where no move may. Derived.
    pub(crate) quick_until: u32,
    /// Stands for the rules that made the position.
    pub(crate) rules: u32,
    pub(crate) tally: u16,
    pub(crate) finished: Order,
    pub(crate) withdrawn: Order,
    /// Whether the army to move has no move of its own. Derived.
    pub(crate) cannot_move: bool,
    /// Which bit of `planes` is which cell. Salta has none: its first two words are its armies, by [`dark_bit`], and it
    /// has the other words to itself.
    pub(crate) layout: Option<Layout>,
    pub(crate) call: Call,
}

// Every move copies a position.
const _: () = assert!(size_of::<Position>() <= 176);

impl Position {
    /// A number that a [house rule](crate::house::Men::set_tally) keeps with the position. It starts at 0.
    #[inline]
    pub fn tally(&self) -> u16 {
        self.tally
    }

    /// No men, and so not yet valid.
    #[inline(always)]
    pub(super) fn bare(rules: u32, layout: Option<Layout>, turn: Army, round: u32) -> Self {
        Self {
            turn,
            ending: None,
            out: ArmySet::default(),
            dropping: ArmySet::default(),
            round,
            men_key: 0,
            distances: [0; 8],
            planes: Planes::default(),
            quick_until: 0,
            rules,
            call: Call::None,
            tally: 0,
            finished: Order::default(),
            withdrawn: Order::default(),
            cannot_move: false,
            layout,
        }
    }

    /// The start of the next position on the quick way, with no men yet. What must be empty there is not copied.
    #[inline(always)]
    pub(crate) fn followed_by(&self, turn: Army, round: u32) -> Self {
        Self {
            dropping: self.dropping,
            quick_until: self.quick_until,
            ..Self::bare(self.rules, self.layout, turn, round)
        }
    }

    #[inline(always)]
    #[expect(clippy::redundant_pattern_matching, reason = "`is_some` is a call in an unoptimised caller")]
    pub(crate) fn is_over(&self) -> bool {
        !matches!(self.ending, None)
    }

    /// 0 for an army that the game does not have.
    #[inline(always)]
    pub(crate) fn distance(&self, army: Army) -> u16 {
        if army.index() < 8 { self.distances[army.index()] } else { 0 }
    }

    #[inline(never)]
    pub(crate) fn men(&self, army: Army) -> CellSet {
        match self.layout {
            Some(layout) if army.index() < MAX_ARMIES => layout.unpack(self.planes.men(army.index())),
            None if army.index() < 2 => Ones(self.planes.0[army.index()]).map(|bit| DARK_CELLS[bit]).collect(),
            _ => CellSet::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn army_at(&self, cell: Cell) -> Option<Army> {
        let index = match self.layout {
            Some(layout) => self.planes.army_at(layout.slot(cell)),
            None => {
                let holds = |army: usize| (self.planes.0[army] >> dark_bit(cell) & 1) as usize;
                (holds(0) + 2 * holds(1)).checked_sub(1)
            }
        };
        index.map(|index| Army::new(index as u8))
    }

    pub(crate) fn stable_hash(&self) -> u64 {
        let hash = self.men_key ^ key(Fact::Turn, self.turn.index(), 0);
        if self.out.is_empty() && self.call == Call::None && self.tally == 0 { hash } else { hash ^ self.state_key() }
    }

    fn state_key(&self) -> u64 {
        order_key(Fact::Finished, self.finished.iter())
            ^ order_key(Fact::Withdrawn, self.withdrawn.iter())
            ^ call_key(self.call.open_step(), self.call == Call::JumpOwed)
            ^ tally_key(self.tally)
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.stable_hash(), self.round).hash(state);
    }
}

/// Shows each army's men in the notation of a setup, up to the last army that has any men. To see all of a position,
/// print its [`Game::setup`](crate::Game::setup).
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let armies = (0..MAX_ARMIES as u8).map(|army| self.men(Army::new(army)));
        let count = armies.clone().rposition(|men| !men.is_empty()).unwrap_or(0) + 1;
        let text = |men: CellSet| if men.is_empty() { "-".into() } else { Joined(men, ",").to_string() };
        f.debug_struct("Position")
            .field("men", &format_args!("{}", Joined(armies.take(count).map(text), "/")))
            .field("turn", &self.turn)
            .field("round", &self.round)
            .finish_non_exhaustive()
    }
}

/// The dark cells of 10 × 10 in one word: a cell is bit `(11 * rank + file) / 2`. The eleventh file is a gap, which a step
/// off either side falls into.
pub(crate) const DARK_CELLS: [Cell; 64] = table!(64, bit => Cell::from_code(2 * bit / 11 * SPAN + 2 * bit % 11));

/// A cell's index in [`DARK_CELLS`]. Other cells get the last, which is off the board.
#[inline(always)]
pub(crate) fn dark_bit(cell: Cell) -> usize {
    static BITS: [u8; 512] = {
        let (mut bits, mut bit) = ([63; 512], 0);
        while bit < 64 {
            bits[DARK_CELLS[bit].code()] = bit as u8;
            bit += 1;
        }
        bits
    };
    BITS[cell.code() % 512] as usize % 64
}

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
pub(crate) struct ArmySet(u8);

impl ArmySet {
    #[inline(always)]
    pub fn contains(self, army: Army) -> bool {
        army.index() < MAX_ARMIES && self.0 >> army.index() & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn set(&mut self, army: Army, member: bool) {
        let index = army.index() % MAX_ARMIES;
        self.0 = self.0 & !(1 << index) | u8::from(member) << index;
    }
}

/// Indices of armies or of sides, in the order in which something befell them. Each is held plus 1 in half a byte, and
/// 0 is the end.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Order([u8; MAX_ARMIES / 2]);

impl Order {
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        (0..MAX_ARMIES).map_while(move |place| usize::from(self.0[place / 2] >> (place % 2 * 4) & 15).checked_sub(1))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] == 0
    }

    #[inline(never)]
    pub fn place(self, index: usize) -> Option<usize> {
        self.iter().position(|held| held == index)
    }

    pub fn contains(self, index: usize) -> bool {
        self.place(index).is_some()
    }

    /// Adds an index at the end, unless it is there already.
    #[inline(never)]
    pub fn push(&mut self, index: usize) {
        if !self.contains(index) {
            let place = self.iter().count();
            self.0[place / 2] |= (index as u8 + 1) << (place % 2 * 4);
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
