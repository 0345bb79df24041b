//! From lines to tokens.

use alloc::format;
use alloc::string::{String, ToString};

use super::decode::{BAD_BYTES, BYTE_ORDER_MARK, Lines, Source};
use super::encoding::position;
use super::escape::{is_double_quote, is_quote, unescape_first};
use super::title::{self, Line};
use super::token::{Above, Kind, Tag, Token, Word};
use super::{is_space, word};
use crate::record::error::Location;
use crate::record::notes::{RULES_TAG, check_name, is_name_char, means};
use crate::record::{Cause, Limit, ReadError, RecordError};

/// The part of a file that the last token was in.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// Before the first record, or after a result.
    Outside,
    Tags,
    Moves,
}

pub(super) struct Lexer<B> {
    pub lines: Lines<B>,
    line: String,
    offset: usize,
    pub at: Location,
    part: Part,
    starts_line: bool,
    after_gap: bool,
    /// The length of the last word.
    word_len: usize,
    /// Whether words are passed over unread, as they are in the rest of a bad record.
    pub skips_words: bool,
}

impl<B: Source> Lexer<B> {
    pub fn new(bytes: B) -> Self {
        let (lines, at) = (Lines::new(bytes), Location { line: 0, column: 1 });
        Self {
            lines,
            line: String::new(),
            offset: 0,
            at,
            part: Part::Outside,
            starts_line: true,
            after_gap: true,
            word_len: 0,
            skips_words: false,
        }
    }

    /// The text of the last token, which was a word.
    pub fn last_word(&self) -> &str {
        self.line.get(self.offset.saturating_sub(self.word_len)..self.offset).unwrap_or_default()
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
        (self.line, self.offset, self.starts_line) = (String::new(), 0, true);
        self.at = Location { line: self.at.line + 1, column: 1 };
        Some(line.map(|line| self.line = line).map_err(|limit| self.at.error(limit)))
    }

    /// An error at the cursor. Bad bytes there are the real cause.
    fn syntax(&self, message: &str) -> ReadError {
        if self.rest().starts_with(BAD_BYTES) { self.at.error(Cause::Encoding) } else { self.at.syntax(message) }
    }

    /// The error that the next `len` bytes hold bad ones, if they do.
    fn bad_bytes(&self, len: usize) -> Option<ReadError> {
        self.rest()[..len].find(BAD_BYTES).map(|offset| self.at.within(self.rest(), offset).error(Cause::Encoding))
    }

    /// Reads what starts at the cursor. Move numbers and marks are no tokens.
    fn kind(&mut self) -> Option<Kind> {
        let is_apart = self.starts_line && (self.after_gap || self.part == Part::Outside);
        if self.rest().starts_with('{') {
            return Some(match self.comment() {
                comment if self.part == Part::Outside && self.after_gap => Kind::Preface(comment),
                comment => comment.map_or_else(|error| Kind::Word(Err(error)), Kind::Comment),
            });
        }
        if is_apart && let Some(title) = self.title() {
            return Some(title);
        }
        // In the midst of the moves a bracket is more likely a stray note than the next record.
        let starts_tag = match (self.part, tag_name(self.rest())) {
            (Part::Moves, Some(name)) => self.starts_line || means(name, RULES_TAG),
            (_, Some(_)) => true,
            (part, None) => self.rest().starts_with('[') && (is_apart || part == Part::Tags),
        };
        (self.starts_line, self.after_gap) = (false, false);
        if starts_tag {
            self.part = Part::Tags;
            return Some(Kind::Tag(self.tag()));
        }
        if self.skips_words {
            self.skip_words();
            return None;
        }
        let word = match word::filler_len(self.rest()) {
            Some(len) => {
                self.advance(len);
                return None;
            }
            None => self.word(),
        };
        self.part = if matches!(word, Ok(Word::Result(_))) { Part::Outside } else { Part::Moves };
        Some(Kind::Word(word))
    }

    fn title(&mut self) -> Option<Kind> {
        let rest = self.rest();
        let mut breaks = rest.match_indices(['[', BYTE_ORDER_MARK]).map(|(offset, _)| offset);
        let len = breaks.find(|&offset| !rest[offset..].starts_with('[') || tag_name(&rest[offset..]).is_some());
        let line = &rest[..len.unwrap_or(rest.len())];
        let kind = match (title::classify(line, self.part != Part::Outside), self.bad_bytes(line.len())) {
            (Line::Moves, _) => return None,
            (_, Some(error)) => Kind::Preface(Err(error)),
            (Line::Title, None) => Kind::Title(self.at.syntax(title::complaint(line))),
            (Line::Mixed { offset, complaint }, None) => {
                Kind::Preface(Err(self.at.within(line, offset).syntax(complaint)))
            }
        };
        self.advance(line.len());
        self.after_gap = true;
        Some(kind)
    }

    fn word(&mut self) -> Result<Word, ReadError> {
        let text = word::first_word(self.rest());
        let word = match self.bad_bytes(text.len()) {
            Some(error) => Err(error),
            None => word::parse(text).map_err(|error| self.at.within(text, error.offset()).syntax(error.to_string())),
        };
        self.word_len = text.len();
        self.advance(self.word_len);
        word
    }

    /// Goes to where a comment, a tag or another file could begin, or else to the end of the line.
    fn skip_words(&mut self) {
        let rest = self.rest();
        let first_len = rest.chars().next().map_or(0, char::len_utf8);
        // 0xef begins a byte-order mark, and is the first byte of any character that has it.
        let stop = position(&rest.as_bytes()[first_len..], |byte| (byte == b'{') | (byte == b'[') | (byte == 0xef));
        let len = stop.map_or(rest.len(), |stop| first_len + stop);
        self.part = if word::ends_with_result(&rest[..len]) { Part::Outside } else { Part::Moves };
        match stop {
            Some(_) => self.advance(len),
            None => self.offset += len,
        }
    }

    fn tag(&mut self) -> Tag {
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
        Tag { name, value }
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
                        self.after_gap = true;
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
                    self.starts_line &= self.part == Part::Outside && self.after_gap;
                    return fault.map_or(Ok(comment), Err);
                }
                (BAD_BYTES, 1) if fault.is_none() => fault = self.bad_bytes(len),
                _ => comment.push(next),
            }
            self.advance(len);
        };
        Err(fault.unwrap_or_else(|| opening_at.syntax(format!("the comment is not closed{why_open}"))))
    }
}

impl<B: Source> Iterator for Lexer<B> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let (mut after_gap, mut above) = (false, Above::Nothing);
        loop {
            if self.skip_while(is_space).contains(BYTE_ORDER_MARK) {
                (self.starts_line, self.after_gap, above) = (true, true, Above::Break);
            }
            let at = self.at;
            // A gap above a move's number is above the move.
            after_gap |= self.after_gap;
            if !self.rest().is_empty() {
                match self.kind() {
                    Some(kind) => return Some(Token { at, after_gap, above, kind }),
                    None if self.skips_words => (after_gap, above) = (false, Above::Nothing),
                    None => {}
                }
                continue;
            }
            if let Err(error) = self.next_line()? {
                let kind = if self.part == Part::Outside { Kind::Preface(Err(error)) } else { Kind::Word(Err(error)) };
                return Some(Token { at: self.at, after_gap, above, kind });
            }
            let is_rule = title::is_rule(&self.line);
            if is_rule || self.line.chars().all(is_space) {
                (self.offset, self.after_gap) = (self.line.len(), true);
                above = above.max(if is_rule { Above::Break } else { Above::BlankLine });
            }
        }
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
