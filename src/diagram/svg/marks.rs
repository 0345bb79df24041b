//! Highlights and the path, over the men.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::canvas::{Canvas, DOT, Paint, Spot, UNIT};
use crate::diagram::Diagram;

const INK: &str = "#111";
const HALO: &str = "#fff";
const HIGHLIGHT: &str = "#f07800";
const RING: &str = "m-18 0a18 18 0 0 0 36 0 18 18 0 0 0-36 0";

pub(super) fn draw(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    canvas.stamp(Paint::Stroke(HIGHLIGHT, 3), RING, diagram.highlighted);

    let mut cells = diagram.path.clone();
    cells.dedup();
    let spots = Vec::from_iter(cells.iter().map(|&cell| canvas.spot(cell)));
    let arrow = match cells[..] {
        [] => return,
        [dropped] => format!("M{}{RING}", canvas.spot(dropped)),
        [origin, ..] => arrow(&spots, diagram.man_at(origin).is_some()),
    };
    let landings = cells.iter().copied().take(cells.len() - 1).filter(|&cell| diagram.man_at(cell).is_none());
    for (color, width) in [(HALO, 6), (INK, 3)] {
        canvas.path(Paint::Stroke(color, width), &arrow);
        canvas.stamp(Paint::Stroke(color, width + 6), DOT, landings.clone());
    }
}

/// Path data through two or more spots, with a head at the last. It keeps off the middle of a man at either end.
fn arrow(spots: &[Spot], leaves_a_man: bool) -> String {
    let controls = Vec::from_iter(spots.windows(2).map(|link| control(link[0], link[1])));
    let (first, last) = (spots[0], spots[controls.len()]);
    let ahead = resized(first.way_to(controls[0]), if leaves_a_man { 13 } else { 0 });
    let back = resized(last.way_to(controls[controls.len() - 1]), 10);
    let tip = last.moved(back.x, back.y);
    let ends = spots[1..controls.len()].iter().chain([&tip]);
    let curves = String::from_iter(controls.iter().zip(ends).map(|(control, end)| format!("Q{control} {end}")));
    let barb = |side: i32| tip.moved(back.x + side * back.y * 3 / 5, back.y - side * back.x * 3 / 5);
    format!("M{}{curves}M{} {tip} {}", first.moved(ahead.x, ahead.y), barb(1), barb(-1))
}

/// The control point of a link. A step is straight, and a hop is an arc that spares the man hopped over.
fn control(from: Spot, to: Spot) -> Spot {
    let way = from.way_to(to);
    let bulge = resized(Spot { x: way.y, y: -way.x }, if length(way) > UNIT * 3 / 2 { UNIT * 3 / 4 } else { 0 });
    from.moved(way.x / 2 + bulge.x, way.y / 2 + bulge.y)
}

fn length(way: Spot) -> i32 {
    (way.x * way.x + way.y * way.y).isqrt()
}

fn resized(way: Spot, new_length: i32) -> Spot {
    let old_length = length(way).max(1);
    Spot { x: way.x * new_length / old_length, y: way.y * new_length / old_length }
}
