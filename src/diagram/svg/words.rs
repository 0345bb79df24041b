//! The labels and the caption, which stand on the page itself.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::canvas::{Canvas, Spot};
use crate::board::Cell;
use crate::diagram::{Diagram, file_letter};

/// As far from white as from near-black: a contrast of over 4 to 1 with each.
const GRAY: &str = "#797979";
const LABEL_SIZE: i32 = 14;
const CAPTION_SIZE: i32 = 20;
const LINE_HEIGHT: i32 = 26;

pub(super) fn draw_labels(canvas: &mut Canvas<'_>, diagram: &Diagram) {
    let mut labels = Vec::new();
    if diagram.board.grid().is_hexagonal() {
        for (_, cells) in diagram.ranks().filter(|(_, cells)| !cells.is_empty()) {
            for (cell, side) in [(cells[0], -1), (cells[cells.len() - 1], 1)] {
                let name = cell.to_string();
                labels.push((canvas.spot(cell).moved(side * (35 + 5 * name.len() as i32), 0), name));
            }
        }
    } else {
        let frame = diagram.frame;
        let beside = |file, rank, x, y| Cell::new(file, rank).map(|cell| canvas.spot(cell).moved(x, y));
        for line in 0..diagram.board.span() {
            for (file, rank, side) in [(frame.left, frame.bottom, -1), (frame.right, frame.top, 1)] {
                if frame.ranks().contains(&line) {
                    labels.extend(beside(file, line, side * 40, 0).map(|at| (at, (line + 1).to_string())));
                }
                if frame.files().contains(&line) {
                    labels.extend(beside(line, rank, 0, side * -38).map(|at| (at, file_letter(line).to_string())));
                }
            }
        }
    }
    canvas.words(GRAY, LABEL_SIZE, labels);
}

/// Writes the caption from `top` down, in a picture so wide, and gives where it ends.
pub(super) fn draw_caption(canvas: &mut Canvas<'_>, caption: &[String], width: i32, top: i32) -> i32 {
    let mut bottom = top;
    let place = |line| {
        bottom = bottom.saturating_add(LINE_HEIGHT);
        (Spot { x: width / 2, y: bottom - LINE_HEIGHT / 2 }, line)
    };
    canvas.words(GRAY, CAPTION_SIZE, caption.iter().flat_map(|line| wrapped(line, width)).map(place));
    bottom
}

/// Breaks a line between words, and inside any word that is wider than the picture.
fn wrapped(text: &str, width: i32) -> Vec<String> {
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
