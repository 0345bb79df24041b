//! The board, what is painted on it, its labels and its cells. It is the same wherever the men stand, so that a page
//! can move them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::canvas::{Canvas, DOT, Paint, Pixel, UNIT, put};
use super::men::{draw_symbol, shape};
use crate::board::{Cell, CellSet, Direction, Grid};
use crate::diagram::{Diagram, Grounds, Part, file_letter};

const SQUARE: &str = "m-20-20v40h40v-40z";
/// A little too tall, since ranks lie 34 or 35 pixels apart and no gap may open.
const HEXAGON: &str = "m0-23 20 11v24l-20 11-20-11v-24z";
const HUT: &str = "m-9 9v-11l9-8 9 8v11z";
const SALTIRE: &str = "m-8-8 16 16m0-16-16 16";
const LETTER_SIZE: i32 = 12;
const LABEL_SIZE: i32 = 14;

#[inline]
pub(super) fn draw_ground(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    if diagram.board.grid().is_hexagonal() {
        draw_honeycomb(canvas, diagram);
    } else {
        draw_squares(canvas, diagram);
    }
    canvas.stamp(Paint::Stroke(Part::DarkSquare, 3), SALTIRE, diagram.holes);
    canvas.stamp(Paint::Stroke(Part::Sign, 2), HUT, diagram.shelters - diagram.holes);
    draw_goals(canvas, diagram);
}

/// The ends of each unbroken line of `cells` in a direction.
#[inline]
fn runs(canvas: &Canvas<'_>, cells: CellSet, direction: Direction) -> Vec<[Pixel; 2]> {
    let next = |cell, direction: Direction| direction.walk(cell, 1).filter(|&next| cells.contains(next));
    let mut runs = Vec::new();
    for first in cells {
        if next(first, direction.opposite()).is_none() {
            let mut last = first;
            while let Some(cell) = next(last, direction) {
                last = cell;
            }
            runs.push([canvas.projection.center(first), canvas.projection.center(last)]);
        }
    }
    runs
}

/// Path data for the lines that join the cells of a honeycomb. A wide stroke of them covers the cells.
#[inline]
fn web(canvas: &Canvas<'_>, cells: CellSet) -> String {
    let mut data = String::new();
    for &direction in &[Direction::East, Direction::North, Direction::NorthWest] {
        for [first, last] in runs(canvas, cells, direction) {
            if direction == Direction::East || first.x != last.x {
                put!(data, "M{first} {last}");
            }
        }
    }
    data
}

#[inline]
fn draw_honeycomb(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    let lines = web(canvas, diagram.board.cells());
    canvas.path(Paint::Stroke(Part::Rim, UNIT + 11), &lines);
    canvas.path(Paint::Stroke(Part::Board, UNIT + 5), &lines);
    let mut plain = diagram.board.cells() - diagram.holes - diagram.shelters;
    for grounds in &diagram.armies {
        canvas.path(Paint::Stroke(Part::Home(grounds.army), UNIT - 2), &web(canvas, grounds.home));
        plain -= grounds.goal;
    }
    canvas.path(Paint::Stroke(Part::Line, 1), &lines);
    canvas.stamp(Paint::Fill(Part::Rim), HEXAGON, diagram.holes);
    canvas.stamp(Paint::Stroke(Part::Pit, if diagram.labels { 19 } else { 12 }), DOT, plain);
    if diagram.labels {
        canvas.begin_words(Part::Sign, LETTER_SIZE);
        for cell in plain {
            let at = canvas.projection.center(cell).moved(0, -1);
            canvas.word(at, file_letter(cell.file()).encode_utf8(&mut [0; 4]));
        }
        canvas.end();
    }
}

/// Colours whole squares. Not by strokes with square ends, which some viewers drop when they have no length.
#[inline]
fn tint(canvas: &mut Canvas<'_>, part: Part, cells: CellSet) {
    canvas.path(Paint::Fill(part), &strips(canvas, cells, Direction::East));
}

/// Path data for the outline of each run of squares in a direction.
#[inline]
fn strips(canvas: &Canvas<'_>, squares: CellSet, direction: Direction) -> String {
    let mut data = String::new();
    for [first, last] in runs(canvas, squares, direction) {
        let (left, right) = (first.x.min(last.x) - UNIT / 2, first.x.max(last.x) + UNIT / 2);
        let (top, bottom) = (first.y.min(last.y) - UNIT / 2, first.y.max(last.y) + UNIT / 2);
        put!(data, "M{left} {top}H{right}V{bottom}H{left}z");
    }
    data
}

#[inline]
fn draw_squares(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    let squares = squares(diagram);
    let ranks = strips(canvas, squares, Direction::East);
    canvas.path(Paint::Stroke(Part::Rim, 10), &ranks);
    canvas.path(Paint::Fill(Part::Board), &ranks);
    if diagram.is_chequered {
        let dark = squares.iter().filter(|cell| cell.is_dark());
        canvas.stamp(Paint::Fill(Part::DarkSquare), SQUARE, dark.collect());
    }
    tint(canvas, Part::DropZone, diagram.drop_zone);
    tint(canvas, Part::Shelter, diagram.shelters);
    for grounds in &diagram.armies {
        tint(canvas, Part::Home(grounds.army), grounds.home);
    }
    tint(canvas, Part::Rim, diagram.holes);
    canvas.path(Paint::Stroke(Part::Line, 1), &(ranks + &strips(canvas, squares, Direction::North)));
}

/// The board's cells, and where they are dark squares the light ones that touch two or more of them.
#[inline]
fn squares(diagram: &Diagram) -> CellSet {
    let board = &diagram.board;
    let is_between = |cell: &Cell| {
        let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(|(x, y)| cell.offset(x, y));
        board.grid() == Grid::DarkSquares && beside.filter(|&next| board.contains(next)).count() >= 2
    };
    board.cells() | diagram.frame.cells().filter(is_between).collect()
}

