//! From bytes to rows of symbols.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::GridError;
use super::symbols::{Meaning, Symbols, is_separator};

/// The longest text of a grid, in bytes. It has room for 200 of them to each cell of the largest board.
const MAX_LEN: usize = 64 << 10;

/// A line that holds at least one symbol.
pub(super) struct Row {
    pub line: usize,
    /// Each symbol's column and meaning.
    pub symbols: Vec<(usize, Meaning)>,
    /// The column after the last symbol.
    pub end: usize,
}

#[inline]
pub(super) fn rows(bytes: &[u8], symbols: &Symbols, separator: &str) -> Result<Vec<Row>, GridError> {
    if bytes.len() > MAX_LEN {
        return Err(GridError::new(1, 1, format!("the grid is longer than the limit of {MAX_LEN} bytes")));
    }
    let text = decode(bytes).replace("\r\n", "\n");
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').split(['\r', '\n'])) {
        rows.extend(Some(row(line, text, symbols, separator)?).filter(|row| !row.symbols.is_empty()));
    }
    Ok(rows)
}

/// Bytes that are not text become U+FFFD, so that they are refused where they stand.
#[inline]
fn decode(bytes: &[u8]) -> String {
    let join = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, join));
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

#[inline]
fn row(line: usize, mut text: &str, symbols: &Symbols, separator: &str) -> Result<Row, GridError> {
    let (mut row, mut column) = (Row { line, symbols: Vec::new(), end: 1 }, 1);
    // Whether any two symbols stand apart, and the column of the first symbol that is run into the one before it.
    let (mut has_gap, mut touching) = (false, None);
    while let Some(next) = text.chars().next() {
        if is_separator(next) {
            (text, column) = (&text[next.len_utf8()..], column + 1);
            continue;
        }
        let (len, meaning) =
            symbols.first_in(text).ok_or_else(|| GridError::new(line, column, unknown(text, symbols)))?;
        let width = text[..len].chars().count();
        if !row.symbols.is_empty() {
            has_gap |= column > row.end;
            touching = touching.or((column == row.end && width == 1).then_some(column));
        }
        row.symbols.push((column, meaning));
        row.end = column + width;
        (text, column) = match text[len..].strip_prefix(separator) {
            Some(rest) => (rest, row.end + separator.chars().count()),
            None => (&text[len..], row.end),
        };
    }
    match touching.filter(|_| has_gap) {
        Some(column) => {
            Err(GridError::new(line, column, "two symbols touch here, but others in the row stand apart".into()))
        }
        None => Ok(row),
    }
}

#[inline]
fn unknown(text: &str, symbols: &Symbols) -> String {
    let found = match text.chars().next().unwrap_or_default() {
        // A NUL betrays UTF-16 with no mark.
        '\0' | char::REPLACEMENT_CHARACTER => return "the text is not UTF-8, nor UTF-16 with a byte-order mark".into(),
        next if next.is_control() => format!("U+{:04X}", u32::from(next)),
        // It may look just like one of the symbols.
        next if !next.is_ascii() => format!("`{next}` (U+{:04X})", u32::from(next)),
        _ => {
            let word = text.chars().take_while(|&next| next.is_ascii_graphic() && !is_separator(next));
            format!("`{}`", String::from_iter(word.take(symbols.width())))
        }
    };
    format!("unknown symbol {found}: the symbols are {}", symbols.listed())
}
