//! The board, and what is painted on it.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::canvas::{Canvas, DOT, Paint, UNIT};
use super::men::{Livery, draw_symbols};
use crate::board::{Cell, CellSet, Grid};
use crate::diagram::{Diagram, file_letter};

const RIM: &str = "#8a6d43";
const WOOD: &str = "#f3e6c8";
const DARK_WOOD: &str = "#dfc79a";
const LINE: &str = "#d3bc8f";
const TAN: &str = "#cdb17c";
const DROP_ZONE: &str = "#d5e3df";
const BROWN: &str = "#6f5630";

const HUT: &str = "m-9 9v-11l9-8 9 8v11z";
const HEXAGON: &str = "m0-22 19 11v22l-19 11-19-11v-22z";
const SALTIRE: &str = "m-8-8 16 16m0-16-16 16";

pub(super) fn draw(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    let empty = diagram.board.cells() - diagram.holes - diagram.men.iter().map(|&(cell, _)| cell).collect();
    if diagram.board.grid().is_hexagonal() {
        draw_honeycomb(canvas, diagram, empty);
    } else {
        draw_squares(canvas, diagram);
    }
    canvas.stamp(Paint::Stroke(DARK_WOOD, 3), SALTIRE, diagram.holes);
    canvas.stamp(Paint::Stroke(BROWN, 2), HUT, diagram.shelters & empty);
    draw_goals(canvas, diagram, empty);
}

fn draw_honeycomb(canvas: &mut Canvas<'_>, diagram: &Diagram, empty: CellSet) {
    let lines = canvas.web(diagram.board.cells());
    canvas.path(Paint::Stroke(RIM, UNIT + 11), &lines);
    canvas.path(Paint::Stroke(WOOD, UNIT + 5), &lines);
    for grounds in &diagram.armies {
        let home = canvas.web(grounds.home);
        canvas.path(Paint::Stroke(Livery::of(grounds.army).tint, UNIT - 2), &home);
    }
    canvas.path(Paint::Stroke(LINE, 1), &lines);
    canvas.stamp(Paint::Fill(RIM), HEXAGON, diagram.holes);
    let plain = diagram.armies.iter().fold(empty - diagram.shelters, |plain, grounds| plain - grounds.goal);
    if diagram.labels {
        canvas.stamp(Paint::Stroke(DARK_WOOD, 19), DOT, plain);
        let letters = plain.iter().map(|cell| (canvas.spot(cell).moved(0, -1), file_letter(cell.file()).to_string()));
        canvas.words(BROWN, 12, Vec::from_iter(letters));
    } else {
        canvas.stamp(Paint::Stroke(TAN, 11), DOT, plain);
    }
}

fn draw_squares(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    let board = &diagram.board;
    let (outline, lines) = outline_and_lines(canvas, diagram);
    canvas.path(Paint::Stroke(RIM, 10), &outline);
    canvas.path(Paint::Fill(WOOD), &outline);

    if board.grid() == Grid::DarkSquares {
        canvas
            .tint_squares(DARK_WOOD, diagram.armies.iter().fold(board.cells(), |cells, grounds| cells - grounds.home));
    }
    canvas.tint_squares(DROP_ZONE, diagram.drop_zone);
    canvas.tint_squares(TAN, diagram.shelters);
    diagram.armies.iter().for_each(|grounds| canvas.tint_squares(Livery::of(grounds.army).tint, grounds.home));
    canvas.tint_squares(RIM, diagram.holes);
    canvas.path(Paint::Stroke(LINE, 1), &lines);
}

/// Path data for the board's shape, and for the lines between its squares.
fn outline_and_lines(canvas: &Canvas<'_>, diagram: &Diagram) -> (String, String) {
    let (squares, span) = (squares(diagram), i32::from(diagram.board.span()));
    let corner = |cell| canvas.spot(cell).moved(-UNIT / 2, UNIT / 2);
    // A whole square takes far less data.
    if let Some(a1) = squares.iter().next().filter(|_| squares.len() as i32 == span * span) {
        let (corner, side) = (corner(a1), span * UNIT);
        let lines = |offset| format!("M{}v-{side}M{}h{side}", corner.moved(offset, 0), corner.moved(0, -offset));
        return (format!("M{corner}h{side}v-{side}h-{side}z"), (1..span).map(|line| lines(line * UNIT)).collect());
    }
    let mut lines = String::new();
    for cell in squares {
        for (neighbor, way) in [(cell.offset(-1, 0), "v-"), (cell.offset(0, -1), "h")] {
            if neighbor.is_some_and(|neighbor| squares.contains(neighbor)) {
                lines += &format!("M{}{way}{UNIT}", corner(cell));
            }
        }
    }
    (canvas.rectangles(squares, "z"), lines)
}

/// The board's cells, and on a chequered board the light squares that touch two or more of them.
fn squares(diagram: &Diagram) -> CellSet {
    let board = &diagram.board;
    let is_between = |cell: &Cell| {
        let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(|(x, y)| cell.offset(x, y));
        board.grid() == Grid::DarkSquares && beside.filter(|&next| board.contains(next)).count() >= 2
    };
    board.cells() | diagram.frame.cells().filter(is_between).collect()
}

fn draw_goals(canvas: &mut Canvas<'_>, diagram: &Diagram, empty: CellSet) {
    // Under `goal=either-opponent` two armies aim for each home: their shapes stand side by side.
    let (mut claimed, mut shared) = (CellSet::new(), CellSet::new());
    for grounds in &diagram.armies {
        shared |= claimed & grounds.goal;
        claimed |= grounds.goal;
    }
    let mut unmarked = shared;
    for grounds in &diagram.armies {
        let (livery, goal) = (Livery::of(grounds.army), grounds.goal & empty);
        if grounds.targets.is_empty() {
            let places = [("", goal - shared), ("m-9 0", goal & unmarked), ("m9 0", (goal & shared) - unmarked)];
            for (shift, cells) in places {
                canvas.stamp(Paint::Stroke(livery.color, 2), &format!("{shift}{}", livery.shape), cells);
            }
            unmarked -= goal;
        } else {
            let targets = grounds.targets.iter().copied().filter(|&(_, cell)| empty.contains(cell));
            draw_symbols(canvas, livery.color, targets);
        }
    }
}
