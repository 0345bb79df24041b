//! The diagram as SVG. It has no `id` and no style sheet, so that many can share a page, and all that looks alike is
//! one `path`, so that it is small.

mod canvas;
mod ground;
mod marks;
mod men;
mod words;

use alloc::format;
use alloc::string::String;

use self::canvas::{Canvas, Escaped, Spot};
use super::Diagram;
use crate::text::Joined;

/// The room round the board without labels, and with them.
const MARGINS: [i32; 2] = [12, 52];

impl Diagram {
    /// The diagram as an SVG image, for a file of its own or to put inline in HTML. A cell is 40 pixels wide, and the
    /// background is clear: it reads on light and dark pages.
    ///
    /// Each army has a colour and a shape, which repeat after eight armies. Its men bear the shape, its home has a tint
    /// of the colour, and the empty cells of its goal show the shape in outline. In Salta the first army's men are
    /// solid and the second's hollow, and a target shows its man's symbol. Shelters are huts, holes are dark and
    /// crossed out, highlighted cells are ringed, and the path is an arrow. The title, for screen readers, is the
    /// caption or else the rules; the description gives the position as text.
    ///
    /// ```
    /// use jumprace::{Diagram, Game, Halma};
    ///
    /// let game = Halma::default();
    /// let svg = Diagram::new(&game, &game.start()).caption("Green & red").svg();
    /// assert!(svg.starts_with("<svg ") && svg.contains("<title>Green &amp; red</title>"));
    /// ```
    pub fn svg(&self) -> String {
        let (margin, extent) = (MARGINS[usize::from(self.labels)], self.board.extent());
        let [width, height] = [extent.x - self.indent(), extent.y].map(|length| canvas::pixels(length) + 2 * margin);
        let mut canvas = Canvas::new(&self.board, Spot { x: margin - canvas::pixels(self.indent()), y: margin });
        ground::draw(&mut canvas, self);
        men::draw(&mut canvas, self);
        marks::draw(&mut canvas, self);
        if self.labels {
            words::draw_labels(&mut canvas, self);
        }
        // A hexagonal grid has no labels beneath it.
        let caption_top = if self.board.grid().is_hexagonal() { height - margin + MARGINS[0] } else { height };
        let height = height.max(words::draw_caption(&mut canvas, &self.caption, width, caption_top));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>{}</title>\n<desc>{}</desc>\n{}</svg>\n",
            Escaped(&self.title()),
            Escaped(&self.description()),
            canvas.finish(),
        )
    }

    fn title(&self) -> String {
        let caption = self.caption.join(" ");
        if caption.trim().is_empty() { self.rules.clone() } else { caption }
    }

    fn description(&self) -> String {
        let mut description = format!("{}: {}", self.rules, self.setup);
        if !self.path.is_empty() {
            description += &format!("; path {}", Joined(&self.path, "-"));
        }
        if !self.highlighted.is_empty() {
            description += &format!("; highlighted {}", Joined(self.highlighted, ","));
        }
        description
    }
}
