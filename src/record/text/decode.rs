//! From bytes to lines.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

use crate::record::Limit;

/// What stands in a line for bytes that are not text. A real NUL is none either: it betrays UTF-16 with no mark.
pub(super) const BAD_BYTES: char = '\0';
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

const CR: u16 = b'\r' as u16;
const LF: u16 = b'\n' as u16;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// What the last line has left unread.
#[derive(Clone, Copy, PartialEq)]
enum Leftover {
    Nothing,
    /// It ended with a CR, which may be half of a CRLF.
    LineFeed,
    /// It was too long.
    RestOfLine,
}

/// The lines of a text, without their endings. The encoding may change wherever another file could begin.
pub(super) struct Lines<B> {
    pub bytes: B,
    ahead: VecDeque<u8>,
    encoding: Encoding,
    leftover: Leftover,
}

impl<B: Iterator<Item = u8>> Lines<B> {
    pub fn new(bytes: B) -> Self {
        Self { bytes, ahead: VecDeque::new(), encoding: Encoding::Utf8, leftover: Leftover::Nothing }
    }

    fn peek(&mut self, index: usize) -> Option<u8> {
        while self.ahead.len() <= index {
            self.ahead.push_back(self.bytes.next()?);
        }
        Some(self.ahead[index])
    }

    fn starts_with(&mut self, prefix: &[u8]) -> bool {
        prefix.iter().enumerate().all(|(i, byte)| self.peek(i).is_some_and(|next| next.eq_ignore_ascii_case(byte)))
    }

    fn marked_encoding(&mut self) -> Option<Encoding> {
        match self.peek(0)? {
            0xff if self.peek(1)? == 0xfe => Some(Encoding::Utf16Le),
            0xfe if self.peek(1)? == 0xff => Some(Encoding::Utf16Be),
            0xef if self.starts_with(b"\xef\xbb\xbf") => Some(Encoding::Utf8),
            _ => None,
        }
    }

    fn detect_encoding(&mut self) {
        const UTF8_STARTS: [&[u8]; 2] = [b"[Rules ", b"[Event "];
        if let Some(marked) = self.marked_encoding() {
            self.encoding = marked;
        } else if self.encoding != Encoding::Utf8 && UTF8_STARTS.iter().any(|start| self.starts_with(start)) {
            self.encoding = Encoding::Utf8;
        }
    }

    /// The next code unit, and its length in bytes.
    fn peek_unit(&mut self) -> Option<(u16, usize)> {
        let first = self.peek(0)?;
        let join = match self.encoding {
            Encoding::Utf8 => return Some((first.into(), 1)),
            Encoding::Utf16Le => u16::from_le_bytes,
            Encoding::Utf16Be => u16::from_be_bytes,
        };
        Some(self.peek(1).map_or((BAD_BYTES as u16, 1), |second| (join([first, second]), 2)))
    }

    /// Takes a code unit, unless the line ends here, as it does where a file in another encoding begins.
    fn unit_in_line(&mut self) -> Option<u16> {
        if self.marked_encoding().is_some_and(|marked| marked != self.encoding) {
            return None;
        }
        let (unit, len) = self.peek_unit()?;
        for _ in 0..len {
            self.ahead.pop_front();
        }
        if unit == CR {
            self.leftover = Leftover::LineFeed;
        }
        Some(unit).filter(|unit| ![CR, LF].contains(unit))
    }

    fn skip_leftover(&mut self) {
        if self.leftover == Leftover::RestOfLine {
            while self.unit_in_line().is_some() {}
        }
        if self.leftover == Leftover::LineFeed && self.peek_unit().is_some_and(|(unit, _)| unit == LF) {
            self.unit_in_line();
        }
        self.leftover = Leftover::Nothing;
    }
}

impl<B: Iterator<Item = u8>> Iterator for Lines<B> {
    type Item = Result<String, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_leftover();
        self.peek(0)?;
        self.detect_encoding();
        let is_utf8 = self.encoding == Encoding::Utf8;
        let units = core::iter::from_fn(|| self.unit_in_line());
        let most = if is_utf8 { Limit::Line.most() } else { Limit::Line.most() / 2 };
        let mut taken = 0;
        let units = units.take(most + 1).inspect(|_| taken += 1);
        let line = if is_utf8 {
            from_utf8(units.map(|unit| unit as u8).collect())
        } else {
            char::decode_utf16(units).map(|decoded| decoded.unwrap_or(BAD_BYTES)).collect()
        };
        if taken > most {
            self.leftover = Leftover::RestOfLine;
            return Some(Err(Limit::Line));
        }
        Some(Ok(line))
    }
}

fn from_utf8(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut line = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            line.push_str(chunk.valid());
            line.extend(chunk.invalid().first().map(|_| BAD_BYTES));
        }
        line
    })
}
