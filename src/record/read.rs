//! Reading records: where each begins and ends in a file, and the public ways to ask for them.

use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::mem;
use core::str::FromStr;
#[cfg(feature = "std")]
use std::io::{self, Read};

use super::action::Score;
use super::draft::{Author, Draft};
use super::error::{Cause, Limit, Location, ReadError};
use super::history::Record;
use super::lex::{Above, Kind, Lexer, Source, Token};
use super::notes::{POSITION_TAG, RESULT_TAG, RULES_TAG, means};
use super::words;
use crate::game::Game;

impl<G: Game + FromStr<Err: Display + 'static>> Record<G> {
    /// Reads a file that holds one record, and checks every move. The bytes may be UTF-8, or UTF-16 with a byte-order
    /// mark.
    ///
    /// # Errors
    ///
    /// If the bytes are not a legal record, or hold none or several. [`Records`] reads several.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        Parser::new(bytes, Author::Anyone).only_record()
    }
}

impl<G: Game + FromStr<Err: Display + 'static>> FromStr for Record<G> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::from_bytes(text.as_bytes())
    }
}

#[cfg(feature = "serde")]
impl<'de, G: Game + FromStr<Err: Display + 'static>> serde::Deserialize<'de> for Record<G> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Stored<G: Game>(Record<G>);

        impl<G: Game + FromStr<Err: Display + 'static>> FromStr for Stored<G> {
            type Err = ReadError;

            fn from_str(text: &str) -> Result<Self, ReadError> {
                Parser::new(text.as_bytes(), Author::Crate).only_record().map(Self)
            }
        }

        crate::board::text::from_text(deserializer, "a record").map(|Stored(record)| record)
    }
}

/// An iterator over the records in a text or in a file's bytes. A bad record gives an error, and the iterator then goes
/// on with the next one.
///
/// ```
/// use jumprace::{Variant, record::Records};
///
/// let text = "[Rules \"halma\"]\n1. a1-a9\n\n[Rules \"ugolki\"]\n1. c3-e3\n";
/// let mut records = Records::<Variant>::new(text);
/// assert_eq!(records.next().unwrap().unwrap_err().line(), 2);
/// assert_eq!(records.next().unwrap()?.ply(), 1);
/// assert!(records.next().is_none());
/// # Ok::<(), jumprace::record::ReadError>(())
/// ```
pub struct Records<'a, G> {
    parser: Parser<&'a [u8]>,
    game: PhantomData<fn() -> G>,
}

impl<'a, G> Records<'a, G> {
    /// Reads from a string, or from bytes that are UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { parser: Parser::new(text.as_ref(), Author::Anyone), game: PhantomData }
    }
}

impl<G: Game + FromStr<Err: Display + 'static>> Iterator for Records<'_, G> {
    type Item = Result<Record<G>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.parser.record().transpose()
    }
}

impl<G: Game + FromStr<Err: Display + 'static>> FusedIterator for Records<'_, G> {}

impl<G> fmt::Debug for Records<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("line", &self.parser.lexer.at.line).finish_non_exhaustive()
    }
}

/// The records in a stream, as [`Records`] reads them. It holds one record and one line at a time, and buffers the
/// stream itself. If the stream fails, the last item is an error with [`Cause::Io`].
///
/// ```no_run
/// use jumprace::{Variant, record::Reader};
///
/// for record in Reader::<Variant, _>::new(std::fs::File::open("club.txt")?) {
///     match record {
///         Ok(record) => println!("{} plies of {}", record.ply(), record.game()),
///         Err(error) => eprintln!("{error}"),
///     }
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
#[cfg(feature = "std")]
pub struct Reader<G, R> {
    /// `None` once the stream has failed.
    parser: Option<Parser<Stream<R>>>,
    game: PhantomData<fn() -> G>,
}

#[cfg(feature = "std")]
impl<G, R: Read> Reader<G, R> {
    /// Reads from a stream of UTF-8, or of UTF-16 with a byte-order mark.
    pub fn new(stream: R) -> Self {
        let bytes = Stream { stream, buffer: alloc::vec![0; super::lex::CHUNK_LEN], failure: None };
        Self { parser: Some(Parser::new(bytes, Author::Anyone)), game: PhantomData }
    }
}

#[cfg(feature = "std")]
impl<G: Game + FromStr<Err: Display + 'static>, R: Read> Iterator for Reader<G, R> {
    type Item = Result<Record<G>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let parser = self.parser.as_mut()?;
        let record = parser.record().transpose();
        // A record that the failure has cut short may still look whole.
        let Some(error) = &parser.lexer.lines.source.failure else { return record };
        let at = Location { line: parser.lexer.at.line.max(1), ..parser.lexer.at };
        let cause = Cause::Io { kind: error.kind(), message: alloc::format!("{error}") };
        self.parser = None;
        Some(Err(at.error(cause)))
    }
}

