//! The men, and what tells them apart.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::canvas::{Canvas, DOT, Paint};
use crate::board::Cell;
use crate::diagram::Diagram;
use crate::game::Army;
use crate::rules::{Emblem, Symbol};

const WHITE: &str = "#fff";
const DIAMETER: i32 = 32;

/// An army's looks.
#[derive(Clone, Copy)]
pub(super) struct Livery {
    pub color: &'static str,
    pub tint: &'static str,
    /// Path data, relative to the cell's centre.
    pub shape: &'static str,
}

const CIRCLE: Livery = Livery { color: "#1b7a45", tint: "#bcdcb0", shape: "m0-6a6 6 0 1 0 .1 0z" };
const TRIANGLE: Livery = Livery { color: "#c4342b", tint: "#f5c0ae", shape: "m0-8 7 13h-14z" };
const SQUARE: Livery = Livery { color: "#2260b8", tint: "#bfd3ea", shape: "m-6-6h12v12h-12z" };
const CROSS: Livery = Livery { color: "#a86400", tint: "#f7d77e", shape: "m-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z" };
const DIAMOND: Livery = Livery { color: "#8440a8", tint: "#dfc4e2", shape: "m0-9 6 9-6 9-6-9z" };
const BAR: Livery = Livery { color: "#333c44", tint: "#c9cbc6", shape: "m-8-3h16v6h-16z" };
const WEDGE: Livery = Livery { color: "#00777f", tint: "#b2e0dc", shape: "m0 8 7-13h-14z" };
const HOURGLASS: Livery = Livery { color: "#c2307f", tint: "#f7c6dc", shape: "m-6-7h12l-12 14h12z" };

impl Livery {
    pub fn of(army: Army) -> Self {
        const ALL: [Livery; 8] = [CIRCLE, TRIANGLE, SQUARE, CROSS, DIAMOND, BAR, WEDGE, HOURGLASS];
        ALL[army.index() % ALL.len()]
    }
}

/// Salta's star, moon and sun, to the left of the cell's centre.
const EMBLEMS: [&str; 3] = [
    "m-5-8 2 5.5h5.5l-4.5 3.5 2 6-5-3.5-5 3.5 2-6-4.5-3.5h5.5z",
    "m-1-6a6.5 6.5 0 1 0 0 12 7 7 0 0 1 0-12",
    "m-9 0a4 4 0 0 0 8 0 4 4 0 0 0-8 0",
];
const SUN_RAYS: &str = "m-5-7v1m0 12v1m-7-7h1m12 0h1m-12-5 .7.7m8.6 8.6.7.7m-10 0 .7-.7m8.6-8.6.7-.7";

pub(super) fn draw(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    for grounds in &diagram.armies {
        let livery = Livery::of(grounds.army);
        let men = diagram.men.iter().filter(|(_, man)| man.army == grounds.army);
        let cells = men.clone().map(|&(cell, _)| cell);
        let symbols = men.filter_map(|&(cell, man)| Some((man.symbol?, cell)));
        if grounds.targets.is_empty() {
            canvas.stamp(Paint::Stroke(livery.color, DIAMETER), DOT, cells.clone());
            canvas.stamp(Paint::Fill(WHITE), livery.shape, cells);
            continue;
        }
        canvas.stamp(Paint::Stroke(livery.color, DIAMETER + 4), DOT, cells.clone());
        let is_hollow = grounds.army != Army::new(0);
        if is_hollow {
            canvas.stamp(Paint::Stroke(WHITE, DIAMETER - 2), DOT, cells);
        }
        draw_symbols(canvas, if is_hollow { livery.color } else { WHITE }, symbols);
    }
}

/// Draws each of Salta's symbols as its emblem and its number.
pub(super) fn draw_symbols(
    canvas: &mut Canvas<'_>,
    color: &'static str,
    symbols: impl Iterator<Item = (Symbol, Cell)>,
) {
    let placed = Vec::from_iter(symbols.map(|(symbol, cell)| (symbol, canvas.spot(cell))));
    let emblems = placed.iter().map(|(symbol, at)| format!("M{at}{}", EMBLEMS[symbol.emblem() as usize]));
    canvas.path(Paint::Fill(color), &String::from_iter(emblems));
    let suns = placed.iter().filter(|(symbol, _)| symbol.emblem() == Emblem::Sun);
    canvas.path(Paint::Stroke(color, 1), &String::from_iter(suns.map(|(_, at)| format!("M{at}{SUN_RAYS}"))));
    canvas.words(color, 15, placed.iter().map(|(symbol, at)| (at.moved(8, 0), symbol.number().to_string())));
}
