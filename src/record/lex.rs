//! From bytes to lines, and from lines to tags, comments and the text between them.

use alloc::format;
use alloc::string::{String, ToString};
use core::mem;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::error::{Cause, Limit, Location, ReadError, RecordError};
use super::notes::{BYTE_ORDER_MARK, check_name, is_double_quote, is_name_char, is_quote, is_space};
use crate::board::text::plain;

/// What stands in a line for bytes that are not text. A real NUL is none either: it betrays UTF-16 with no mark.
const BAD_BYTES: char = '\0';

/// The most bytes that a source gives at a time.
pub(super) const CHUNK_LEN: usize = 8 << 10;

/// Bytes that come some at a time.
pub(super) trait Source {
    /// The next few, or none at the end.
    fn next_chunk(&mut self) -> &[u8];
}

impl Source for &[u8] {
    #[inline]
    fn next_chunk(&mut self) -> &[u8] {
        self.split_off(..self.len().min(CHUNK_LEN)).unwrap_or_default()
    }
}

/// The lines of a text, without their endings.
pub(super) struct Lines<S> {
    pub source: S,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    chunk: String,
    /// How much of the chunk has been read.
    taken: usize,
    /// Whether the last line ended with what may be half of a CRLF.
    after_cr: bool,
    /// Whether the rest of a line that was too long is still to be skipped.
    is_overlong: bool,
}

impl<S: Source> Lines<S> {
    fn next(&mut self) -> Option<Result<String, Limit>> {
        let mut line = String::new();
        loop {
            while self.taken == self.chunk.len() {
                if self.decode_chunk().is_none() {
                    return (!line.is_empty()).then_some(Ok(line));
                }
            }
            let rest = &self.chunk[self.taken..];
            let len = rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(rest.len());
            let has_ended = len < rest.len();
            self.taken += len + usize::from(has_ended);
            if mem::replace(&mut self.after_cr, rest[len..].starts_with('\r')) && rest.starts_with('\n') {
                continue;
            }
            if self.is_overlong {
                self.is_overlong = !has_ended;
                continue;
            }
            if let Err(limit) = Limit::Line.check(line.len() + len) {
                self.is_overlong = !has_ended;
                return Some(Err(limit));
            }
            line.push_str(&rest[..len]);
            if has_ended {
                return Some(Ok(line));
            }
        }
    }

    /// Bad bytes are not replaced by U+FFFD, which a comment may hold in its own right.
    fn decode_chunk(&mut self) -> Option<()> {
        let (decoder, mut bytes) = (self.decoder.as_mut()?, self.source.next_chunk());
        let is_last = bytes.is_empty();
        self.chunk.clear();
        self.taken = 0;
        loop {
            self.chunk.reserve(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(CHUNK_LEN));
            let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut self.chunk, is_last);
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty => break,
                DecoderResult::Malformed(..) => self.chunk.push(BAD_BYTES),
                DecoderResult::OutputFull => {}
            }
        }
        self.decoder.take_if(|_| is_last);
        Some(())
    }
}

pub(super) struct Token {
    pub at: Location,
    pub above: Above,
    pub kind: Kind,
}

/// The widest break between a token and the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Above {
    Nothing,
    LineBreak,
    /// Or a rule across the page, such as `-----`.
    BlankLine,
    /// Where files were joined, a byte-order mark shows it.
    FileStart,
}

pub(super) enum Kind {
    /// A tag's name, where its value begins, and the value. A broken tag is still a tag, so it can begin a record.
    Tag(String, Result<(Location, String), ReadError>),
    Comment(String),
    /// What stands outside tags and comments, up to the end of its line at most.
    Text(String),
    Fault(ReadError),
}

impl Token {
    #[inline]
    pub fn tag_name(&self) -> Option<&str> {
        if let Kind::Tag(name, _) = &self.kind { Some(name) } else { None }
    }
}

pub(super) struct Lexer<S> {
    pub lines: Lines<S>,
    line: String,
    offset: usize,
    pub at: Location,
    above: Above,
}

