//! A move's path, over the men.

use alloc::string::String;

use super::canvas::{Canvas, DOT, Paint, put};
use super::projection::{Spot, UNIT};
use crate::board::{Cell, CellSet};
use crate::diagram::{Diagram, Part};

const RING: &str = "m-18 0a18 18 0 0 0 36 0 18 18 0 0 0-36 0";
const HEAD: i32 = 10;

/// How far the arrow stays from the middle of a man that it leaves, of its last cell, and of a man that it hops over.
pub(super) struct Clearance {
    start: i32,
    end: i32,
    hop: i32,
}

impl Clearance {
    /// The arrow may touch a plain man, but must leave all of a symbol to be read.
    #[inline]
    pub fn of(diagram: &Diagram) -> Self {
        if diagram.has_symbols() { Self { start: 18, end: 19, hop: 21 } } else { Self { start: 13, end: 10, hop: 15 } }
    }

    /// The control point of a link's curve. A step is straight, and a hop is an arc.
    #[inline]
    pub fn control(&self, from: Spot, to: Spot) -> Spot {
        let way = from.way_to(to);
        let bulge = if is_hop(from, to) { 2 * self.hop } else { 0 };
        from.moved(way.x / 2, way.y / 2).along(Spot { x: way.y, y: -way.x }, bulge)
    }
}

#[inline]
pub(super) fn is_hop(from: Spot, to: Spot) -> bool {
    from.way_to(to).length() > UNIT * 3 / 2
}

/// Draws a path as an arrow, or as a ring if it has one cell. It leaves a dot on each cell that has no man or symbol.
#[inline]
pub(super) fn draw(canvas: &mut Canvas<'_>, diagram: &Diagram, path: &[Cell], mut taken: CellSet) {
    let mut path = path.to_vec();
    path.dedup();
    let Some((&last, landings)) = path.split_last() else { return };
    for grounds in diagram.armies.iter().filter(|grounds| !grounds.targets.is_empty()) {
        taken |= grounds.goal;
    }
    let (clearance, mut data) = (Clearance::of(diagram), String::new());
    if landings.is_empty() {
        put!(data, "M{}{RING}", canvas.projection.spot(last));
    }
    for (index, &cell) in landings.iter().enumerate() {
        let (from, to) = (canvas.projection.spot(cell), canvas.projection.spot(path[index + 1]));
        let control = clearance.control(from, to);
        if index == 0 {
            put!(data, "M{}", from.along(from.way_to(control), if taken.contains(cell) { clearance.start } else { 0 }));
        }
        if index + 1 < landings.len() {
            put!(data, "Q{control} {to}");
        } else {
            let (tip, back) = (to.along(to.way_to(control), clearance.end), to.way_to(control));
            let barb = |side| tip.along(back, HEAD).along(Spot { x: back.y, y: -back.x }, side * HEAD * 3 / 5);
            put!(data, "Q{control} {tip}M{} {tip} {}", barb(1), barb(-1));
        }
    }
    let dots = landings.iter().copied().collect::<CellSet>() - taken;
    put!(canvas.out, "\n<g class=\"jr-path\">");
    for &(part, width) in &[(Part::Halo, 6), (Part::Path, 3)] {
        canvas.path(Paint::Stroke(part, width), &data);
        canvas.stamp(Paint::Stroke(part, width + 6), DOT, dots);
    }
    canvas.end();
}
