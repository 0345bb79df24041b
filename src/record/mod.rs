//! A game with its history, and the text that saves it.
//!
//! A [`Record`] is written by `Display` and serde, and read by `FromStr`, [`Record::from_bytes`] and serde. For a file
//! of many records there are [`Records`], over bytes in memory, and `Reader`, over a stream (feature `std`).
//!
//! # The text
//!
//! ```text
//! [Rules "ugolki"]
//! [Event "Kitchen table"]
//!
//! 1. c3-e3 e5-e4 {opens the diagonal} 2. a1-c3-e5 resign=2 1-0
//! ```
//!
//! | text | meaning |
//! |---|---|
//! | `[Rules "…"]` | the rules; required |
//! | `[Position "…"]` | a start other than the usual one, as a [`Setup`](crate::Setup) |
//! | `[Name "…"]` | any other tag, kept as it is |
//! | `7.`, `7...` | the round; optional, and not checked |
//! | `a1-c3`, `a1-c1-c3`, `g8`, `pass`, `salta` | a move; a spelt path is checked and kept |
//! | `resign=2`, `timeout=2` | side 2 withdraws |
//! | `draw` | the sides agree a draw |
//! | `{…}` | a comment on the ply before it; above the moves, on the start |
//! | `undone` | the record stands here, and [`redo`](Record::redo) brings back what follows |
//! | `*`, `1-0`, `0-1`, `1/2-1/2` | the result after the last ply; optional, but always written |
//!
//! `*` fits any game. The other results are for two sides: they must agree with a game that is over, and on one still
//! in play they stand for a resignation or an agreement.
//!
//! In a tag's value and in a comment, a backslash before one of `\ " { } [ ]` stands for that character, and `\u{a}`
//! for the character with that hexadecimal code. Any other backslash is itself, so `C:\new` reads as typed.
//!
//! # Text as people save it
//!
//! Reading accepts upper case, spaces around separators, commas between moves, CRLF and CR, UTF-8 and UTF-16 with a
//! byte-order mark (also in files joined end to end), no-break spaces, typographic dashes and quotes, `½-½`, marks such
//! as `!?`, and a title above the tags. Marks and titles are not kept. What is ambiguous is a [`ReadError`]:
//!
//! - bytes that are not UTF-8 or marked UTF-16, and letters that only look like Latin ones;
//! - a title that could be moves, or that has no tags below it. After a record with no result, a title needs a blank
//!   line above it;
//! - a comment that holds a bare `{`, or a line that starts with a tag: it was probably never closed;
//! - two `Rules` tags with no move, result or blank line between them.
//!
//! # Limits
//!
//! Time and memory are linear in a record's length. Plain moves take at most 32 bytes a ply without `repetition`.
//! [`Limit`] lists the largest sizes, past which editing and reading are refused.

mod action;
mod error;
mod history;
mod limit;
mod line;
mod notes;
mod repetition;
mod text;

pub use action::Action;
pub use error::{Cause, ReadError, RecordError};
pub use history::Record;
pub use limit::Limit;
#[cfg(feature = "std")]
pub use text::Reader;
pub use text::Records;
