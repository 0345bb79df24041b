//! Where each army starts, and where it is going.

use alloc::vec;
use alloc::vec::Vec;

use super::board::{Board, Offset, cells_where};
use crate::board::{Cell, CellSet};
use crate::options::{GameName, Goal, Options};

const PYRAMID: &str = "a1 c1 e1 g1 b2 d2 f2 c3 e3 d4";
/// Green's stars, moons and suns.
const SALTA_START: &str = "a1 c1 e1 g1 i1  b2 d2 f2 h2 j2  a3 c3 e3 g3 i3";
const SALTA_TARGETS: &str = "b8 d8 f8 h8 j8  a9 c9 e9 g9 i9  b10 d10 f10 h10 j10";

/// What the rules fix for one army.
#[derive(Clone, Debug)]
pub struct ArmyRules {
    pub seat: usize,
    /// Where its men start, in their order.
    pub start: Vec<Cell>,
    pub home: CellSet,
    /// One goal, or two of which it may fill either.
    pub goals: Vec<CellSet>,
    /// In Salta, each man's own target. Otherwise empty.
    pub targets: Vec<Cell>,
    pub step_directions: Vec<Offset>,
    pub hop_directions: Vec<Offset>,
    /// The corners of a star that are neither its seat nor one it aims for.
    pub foreign_corners: CellSet,
}

impl ArmyRules {
    pub fn new(options: &Options, board: &Board, seat: usize) -> Self {
        let seated = |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().map(|cell| board.turn_cell(cell, seat)));
        let first_start = first_start(options, board);
        let first_home = CellSet::from_iter(first_start.iter().copied());
        let aims = match options.goal() {
            Goal::EitherOpponent => vec![seat + 2, seat + 4],
            _ => vec![seat + board.half_turn()],
        };
        let targets = if options.name() == GameName::Salta { seated(named(SALTA_TARGETS)) } else { Vec::new() };
        let goals = match options.name() {
            GameName::Salta => vec![targets.iter().copied().collect()],
            GameName::Conspirators => vec![shelters()],
            _ => aims.iter().map(|&aim| board.turn(first_home, aim)).collect(),
        };
        let mut foreign_corners = CellSet::new();
        for corner in 0..6 {
            if board.is_star() && corner != seat && aims.iter().all(|aim| aim % 6 != corner) {
                foreign_corners |= board.corner(corner);
            }
        }
        let step_directions = board.directions(options, options.directions(), seat);
        let hop_directions = board.directions(options, options.hop_directions().unwrap_or(options.directions()), seat);
        let (start, home) = (seated(first_start), board.turn(first_home, seat));
        Self { seat, start, home, goals, targets, step_directions, hop_directions, foreign_corners }
    }

    pub fn in_goal(&self, cell: Cell) -> bool {
        self.goals.iter().any(|goal| goal.contains(cell))
    }
}

/// Where the men of an army at seat 0 would start.
fn first_start(options: &Options, board: &Board) -> Vec<Cell> {
    let rows = |lengths: &[i8]| cells_where(|file, rank| lengths.get(rank as usize).is_some_and(|&men| file < men));
    let home = match (options.name(), options.home(), options.camp(), options.men()) {
        (GameName::Conspirators, ..) => CellSet::new(),
        (GameName::Salta, ..) => return named(SALTA_START),
        (_, Some(home), ..) => home,
        (GameName::Pyramid, ..) => return named(PYRAMID),
        (_, _, Some(camp), _) => rows(&vec![camp.files as i8; camp.ranks.into()]),
        (.., 19) => rows(&[5, 5, 4, 3, 2]),
        (.., 13) => rows(&[4, 4, 3, 2]),
        (.., 15) => board.triangle(5),
        (.., 10) => board.triangle(4),
        (.., 6) => board.triangle(3),
        (.., 3) => board.triangle(2),
        _ => board.triangle(1),
    };
    home.iter().collect()
}

fn named(cells: &str) -> Vec<Cell> {
    cells.split_whitespace().map(|name| name.parse().expect("the name of a cell")).collect()
}

/// The goal that all Conspirators share.
fn shelters() -> CellSet {
    let on_edge = |line| line == 0 || line == 16;
    let marked = |offset| [0, 1, 3, 5, 7, 8, 9, 11, 13, 15, 16].contains(&offset);
    let i1 = (8, 0);
    cells_where(|file, rank| (on_edge(file) && marked(rank) || on_edge(rank) && marked(file)) && (file, rank) != i1)
}

/// `e7` to `m11`, where Conspirators are dropped.
pub(super) fn drop_zone() -> CellSet {
    cells_where(|file, rank| (4..=12).contains(&file) && (6..=10).contains(&rank))
}