impl<S: Source> Iterator for Lexer<S> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            if self.skip_while(is_space).contains(BYTE_ORDER_MARK) {
                self.above = Above::FileStart;
            }
            if !self.rest().is_empty() {
                let (at, above) = (self.at, mem::replace(&mut self.above, Above::Nothing));
                return Some(Token { at, above, kind: self.kind(above) });
            }
            if let Err(error) = self.next_line()? {
                return Some(Token { at: self.at, above: self.above, kind: Kind::Fault(error) });
            }
            if is_rule(&self.line) || self.line.chars().all(is_space) {
                (self.offset, self.above) = (self.line.len(), self.above.max(Above::BlankLine));
            }
        }
    }
}

impl<S: Source> Lexer<S> {
    /// The source is UTF-8, unless it starts with the byte-order mark of UTF-16.
    pub fn new(source: S) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        let lines = Lines { source, decoder, chunk: String::new(), taken: 0, after_cr: false, is_overlong: false };
        Self { lines, line: String::new(), offset: 0, at: Location { line: 0, column: 1 }, above: Above::FileStart }
    }

    fn rest(&self) -> &str {
        &self.line[self.offset..]
    }

    fn advance(&mut self, len: usize) {
        self.at = self.at.within(self.rest(), len);
        self.offset += len;
    }

    fn skip_while(&mut self, skip: impl Fn(char) -> bool) -> &str {
        let start = self.offset;
        self.advance(self.rest().find(|typed| !skip(typed)).unwrap_or(self.rest().len()));
        &self.line[start..self.offset]
    }

    fn next_line(&mut self) -> Option<Result<(), ReadError>> {
        let line = self.lines.next()?;
        (self.line, self.offset, self.above) = (String::new(), 0, self.above.max(Above::LineBreak));
        self.at = Location { line: self.at.line + 1, column: 1 };
        Some(line.map(|line| self.line = line).map_err(|limit| self.at.error(limit)))
    }

    /// An error at the cursor. Bad bytes there are the real cause.
    fn syntax(&self, message: &str) -> ReadError {
        if self.rest().starts_with(BAD_BYTES) { self.at.error(Cause::Encoding) } else { self.at.syntax(message) }
    }

    /// Reads the token that starts at the cursor.
    fn kind(&mut self, above: Above) -> Kind {
        let rest = self.rest();
        if rest.starts_with('{') {
            return self.comment().map_or_else(Kind::Fault, Kind::Comment);
        }
        if tag_name(rest).is_some() || above > Above::Nothing && is_broken_tag(rest) {
            return self.tag();
        }
        let mut stops = rest.match_indices(['{', '[', BYTE_ORDER_MARK]);
        let stop = stops.find(|&(offset, mark)| mark != "[" || tag_name(&rest[offset..]).is_some());
        let len = stop.map_or(rest.len(), |(offset, _)| offset);
        let kind = match rest[..len].find(BAD_BYTES) {
            Some(offset) => Kind::Fault(self.at.within(rest, offset).error(Cause::Encoding)),
            None => Kind::Text(rest[..len].into()),
        };
        self.advance(len);
        kind
    }

    fn tag(&mut self) -> Kind {
        self.advance('['.len_utf8());
        self.skip_while(is_space);
        let (name_at, name) = (self.at, self.skip_while(is_name_char).to_string());
        let value = match check_name(&name) {
            Ok(()) => self.tag_value(),
            Err(_) if name.is_empty() => Err(self.syntax("expected a tag's name, as in [Rules \"halma\"]")),
            Err(RecordError::Syntax(error)) => Err(name_at.within(&name, error.offset()).syntax(error.to_string())),
            Err(error) => Err(name_at.error(error)),
        };
        if value.is_err() {
            self.skip_while(|_| true);
        }
        Kind::Tag(name, value)
    }

    fn tag_value(&mut self) -> Result<(Location, String), ReadError> {
        self.skip_while(is_space);
        let Some(opening) = self.rest().chars().next().filter(|&typed| is_quote(typed)) else {
            return Err(self.syntax("expected a tag's value in quotes, as in [Rules \"halma\"]"));
        };
        let opening_at = self.at;
        self.advance(opening.len_utf8());
        let (value_at, mut value) = (self.at, String::new());
        while let Some((next, len)) = unescape_first(self.rest()) {
            let is_bare = len == next.len_utf8();
            if is_bare && next == BAD_BYTES {
                return Err(self.at.error(Cause::Encoding));
            }
            self.advance(len);
            if is_bare && is_quote(next) && is_double_quote(next) == is_double_quote(opening) {
                let after = self.rest().trim_start_matches(is_space);
                if let Some(after_tag) = after.strip_prefix(']') {
                    self.advance(self.rest().len() - after_tag.len());
                    return Ok((value_at, value));
                }
                let has_ended = if opening == '"' { next == '"' } else { tag_name(after).is_some() };
                if has_ended {
                    return Err(self.syntax("expected `]` after a tag's value; a quote within it is written `\\\"`"));
                }
            }
            value.push(next);
            Limit::TagValue.check(value.len()).map_err(|limit| opening_at.error(limit))?;
        }
        Err(opening_at.syntax("the tag is not closed with `\"]` on its line"))
    }

    fn comment(&mut self) -> Result<String, ReadError> {
        let opening_at = self.at;
        let (mut comment, mut fault) = (String::new(), None);
        self.advance('{'.len_utf8());
        let why_open = loop {
            Limit::Comment.check(comment.len()).map_err(|limit| opening_at.error(limit))?;
            let Some((next, len)) = unescape_first(self.rest()) else {
                match self.next_line().transpose()? {
                    None => break "",
                    Some(()) if tag_name(self.rest().trim_start_matches(is_space)).is_some() => {
                        break " before the next tag";
                    }
                    Some(()) => comment.push('\n'),
                }
                continue;
            };
            match (next, len) {
                ('{', 1) => break " before the next `{`; a brace within a comment is written `\\{`",
                ('}', 1) => {
                    self.advance(len);
                    self.above = Above::Nothing;
                    return fault.map_or(Ok(comment), Err);
                }
                (BAD_BYTES, 1) if fault.is_none() => fault = Some(self.at.error(Cause::Encoding)),
                _ => comment.push(next),
            }
            self.advance(len);
        };
        Err(fault.unwrap_or_else(|| opening_at.syntax(format!("the comment is not closed{why_open}"))))
    }
}

