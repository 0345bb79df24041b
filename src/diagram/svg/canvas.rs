//! Writes SVG elements in the colours of a theme.

use alloc::string::String;
use core::fmt::{self, Display, Write};

use super::projection::{Projection, Spot};
use crate::board::CellSet;
use crate::diagram::theme::{PARTS, Part, Theme};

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
            put!(data, "M{}{shape}", self.projection.spot(cell));
        }
        self.path(paint, &data);
    }

    /// Begins a group of [`word`](Self::word)s of one colour and size. A screen reader skips them, since the title and the
    /// description say the same.
    #[inline]
    pub fn begin_words(&mut self, part: Part, size: i32) {
        self.open("g", Paint::Fill(part));
        put!(self.out, " font-size=\"{size}\" aria-hidden=\"true\">");
    }

    /// Writes a word of the group's size, centred on a spot.
    #[inline]
    pub fn word(&mut self, at: Spot, size: i32, word: &str) {
        put!(self.out, "<text x=\"{}\" y=\"{}\">{}</text>", at.x, at.y + size * 7 / 20, Escaped(word));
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
