//! The labels and the caption, which stand on the background.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::canvas::Canvas;
use super::projection::Spot;
use crate::board::Cell;
use crate::diagram::{Diagram, Part, file_letter};

const LABEL_SIZE: i32 = 14;
const CAPTION_SIZE: i32 = 20;
const LINE_HEIGHT: i32 = 26;

#[inline]
pub(super) fn draw_labels(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    let (projection, frame) = (canvas.projection, diagram.frame);
    canvas.begin_words(Part::Label, LABEL_SIZE);
    if diagram.board.grid().is_hexagonal() {
        // Each level row stands between the names of its ends. Unless the board is turned, the rows are its ranks.
        let spots = Vec::from_iter(diagram.board.cells().iter().map(|cell| projection.spot(cell)));
        for (cell, at) in diagram.board.cells().iter().zip(&spots) {
            for &side in &[-1, 1] {
                if !spots.iter().any(|other| (other.y - at.y).abs() <= 1 && (other.x - at.x) * side > 0) {
                    let name = cell.to_string();
                    canvas.word(at.moved(side * (35 + 5 * name.len() as i32), 0), LABEL_SIZE, &name);
                }
            }
        }
    } else {
        let east = projection.east();
        let north = Spot { x: east.y, y: -east.x };
        let mut label = |file, rank, way, distance, word: &str| {
            if let Some(cell) = Cell::new(file, rank) {
                canvas.word(projection.spot(cell).along(way, distance), LABEL_SIZE, word);
            }
        };
        for &(end_file, end_rank, distance) in &[(frame.left, frame.bottom, -40), (frame.right, frame.top, 40)] {
            for rank in frame.ranks() {
                label(end_file, rank, east, distance, &(rank + 1).to_string());
            }
            for file in frame.files() {
                label(file, end_rank, north, distance, file_letter(file).encode_utf8(&mut [0; 4]));
            }
        }
    }
    canvas.end();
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
            let at = Spot { x: canvas.projection.size.x / 2, y: below(top, index) + LINE_HEIGHT / 2 };
            canvas.word(at, CAPTION_SIZE, line);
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