#[cfg(feature = "std")]
impl<G: Game + FromStr<Err: Display + 'static>, R: Read> FusedIterator for Reader<G, R> {}

#[cfg(feature = "std")]
impl<G, R> fmt::Debug for Reader<G, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.parser.as_ref().map(|parser| parser.lexer.at.line);
        f.debug_struct("Reader").field("line", &line).finish_non_exhaustive()
    }
}

/// A stream's bytes up to its end or its first failure.
#[cfg(feature = "std")]
struct Stream<R> {
    stream: R,
    buffer: Vec<u8>,
    failure: Option<io::Error>,
}

#[cfg(feature = "std")]
impl<R: Read> Source for Stream<R> {
    fn next_chunk(&mut self) -> &[u8] {
        while self.failure.is_none() {
            match self.stream.read(&mut self.buffer) {
                Ok(len) => return &self.buffer[..len],
                Err(error) => self.failure = Some(error).filter(|error| error.kind() != io::ErrorKind::Interrupted),
            }
        }
        &[]
    }
}

/// The tags that a record has only once, so that a second one shows where the next record begins.
const SINGLE_TAGS: [&str; 4] = [RULES_TAG, POSITION_TAG, RESULT_TAG, "Event"];

/// What is left of a bad record. It is skipped only when the next is asked for, so that an error comes quickly.
#[derive(Clone, Copy, PartialEq)]
enum Leftover {
    Nothing,
    Moves,
    TagsAndMoves,
}

/// Deals the tokens out to records. Each is a title, then tags, then moves, and any may have comments among them.
struct Parser<S> {
    lexer: Lexer<S>,
    author: Author,
    peeked: Option<Token>,
    /// The tags and comments that have been read of the next record.
    header: Vec<Token>,
    leftover: Leftover,
}

impl<S: Source> Parser<S> {
    fn new(source: S, author: Author) -> Self {
        Self { lexer: Lexer::new(source), author, peeked: None, header: Vec::new(), leftover: Leftover::Nothing }
    }

