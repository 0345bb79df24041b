//! A game that has been set up, and the questions that it leaves to its family and to its house rule.

use alloc::boxed::Box;
#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) use alloc::rc::Rc as Shared;
use alloc::string::ToString;
#[cfg(target_has_atomic = "ptr")]
pub(crate) use alloc::sync::Arc as Shared;
use alloc::vec::Vec;
use core::any::Any;
use core::panic::{AssertUnwindSafe, RefUnwindSafe};

use smallvec::SmallVec;

use super::position::Position;
use super::quick::QuickSeat;
use super::seat::Seat;
use crate::board::{Board, Cell, CellSet, DirectionSet};
use crate::game::{
    Army, Hop, Move, MoveError, MoveKind, MoveList, Outcome, Places, Reason, Setup, SetupError, Side, Turn,
};
use crate::movegen::{Layout, MoveOrder, MoveSet, Ones, Processor, Rated};
use crate::options::{Aim, Duty, Finish, Options, Pass, Seating, Sheet, Shelters};

pub(crate) struct Rulebook {
    pub family: Box<dyn Family>,
    pub house_rule: Option<Amendment>,
    seats: Vec<Seat>,
    /// By army, and so many that any three bits are an index.
    pub(super) turns: [Turn; 8],
    pub(super) quick_seats: [Option<Box<QuickSeat>>; 8],
    pub processor: Processor,
    pub layout: Layout,
    /// A hash of the rules' text, which their positions carry.
    pub(super) id: u32,
    /// Whether the moves of an army that can move its men may still change: by a pass, a call or a house rule.
    pub(super) has_further_moves: bool,
    /// The first round after which `limit` or `leave-home` may end the game.
    pub deadline: Option<u32>,
    /// The first round in which any move may be eventful: by `limit`, by `leave-home`, by a call or by a house rule.
    pub(super) quick_until: u32,
    /// Where a man's arrival may end the game or finish an army, by filling a goal.
    pub watched: CellSet,
    /// The board's cells, less the holes.
    pub playable: CellSet,
    /// The directions of hops, before `forward` and the like narrow them.
    pub(super) hop_directions: DirectionSet,
    pub options: Options,
    pub sheet: &'static Sheet,
    pub board: Board,
    pub start: Position,
    #[cfg(target_has_atomic = "ptr")]
    attached: once_cell::race::OnceBox<Attached>,
    #[cfg(not(target_has_atomic = "ptr"))]
    attached: core::cell::OnceCell<Box<Attached>>,
}

type Attached = AssertUnwindSafe<Box<dyn Any + Send + Sync>>;

/// An army's men, in the order of a setup.
pub(crate) type Lineup = SmallVec<[Cell; 24]>;

impl Rulebook {
    pub fn new(
        seating: Seating,
        family: Box<dyn Family>,
        house_rule: Option<Amendment>,
        processor: Processor,
    ) -> Shared<Self> {
        let layout = Layout::fitting(seating.board.cells(), seating.options.long_hops);
        let seats = Seat::all(&seating, layout, processor);
        Self::with_seats(seating, seats, layout, family, house_rule, processor).into()
    }

    /// Not inlined, so that its large frame is not on the stack while the seats are made.
    #[inline(never)]
    fn with_seats(
        seating: Seating,
        seats: Vec<Seat>,
        layout: Layout,
        family: Box<dyn Family>,
        house_rule: Option<Amendment>,
        processor: Processor,
    ) -> Box<Self> {
        let minds_full_goals = seating.options.finish == Finish::Full || seating.options.shelters == Shelters::Hold;
        let watched = seats.iter().filter(|_| minds_full_goals).fold(CellSet::new(), |all, seat| all | seat.goal);
        let is_quick = |seat: &&Seat| house_rule.is_none() && seat.targets.is_empty() && seat.goals.len() == 1;
        let quick_seat = |seat: &Seat| QuickSeat::new(&seating, &seats, seat.turn.army(), layout, watched);
        let quick_seats = core::array::from_fn(|army| seats.get(army).filter(is_quick).map(quick_seat));
        let (playable, hop_directions) = (seating.playable(), seating.hop_directions());
        let Seating { options, sheet, board, .. } = seating;
        let deadline = options.limit.into_iter().chain(options.leave_home).min();
        let is_always_eventful = house_rule.is_some() || options.duty == Duty::Called;
        let text = options.to_string() + "," + house_rule.as_ref().map_or("", |rule| rule.name());
        let id = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let mut book = Box::new(Self {
            turns: core::array::from_fn(|army| seats[army % seats.len()].turn),
            quick_seats,
            processor,
            layout,
            id,
            has_further_moves: options.pass == Pass::Free || options.duty == Duty::Called || house_rule.is_some(),
            deadline,
            quick_until: if is_always_eventful { 0 } else { deadline.unwrap_or(u32::MAX) },
            watched,
            playable,
            hop_directions,
            start: Position::bare(id, seats[0].targets.is_empty().then_some(layout), options.first, 1),
            seats,
            family,
            house_rule,
            options,
            sheet,
            board,
            attached: Default::default(),
        });
        let mut start = book.start;
        for seat in book.seats() {
            // Every army numbers its men as the first does, from its own back rank on.
            let home = CellSet::from_iter(seat.home.iter().map(|cell| seat.facing.inverse().apply(cell)));
            let men = Lineup::from_iter(home.iter().map(|cell| seat.facing.apply(cell)));
            book.family.put_men(&book, &mut start, seat.turn.army(), &men);
        }
        book.note_finishes(&mut start);
        book.settle_turn(&mut start);
        book.start = start;
        book
    }

