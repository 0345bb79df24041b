//! An element for each cell. It takes the clicks, and holds the ring of a highlight.

use super::canvas::{Canvas, put};
use super::ground::squares;
use crate::board::{Cell, CellSet};
use crate::diagram::{Diagram, Grounds, Part};

pub(super) const SQUARE: &str = "m-20-20v40h40v-40z";
/// A little too tall, since ranks lie 34 or 35 pixels apart and no gap may open.
pub(super) const HEXAGON: &str = "m0-23 20 11v24l-20 11-20-11v-24z";

#[inline]
pub(super) fn draw(canvas: &mut Canvas<'_>, diagram: &Diagram) {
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
        let at = canvas.projection.spot(light);
        put!(canvas.out, "<path data-light-square=\"{light}\" d=\"M{at}{SQUARE}\"/>");
    }
    put!(canvas.out, "\n<g class=\"jr-cells\" pointer-events=\"fill\" stroke-width=\"3\">");
    // In reading order, which a keyboard follows.
    for &cell in diagram.board.by_index() {
        let at = canvas.projection.spot(cell);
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
