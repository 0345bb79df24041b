//! The diagram in ASCII.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{Diagram, file_letter};
use crate::board::Cell;
use crate::game::Army;
use crate::rules::Symbol;

/// Green, red, blue, yellow, magenta, cyan, grey and pink, as ANSI numbers them.
const ARMY_COLORS: [u8; 8] = [32, 31, 94, 33, 35, 36, 90, 95];
const TERMINAL_WIDTH: usize = 80;
const SALTA_KEY: &str = "* star  C moon  @ sun";

#[derive(Clone, Copy)]
enum Style {
    Plain,
    Faint,
    Bold,
    Man(Army),
    Ground(Army),
}

/// A line that is written from left to right.
#[derive(Default)]
struct Line {
    text: String,
    /// The columns filled, which escape codes do not add to.
    width: usize,
    ansi: bool,
}

impl Line {
    #[inline]
    fn skip_to(&mut self, column: usize) -> &mut Self {
        self.push(&" ".repeat(column.saturating_sub(self.width)), Style::Plain)
    }

    #[inline]
    fn push(&mut self, text: &str, style: Style) -> &mut Self {
        let color = |army: Army| ARMY_COLORS[army.index() % ARMY_COLORS.len()];
        self.text += &match if self.ansi { style } else { Style::Plain } {
            Style::Plain => text.to_string(),
            Style::Faint => format!("\x1b[2m{text}\x1b[0m"),
            Style::Bold => format!("\x1b[1m{text}\x1b[0m"),
            Style::Man(army) => format!("\x1b[1;{}m{text}\x1b[0m", color(army)),
            Style::Ground(army) => format!("\x1b[{}m{text}\x1b[0m", color(army)),
        };
        self.width += text.len();
        self
    }
}

impl fmt::Display for Diagram {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_lettered = self.cell_letters && self.board.grid().is_hexagonal();
        let line = if is_lettered { Self::lettered_line } else { Self::rank_line };
        let mut lines = Vec::from_iter(self.ranks().map(|(rank, cells)| line(self, rank, &cells)));
        if self.labels && !self.board.grid().is_hexagonal() {
            lines.insert(0, self.file_line());
            lines.push(self.file_line());
        }
        if self.labels && self.has_symbols() {
            lines.push(format!("{:1$}{SALTA_KEY}", "", self.column(0, 0) - 1));
        }
        lines.extend_from_slice(&self.caption);
        f.write_str(&lines.join("\n"))
    }
}

impl Diagram {
    /// Each rank from the top, with its cells, of which it may have none.
    #[inline]
    fn ranks(&self) -> impl Iterator<Item = (u8, Vec<Cell>)> {
        let cells = self.board.cells();
        self.frame.ranks().rev().map(move |rank| (rank, cells.iter().filter(|cell| cell.rank() == rank).collect()))
    }

    /// The empty files that [`Board::center`](crate::Board::center) leaves to the left of a square grid, and a diagram
    /// does not.
    #[inline]
    fn indent(&self) -> f32 {
        if self.board.grid().is_hexagonal() { 0.0 } else { self.frame.left.into() }
    }

    /// The columns that a cell takes on each side of its middle, a bracket's included.
    #[inline]
    fn reach(&self) -> usize {
        if self.has_symbols() { 2 } else { 1 }
    }

    /// The column of a cell's middle.
    #[inline]
    fn column(&self, file: u8, rank: u8) -> usize {
        let (pitch, margin) = if self.board.grid().is_hexagonal() { (4.0, 4) } else { (3.0, 3) };
        let x = Cell::new(file, rank).map_or(0.0, |cell| self.board.center(cell).x - 0.5 - self.indent());
        usize::from(self.labels) * margin + self.reach() + (x * pitch) as usize
    }

    #[inline]
    fn file_line(&self) -> String {
        let mut line = Line::default();
        for file in self.frame.files() {
            line.skip_to(self.column(file, 0)).push(&file_letter(file).to_string(), Style::Plain);
        }
        line.text
    }

