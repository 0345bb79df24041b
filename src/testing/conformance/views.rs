//! Viewpoints and observations show the reference's board, seats and goals.

use alloc::vec;
use alloc::vec::Vec;

use super::probe::{Verdict, ensure, same};
use crate::Perspective;
use crate::board::{Cell, CellSet};
use crate::game::{Game, Setup};
use crate::options::GameName;
use crate::reference::Reference;
use crate::rules::Position;
use crate::rules::Variant;

pub(super) fn check(game: &Variant, model: &Reference, position: &Position) -> Verdict {
    same("the board's cells, holes included", game.board().cells(), model.board.cells)?;
    let setup = game.setup(position);
    let (mover, view) = (setup.turn().index(), game.viewpoint(setup.turn()));
    for cell in model.board.cells {
        same(
            "a cell and its image in the mover's viewpoint",
            (cell, view.apply(cell)),
            (cell, seen(model, mover, cell)),
        )?;
    }
    for (perspective, viewer) in [(Perspective::Fixed, 0), (Perspective::Mover, mover)] {
        let (planes, [count, span, _]) = (planes(model, &setup, viewer), game.observation_shape());
        same("the number of planes", count, planes.len())?;
        let mut found = vec![true; count * span * span];
        game.observation_into(position, perspective, &mut found);
        for (number, (found, cells)) in found.chunks(span * span).zip(planes).enumerate() {
            let mut expected = vec![false; span * span];
            for cell in cells.iter().map(|cell| seen(model, viewer, cell)) {
                expected[usize::from(cell.rank()) * span + usize::from(cell.file())] = true;
            }
            ensure!(found == expected, "plane {number} of the observation {perspective:?} does not show {cells}");
        }
    }
    Ok(())
}

/// Where a cell lies once the board is turned to bring `viewer` to the first army's seat. Conspirators has no seats.
fn seen(model: &Reference, viewer: usize, cell: Cell) -> Cell {
    if model.options().name() == GameName::Conspirators {
        return cell;
    }
    let whole_turn = 2 * model.board.half_turn();
    model.board.turn_cell(cell, (whole_turn + model.armies[0].seat - model.armies[viewer].seat) % whole_turn)
}

/// The cells of each plane before the board is turned, with the armies from `viewer` on.
fn planes(model: &Reference, setup: &Setup, viewer: usize) -> Vec<CellSet> {
    let mut order = Vec::from_iter(setup.armies());
    order.rotate_left(viewer);
    let mut planes = Vec::new();
    for men in order.iter().map(|&army| setup.men(army)) {
        if model.options().name() == GameName::Salta {
            planes.extend(men.iter().map(|&man| CellSet::from([man])));
        } else {
            planes.push(men.iter().copied().collect());
        }
    }
    let board = model.board.cells;
    planes.extend(order.iter().map(|&army| if army == setup.turn() { board } else { CellSet::new() }));
    planes.push(model.armies[setup.turn().index()].goals.iter().flat_map(CellSet::iter).collect());
    planes.push(board - model.options().holes());
    planes
}