    fn only_record<G: Game + FromStr<Err: Display + 'static>>(&mut self) -> Result<Record<G>, ReadError> {
        let record = self.record()?.ok_or_else(|| Location::START.error(Cause::MissingRules))?;
        self.title()?.map_or(Ok(record), |at| Err(at.syntax("expected one record, but another begins here")))
    }

    fn record<G: Game + FromStr<Err: Display + 'static>>(&mut self) -> Result<Option<Record<G>>, ReadError> {
        self.skip_leftover();
        self.leftover = Leftover::Moves;
        let Some(at) = self.title()? else { return Ok(None) };
        let next_header = self.tags()?;
        if next_header.is_some() {
            self.leftover = Leftover::Nothing;
        }
        let header = mem::replace(&mut self.header, next_header.unwrap_or_default());
        let mut draft = Draft::new(header, at, self.author)?;
        if self.header.is_empty() {
            self.moves(&mut draft)?;
        }
        self.leftover = Leftover::Nothing;
        Ok(Some(draft.finish()))
    }

    fn peek(&mut self) -> Option<&Token> {
        if self.peeked.is_none() {
            self.peeked = self.lexer.next();
        }
        self.peeked.as_ref()
    }

    fn next_if(&mut self, accept: impl FnOnce(&Token) -> bool) -> Option<Token> {
        self.peek()?;
        self.peeked.take_if(|token| accept(token))
    }

    /// Reads up to a record's first tag, and says where the record begins. `None` at the end of the text.
    fn title(&mut self) -> Result<Option<Location>, ReadError> {
        let mut untagged = None;
        let has_tags = self.header.iter().any(|token| token.tag_name().is_some());
        while !has_tags && let Some(token) = self.peek().filter(|token| token.tag_name().is_none()) {
            let at = token.at;
            match &token.kind {
                Kind::Fault(error) => return Err(error.clone()),
                Kind::Text(line) => {
                    words::check_title(line, at)?;
                    untagged.get_or_insert_with(|| words::stray(line, at));
                    self.peeked = None;
                }
                _ => self.header.extend(self.peeked.take()),
            }
            Limit::Comments.check(self.header.len()).map_err(|limit| at.error(limit))?;
            // The tags must be in the title's own file. UTF-8 between two files of UTF-16 looks like a Chinese title.
            if self.peek().is_none_or(|next| next.above == Above::FileStart) {
                untagged.take().map_or(Ok(()), Err)?;
            }
        }
        Ok(self.header.first().map(|token| token.at).or_else(|| self.peek().map(|token| token.at)))
    }

    /// Reads tags and comments into the header. If they turn out to be of two records, splits off the second's.
    fn tags(&mut self) -> Result<Option<Vec<Token>>, ReadError> {
        let singles = |token: &Token| {
            let single = token.tag_name().and_then(|name| SINGLE_TAGS.iter().position(|single| means(single, name)));
            single.map_or(0_u8, |index| 1 << index)
        };
        let mut tag_count = self.header.iter().filter_map(Token::tag_name).count();
        let mut named = self.header.iter().fold(0, |named, token| named | singles(token));
        let (mut paragraph, mut named_above, mut after_fault) = (0, 0, false);
        // Stray text against a tag goes with the header, lest the tags below it pass for a whole record.
        while let Some(token) = self.next_if(|token| match &token.kind {
            Kind::Tag(..) | Kind::Comment(_) => !after_fault || token.above < Above::BlankLine,
            Kind::Text(text) => token.above < Above::BlankLine && !words::starts_like_moves(text),
            Kind::Fault(_) => token.above < Above::BlankLine,
        }) {
            if after_fault || token.above >= Above::BlankLine {
                (paragraph, named_above) = (self.header.len(), named);
            }
            let (at, single) = (token.at, singles(&token));
            (named, after_fault) = (named | single, matches!(token.kind, Kind::Text(_) | Kind::Fault(_)));
            tag_count += usize::from(token.tag_name().is_some());
            self.header.push(token);
            if named_above & single != 0 {
                return Ok(Some(self.header.split_off(paragraph)));
            }
            // `Rules` and `Position` are not counted.
            let tags = Limit::Tags.check(tag_count.saturating_sub(2));
            if let Err(limit) = tags.and(Limit::Comments.check(self.header.len() - tag_count)) {
                self.leftover = Leftover::TagsAndMoves;
                return Err(at.error(limit));
            }
        }
        Ok(None)
    }

    /// Reads the moves, the result, and the comments that belong to them. A token that is refused stays unread.
    fn moves<G: Game>(&mut self, draft: &mut Draft<G>) -> Result<(), ReadError> {
        while let Some(token) = self.peek() {
            let is_title = |line| words::check_title(line, token.at).is_ok();
            let (starts_line, is_apart) = (token.above >= Above::LineBreak, token.above >= Above::BlankLine);
            match &token.kind {
                Kind::Tag(..) if draft.is_closed || starts_record(token) => break,
                _ if draft.is_closed && is_apart => break,
                Kind::Fault(_) if draft.is_closed && starts_line => break,
                Kind::Text(line)
                    if draft.is_closed && starts_line && (!words::starts_like_moves(line) || is_title(line)) =>
                {
                    break;
                }
                Kind::Text(line) if is_apart && !words::starts_like_moves(line) && is_title(line) => {
                    // If no tags follow, it is more likely the rest of the moves, gone wrong.
                    let stray = words::stray(line, token.at);
                    return self.title().map(drop).map_err(|_| stray);
                }
                _ => draft.add(token)?,
            }
            self.peeked = None;
        }
        self.closing_comments().iter().try_for_each(|comment| draft.add(comment))
    }

    /// Takes the comments below a result, but for those that stand apart from it and touch the next record.
    fn closing_comments(&mut self) -> Vec<Token> {
        let mut comments = Vec::new();
        while Limit::Comments.check(comments.len()).is_ok()
            && let Some(next) =
                self.next_if(|next| matches!(next.kind, Kind::Comment(_)) && next.above < Above::FileStart)
        {
            comments.push(next);
        }
        if self.peek().is_some_and(|next| next.above < Above::BlankLine)
            && let Some(last_gap) = comments.iter().rposition(|comment| comment.above == Above::BlankLine)
        {
            self.header = comments.split_off(last_gap);
        }
        comments
    }

    /// Skips the rest of a bad record: up to its result, or else up to the next record's tags.
    fn skip_leftover(&mut self) {
        if self.leftover == Leftover::Nothing {
            return;
        }
        while self.leftover == Leftover::TagsAndMoves
            && self.next_if(|token| token.above < Above::BlankLine && !matches!(token.kind, Kind::Text(_))).is_some()
        {
        }
        self.header.clear();
        while let Some(token) = self.next_if(|token| !starts_record(token)) {
            match &token.kind {
                // Such a tag is the next record's if it leads up to more of them.
                Kind::Tag(..) if self.peek().is_some_and(|next| next.above < Above::BlankLine) => {
                    self.header.push(token)
                }
                Kind::Text(text) if words::split(text).last().is_some_and(|(_, last)| Score::parse(last).is_some()) => {
                    self.header.clear();
                    self.closing_comments();
                    return;
                }
                _ => self.header.clear(),
            }
        }
    }
}

/// Whether this begins the next record, though no result has closed the last. In the midst of a line a tag is more
/// likely a stray note.
#[inline]
fn starts_record(token: &Token) -> bool {
    token.tag_name().is_some_and(|name| token.above >= Above::LineBreak || means(name, RULES_TAG))
}
