//! Where each cell lies in the picture, in whole pixels, and how shapes and words are written in a theme's colours.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use crate::board::{Board, Cell, CellSet, HEXAGONAL_PITCH as SINE_60, Point};
use crate::diagram::Diagram;
use crate::diagram::theme::{PARTS, Part, Theme};

/// The pixels between two cells of a rank.
pub(super) const UNIT: i32 = 40;

/// The room round the board without labels, and with them.
const MARGINS: [i32; 2] = [12, 52];

const CAPTION_SIZE: i32 = 20;
const LINE_HEIGHT: i32 = 26;

/// Each way to turn a board, as its cosine and sine.
const SIXTHS: &[[f32; 2]] =
    &[[1.0, 0.0], [0.5, SINE_60], [-0.5, SINE_60], [-1.0, 0.0], [-0.5, -SINE_60], [0.5, -SINE_60]];
const QUARTERS: &[[f32; 2]] = &[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

/// A pixel, or the way from one to another.
#[derive(Clone, Copy, Default)]
pub(super) struct Pixel {
    pub x: i32,
    pub y: i32,
}

impl Pixel {
    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    #[inline]
    pub fn way_to(self, other: Self) -> Self {
        other.moved(-self.x, -self.y)
    }

    #[inline]
    pub fn length(self) -> i32 {
        (self.x * self.x + self.y * self.y).isqrt()
    }

    /// The pixel that lies so far from this one along a way.
    #[inline]
    pub fn along(self, way: Self, distance: i32) -> Self {
        let length = way.length().max(1);
        self.moved(way.x * distance / length, way.y * distance / length)
    }
}

impl Display for Pixel {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Projection<'a> {
    board: &'a Board,
    turn: [f32; 2],
    /// The least `x` and `y` of a cell in the turned plane.
    least: Point,
    margin: i32,
    /// The size of the board with its margin.
    pub size: Pixel,
}

impl<'a> Projection<'a> {
    #[inline]
    pub fn of(diagram: &'a Diagram) -> Self {
        let (board, margin) = (&diagram.board, MARGINS[usize::from(diagram.labels)]);
        let seated = diagram.armies.iter().find(|grounds| Some(grounds.army) == diagram.seat);
        let turn = turn_towards(board, seated.map_or(CellSet::new(), |grounds| grounds.home));
        let [least, most] = bounds(board, turn);
        let size = Pixel { x: pixels(most.x - least.x), y: pixels(most.y - least.y) };
        Self { board, turn, least, margin, size: size.moved(UNIT + 2 * margin, UNIT + 2 * margin) }
    }

    /// The centre of a cell, or of a light square among the cells.
    #[inline(never)]
    pub fn center(&self, cell: Cell) -> Pixel {
        let (center, edge) = (turned(self.board.center(cell), self.turn), self.margin + UNIT / 2);
        Pixel { x: edge + pixels(center.x - self.least.x), y: edge + pixels(center.y - self.least.y) }
    }

    /// The way from a cell to the next of its rank.
    #[inline]
    pub fn east(&self) -> Pixel {
        Pixel { x: pixels(self.turn[0]), y: pixels(self.turn[1]) }
    }

    /// Where the words under the board begin. A honeycomb has no labels beneath it.
    #[inline]
    pub fn bottom(&self) -> i32 {
        if self.board.grid().is_hexagonal() { self.size.y - self.margin + MARGINS[0] } else { self.size.y }
    }

    /// The cell whose square or hexagon holds a point.
    #[inline]
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for cell in self.board.cells() {
            let pixel = self.center(cell);
            let (x, y) = ((point.x - pixel.x as f32).abs(), (point.y - pixel.y as f32).abs());
            let height = if self.board.grid().is_hexagonal() { 23.0 - x * 11.0 / 20.0 } else { 20.0 };
            if x <= 20.0 && y <= height && x * x + y * y < least {
                (nearest, least) = (Some(cell), x * x + y * y);
            }
        }
        nearest
    }
}

/// A length of the board's plane, to the nearest pixel.
#[inline]
fn pixels(length: f32) -> i32 {
    (length * UNIT as f32 + 0.5_f32.copysign(length)) as i32
}

fn turned(Point { x, y }: Point, [cosine, sine]: [f32; 2]) -> Point {
    Point { x: x * cosine - y * sine, y: x * sine + y * cosine }
}

