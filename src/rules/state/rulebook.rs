//! A game that has been set up, and the questions that it leaves to its family.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::panic::RefUnwindSafe;

use super::house::Amendment;
use super::position::Position;
use super::quick::QuickSeat;
use super::seat::Seat;
use crate::board::{Board, Cell, CellSet, DirectionSet};
use crate::game::{Army, Move, MoveError, MoveKind, MoveList, Outcome, Setup, SetupError, Side};
use crate::movegen::{Gauge, Layout, MoveSet, Ones, Processor};
use crate::options::{Aim, Options, Pass, Seating, Sheet};

pub(crate) struct Rulebook {
    pub family: Box<dyn Family>,
    pub house_rule: Option<Amendment>,
    seats: Vec<Seat>,
    /// By army, and so many that any three bits are an index.
    quick_seats: [QuickSeat; 8],
    pub processor: Processor,
    pub layout: Layout,
    /// Whether the moves of an army that can move its men may still change: by a pass, a call or a house rule.
    pub(super) has_further_moves: bool,
    /// The first round in which a move may bring on `limit` or `leave-home`.
    pub deadline: u32,
    /// Where a man's arrival may end the game or finish an army, by filling a goal.
    pub(super) watched: CellSet,
    /// Before this round a move may take the quick way. It is 0 where no move may.
    pub(super) quick_rounds: u32,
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

type Attached = core::panic::AssertUnwindSafe<Box<dyn core::any::Any + Send + Sync>>;

impl Rulebook {
    pub fn new(
        seating: Seating,
        family: Box<dyn Family>,
        house_rule: Option<Amendment>,
        processor: Processor,
    ) -> Box<Self> {
        let layout =
            family.layout().unwrap_or_else(|| Layout::fitting(seating.board.cells(), seating.options.long_hops));
        let seats = Seat::all(&seating, layout, processor);
        Self::with_seats(seating, seats, layout, family, house_rule, processor)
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
        let goals = seats.iter().fold(CellSet::new(), |all, seat| all | seat.goal);
        let watched = if family.minds_full_goals(&seating.options) { goals } else { CellSet::new() };
        let quick_seats = core::array::from_fn(|army| match seats.get(army) {
            Some(seat) if house_rule.is_some() => QuickSeat::new(&seating, seat, layout, watched).unsure_of_moves(),
            Some(seat) => QuickSeat::new(&seating, seat, layout, watched),
            None => QuickSeat::vacant(seats[0].turn),
        });
        let (playable, hop_directions) = (seating.playable(), seating.hop_directions());
        let Seating { options, sheet, board, .. } = seating;
        let deadline = options.limit.into_iter().chain(options.leave_home).min().unwrap_or(u32::MAX);
        let mut book = Box::new(Self {
            seats,
            quick_seats,
            processor,
            layout,
            has_further_moves: options.pass == Pass::Free || family.has_calls() || house_rule.is_some(),
            deadline,
            watched,
            quick_rounds: if matches!(sheet.aim, Aim::Targets(_)) || house_rule.is_some() { 0 } else { deadline },
            playable,
            hop_directions,
            start: Position::bare(layout, options.first, 1),
            family,
            house_rule,
            options,
            sheet,
            board,
            attached: Default::default(),
        });
        let mut start = book.start;
        for seat in book.seats() {
            book.family.put_men(&book, &mut start, seat.turn.army(), &book.family.starting_men(seat));
        }
        book.start = start;
        book
    }

    /// Tables that a module above keeps with the rules, built when they are first needed. There is room for one type.
    #[inline]
    pub fn attached<T: core::any::Any + Send + Sync>(&self, build: impl FnOnce() -> T) -> &T {
        let attached = self.attached.get_or_init(|| Box::new(core::panic::AssertUnwindSafe(Box::new(build()))));
        attached.0.downcast_ref().expect("only one type is attached")
    }

    /// No men, and so not yet valid.
    #[inline]
    pub fn bare(&self, turn: Army, round: u32) -> Position {
        Position::bare(self.layout, turn, round)
    }

    /// Panics, unless these rules made the position.
    #[inline]
    #[track_caller]
    pub fn assert_own(&self, position: &Position) {
        assert!(position.layout == self.layout, "the position belongs to other rules");
    }

    #[inline(always)]
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// An army's seat. A position of other rules may name one that is not here, and then gets the first.
    #[inline]
    pub fn seat(&self, army: Army) -> &Seat {
        self.seats.get(army.index()).unwrap_or_else(|| &self.seats[0])
    }

    #[inline(always)]
    pub fn quick_seat(&self, army: Army) -> &QuickSeat {
        &self.quick_seats[army.index() % 8]
    }