#[inline]
fn draw_goals(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    // Under `goal=either-opponent` two armies aim for each home: their shapes stand side by side.
    let (mut claimed, mut shared) = (CellSet::new(), CellSet::new());
    for grounds in &diagram.armies {
        shared |= claimed & grounds.goal;
        claimed |= grounds.goal;
    }
    let mut unmarked = shared;
    for grounds in &diagram.armies {
        let (army, goal) = (grounds.army, grounds.goal - diagram.holes);
        for &(symbol, cell) in &grounds.targets {
            draw_symbol(canvas, canvas.projection.center(cell), symbol, [Part::Men(army), Part::Sign]);
        }
        if grounds.targets.is_empty() {
            let paint = Paint::Stroke(Part::Men(army), 2);
            canvas.stamp(paint, shape(army), goal - shared);
            for cell in goal & shared {
                // They shrink, so that a man hides both.
                let at = canvas.projection.center(cell).moved(if unmarked.remove(cell) { -7 } else { 7 }, 0);
                canvas.open("path", paint);
                put!(canvas.out, " transform=\"translate({at})scale(.8)\" d=\"M0 0{}\"/>", shape(army));
            }
        }
    }
}

/// Draws an element for each cell. It takes the clicks, and holds the ring of a highlight.
#[inline]
pub(super) fn draw_cells(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    let shape = if diagram.board.grid().is_hexagonal() { HEXAGON } else { SQUARE };
    let radius = if diagram.has_symbols() { "20.5" } else { "18.5" };
    let classes = [
        (diagram.holes, "hole"),
        (diagram.shelters, "shelter"),
        (diagram.drop_zone, "drop-zone"),
        (diagram.path.iter().copied().collect(), "on-path"),
        (diagram.highlighted, "highlighted"),
    ];
    for light in squares(diagram) - diagram.board.cells() {
        let at = canvas.projection.center(light);
        put!(canvas.out, "<path data-light-square=\"{light}\" d=\"M{at}{SQUARE}\"/>");
    }
    put!(canvas.out, "\n<g class=\"jr-cells\" pointer-events=\"fill\" stroke-width=\"3\">");
    // In reading order, which a keyboard follows.
    for &cell in diagram.board.by_index() {
        let at = canvas.projection.center(cell);
        put!(canvas.out, "\n<g class=\"jr-cell");
        for (_, class) in classes.iter().filter(|(cells, _)| cells.contains(cell)) {
            put!(canvas.out, " jr-{class}");
        }
        put!(canvas.out, "\" data-cell=\"{cell}\" data-x=\"{}\" data-y=\"{}\"", at.x, at.y);
        list_armies(canvas, diagram, cell, "home", |grounds| grounds.home);
        list_armies(canvas, diagram, cell, "goal", |grounds| grounds.goal);
        put!(
            canvas.out,
            " transform=\"translate({at})\"><path d=\"M0 0{shape}\"/><circle r=\"{radius}\" fill=\"none\""
        );
        if diagram.highlighted.contains(cell) {
            put!(canvas.out, " stroke=\"{}\"", canvas.theme.color(Part::Highlight));
        }
        put!(canvas.out, "/></g>");
    }
    canvas.end();
}

/// Writes an attribute with the armies whose area holds the cell, if there are any.
#[inline]
fn list_armies(canvas: &mut Canvas<'_>, diagram: &Diagram, cell: Cell, name: &str, area: fn(&Grounds) -> CellSet) {
    let mut owners = diagram.armies.iter().filter(|grounds| area(grounds).contains(cell));
    if let Some(first) = owners.next() {
        put!(canvas.out, " data-{name}=\"{}", first.army);
        owners.for_each(|next| put!(canvas.out, " {}", next.army));
        put!(canvas.out, "\"");
    }
}

#[inline]
pub(super) fn draw_labels(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    let (projection, frame) = (canvas.projection, diagram.frame);
    put!(canvas.out, "<g class=\"jr-labels\" font-size=\"{LABEL_SIZE}\" aria-hidden=\"true\">");
    canvas.open("g", Paint::Fill(Part::Label));
    put!(canvas.out, ">");
    if diagram.board.grid().is_hexagonal() {
        // Each level row stands between the names of its ends. Unless the board is turned, the rows are its ranks.
        let centers = Vec::from_iter(diagram.board.cells().iter().map(|cell| projection.center(cell)));
        for (cell, at) in diagram.board.cells().iter().zip(&centers) {
            for &side in &[-1, 1] {
                if !centers.iter().any(|other| (other.y - at.y).abs() <= 1 && (other.x - at.x) * side > 0) {
                    let name = cell.to_string();
                    canvas.word(at.moved(side * (35 + 5 * name.len() as i32), 0), &name);
                }
            }
        }
    } else {
        let east = projection.east();
        let north = Pixel { x: east.y, y: -east.x };
        let mut label = |file, rank, way, distance, word: &str| {
            if let Some(cell) = Cell::new(file, rank) {
                canvas.word(projection.center(cell).along(way, distance), word);
            }
        };
        for &(end_file, end_rank, distance) in &[(frame.left, frame.bottom, -40), (frame.right, frame.top, 40)] {
            for rank in frame.ranks() {
                label(end_file, rank, east, distance, &(rank + 1).to_string());
            }
            for file in frame.files() {
                label(file, end_rank, north, distance, file_letter(file).encode_utf8(&mut [0; 4]));
            }
        }
    }
    canvas.end();
    canvas.end();
}
