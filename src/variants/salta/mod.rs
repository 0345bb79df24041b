//! Salta: fifteen distinct men cross the dark cells of a 10 × 10 board, each to a target of its own.
//!
//! A man steps in any diagonal direction. It jumps only forward, only over an enemy, and once. Jumping is compulsory,
//! and a step that leaves the opponent no move is forbidden, unless every move would.

pub(crate) mod call;
mod diagonals;

pub(crate) use diagonals::MoveSets;

use super::cells;
use crate::board::{Cell, CellSet, Direction, Grid};
use crate::game::{Army, MoveError};
use crate::options::{Aim, Duty, GameName, HopRule, MenRule, Sheet, Stuck};
use crate::state::{Call, NumberedMen, Play, Position, Seat, Table};
use diagonals::Men;

/// Green's five stars, five moons and five suns. Red's are these turned half way round.
const GREEN: NumberedMen = NumberedMen {
    starts: cells("a1 c1 e1 g1 i1 b2 d2 f2 h2 j2 a3 c3 e3 g3 i3"),
    targets: cells("b8 d8 f8 h8 j8 a9 c9 e9 g9 i9 b10 d10 f10 h10 j10"),
};

pub(crate) const PLAY: Play = Play::Salta(&GREEN);

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Salta,
    grid: Grid::DarkSquares,
    usual_size: 10,
    sizes: 10..=10,
    army_counts: &[2],
    men: MenRule { usual: |_, _| 15, allows: None },
    home: |_, _| GREEN.starts.into(),
    usual_camp: None,
    aim: Aim::Targets(&GREEN.targets),
    gain: (0, 1),
    hop: HopRule::Compulsory,
    stuck: Stuck::Pass,
    diamond: None,
    presets: &[],
};

/// The legal steps and jumps of an army.
#[inline(always)]
pub(crate) fn moves(table: &Table, position: &Position, army: Army) -> MoveSets {
    let men = Men::of(position, army);
    // A step fills one cell, so it cannot shut in an army that can step to two.
    if table.options.duty == Duty::Called || men.opponent().has_at_most_one_exit() {
        return moves_with_care(table, position, army);
    }
    men.moves().jumps_if_any()
}

#[inline(never)]
fn moves_with_care(table: &Table, position: &Position, army: Army) -> MoveSets {
    let men = Men::of(position, army);
    let must_jump = table.options.duty == Duty::Strict || (position.call == Call::JumpOwed && army == position.turn);
    let mut moves = if must_jump { men.moves().jumps_if_any() } else { men.moves() };
    if men.opponent().has_at_most_one_exit() {
        moves = without_blockades(men, moves);
    }
    if call::may_end_game(table, position) && moves.has_jump() {
        moves = call::without_final_steps(table, position, army, moves);
    }
    moves
}

/// The ban on blockades never leaves an army without a move, so this need not apply it.
#[inline(always)]
pub(crate) fn has_move(position: &Position, army: Army) -> bool {
    Men::of(position, army).can_step() || !Men::of(position, army).moves().is_empty()
}

#[inline(always)]
pub(crate) fn can_jump(position: &Position, army: Army) -> bool {
    Men::of(position, army).moves().has_jump()
}

pub(crate) fn destinations(table: &Table, moves: &MoveSets, from: Cell) -> CellSet {
    let (layout, mut cells) = (table.layout(), CellSet::new());
    layout.for_each_in_word(0, moves.destinations(layout.slot(from).bit()), |cell| _ = cells.insert(cell));
    cells
}

#[cold]
fn without_blockades(men: Men, moves: MoveSets) -> MoveSets {
    let leaves_a_move = |from: u64, to: u64| !men.after(from, to).opponent().moves().is_empty();
    if moves.any(leaves_a_move) { moves.retain_steps(leaves_a_move) } else { moves }
}

/// Checks the move of a man of the mover's to an empty cell.
pub(crate) fn check_move(table: &Table, position: &Position, from: Cell, to: Cell) -> Result<(), MoveError> {
    let legal = moves(table, position, position.turn);
    let (origin, destination) = (table.layout().slot(from).bit(), table.layout().slot(to).bit());
    if legal.destinations(origin) & destination != 0 {
        return Ok(());
    }
    let men = Men::of(position, position.turn);
    let is_blockade = || without_blockades(men, men.moves()).destinations(origin) & destination == 0;
    Err(match Direction::between(from, to) {
        None => MoveError::OutOfReach { from, to },
        Some(_) if !legal.has_jump() || (legal.has_step() && is_blockade()) => MoveError::Blockade,
        Some(_) => MoveError::JumpDue,
    })
}

#[inline(always)]
pub(crate) fn move_man(table: &Table, position: &mut Position, seat: &Seat, from: Cell, to: Cell) {
    let is_offence = table.options.duty == Duty::Called
        && Direction::between(from, to).is_some()
        && can_jump(position, seat.turn.army());
    position.call = if is_offence { Call::Open(from, to) } else { Call::None };
    shift_man(table, position, seat, from, to);
    table.end_move(position, seat, None);
}

#[inline(always)]
fn shift_man(table: &Table, position: &mut Position, seat: &Seat, from: Cell, to: Cell) {
    let number = position.numbered[seat.turn.army().index() % 2].number_on(from);
    table.toggle_numbered_man(position, seat, number, from, false);
    table.toggle_numbered_man(position, seat, number, to, true);
}