    #[inline]
    fn rank_line(&self, rank: u8, cells: &[Cell]) -> String {
        let ((left_file, left), (right_file, right)) = if self.board.grid().is_hexagonal() {
            let Some((first, last)) = cells.first().zip(cells.last()) else { return String::new() };
            ((first.file(), first.to_string()), (last.file(), last.to_string()))
        } else {
            ((self.frame.left, (rank + 1).to_string()), (self.frame.right, (rank + 1).to_string()))
        };
        let mut line = Line { ansi: self.ansi, ..Line::default() };
        if self.labels {
            line.skip_to(self.column(left_file, rank) - self.reach() - 1 - left.len()).push(&left, Style::Plain);
        }
        for &cell in cells {
            let (face, style) = self.face(cell);
            line.skip_to(self.column(cell.file(), rank) - self.reach());
            match self.brackets(cell) {
                Some([open, close]) => line.push(open, Style::Bold).push(&face, style).push(close, Style::Bold),
                None => line.push(" ", Style::Plain).push(&face, style),
            };
        }
        if self.labels {
            line.skip_to(self.column(right_file, rank) + self.reach() + 2).push(&right, Style::Plain);
        }
        line.text.trim_end().to_string()
    }

    /// A rank of a honeycomb, with a letter on each cell.
    #[inline]
    fn lettered_line(&self, rank: u8, cells: &[Cell]) -> String {
        // A cell takes four columns with its brackets, and the labels three at each end. On a large diamond neighbours
        // share the column of a bracket, and the labels stand closer.
        let is_roomy = 4.0 * self.board.extent().x + 6.0 <= TERMINAL_WIDTH as f32;
        let (pitch, gap) = if is_roomy { (4.0, 1) } else { (3.0, 0) };
        let margin = if self.labels { 2 + gap } else { 0 };
        let (number, mut line) = ((rank + 1).to_string(), Line { ansi: self.ansi, ..Line::default() });
        let mut end = 0;
        for (index, &cell) in cells.iter().enumerate() {
            let start = margin + ((self.board.center(cell).x - 0.5) * pitch) as usize;
            if self.labels && index == 0 {
                line.skip_to(start - gap - number.len()).push(&number, Style::Plain);
            }
            let ((sign, _, style), brackets) = (self.sign(cell), self.brackets(cell));
            let (letter, letter_style) = match style {
                Style::Man(_) => (file_letter(cell.file()).to_ascii_uppercase(), style),
                _ => (file_letter(cell.file()), Style::Plain),
            };
            if let Some([open, _]) = brackets {
                line.skip_to(start).push(open, Style::Bold);
            }
            line.skip_to(start + 1).push(&sign.to_string(), style).push(&letter.to_string(), letter_style);
            let is_next_open = !is_roomy && cell.offset(1, 0).is_some_and(|next| self.brackets(next).is_some());
            if let Some([_, close]) = brackets.filter(|_| !is_next_open) {
                line.push(close, Style::Bold);
            }
            end = start + 4 + gap;
        }
        if self.labels && !cells.is_empty() && end + number.len() <= TERMINAL_WIDTH {
            line.skip_to(end).push(&number, Style::Plain);
        }
        line.text
    }

    #[inline]
    fn brackets(&self, cell: Cell) -> Option<[&'static str; 2]> {
        if self.highlighted.contains(cell) { Some(["[", "]"]) } else { self.path.contains(&cell).then_some(["(", ")"]) }
    }

    #[inline]
    fn face(&self, cell: Cell) -> (String, Style) {
        let (sign, symbol, style) = self.sign(cell);
        let face = match symbol {
            Some(symbol) => symbol.after(sign),
            None if self.has_symbols() => format!(" {sign} "),
            None => sign.to_string(),
        };
        (face, style)
    }

    #[inline]
    fn sign(&self, cell: Cell) -> (char, Option<Symbol>, Style) {
        if let Some(man) = self.man_at(cell) {
            let digit = char::from_digit(man.army.index() as u32 + 1, 36).unwrap_or('?');
            (digit.to_ascii_uppercase(), man.symbol, Style::Man(man.army))
        } else if self.holes.contains(cell) {
            ('#', None, Style::Plain)
        } else if let Some(grounds) = self.armies.iter().find(|grounds| grounds.goal.contains(cell)) {
            let symbol = grounds.targets.iter().find(|&&(_, target)| target == cell).map(|&(symbol, _)| symbol);
            ('+', symbol, Style::Ground(grounds.army))
        } else if let Some(grounds) = self.armies.iter().find(|grounds| grounds.home.contains(cell)) {
            (':', None, Style::Ground(grounds.army))
        } else if self.shelters.contains(cell) {
            ('+', None, Style::Plain)
        } else if self.drop_zone.contains(cell) {
            (':', None, Style::Plain)
        } else if self.labels && self.ansi && !self.cell_letters && self.board.grid().is_hexagonal() {
            (file_letter(cell.file()), None, Style::Faint)
        } else {
            ('.', None, Style::Faint)
        }
    }
}
