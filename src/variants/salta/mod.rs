//! Salta: fifteen distinct men cross the dark cells of a 10 × 10 board, each to a target of its own.
//!
//! A man steps in any diagonal direction. It jumps only forward, only over an enemy, and once. Jumping is compulsory,
//! and a step that leaves the opponent no move is forbidden, unless every move would.

mod call;
mod moves;

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::shapes::cells;
use crate::board::{Board, Cell, CellSet, Direction, Grid};
use crate::game::hash::man_key;
use crate::game::{Army, Move, MoveError, MoveKind, MoveList, Outcome, Reason, Setup, SetupError, Side};
use crate::movegen::{Gauge, Layout, MoveSet, NUMBERED_MEN, Ones, Roster, Targets, Writer, dispatch};
use crate::options::{Aim, Duty, GameName, HopRule, MenRule, Seating, Sheet, Stuck};
use crate::rules::{Call, Family, Position, Rulebook, Seat};
use moves::{Lineup, Slides};

/// Green's five stars, five moons and five suns. Red's are these turned half way round.
const STARTS: [Cell; NUMBERED_MEN] = cells!(a1 c1 e1 g1 i1 b2 d2 f2 h2 j2 a3 c3 e3 g3 i3);
const TARGETS: [Cell; NUMBERED_MEN] = cells!(b8 d8 f8 h8 j8 a9 c9 e9 g9 i9 b10 d10 f10 h10 j10);

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Salta,
    grid: Grid::DarkSquares,
    usual_size: 10,
    sizes: 10..=10,
    army_counts: &[2],
    seats: &[],
    men: MenRule { usual: |_, _| 15, allows: None },
    home: |_, _| STARTS.into(),
    usual_camp: None,
    aim: Aim::Targets(&TARGETS),
    gain: (0, 1),
    hop: HopRule::Compulsory,
    stuck: Stuck::Pass,
    diamond: None,
    presets: &[],
};

static GREEN: Targets = Targets::new(TARGETS);
static RED: Targets = Targets::new(cells!(i3 g3 e3 c3 a3 j2 h2 f2 d2 b2 i1 g1 e1 c1 a1));

struct Salta {
    duty: Duty,
}

pub(super) fn family(seating: &Seating) -> Box<dyn Family> {
    Box::new(Salta { duty: seating.options.duty })
}

fn targets(army: Army) -> &'static Targets {
    [&GREEN, &RED][army.index() % 2]
}

fn roster(position: &Position, army: Army) -> Roster {
    position.numbered[army.index() % 2]
}

impl Salta {
    /// The legal steps and jumps of an army.
    #[inline(always)]
    fn moves(&self, book: &Rulebook, position: &Position, army: Army) -> Slides {
        let men = Lineup::of(position, army);
        // A step fills one cell, so it cannot shut in an army that can step to two.
        if self.duty == Duty::Called || men.opponent().has_at_most_one_exit() {
            return self.moves_with_care(book, position, army);
        }
        men.moves().jumps_if_any()
    }

    #[inline(never)]
    fn moves_with_care(&self, book: &Rulebook, position: &Position, army: Army) -> Slides {
        let men = Lineup::of(position, army);
        let may_be_called = self.duty == Duty::Called && call::could_follow(book, position, army);
        let moves = if may_be_called { men.moves() } else { men.moves().jumps_if_any() };
        if men.opponent().has_at_most_one_exit() { moves.without_blockades(men) } else { moves }
    }

    /// A step that is made while a jump is due may be called.
    #[inline(always)]
    fn call_after(&self, position: &Position, from: Cell, to: Cell) -> Call {
        let is_offence = self.has_calls() && self.is_jump_due(position) && Direction::between(from, to).is_some();
        if is_offence { Call::Open(from, to) } else { Call::None }
    }

    #[inline(never)]
    fn play_with_care(&self, book: &Rulebook, position: &Position, mv: Move) -> Position {
        let mut next = Position { call: Call::None, ..*position };
        match mv.kind() {
            MoveKind::Travel { from, to } => {
                next.call = self.call_after(position, from, to);
                self.move_man(book, &mut next, position.turn, from, to);
            }
            MoveKind::Salta => return call::take_back(book, position),
            _ => {}
        }
        book.end_move(&mut next, None);
        next
    }
}

impl Family for Salta {
    fn list(&self, book: &Rulebook, position: &Position, army: Army, moves: &mut MoveList) {
        moves.append(|room, _| {
            dispatch!(book.processor, isa => {
                let mut writer = Writer::new(room, 0);
                self.moves(book, position, army).write(isa, Lineup::of(position, army).own, &mut writer).map(|()| writer.len())
            })
        });
    }

    fn count(&self, book: &Rulebook, position: &Position, army: Army) -> usize {
        dispatch!(book.processor, _ => self.moves(book, position, army).count())
    }

    /// The ban on blockades never leaves an army without a move, so this need not apply it.
    fn has_move(&self, _: &Rulebook, position: &Position, army: Army) -> bool {
        Lineup::of(position, army).can_step() || !Lineup::of(position, army).moves().is_empty()
    }