    /// Tables that a module above keeps with the rules, built when they are first needed. There is room for one type.
    #[inline]
    pub fn attached<T: Any + Send + Sync>(&self, build: impl FnOnce() -> T) -> &T {
        let attached = self.attached.get_or_init(|| Box::new(AssertUnwindSafe(Box::new(build()))));
        attached.0.downcast_ref().expect("only one type is attached")
    }

    /// No men, and so not yet valid. Put them on, and then [`settle`](Self::settle) it.
    #[inline]
    pub fn bare(&self, turn: Army, round: u32) -> Position {
        Position::bare(self.id, self.start.layout, turn, round)
    }

    #[inline(always)]
    pub fn owns(&self, position: &Position) -> bool {
        position.rules == self.id
    }

    /// For a call that has no error to return.
    #[inline(always)]
    #[track_caller]
    pub fn assert_own(&self, position: &Position) {
        if !self.owns(position) {
            self.refuse_position();
        }
    }

    /// For a call that is so short that a search would feel the test.
    #[inline(always)]
    #[track_caller]
    pub(super) fn debug_assert_own(&self, position: &Position) {
        if cfg!(debug_assertions) {
            self.assert_own(position);
        }
    }

    #[cold]
    #[track_caller]
    fn refuse_position(&self) -> ! {
        panic!("the position belongs to other rules than `{}`: carry it over with `setup` and `position`", self.options)
    }

    #[inline(always)]
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    #[inline]
    pub fn seat(&self, army: Army) -> &Seat {
        &self.seats[army.index()]
    }

    #[inline]
    pub fn has_distinct_men(&self) -> bool {
        matches!(self.sheet.aim, Aim::Targets(_))
    }

    pub fn armies(&self) -> impl ExactSizeIterator<Item = Army> + Clone + use<> {
        (0..self.seats.len() as u8).map(Army::new)
    }

    /// All the armies in the order of play, beginning with one.
    pub fn armies_from(&self, first: Army) -> impl Iterator<Item = Army> + use<> {
        let count = self.seats.len();
        (0..count).map(move |later| Army::new(((first.index() + later) % count) as u8))
    }

    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side> + Clone + use<> {
        (0..self.options.teams.unwrap_or(self.options.players) as u8).map(Side::new)
    }

    pub fn armies_of(&self, side: Side) -> impl Iterator<Item = Army> + Clone + use<> {
        Ones(self.members(side).into()).map(|index| Army::new(index as u8))
    }

    #[inline(never)]
    fn members(&self, side: Side) -> u8 {
        self.seats.iter().rev().fold(0, |bits, seat| bits << 1 | u8::from(seat.turn.side() == side))
    }
}

/// All that differs between games, other than the facts on their sheets. The defaults are for men that are all alike,
/// start at home, and move by steps and chains of hops.
pub(crate) trait Family: Send + Sync + RefUnwindSafe {
    // An army's own moves, which are all but the pass and the call.

    fn list(&self, book: &Rulebook, position: &Position, army: Army, moves: &mut MoveList) {
        book.seat(army).mover.list(&position.planes, moves);
    }

    fn count(&self, book: &Rulebook, position: &Position, army: Army) -> usize {
        book.seat(army).mover.count(&position.planes)
    }

    fn has_move(&self, book: &Rulebook, position: &Position, army: Army) -> bool {
        position.dropping.contains(army) || book.seat(army).mover.has_move(&position.planes)
    }

    // The same for the army to move.

