use alloc::string::ToString;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::compact::{ArmySet, Order};
use crate::board::Cell;
use crate::board::text::Joined;
use crate::game::hash::{Fact, call_key, key, order_key};
use crate::game::{Army, Reason};
use crate::movegen::{Layout, MAX_ARMIES, Planes, Roster};

/// A valid state of one of the seven games. It is a small `Copy` value: you pass it to the rules, and they return new
/// ones.
///
/// Two positions are equal if their [`Setup`](crate::Setup)s are equal, whichever moves led to them. To print, store or
/// edit a position, get its setup with [`Game::setup`](crate::Game::setup).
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
// In the order of use, so that generating moves touches few cache lines.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(16))]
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
    /// For each army, the steps from its men to the nearest cells of its goals, or to their own targets. Derived.
    pub(crate) distances: [u16; 8],
    pub(crate) planes: Planes,
    /// Where each man stands, in a game whose men are distinct.
    pub(crate) numbered: [Roster; 2],
    pub(crate) call: Call,
    pub(crate) finished: Order,
    pub(crate) withdrawn: Order,
    /// Which bit of `planes` is which cell.
    pub(crate) layout: Layout,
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

impl Position {
    /// No men, and so not yet valid.
    pub(crate) fn bare(layout: Layout, turn: Army, round: u32) -> Self {
        Self {
            turn,
            verdict: None,
            out: ArmySet::default(),
            dropping: ArmySet::default(),
            round,
            men_key: 0,
            planes: Planes::default(),
            distances: [0; 8],
            call: Call::None,
            finished: Order::default(),
            withdrawn: Order::default(),
            layout,
            numbered: Default::default(),
        }
    }

    /// Whether the game is over for a reason that needs no moves generated.
    #[inline(always)]
    #[expect(clippy::redundant_pattern_matching, reason = "`is_some` is a call in an unoptimised caller")]
    pub(crate) fn is_decided(&self) -> bool {
        !matches!(self.verdict, None)
    }

    /// 0 for an army that no game has.
    #[inline(always)]
    pub(crate) fn distance(&self, army: Army) -> u16 {
        if army.index() < 8 { self.distances[army.index()] } else { 0 }
    }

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

/// Shows each army's men in the notation of a setup, up to the last army that has any men. To see all of a position,
/// print its [`Game::setup`](crate::Game::setup).
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let armies = (0..MAX_ARMIES).rposition(|army| !self.planes.men(army).is_empty()).unwrap_or(0) + 1;
        let men = |army| Some(self.layout.unpack(self.planes.men(army))).filter(|men| !men.is_empty());
        let text = |army| men(army).map_or("-".into(), |men| Joined(men, ",").to_string());
        f.debug_struct("Position")
            .field("men", &format_args!("{}", Joined((0..armies).map(text), "/")))
            .field("turn", &self.turn)
            .field("round", &self.round)
            .finish_non_exhaustive()
    }
}
