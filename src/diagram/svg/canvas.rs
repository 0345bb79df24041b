//! Writes SVG elements, in whole pixels.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Write};
use core::iter::successors;

use crate::board::{Board, Cell, CellSet, Direction};

/// The pixels between two cells of a rank.
pub(super) const UNIT: i32 = 40;

/// A length of the board's plane, which is never negative, to the nearest pixel.
pub(super) fn pixels(length: f32) -> i32 {
    (length * UNIT as f32 + 0.5) as i32
}

/// A pixel, or the way from one to another.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    pub fn way_to(self, other: Self) -> Self {
        other.moved(-self.x, -self.y)
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// How a path is painted.
#[derive(Clone, Copy)]
pub(super) enum Paint {
    Fill(&'static str),
    /// A colour and a width, with round ends: so a line of no length is a disc.
    Stroke(&'static str, i32),
}

/// The shape that [`Paint::Stroke`] makes a disc of.
pub(super) const DOT: &str = "h0";

pub(super) struct Canvas<'a> {
    board: &'a Board,
    /// Where the corner of the board's plane lies.
    origin: Spot,
    elements: String,
}

impl<'a> Canvas<'a> {
    pub fn new(board: &'a Board, origin: Spot) -> Self {
        Self { board, origin, elements: String::new() }
    }

    pub fn finish(self) -> String {
        self.elements
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let center = self.board.center(cell);
        self.origin.moved(pixels(center.x), pixels(center.y))
    }

    pub fn path(&mut self, paint: Paint, data: &str) {
        let paint = match paint {
            _ if data.is_empty() => return,
            Paint::Fill(color) => format!("fill=\"{color}\""),
            Paint::Stroke(color, width) => format!("stroke=\"{color}\" stroke-width=\"{width}\""),
        };
        self.elements += &format!("<path {paint} d=\"{data}\"/>\n");
    }

    /// Draws a shape, given as relative path data, on each of the cells.
    pub fn stamp(&mut self, paint: Paint, shape: &str, cells: impl IntoIterator<Item = Cell>) {
        let data = String::from_iter(cells.into_iter().map(|cell| format!("M{}{shape}", self.spot(cell))));
        self.path(paint, &data);
    }

    /// The ends of each unbroken line of `cells` in a direction.
    fn runs(&self, cells: CellSet, direction: Direction) -> impl Iterator<Item = (Spot, Spot)> {
        let next = move |cell, direction: Direction| direction.walk(cell, 1).filter(|&next| cells.contains(next));
        let last = move |first| successors(Some(first), |&cell| next(cell, direction)).last().unwrap_or(first);
        let firsts = cells.iter().filter(move |&cell| next(cell, direction.opposite()).is_none());
        firsts.map(move |first| (self.spot(first), self.spot(last(first))))
    }

    /// Path data for the lines that join the cells of a honeycomb. A wide stroke of them covers the cells.
    pub fn web(&self, cells: CellSet) -> String {
        let slanting = [Direction::North, Direction::NorthWest].map(|direction| self.runs(cells, direction));
        let slanting = slanting.into_iter().flatten().filter(|(first, last)| first.y != last.y);
        self.runs(cells, Direction::East).chain(slanting).map(|(first, last)| format!("M{first} {last}")).collect()
    }

    /// Path data for whole squares, as a rectangle for each run. `end` follows its third side.
    pub fn rectangles(&self, cells: CellSet, end: &str) -> String {
        let rectangle = |(first, last): (Spot, Spot)| {
            let width = last.x - first.x + UNIT;
            format!("M{}h{width}v{UNIT}h-{width}{end}", first.moved(-UNIT / 2, -UNIT / 2))
        };
        self.runs(cells, Direction::East).map(rectangle).collect()
    }

    /// Colours whole squares. Not by strokes with square ends, which some viewers drop when they have no length.
    pub fn tint_squares(&mut self, color: &'static str, cells: CellSet) {
        self.path(Paint::Fill(color), &self.rectangles(cells, ""));
    }

    /// Writes words of one colour and size, each centred on its spot.
    pub fn words(&mut self, color: &str, size: i32, words: impl IntoIterator<Item = (Spot, String)>) {
        let baseline = size * 7 / 20;
        let element = |(at, word): (Spot, String)| {
            format!("<text x=\"{}\" y=\"{}\">{}</text>", at.x, at.y + baseline, Escaped(&word))
        };
        let texts = String::from_iter(words.into_iter().map(element));
        if !texts.is_empty() {
            self.elements += &format!("<g fill=\"{color}\" font-size=\"{size}\">{texts}</g>\n");
        }
    }
}

/// Text as the content of an element.
pub(super) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => f.write_char(character),
        })
    }
}