/// The top left and the bottom right of the cells' centres.
#[inline(never)]
fn bounds(board: &Board, turn: [f32; 2]) -> [Point; 2] {
    let (mut least, mut most) = (Point { x: f32::MAX, y: f32::MAX }, Point { x: f32::MIN, y: f32::MIN });
    for cell in board.cells() {
        let Point { x, y } = turned(board.center(cell), turn);
        (least, most) = (Point { x: least.x.min(x), y: least.y.min(y) }, Point { x: most.x.max(x), y: most.y.max(y) });
    }
    [least, most]
}

/// The turn that brings a home to the bottom. On squares a home in a corner goes to the bottom left.
#[inline]
fn turn_towards(board: &Board, home: CellSet) -> [f32; 2] {
    let (turns, leftwards) = if board.grid().is_hexagonal() { (SIXTHS, 0.0) } else { (QUARTERS, 0.9) };
    let ([least, most], mut way) = (bounds(board, turns[0]), Point::default());
    for cell in home {
        let Point { x, y } = board.center(cell);
        way = Point { x: way.x + x - (least.x + most.x) / 2.0, y: way.y + y - (least.y + most.y) / 2.0 };
    }
    let (mut best, mut lowest) = (turns[0], f32::MIN);
    for &turn in turns {
        let Point { x, y } = turned(way, turn);
        // Rounding must not break a tie.
        if y - leftwards * x > lowest + 0.01 {
            (best, lowest) = (turn, y - leftwards * x);
        }
    }
    best
}

/// Adds formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)+) => { $crate::diagram::svg::canvas::append(&mut $text, format_args!($($format)+)) };
}
pub(super) use put;

#[inline(never)]
pub(super) fn append(text: &mut String, more: fmt::Arguments<'_>) {
    let _ = text.write_fmt(more);
}

/// How a path is painted.
#[derive(Clone, Copy)]
pub(super) enum Paint {
    Fill(Part),
    /// A colour and a width, with round ends: so a line of no length is a disc.
    Stroke(Part, i32),
}

/// The shape that [`Paint::Stroke`] makes a disc of.
pub(super) const DOT: &str = "h0";

const PROPERTIES: [&str; 2] = ["fill", "stroke"];

pub(super) struct Canvas<'a> {
    pub projection: Projection<'a>,
    pub theme: &'a Theme,
    pub out: String,
    /// For each part, which of the [`PROPERTIES`] have been given its colour.
    used: [[bool; 2]; PARTS.len()],
}

impl<'a> Canvas<'a> {
    #[inline]
    pub fn new(projection: Projection<'a>, theme: &'a Theme) -> Self {
        Self { projection, theme, out: String::new(), used: [[false; 2]; PARTS.len()] }
    }

    /// Begins an element's tag. Its colour is an attribute, which every viewer knows, and a class, for the style sheet.
    #[inline]
    pub fn open(&mut self, element: &str, paint: Paint) {
        let (part, property) = match paint {
            Paint::Fill(part) => (part, 0),
            Paint::Stroke(part, _) => (part, 1),
        };
        self.used[part.index()][property] = true;
        let (name, property, color) = (PARTS[part.index()].0, PROPERTIES[property], self.theme.color(part));
        put!(self.out, "<{element} class=\"jr-{property}-{name}\" {property}=\"{color}\"");
        if let Paint::Stroke(_, width) = paint {
            put!(self.out, " stroke-width=\"{width}\" fill=\"none\"");
        }
    }

    #[inline]
    pub fn path(&mut self, paint: Paint, data: &str) {
        if !data.is_empty() {
            self.open("path", paint);
            put!(self.out, " d=\"{data}\"/>");
        }
    }

    /// Draws a shape, given as relative path data, on each of the cells.
    #[inline]
    pub fn stamp(&mut self, paint: Paint, shape: &str, cells: CellSet) {
        let mut data = String::new();
        for cell in cells {
            put!(data, "M{}{shape}", self.projection.center(cell));
        }
        self.path(paint, &data);
    }

    /// Begins a group of [`word`](Self::word)s of one colour and size. A screen reader skips them, since the title and
    /// the description say the same.
    #[inline]
    pub fn begin_words(&mut self, part: Part, size: i32) {
        self.open("g", Paint::Fill(part));
        put!(self.out, " font-size=\"{size}\" aria-hidden=\"true\">");
    }

