//! Who sits where: the board, and each army's home, goal, side and directions.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::error::{RulesError, RulesErrorKind};
use super::request::{Request, keys_of};
use super::sheet::{Aim, Sheet, usual_place};
use super::table::{Key, Options};
use super::value::Value;
use super::words::{Corners, Directions, Goal, Hops};
use crate::board::text::Joined;
use crate::board::{Board, CellSet, DirectionSet, Grid, SPAN, Transform};
use crate::game::{Army, Player, Side, Turn};

/// Valid rules, laid out on their board.
pub(crate) struct Seating {
    pub options: Options,
    /// The sheet for the board that the options choose.
    pub sheet: &'static Sheet,
    /// Its directions are those of steps, before `forward` and `backward` narrow them. It includes the holes.
    pub board: Board,
    /// In the order of play.
    pub armies: Vec<Placement>,
}

/// Where one army sits, and where it is going.
pub(crate) struct Placement {
    /// The army, its player and its side.
    pub turn: Turn,
    /// A bit for each army of its side, itself included.
    pub allies: u8,
    /// Turns the usual first seat into this one.
    pub facing: Transform,
    pub home: CellSet,
    /// One, or two to choose from under `goal=either-opponent`.
    pub goals: Vec<CellSet>,
    pub steps: DirectionSet,
    /// They may include directions that the board's steps lack. There are none under `hops=none`.
    pub hops: DirectionSet,
    /// The corners that the option `corners` keeps it out of. There are none under `corners=open`.
    pub foreign_corners: CellSet,
}

impl Seating {
    /// Checks the options, and seats the armies.
    pub fn new(request: &Request) -> Result<Self, RulesError> {
        Self::lay_out(request).map_err(|error| match keys_of(&error).next().filter(|&key| request.base.has(key)) {
            Some(key) if !request.given.has(key) => {
                let message = format!("{error}; `{key}` was set by the preset, or the rules started from");
                error.saying(message)
            }
            _ => error,
        })
    }

    fn lay_out(request: &Request) -> Result<Self, RulesError> {
        let (options, sheet) = request.resolve()?;
        let board = Board::new(sheet.grid, options.size as u8, direction_set(sheet.grid, options.directions));
        let camp =
            options.camp.map(|camp| CellSet::matching(SPAN as u8, |file, rank| file < camp.files && rank < camp.ranks));
        let home = options.home.or(camp).unwrap_or_else(|| (sheet.home)(options.size as u8, options.men));
        let mut seating = Self { options, sheet, board, armies: Vec::new() };
        seating.armies = (0..seating.army_count()).map(|army| seating.placement(army, home)).collect();
        if sheet.is_race() {
            seating.check_homes(home)?;
            seating.check_holes()?;
        }
        seating.check_directions()?;
        Ok(seating)
    }

    /// The directions of hops, before `forward` and the like narrow them.
    pub fn hop_directions(&self) -> DirectionSet {
        direction_set(self.sheet.grid, self.options.hop_directions.unwrap_or(self.options.directions))
    }

    /// The board's cells, less the holes.
    pub fn playable(&self) -> CellSet {
        self.board.cells() - self.options.holes
    }

    fn army_count(&self) -> usize {
        (self.options.players * self.options.armies) as usize
    }

    fn placement(&self, army: usize, usual_home: CellSet) -> Placement {
        let (options, place) = (&self.options, self.place(army));
        let facing = self.facing(place);
        let aims = match options.goal {
            Goal::Opposite => vec![place + self.board.turns().len() / 2],
            Goal::EitherOpponent => vec![self.place((army + 1) % 3), self.place((army + 2) % 3)],
        };
        let goals = match self.sheet.aim {
            Aim::Opposite => aims.iter().map(|&aim| self.turned(usual_home, aim)).collect(),
            Aim::Targets(targets) => vec![self.turned(targets.iter().copied().collect(), place)],
            Aim::Shelters(shelters) => vec![shelters()],
        };
        let allies = (0..self.army_count()).filter(|&other| self.side(other) == self.side(army));
        let hops = match options.hops {
            Hops::None => DirectionSet(0),
            _ => self.hop_directions(),
        };
        Placement {
            turn: Turn::new(Army::new(army as u8), Player::new(army as u8 % options.players as u8), self.side(army)),
            allies: allies.fold(0, |bits, ally| bits | 1 << ally),
            facing,
            home: self.turned(usual_home, place),
            goals,
            steps: self.allowed(self.board.directions(), options.forward, facing),
            hops: self.allowed(hops, options.forward || !self.sheet.has_chains(), facing),
            foreign_corners: self.foreign_corners(place, &aims),
        }
    }

    fn side(&self, army: usize) -> Side {
        match &self.options.sides {
            Some(sides) => sides[army % sides.len()],
            None => Side::new(army as u8 % self.options.teams.unwrap_or(self.options.players) as u8),
        }
    }

    /// How many of the board's turns an army sits from the usual first seat.
    fn place(&self, army: usize) -> usize {
        match &self.options.seats {
            Some(seats) => self.sheet.seats.iter().take_while(|&&seat| seat != seats[army]).count(),
            None if self.sheet.has_shelters() => 0,
            None => usual_place(army, self.army_count(), self.board.turns().len()),
        }
    }

