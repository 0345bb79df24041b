//! The ways to read records.

use core::fmt::{self, Display};
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::str::FromStr;
#[cfg(feature = "std")]
use std::io::{self, BufRead, Read};

#[cfg(feature = "std")]
use super::decode::{CHUNK_LEN, Source};
use super::parse::Parser;
use crate::game::Game;
use crate::record::error::Location;
use crate::record::{Cause, ReadError, Record};

impl<G: Game + FromStr<Err: Display + 'static>> Record<G> {
    /// Reads a file that holds one record, and checks every move. The bytes may be UTF-8, or UTF-16 with a byte-order
    /// mark.
    ///
    /// # Errors
    ///
    /// If the bytes are not a legal record, or hold none or several. [`Records`] reads several.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let mut parser = Parser::new(bytes);
        let record = parser.next_record().ok_or(Location::START.error(Cause::MissingRules))??;
        parser.expect_end().map(|()| record)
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
        crate::board::text::serial::from_text(deserializer, "a record")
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
        Self { parser: Parser::new(text.as_ref()), game: PhantomData }
    }
}

impl<G: Game + FromStr<Err: Display + 'static>> Iterator for Records<'_, G> {
    type Item = Result<Record<G>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.parser.next_record()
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
    parser: Option<Parser<StreamBytes<R>>>,
    game: PhantomData<fn() -> G>,
}

#[cfg(feature = "std")]
impl<G, R: Read> Reader<G, R> {
    /// Reads from a stream of UTF-8, or of UTF-16 with a byte-order mark.
    pub fn new(stream: R) -> Self {
        let bytes = StreamBytes { bytes: io::BufReader::with_capacity(CHUNK_LEN, stream), end: None };
        Self { parser: Some(Parser::new(bytes)), game: PhantomData }
    }
}

#[cfg(feature = "std")]
impl<G: Game + FromStr<Err: Display + 'static>, R: Read> Iterator for Reader<G, R> {
    type Item = Result<Record<G>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let parser = self.parser.as_mut()?;
        let record = parser.next_record();
        // A record that the failure has cut short may still look whole.
        let Some(Err(error)) = &parser.lexer.lines.source.end else { return record };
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
struct StreamBytes<R> {
    bytes: io::BufReader<R>,
    /// Kept, since a terminal that is read again after its end waits for more.
    end: Option<io::Result<()>>,
}

#[cfg(feature = "std")]
impl<R: Read> Source for StreamBytes<R> {
    fn append_to(&mut self, buffer: &mut alloc::vec::Vec<u8>) -> bool {
        while self.end.is_none() {
            match self.bytes.fill_buf() {
                Ok([]) => self.end = Some(Ok(())),
                Ok(bytes) => {
                    let len = bytes.len();
                    buffer.extend_from_slice(bytes);
                    self.bytes.consume(len);
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.end = Some(Err(error)),
            }
        }
        false
    }
}
