//! The diagram as SVG. It has no `id`, and its style sheet reaches only pictures of the same theme, so that many can
//! share a page.

mod board;
mod canvas;
mod men;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use self::canvas::{Canvas, Escaped, Paint, Pixel, Projection, below, draw_lines, put, wrapped};
use super::{Diagram, Part, Theme, printable_lines};
use crate::board::text::Joined;
use crate::board::{Cell, Point};
use crate::game::Army;

/// The words under the board, broken into lines that fit.
struct Footer {
    /// The lines for each beat of an animation. They share one place, above the caption.
    beats: Vec<Vec<String>>,
    caption: Vec<String>,
    caption_top: i32,
    /// The size of the whole picture.
    size: Pixel,
}

/// # SVG
impl Diagram {
    /// The diagram as an SVG image, for a file of its own or to put inline in HTML. A cell is 40 pixels wide. Each cell
    /// and each man is an element that a page can style and script: see [`guide::boards`](crate::guide::boards).
    ///
    /// Each army has a colour and a shape, which repeat after eight armies. Its men are marked with the shape, its home
    /// has a tint of the colour, and the empty cells of its goal show the shape in outline. In Salta the first army's
    /// men are solid and the second's hollow, and a target shows its man's symbol. Shelters are drawn as huts, holes
    /// are crossed out, highlighted cells have a ring, and the path is an arrow. The title, for screen readers, is the
    /// caption. Without a caption it is the rules.
    ///
    /// ```
    /// use jumprace::{Diagram, Game, Halma};
    ///
    /// let game = Halma::default();
    /// let svg = Diagram::new(&game, &game.start()).caption("Green & red").svg();
    /// assert!(svg.starts_with("<svg ") && svg.contains("<title>Green &amp; red</title>"));
    /// ```
    #[inline]
    pub fn svg(&self) -> String {
        let projection = Projection::of(self);
        let (footer, mut canvas) = (self.footer(&projection), Canvas::new(projection, &self.theme));
        let Pixel { x: width, y: height } = footer.size;
        if self.labels || !footer.caption.is_empty() || self.replay.is_some() {
            canvas.open("rect", Paint::Fill(Part::Background));
            put!(canvas.out, " width=\"{width}\" height=\"{height}\" rx=\"12\"/>");
        }
        board::draw_ground(&mut canvas, self);
        if self.labels {
            board::draw_labels(&mut canvas, self);
        }
        draw_lines(&mut canvas, &footer.caption, footer.caption_top);
        board::draw_cells(&mut canvas, self);
        if let Some(replay) = &self.replay {
            men::draw_replay(&mut canvas, self, replay, &footer.beats, projection.bottom());
        } else {
            for &(cell, man) in &self.men {
                men::begin_man(&mut canvas, "man", man, Some(cell));
                canvas.end();
            }
        }
        men::draw_arrow(&mut canvas, self, &self.path, self.men.iter().map(|&(cell, _)| cell).collect());
        let scope = canvas.scope();
        // What all elements inherit is set on a group, since a page's rules for `svg` would override it on the root.
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"jumprace {scope}\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n<desc>{}</desc>\n\
             <style>{}</style>\n<g fill=\"none\" stroke=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             font-family=\"sans-serif\" text-anchor=\"middle\" pointer-events=\"none\">\n{}\n</g>\n</svg>\n",
            Escaped(&self.title()),
            Escaped(&self.described()),
            canvas.style_sheet(&scope),
            canvas.out,
        )
    }

    /// The colours of the SVG. By default they are [`Theme::LIGHT`].
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Turns the SVG so that an army's home is at the bottom, or at the bottom left if it is a corner of a square
    /// board. The cells keep their names, and words stay upright. An army with no home, as in Conspirators, leaves the
    /// board as it is. The text is never turned.
    #[inline]
    pub fn seat(self, army: Army) -> Self {
        Self { seat: Some(army), ..self }
    }

    /// Replaces the SVG's description, which screen readers speak. By default it gives the rules and the position as
    /// text. As with a [`caption`](Self::caption), it is safe to pass text that a user typed.
    pub fn description(self, description: impl core::fmt::Display) -> Self {
        Self { description: Some(format!("{description}")), ..self }
    }

    /// The centre of a cell in the SVG, or `None` off the board. It is in the pixels of the `viewBox`, so it changes
    /// with [`seat`](Self::seat) and [`labels`](Self::labels).
    ///
    /// ```
    /// use jumprace::{Army, Diagram, Game, Point, Ugolki, cell};
    ///
    /// let game = Ugolki::default();
    /// let diagram = Diagram::new(&game, &game.start()).labels(false).seat(Army::new(1));
    /// assert_eq!(diagram.svg_size(), Point { x: 344.0, y: 344.0 });
    /// assert_eq!(diagram.svg_center(cell!("a1")), Some(Point { x: 312.0, y: 32.0 }));
    /// assert_eq!(diagram.svg_cell_at(Point { x: 20.0, y: 320.0 }), Some(cell!("h8")));
    /// ```
    #[inline]
    pub fn svg_center(&self, cell: Cell) -> Option<Point> {
        self.board.contains(cell).then(|| point(Projection::of(self).center(cell)))
    }

    /// The cell that a click on this point of the SVG's `viewBox` would hit, if any.
    #[inline]
    pub fn svg_cell_at(&self, point: Point) -> Option<Cell> {
        Projection::of(self).cell_at(point)
    }

    /// The width and the height of the SVG and of its `viewBox`, which starts at 0, 0.
    #[inline]
    pub fn svg_size(&self) -> Point {
        point(self.footer(&Projection::of(self)).size)
    }

    #[inline]
    fn footer(&self, projection: &Projection<'_>) -> Footer {
        let (Pixel { x: width, y: height }, mut beats, mut caption) = (projection.size, Vec::new(), Vec::new());
        let mut caption_top = projection.bottom();
        if let Some(replay) = &self.replay {
            for line in &replay.lines() {
                let lines = wrapped(line, width);
                caption_top = caption_top.max(below(projection.bottom(), lines.len()));
                beats.push(lines);
            }
        }
        for line in &self.caption {
            caption.append(&mut wrapped(line, width));
        }
        let bottom = below(caption_top, caption.len());
        let padding = if bottom > projection.bottom() { 8 } else { 0 };
        Footer { beats, caption, caption_top, size: Pixel { x: width, y: height.max(bottom + padding) } }
    }

    #[inline]
    fn title(&self) -> String {
        let caption = self.caption.join(" ");
        if caption.trim().is_empty() { self.rules.clone() } else { caption }
    }

    #[inline]
    fn described(&self) -> String {
        let description = self.description.clone().unwrap_or_else(|| {
            let mut description = format!("{}: {}", self.rules, self.setup);
            if !self.path.is_empty() {
                put!(description, "; path {}", Joined(&self.path, "-"));
            }
            if !self.highlighted.is_empty() {
                put!(description, "; highlighted {}", Joined(self.highlighted, ","));
            }
            if let Some(replay) = &self.replay {
                put!(description, "; played up to ply {}{}", replay.plies.len(), replay.tags);
            }
            description
        });
        printable_lines(&description).join(" ")
    }
}

fn point(Pixel { x, y }: Pixel) -> Point {
    Point { x: x as f32, y: y as f32 }
}