    #[inline]
    pub fn army_at(&self, position: &Position, cell: Cell) -> Option<Army> {
        position.planes.army_at(self.layout.slot(cell)).map(|index| Army::new(index as u8))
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
        book.seat(army).mover.has_move(&position.planes)
    }

    /// Adds those of the army to move to an empty set.
    fn fill_set<'a>(&'a self, book: &'a Rulebook, position: &Position, set: &mut MoveSet<'a>) {
        book.seat(position.turn).fill_set(position, set);
    }

    /// How the moves of the army to move gain.
    fn gauge<'a>(&self, book: &'a Rulebook, position: &Position) -> Gauge<'a> {
        book.seat(position.turn).gauge(position)
    }

    /// Here the gauge is known, so this is quicker than asking for it.
    fn gain(&self, book: &Rulebook, position: &Position, mv: Move) -> i32 {
        self.gauge(book, position).gain_of(mv)
    }

    /// Where a man that the mover may pick up can go.
    fn destinations(&self, book: &Rulebook, position: &Position, from: Cell) -> CellSet {
        book.seat(position.turn).mover.destinations(&position.planes, from)
    }

    /// Checks the move of such a man to an empty cell.
    fn check_travel(&self, book: &Rulebook, position: &Position, from: Cell, to: Cell) -> Result<(), MoveError> {
        let reaches = book.seat(position.turn).mover.reaches(&position.planes, from, to);
        if reaches { Ok(()) } else { Err(book.why_not(position, from, to)) }
    }

    fn play(&self, book: &Rulebook, position: &Position, mv: Move) -> Position {
        let mut next = *position;
        match mv.kind() {
            MoveKind::Travel { from, to } => self.move_man(book, &mut next, position.turn, from, to),
            MoveKind::Drop(cell) => self.put_men(book, &mut next, book.seat(position.turn).turn.army(), &[cell]),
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

    /// Whether an option lets a player call a move back.
    fn has_calls(&self) -> bool {
        false
    }

    /// Adds a setup's open call or owed jump to its position.
    fn read_call(&self, _: &Rulebook, _: &Setup, _: &mut Position) -> Result<(), SetupError> {
        Err(SetupError::Other("`call` and `jump` are only for rules with `duty=called`".into()))
    }

    /// The moves without an origin that have an action index, besides the pass, in their order.
    fn special_actions(&self, _: &Board) -> Vec<Move> {
        Vec::new()
    }

    // The men.

    /// A layout of the family's own, in place of the generator's.
    fn layout(&self) -> Option<Layout> {
        None
    }

    /// How few men an army may have, short of being lifted.
    fn fewest_men(&self) -> usize {
        1
    }

    fn starting_men(&self, seat: &Seat) -> Vec<Cell> {
        seat.home.iter().collect()
    }

    /// Adds men to an army. Distinct men come all at once.
    fn put_men(&self, book: &Rulebook, position: &mut Position, army: Army, men: &[Cell]) {
        men.iter().for_each(|&cell| book.toggle_man(position, army, cell, true));
    }

    /// Moves one of an army's men to an empty cell, and changes nothing else.
    fn move_man(&self, book: &Rulebook, position: &mut Position, army: Army, from: Cell, to: Cell) {
        book.toggle_man(position, army, from, false);
        book.toggle_man(position, army, to, true);
    }

    /// An army's men, as a setup has them.
    fn men_in_order(&self, book: &Rulebook, position: &Position, army: Army) -> Vec<Cell> {
        book.layout.unpack(book.seat(army).men(position)).iter().collect()
    }

    /// Where men are distinct, each one's own target.
    fn own_targets(&self, _: Army) -> &[Cell] {
        &[]
    }

    // The ending.

    /// Whether the men alone say that an army has finished.
    fn shows_finished(&self, book: &Rulebook, position: &Position, army: Army) -> bool;

    /// Whether something may end when a goal fills up.
    fn minds_full_goals(&self, _: &Options) -> bool {
        false
    }

    /// Whether nobody can finish any more, though men can move.
    fn is_blocked(&self, _: &Rulebook, _: &Position) -> bool {
        false
    }

    fn men_in_goal(&self, book: &Rulebook, position: &Position, army: Army) -> u32 {
        let seat = book.seat(army);
        seat.goals.iter().map(|goal| (seat.men(position) & goal.bits).len()).max().unwrap_or(0)
    }

    /// What is taken off an army's distance when sides are ranked.
    fn allowance(&self, _: &Rulebook, _: Army) -> i32 {
        0
    }

    /// What the winner scores.
    fn score(&self, _: &Rulebook, _: &Position, _: &Outcome) -> Option<u32> {
        None
    }
}