/// The name of the tag that `text` starts with, if it starts as a tag does: a bracket, a name and a quote.
#[inline]
fn tag_name(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, after) = inside.split_at(inside.find(|typed| !is_name_char(typed))?);
    // An apostrophe straight after a word is no quote: `[Anna's notes]`.
    let is_quoted = after.starts_with(is_double_quote)
        || after.starts_with(is_space) && after.trim_start_matches(is_space).starts_with(is_quote);
    (is_quoted && !name.is_empty()).then_some(name)
}

/// Whether a line that starts with no tag was meant to. One with words after its bracket was not: `[Draft] Final`.
#[inline]
pub(super) fn is_broken_tag(line: &str) -> bool {
    let has_words = |(_, after): (_, &str)| after.trim_start_matches(is_space).starts_with(char::is_alphanumeric);
    line.starts_with('[') && (line.contains('"') || !line.split_once(']').is_some_and(has_words))
}

/// The first character that `text` stands for, and how many bytes spell it.
#[inline]
fn unescape_first(text: &str) -> Option<(char, usize)> {
    let by_code = || {
        let digits = text.strip_prefix("\\u{")?;
        let len = digits.bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
        let code = u32::from_str_radix(&digits[..len], 16).ok().filter(|_| digits[len..].starts_with('}'))?;
        Some((char::from_u32(code)?, "\\u{}".len() + len))
    };
    let mut chars = text.chars();
    match (chars.next()?, chars.next()) {
        ('\\', Some(escaped @ ('\\' | '"' | '{' | '}' | '[' | ']'))) => Some((escaped, 2)),
        ('\\', _) => by_code().or(Some(('\\', 1))),
        (first, _) => Some((first, first.len_utf8())),
    }
}

/// Whether a line is only a rule across the page, such as `-----` or `* * *`.
#[inline]
fn is_rule(line: &str) -> bool {
    let mut marks = line.chars().map(plain).filter(|&typed| typed != ' ');
    marks.clone().nth(2).is_some() && marks.all(|mark| matches!(mark, '-' | '=' | '_' | '*' | '~' | '#'))
}