    /// Writes a word, centred on a pixel at whatever size a page gives it.
    #[inline]
    pub fn word(&mut self, at: Pixel, word: &str) {
        put!(self.out, "<text x=\"{}\" y=\"{}\" dy=\".35em\">{}</text>", at.x, at.y, Escaped(word));
    }

    /// Ends a group.
    #[inline]
    pub fn end(&mut self) {
        put!(self.out, "</g>");
    }

    /// A class that pictures share only if they have the same theme, and so the same rules of style.
    #[inline]
    pub fn scope(&self) -> String {
        // FNV-1a.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        for color in &self.theme.0 {
            let [red, green, blue] = color.0.unwrap_or_default();
            for byte in [color.0.is_some().into(), red, green, blue] {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
        alloc::format!("jr-{:012x}", hash >> 16)
    }

    /// The rules that let a page set colours by variables, and mark cells by classes. A viewer that knows no variables
    /// skips them all, and `:where` lets any rule of the page win over them.
    #[inline]
    pub fn style_sheet(&self, scope: &str) -> String {
        let mut rules = String::new();
        put!(rules, "@supports(--a:0){{:where(.{scope}){{-webkit-user-select:none;user-select:none}}");
        for (index, (name, ..)) in PARTS.iter().enumerate() {
            for (property, _) in PROPERTIES.iter().zip(self.used[index]).filter(|&(_, is_used)| is_used) {
                let color = self.theme.0[index];
                put!(rules, ":where(.{scope} .jr-{property}-{name}){{{property}:var(--jr-{name},{color})}}");
            }
        }
        let color = self.theme.color(Part::Highlight);
        put!(
            rules,
            ":where(.{scope} .jr-cell circle){{stroke:none}}\
             :where(.{scope} .jr-highlighted circle,.{scope} .jr-selected circle){{stroke:var(--jr-highlight,{color})}}\
             :where(.{scope} .jr-selected){{fill:var(--jr-highlight,{color});fill-opacity:.5}}}}"
        );
        rules
    }
}

/// Text as the content of an element.
pub(super) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => f.write_char(character),
        })
    }
}

/// Where so many lines end, if they begin at `top`.
#[inline]
pub(super) fn below(top: i32, lines: usize) -> i32 {
    top + lines.min(1 << 24) as i32 * LINE_HEIGHT
}

/// Writes lines under the board, from `top` down.
#[inline]
pub(super) fn draw_lines(canvas: &mut Canvas<'_>, lines: &[String], top: i32) {
    if !lines.is_empty() {
        canvas.begin_words(Part::Label, CAPTION_SIZE);
        for (index, line) in lines.iter().enumerate() {
            let at = Pixel { x: canvas.projection.size.x / 2, y: below(top, index) + LINE_HEIGHT / 2 };
            canvas.word(at, line);
        }
        canvas.end();
    }
}

/// Breaks a line between words, and inside any word that is wider than the picture.
#[inline]
pub(super) fn wrapped(text: &str, width: i32) -> Vec<String> {
    let fits = |line: &str| line.trim_end().chars().map(advance).sum::<i32>() <= width;
    let (mut lines, mut line) = (Vec::new(), String::new());
    for character in text.chars() {
        if character == ' ' && (line.is_empty() || line.ends_with(' ')) {
            continue;
        }
        line.push(character);
        while !fits(&line) {
            let last = line.char_indices().next_back().map_or(0, |(index, _)| index);
            let rest = line.split_off(line[..last].rfind([' ', ',']).map_or(last, |index| index + 1));
            lines.push(core::mem::replace(&mut line, rest));
        }
    }
    lines.push(line);
    lines.iter().map(|line| line.trim_end().to_string()).collect()
}

/// A generous guess at a character's width, since the reader's font is not known.
#[inline]
fn advance(character: char) -> i32 {
    let percent = match character {
        ' ' | ',' | '.' | ':' | '-' | 'i' | 'j' | 'l' | 'f' | 'r' | 't' => 42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 100,
        'a'..='z' | '0'..='9' => 65,
        ..'\u{1100}' => 85,
        _ => 125,
    };
    (CAPTION_SIZE * percent + 99) / 100
}