    fn fill_set<'a>(&'a self, book: &'a Rulebook, position: &Position, set: &mut MoveSet<'a>) {
        set.gauge = self.gauge(book, position);
        dispatch!(book.processor, _ => {
            self.moves(book, position, position.turn).fill_set(Lineup::of(position, position.turn).own, set);
        });
    }

    fn gauge<'a>(&self, _: &'a Rulebook, position: &Position) -> Gauge<'a> {
        Gauge::Each(roster(position, position.turn), targets(position.turn))
    }

    fn destinations(&self, book: &Rulebook, position: &Position, from: Cell) -> CellSet {
        let bits = self.moves(book, position, position.turn).destinations(Layout::Dark.slot(from).bit());
        Ones(bits).map(|bit| Layout::Dark.cell(0, bit)).collect()
    }

    fn check_travel(&self, book: &Rulebook, position: &Position, from: Cell, to: Cell) -> Result<(), MoveError> {
        let (origin, destination) = (Layout::Dark.slot(from).bit(), Layout::Dark.slot(to).bit());
        let is_among = |moves: Slides| moves.destinations(origin) & destination != 0;
        let (men, legal) = (Lineup::of(position, position.turn), self.moves(book, position, position.turn));
        if is_among(legal) {
            return Ok(());
        }
        let is_blockade = || !is_among(men.moves().without_blockades(men));
        Err(match (Direction::between(from, to), book.why_not(position, from, to)) {
            (Some(_), _) if !legal.has_jump() || (legal.has_step() && is_blockade()) => MoveError::Blockade,
            (Some(_), _) => MoveError::JumpDue,
            (None, MoveError::Backward) => MoveError::BackwardJump,
            (None, error) => error,
        })
    }

    fn play(&self, book: &Rulebook, position: &Position, mv: Move) -> Position {
        let MoveKind::Travel { from, to } = mv.kind() else { return self.play_with_care(book, position, mv) };
        let (army, number) = (position.turn, roster(position, position.turn).number_on(from));
        let gain = targets(army).gain(number, from, to) as u16;
        let Some(mut next) = book.quick_seat(army).play(position, mv, book.deadline, gain) else {
            return self.play_with_care(book, position, mv);
        };
        next.call = self.call_after(position, from, to);
        next.men_key ^= man_key(army, number, from) ^ man_key(army, number, to);
        next.numbered = Roster::moved(position.numbered, army.index(), number, from, to);
        next
    }

    fn is_jump_due(&self, position: &Position) -> bool {
        Lineup::of(position, position.turn).moves().has_jump()
    }

    fn has_calls(&self) -> bool {
        self.duty == Duty::Called
    }

    fn read_call(&self, book: &Rulebook, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
        call::read(book, setup, position)
    }

    fn special_actions(&self, _: &Board) -> Vec<Move> {
        alloc::vec![Move::SALTA]
    }

    fn layout(&self) -> Option<Layout> {
        Some(Layout::Dark)
    }

    fn fewest_men(&self) -> usize {
        NUMBERED_MEN
    }

    fn starting_men(&self, seat: &Seat) -> Vec<Cell> {
        STARTS.map(|cell| seat.facing.apply(cell)).into()
    }

    fn put_men(&self, book: &Rulebook, position: &mut Position, army: Army, men: &[Cell]) {
        position.numbered[army.index() % 2] = Roster::new(men);
        for (number, &cell) in men.iter().enumerate() {
            position.men_key ^= man_key(army, number, cell);
            position.distances[army.index() % 2] += u16::from(targets(army).distance(number, cell));
            book.toggle_man(position, army, cell, true);
        }
    }

    fn move_man(&self, book: &Rulebook, position: &mut Position, army: Army, from: Cell, to: Cell) {
        let (number, side) = (roster(position, army).number_on(from), army.index() % 2);
        let gain = targets(army).gain(number, from, to);
        book.toggle_man(position, army, from, false);
        book.toggle_man(position, army, to, true);
        position.men_key ^= man_key(army, number, from) ^ man_key(army, number, to);
        position.distances[side] = position.distances[side].wrapping_sub(gain as u16);
        position.numbered = Roster::moved(position.numbered, side, number, from, to);
    }

    fn men_in_order(&self, _: &Rulebook, position: &Position, army: Army) -> Vec<Cell> {
        roster(position, army).cells().collect()
    }

    fn own_targets(&self, army: Army) -> &[Cell] {
        &targets(army).cells
    }

    /// An army finishes when each man is on its own target.
    fn shows_finished(&self, _: &Rulebook, position: &Position, army: Army) -> bool {
        position.distance(army) == 0
    }

    fn men_in_goal(&self, _: &Rulebook, position: &Position, army: Army) -> u32 {
        roster(position, army).cells().zip(targets(army).cells).filter(|(cell, target)| cell == target).count() as u32
    }

    /// The opener's distance counts 1 less.
    fn allowance(&self, book: &Rulebook, army: Army) -> i32 {
        (army == book.options.first).into()
    }

    /// The winner scores the loser's whole distance, or at the limit the difference between the two.
    fn score(&self, book: &Rulebook, position: &Position, outcome: &Outcome) -> Option<u32> {
        let winner = outcome.winner()?;
        let loser = 1 - winner.index() as u8;
        match outcome.reason() {
            Reason::Finished => Some(book.distance(position, Army::new(loser))),
            Reason::Limit => Some(book.figure(position, winner).abs_diff(book.figure(position, Side::new(loser)))),
            _ => None,
        }
    }
}
