use alloc::format;
use alloc::vec::Vec;

use super::seat::{Seat, Seating};
use super::{Play, Position};
use crate::board::{Board, Cell, CellSet, Direction, DirectionSet, Grid, SPAN};
use crate::game::{Army, Side};
use crate::jump::{Bitboard, Generator, Layout};
use crate::options::error::RulesError;
use crate::options::{Directions, Finish, Key, Options, Request, Shelters};
use crate::text::Joined;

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
        let (options, sheet) = request.resolve()?;
        let directions = match (sheet.grid, options.directions) {
            (Grid::Star | Grid::Diamond, _) => DirectionSet::HEXAGONAL,
            (Grid::DarkSquares, _) | (_, Directions::Diagonal) => DirectionSet::DIAGONAL,
            (_, Directions::Orthogonal) => DirectionSet::ORTHOGONAL,
            (_, Directions::All) => DirectionSet::ALL,
        };
        let board = Board::new(sheet.grid, options.size as u8, directions);
        let camp =
            options.camp.map(|camp| CellSet::matching(SPAN as u8, |file, rank| file < camp.files && rank < camp.ranks));
        let first_home = options.home.or(camp).unwrap_or_else(|| (sheet.home)(options.size as u8, options.men));
        let seating = Seating { options: &options, sheet, play, board: &board, first_home };
        if sheet.is_race {
            check_homes(&seating)?;
        }
        let generator = Generator::new(&board, sheet.long_hops);
        let seats: Vec<Seat> = (0..seating.armies()).map(|army| seating.seat(army, &generator)).collect();
        if seats[0].limits.directions.iter().count() < 2 {
            let directions = options.directions;
            let message =
                format_args!("`forward=true` leaves fewer than two directions with `directions={directions}`");
            return Err(RulesError::about(Key::Forward, message));
        }
        let goals = seats.iter().fold(CellSet::new(), |all, seat| all | seat.goal);
        let goals_fill_up = options.finish == Finish::Full || options.shelters == Shelters::Hold;
        let watched = if goals_fill_up { goals } else { CellSet::new() };
        let deadline = options.limit.into_iter().chain(options.leave_home).min().unwrap_or(u32::MAX);
        let drop_zone = match play {
            Play::Conspirators { drop_zone, .. } => generator.layout().pack(drop_zone()),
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

fn check_homes(seating: &Seating<'_>) -> Result<(), RulesError> {
    let Seating { options, board, first_home, .. } = *seating;
    let (key, value) = match (options.home, options.camp) {
        (Some(home), _) => (Key::Home, format!("{}", Joined(home, "+"))),
        (_, Some(camp)) => (Key::Camp, format!("{}x{}", camp.files, camp.ranks)),
        _ => (Key::Men, format!("{}", options.men)),
    };
    let (armies, size) = (seating.armies(), options.size);
    let refuse = |fault: &str| {
        let advice = "choose a smaller home or a larger board";
        Err(RulesError::about(key, format_args!("with `{key}={value}` and `size={size}`, {fault}: {advice}")))
    };
    if !first_home.is_subset(&board.cells()) || first_home.len() != options.men as usize {
        return refuse("the home does not lie on the board");
    }
    let homes = (0..armies).fold(CellSet::new(), |all, army| all | seating.home(army));
    if homes.len() < armies * first_home.len() {
        refuse("the armies' homes overlap")
    } else if seating.goals(0).iter().any(|goal| !goal.is_disjoint(&first_home)) {
        refuse("a home overlaps its own goal")
    } else if homes == board.cells() {
        refuse("the homes leave no cell empty")
    } else {
        Ok(())
    }
}
