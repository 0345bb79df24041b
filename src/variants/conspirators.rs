//! Conspirators: armies are dropped in the middle of an empty 17 × 17 board, then step and hop as in Halma to the
//! shelters on its edges, which all share and which are too few.

use crate::board::{Cell, CellSet, Grid};
use crate::game::MoveError;
use crate::jump::Bitboard;
use crate::options::{Aim, GameName, HopRule, MenRule, Sheet, Stuck};
use crate::state::{Play, Position, Seat, Table};

const LAST: u8 = 16;

pub(crate) const PLAY: Play = Play::Conspirators { drop_zone };

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Conspirators,
    grid: Grid::Square,
    usual_size: 17,
    sizes: 17..=17,
    army_counts: &[2, 3, 4],
    men: MenRule { usual: |_, armies| 40 / armies, allows: Some(|men, _, armies| men * armies <= 45) },
    home: |_, _| CellSet::new(),
    usual_camp: None,
    aim: Aim::Shelters(shelters),
    gain: (0, 0),
    hop: HopRule::Short,
    stuck: Stuck::Pass,
    diamond: None,
    presets: &[],
};

/// The same offsets along each edge, but for `i1`.
fn shelters() -> CellSet {
    let is_shelter =
        |edge, offset| matches!(edge, 0 | LAST) && matches!(offset, 0 | 1 | 3 | 5 | 7..=9 | 11 | 13 | 15 | 16);
    CellSet::matching(LAST + 1, |file, rank| {
        (is_shelter(file, rank) || is_shelter(rank, file)) && (file, rank) != (8, 0)
    })
}

/// `e7` to `m11`.
fn drop_zone() -> CellSet {
    CellSet::matching(LAST + 1, |file, rank| (4..=12).contains(&file) && (6..=10).contains(&rank))
}

/// While an army is short of its men, its move is to drop one on an empty cell of the zone.
#[inline]
pub(crate) fn drops(table: &Table, position: &Position) -> Bitboard {
    table.drop_zone & !position.planes.occupied()
}

pub(crate) fn check_drop(table: &Table, position: &Position, cell: Cell) -> Result<(), MoveError> {
    match table.layout().slot(cell) {
        slot if !table.drop_zone.contains(slot) => Err(MoveError::OutsideDropZone(cell)),
        slot if position.planes.army_at(slot).is_some() => Err(MoveError::CellTaken(cell)),
        _ => Ok(()),
    }
}

pub(crate) fn drop_man(table: &Table, position: &mut Position, seat: &Seat, cell: Cell) {
    let army = seat.turn.army();
    table.toggle_man(position, seat, cell, true);
    position.dropping.set(army, position.planes.men(army.index()).len() < table.options.men);
    table.end_move(position, seat, Some(cell));
}
