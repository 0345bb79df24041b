//! From bytes to lines.

use alloc::string::String;
use alloc::vec::Vec;

use super::encoding::{Encoding, SAMPLE_LEN, TAG_LEN, starts_record};
use crate::record::Limit;

/// What stands in a line for bytes that are not text. A real NUL is none either: it betrays UTF-16 with no mark.
pub(super) const BAD_BYTES: char = '\0';
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

const CR: u16 = b'\r' as u16;
const LF: u16 = b'\n' as u16;

/// The most bytes that a source gives at a time.
pub(super) const CHUNK_LEN: usize = 8 << 10;

/// Bytes that come some at a time.
pub(super) trait Source {
    /// Appends the next few. `false` if there are no more.
    fn append_to(&mut self, buffer: &mut Vec<u8>) -> bool;
}

impl Source for &[u8] {
    #[inline]
    fn append_to(&mut self, buffer: &mut Vec<u8>) -> bool {
        let (next, rest) = self.split_at(self.len().min(CHUNK_LEN));
        buffer.extend_from_slice(next);
        *self = rest;
        !next.is_empty()
    }
}

/// What the last line has left unread.
#[derive(Clone, Copy, PartialEq)]
enum Leftover {
    Nothing,
    /// It ended with a CR, which may be half of a CRLF.
    LineFeed,
    /// It was too long.
    RestOfLine,
    /// It ended where a file with no byte-order mark began.
    UnmarkedFile,
}

/// The lines of a text, without their endings. The encoding may change wherever another file could begin.
pub(super) struct Lines<B> {
    pub source: B,
    decoder: Decoder,
}

impl<B: Source> Lines<B> {
    pub fn new(source: B) -> Self {
        let buffer = Vec::with_capacity(CHUNK_LEN + SAMPLE_LEN);
        let decoder = Decoder { buffer, taken: 0, encoding: None, leftover: Leftover::Nothing };
        Self { source, decoder }
    }

    pub fn next(&mut self) -> Option<Result<String, Limit>> {
        self.decoder.line(&mut self.source)
    }
}

/// The work of [`Lines`], compiled once for every kind of source.
struct Decoder {
    buffer: Vec<u8>,
    /// How much of the buffer has been read.
    taken: usize,
    /// `None` before the first line.
    encoding: Option<Encoding>,
    leftover: Leftover,
}

impl Decoder {
    #[inline]
    fn line(&mut self, source: &mut dyn Source) -> Option<Result<String, Limit>> {
        self.skip_leftover(source);
        self.ahead(source, 1).first()?;
        let encoding = self.next_file(source).unwrap_or(self.encoding());
        self.encoding = Some(encoding);
        let mut bytes = Vec::new();
        while let Some(piece) = self.piece_of_line(source) {
            if let Err(limit) = Limit::Line.check(bytes.len() + piece.len()) {
                self.leftover = Leftover::RestOfLine;
                return Some(Err(limit));
            }
            bytes.extend_from_slice(piece);
        }
        if encoding == Encoding::Utf8 {
            return Some(Ok(from_utf8(bytes)));
        }
        let units = bytes.chunks(2).map(|unit| encoding.first_unit(unit).unwrap_or(BAD_BYTES as u16));
        let mut line: String = char::decode_utf16(units).map(|decoded| decoded.unwrap_or(BAD_BYTES)).collect();
        // Unmarked UTF-8 that began before its first known tag has been read as Chinese, which would pass for a title.
        if self.leftover == Leftover::UnmarkedFile && line.ends_with(|last| last > '\u{ff}') {
            line.push(BAD_BYTES);
        }
        Some(Ok(line))
    }

    #[inline]
    fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or(Encoding::Utf8)
    }

    /// The unread bytes: at least `len` of them, unless the text ends sooner.
    #[inline]
    fn ahead(&mut self, source: &mut dyn Source, len: usize) -> &[u8] {
        if self.buffer.len() - self.taken < len {
            self.buffer.drain(..core::mem::take(&mut self.taken));
            while self.buffer.len() < len && source.append_to(&mut self.buffer) {}
        }
        &self.buffer[self.taken..]
    }

    /// The encoding of the file that begins here, if one does and it is another.
    #[inline]
    fn next_file(&mut self, source: &mut dyn Source) -> Option<Encoding> {
        let (own, is_start) = (self.encoding(), self.encoding.is_none());
        // A stream is asked for no more than is needed, since more may be long in coming.
        let len = own.evidence_len(self.ahead(source, own.unit_len()))?;
        own.change(self.ahead(source, len), is_start)
    }

    /// Takes some of the line's bytes. `None` where it ends, as it does where a file in another encoding begins.
    #[inline]
    fn piece_of_line(&mut self, source: &mut dyn Source) -> Option<&[u8]> {
        let encoding = self.encoding();
        let ahead = self.ahead(source, encoding.unit_len());
        let (mut len, unit) = (encoding.ordinary_len(ahead), encoding.first_unit(ahead));
        if len == 0 {
            len = encoding.unit_len().min(ahead.len());
            if len == 0 || matches!(unit, Some(CR | LF)) {
                self.taken += len;
                self.leftover = if unit == Some(CR) { Leftover::LineFeed } else { Leftover::Nothing };
                return None;
            }
            if self.next_file(source).is_some() {
                let is_marked = self.buffer[self.taken] != b'[';
                self.leftover = if is_marked { Leftover::Nothing } else { Leftover::UnmarkedFile };
                return None;
            }
            // Unmarked UTF-8 need not begin on a whole unit.
            if len == 2 && self.buffer[self.taken + 1] == b'[' && starts_record(&self.ahead(source, TAG_LEN + 1)[1..]) {
                len = 1;
            }
        }
        self.taken += len;
        Some(&self.buffer[self.taken - len..self.taken])
    }

    #[inline]
    fn skip_leftover(&mut self, source: &mut dyn Source) {
        if self.leftover == Leftover::RestOfLine {
            while self.piece_of_line(source).is_some() {}
        }
        let encoding = self.encoding();
        if core::mem::replace(&mut self.leftover, Leftover::Nothing) == Leftover::LineFeed
            && encoding.first_unit(self.ahead(source, encoding.unit_len())) == Some(LF)
        {
            self.taken += encoding.unit_len();
        }
    }
}

#[inline]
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