    fn move_set<'a>(&self, book: &'a Rulebook, position: &Position) -> MoveSet<'a> {
        let seat = book.seat(position.turn);
        seat.mover.move_set(&position.planes, seat.aim(position))
    }

    /// A quicker way than through the set. It is asked only where there are no further moves, and may give `None`.
    fn start_order<'a>(&self, book: &'a Rulebook, position: &Position, order: &mut MoveOrder<'a>) -> Option<Rated> {
        let seat = book.seat(position.turn);
        match &*seat.goals {
            [goal] if position.dropping.is_empty() => seat.mover.start_order(&position.planes, goal, order),
            _ => None,
        }
    }

    fn gain(&self, book: &Rulebook, position: &Position, mv: Move) -> i32 {
        book.seat(position.turn).aim(position).gain_of(mv)
    }

    /// Checks the move of a man that the mover may pick up to an empty cell.
    fn check_travel(&self, book: &Rulebook, position: &Position, from: Cell, to: Cell) -> Result<(), MoveError> {
        let reaches = book.seat(position.turn).mover.reaches(&position.planes, from, to);
        if reaches { Ok(()) } else { Err(book.why_not(position, from, to)) }
    }

    /// Gets the moves that the usual quick way does not take. A family may have a quick way of its own.
    fn play_quickly(&self, book: &Rulebook, position: &Position, mv: Move) -> Position {
        book.play_fully(position, mv)
    }

    /// Plays any move, leaving a house rule aside.
    fn play(&self, book: &Rulebook, position: &Position, mv: Move) -> Position {
        let mut next = *position;
        match mv.kind() {
            MoveKind::Travel { from, to } => self.move_man(book, &mut next, position.turn, from, to),
            MoveKind::Drop(cell) => self.put_men(book, &mut next, position.turn, &[cell]),
            _ => {}
        }
        book.end_move(&mut next, mv.to());
        next
    }

    // Drops, and the duty to jump.

    fn drop_zone(&self) -> CellSet {
        CellSet::new()
    }

    fn is_jump_due(&self, _: &Position) -> bool {
        false
    }

    /// Adds a setup's open call or owed jump to its position.
    fn read_call(&self, _: &Rulebook, _: &Setup, _: &mut Position) -> Result<(), SetupError> {
        Err(SetupError::Other("`call` and `jump` are only for rules with `duty=called`".into()))
    }

    // The men.

    /// Adds men to an army. Distinct men come all at once.
    fn put_men(&self, book: &Rulebook, position: &mut Position, army: Army, men: &[Cell]) {
        men.iter().for_each(|&cell| book.toggle_man(position, army, cell, true));
        book.recount(position, army);
    }

    /// Moves one of an army's men to an empty cell, and changes nothing else.
    fn move_man(&self, book: &Rulebook, position: &mut Position, army: Army, from: Cell, to: Cell) {
        book.toggle_man(position, army, from, false);
        book.toggle_man(position, army, to, true);
        if book.seat(army).goals.len() > 1 {
            book.recount(position, army);
        }
    }

    fn men_in_order(&self, _: &Rulebook, position: &Position, army: Army) -> Lineup {
        position.men(army).iter().collect()
    }

    // The ending.

    /// Whether the men alone say that an army has finished.
    fn shows_finished(&self, book: &Rulebook, position: &Position, army: Army) -> bool;

    /// Whether nobody can finish any more, though men can move.
    fn is_blocked(&self, _: &Rulebook, _: &Position) -> bool {
        false
    }

    /// What is taken off an army's distance when sides are ranked.
    fn allowance(&self, _: &Rulebook, _: Army) -> i32 {
        0
    }

    /// What the winner scores.
    fn score(&self, _: &Rulebook, _: &Position, _: &Outcome) -> Option<u16> {
        None
    }
}

/// A house rule as a value, before it has a game.
#[derive(Debug)]
pub struct Hooks {
    pub(crate) name: &'static str,
    /// Takes the game without the rule.
    pub(crate) amend: fn(Shared<Rulebook>) -> Amendment,
}

#[cfg(target_has_atomic = "ptr")]
pub(crate) type Amendment = Box<dyn Amend + Send + Sync + RefUnwindSafe>;
#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) type Amendment = Box<dyn Amend>;

/// A house rule, as the game that it amends calls it.
pub(crate) trait Amend {
    fn name(&self) -> &'static str;

    /// Changes the list of the mover's own moves. `asked` is a move whose reason is wanted, should it be forbidden.
    fn revise(&self, book: &Rulebook, position: &Position, moves: &mut MoveList, asked: Option<Move>) -> Rulings;

    /// Plays a move along the path that a player spelt, or else along the usual one.
    fn play(&self, book: &Rulebook, position: &Position, mv: Move, spelt: Option<&[Cell]>) -> Position;

    fn shows_finished(&self, position: &Position, army: Army) -> Option<bool>;

    /// `usual` is why the game would be over without the rule.
    fn judge(&self, book: &Rulebook, position: &Position, usual: Option<Reason>) -> Judgement;
}

/// What a house rule has forbidden in one position.
#[derive(Default)]
pub(crate) struct Rulings {
    /// Why it forbade the move that was asked about.
    pub reason: Option<&'static str>,
    pub hops: Vec<Hop>,
    /// One for each of `hops`.
    pub hop_reasons: Vec<&'static str>,
}

/// Whether the game is over in one position, and what a house rule has to say about it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judgement {
    pub ending: Option<Reason>,
    /// Whether the others play on when a side has finished.
    pub plays_on: bool,
    /// In place of those by the option `rank`.
    pub standings: Option<Places>,
    /// The places and the sentence, if the rule ended the game.
    pub decision: Option<(Places, &'static str)>,
    pub points: Option<u16>,
}