    fn facing(&self, place: usize) -> Transform {
        self.board.turns().cycle().nth(place).expect("the identity is a turn of every board")
    }

    fn turned(&self, cells: CellSet, place: usize) -> CellSet {
        let facing = self.facing(place);
        cells.iter().map(|cell| facing.apply(cell)).collect()
    }

    /// Those of `directions` that `forward` and `backward` leave, turned to an army's seat.
    fn allowed(&self, directions: DirectionSet, only_forward: bool, facing: Transform) -> DirectionSet {
        let (per_file, per_rank) = self.sheet.gain;
        let least_gain = match (only_forward, self.options.backward) {
            (true, _) => 1,
            (false, false) => 0,
            (false, true) => i8::MIN,
        };
        let allowed = directions.iter().filter(|way| way.delta().0 * per_file + way.delta().1 * per_rank >= least_gain);
        allowed.filter_map(|way| facing.apply_to_direction(way)).collect()
    }

    fn foreign_corners(&self, place: usize, aims: &[usize]) -> CellSet {
        if self.options.corners == Corners::Open {
            return CellSet::new();
        }
        let south = self.board.cells().iter().filter(|cell| u32::from(cell.rank()) < self.options.size).collect();
        let foreign = (0..6).filter(|&corner| corner != place && aims.iter().all(|aim| aim % 6 != corner));
        foreign.fold(CellSet::new(), |all, corner| all | self.turned(south, corner))
    }

    fn homes(&self) -> CellSet {
        self.armies.iter().fold(CellSet::new(), |all, army| all | army.home)
    }

    fn check_homes(&self, usual_home: CellSet) -> Result<(), RulesError> {
        let (options, first) = (&self.options, &self.armies[0]);
        let homes = self.homes();
        let (kind, fault) = if !usual_home.is_subset(&self.board.cells()) || usual_home.len() != options.men as usize {
            (RulesErrorKind::HomeOffBoard, "the home does not lie on the board")
        } else if homes.len() < self.armies.len() * usual_home.len() {
            (RulesErrorKind::HomesOverlap, "the armies' homes overlap")
        } else if first.goals.iter().any(|goal| !goal.is_disjoint(&first.home)) {
            (RulesErrorKind::HomeInGoal, "a home overlaps its own goal")
        } else if homes == self.board.cells() {
            (RulesErrorKind::NoEmptyCell, "the homes leave no cell empty")
        } else {
            return Ok(());
        };
        let (key, value) = match (options.home, options.camp) {
            (Some(home), _) => (Key::Home, Value::Cells(home)),
            (_, Some(camp)) => (Key::Camp, Value::Camp(camp)),
            _ => (Key::Men, Value::Number(options.men)),
        };
        let (size, advice) = (options.size, "choose a smaller home or a larger board");
        let seats = options.seats().map_or(String::new(), |seats| format!("`seats={}`, ", Joined(seats, "+")));
        let error = key.error(kind, format_args!("with {seats}`{key}={value}` and `size={size}`, {fault}: {advice}"));
        Err(if self.sheet.is_resizable() { error.against(Key::Size.row().key) } else { error })
    }

    fn check_holes(&self) -> Result<(), RulesError> {
        let (holes, homes, cells) = (self.options.holes, self.homes(), self.board.cells());
        let goals = self.armies.iter().flat_map(|army| &army.goals).fold(CellSet::new(), |all, &goal| all | goal);
        let advice = "choose cells of the board that are in no home or goal";
        for (misplaced, fault) in
            [(holes - cells, "off the board"), (holes & homes, "in a home"), (holes & goals, "in a goal")]
        {
            if let Some(hole) = misplaced.iter().next() {
                return Err(Key::Holes.error(
                    RulesErrorKind::MisplacedHole,
                    format_args!("`holes` has {hole}, which is {fault}: {advice}"),
                ));
            }
        }
        if homes | holes == cells {
            return Err(Key::Holes.error(
                RulesErrorKind::NoEmptyCell,
                format_args!("`holes` and the homes leave no cell empty: choose fewer holes"),
            ));
        }
        Ok(())
    }

    fn check_directions(&self) -> Result<(), RulesError> {
        if self.armies[0].steps.iter().count() >= 2 {
            return Ok(());
        }
        let ways = self.options.directions;
        Err(Key::Forward.clash(
            Key::Directions,
            format_args!("`forward=true` leaves fewer than two directions with `directions={ways}`"),
        ))
    }
}

fn direction_set(grid: Grid, directions: Directions) -> DirectionSet {
    match (grid, directions) {
        (Grid::Star | Grid::Diamond, _) => DirectionSet::HEXAGONAL,
        (Grid::DarkSquares, _) | (_, Directions::Diagonal) => DirectionSet::DIAGONAL,
        (_, Directions::Orthogonal) => DirectionSet::ORTHOGONAL,
        (_, Directions::All) => DirectionSet::ALL,
    }
}
