//! The men, and what tells them apart.

use alloc::format;
use alloc::string::ToString;

use super::canvas::{Canvas, Paint, put};
use super::projection::Spot;
use crate::board::Cell;
use crate::diagram::Part;
use crate::diagram::theme::LIVERIES;
use crate::game::Army;
use crate::rules::{Emblem, Man, Symbol};

const DIAMETER: i32 = 32;
const DISC: &str = "M0 0h0";
const NUMBER_SIZE: i32 = 15;

/// A circle, a triangle, a square, a cross, a diamond, a bar, a wedge and an hourglass.
const SHAPES: [&str; LIVERIES] = [
    "m0-6a6 6 0 1 0 .1 0z",
    "m0-8 7 13h-14z",
    "m-6-6h12v12h-12z",
    "m-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
    "m0-9 6 9-6 9-6-9z",
    "m-8-3h16v6h-16z",
    "m0 8 7-13h-14z",
    "m-6-7h12l-12 14h12z",
];

/// Salta's star, moon and sun, to the left of the cell's centre.
const EMBLEMS: [&str; 3] = [
    "m-5-8 2 5.5h5.5l-4.5 3.5 2 6-5-3.5-5 3.5 2-6-4.5-3.5h5.5z",
    "m-1-6a6.5 6.5 0 1 0 0 12 7 7 0 0 1 0-12",
    "m-9 0a4 4 0 0 0 8 0 4 4 0 0 0-8 0",
];
const SUN_RAYS: &str = "m-5-7v1m0 12v1m-7-7h1m12 0h1m-12-5 .7.7m8.6 8.6.7.7m-10 0 .7-.7m8.6-8.6.7-.7";

/// An army's shape, as path data relative to a cell's centre.
#[inline]
pub(super) fn shape(army: Army) -> &'static str {
    SHAPES[army.index() % LIVERIES]
}

/// Begins a man's group, and draws him in it. A man on no cell is there only to be animated, and is not seen.
#[inline]
pub(super) fn begin(canvas: &mut Canvas<'_>, class: &str, man: Man, cell: Option<Cell>) {
    let (army, color) = (man.army, Part::Men(man.army));
    put!(canvas.out, "\n<g class=\"jr-{class}\" data-army=\"{army}\"");
    if let Some(symbol) = man.symbol {
        put!(canvas.out, " data-symbol=\"{symbol}\"");
    }
    match cell {
        Some(cell) => {
            put!(canvas.out, " data-cell=\"{cell}\" transform=\"translate({})\">", canvas.projection.spot(cell))
        }
        None => put!(canvas.out, " opacity=\"0\">"),
    }
    let Some(symbol) = man.symbol else {
        canvas.path(Paint::Stroke(color, DIAMETER), DISC);
        return canvas.path(Paint::Fill(Part::Emblem), &format!("M0 0{}", shape(army)));
    };
    canvas.path(Paint::Stroke(color, DIAMETER + 4), DISC);
    let is_hollow = army != Army::new(0);
    if is_hollow {
        canvas.path(Paint::Stroke(Part::Emblem, DIAMETER - 2), DISC);
    }
    draw_symbol(canvas, Spot::default(), symbol, [if is_hollow { color } else { Part::Emblem }; 2]);
}

/// Draws one of Salta's symbols as its emblem and its number, each in its colour.
#[inline]
pub(super) fn draw_symbol(canvas: &mut Canvas<'_>, at: Spot, symbol: Symbol, [emblem, number]: [Part; 2]) {
    canvas.path(Paint::Fill(emblem), &format!("M{at}{}", EMBLEMS[symbol.emblem() as usize]));
    if symbol.emblem() == Emblem::Sun {
        canvas.path(Paint::Stroke(emblem, 1), &format!("M{at}{SUN_RAYS}"));
    }
    canvas.begin_words(number, NUMBER_SIZE);
    canvas.word(at.moved(8, 0), NUMBER_SIZE, &symbol.number().to_string());
    canvas.end();
}
