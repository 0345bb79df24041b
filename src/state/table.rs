use alloc::vec::Vec;

use super::seat::Seat;
use super::{Play, Position};
use crate::board::{Board, Cell, CellSet, Direction};
use crate::game::{Army, Side};
use crate::jump::{Bitboard, Generator, Layout};
use crate::options::error::RulesError;
use crate::options::{Finish, HopRule, Options, Request, Seating, Shelters};

/// A game, set up: its sheet and options worked out into a board and seats.
pub(crate) struct Table {
    pub options: Options,
    pub play: Play,
    pub board: Board,
    pub generator: Generator,
    seats: Vec<Seat>,
    /// The first round in which a move may bring on `limit` or `leave-home`.
    pub deadline: u32,
    /// Where a man's arrival may end the game or finish an army, even while its own has men outside the goal.
    pub watched: CellSet,
    pub drop_zone: Bitboard,
    pub start: Position,
}

impl Table {
    pub fn new(request: &Request, play: Play) -> Result<Self, RulesError> {
        let seating = Seating::new(request)?;
        let generator = Generator::new(&seating.board, seating.sheet.hop == HopRule::Long);
        let seats: Vec<Seat> = seating.armies.iter().map(|army| Seat::new(&seating, army, play, &generator)).collect();
        let Seating { options, board, .. } = seating;
        let goals = seats.iter().fold(CellSet::new(), |all, seat| all | seat.goal);
        let goals_fill_up = options.finish == Finish::Full || options.shelters == Shelters::Hold;
        let watched = if goals_fill_up { goals } else { CellSet::new() };
        let deadline = options.limit.into_iter().chain(options.leave_home).min().unwrap_or(u32::MAX);
        let drop_zone = match play {
            Play::Conspirators { drop_zone } => generator.layout().pack(drop_zone()),
            _ => Bitboard::default(),
        };
        let start = Position::bare(options.first, 1);
        let table = Self { options, play, board, generator, seats, deadline, watched, drop_zone, start };
        Ok(Self { start: table.set_out_men(), ..table })
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        self.generator.layout()
    }

    #[inline(always)]
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// An army's seat. A position of other rules may name one that is not here, and then gets the first.
    #[inline(always)]
    pub fn seat(&self, army: Army) -> &Seat {
        self.seats.get(army.index()).unwrap_or_else(|| &self.seats[0])
    }

    #[inline(always)]
    pub fn army_at(&self, position: &Position, cell: Cell) -> Option<Army> {
        position.planes.army_at(self.layout().slot(cell)).map(|index| Army::new(index as u8))
    }

    /// Where a man may step from a cell, if there is room.
    pub fn allowed_steps(&self, seat: &Seat, from: Cell) -> impl Iterator<Item = Cell> {
        let allowed = Direction::ALL.into_iter().filter(move |&way| self.generator.may_step(&seat.mover, from, way));
        allowed.filter_map(move |way| way.walk(from, 1))
    }

    pub fn armies(&self) -> impl ExactSizeIterator<Item = Army> + Clone + use<> {
        (0..self.seats.len() as u8).map(Army::new)
    }

    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side> + Clone + use<> {
        (0..self.options.teams.unwrap_or(self.options.players) as u8).map(Side::new)
    }

    pub fn armies_of(&self, side: Side) -> impl Iterator<Item = Army> + Clone + use<> {
        self.armies().skip(side.index()).step_by(self.sides().len())
    }
}
