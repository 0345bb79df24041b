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
//! | `[Result "…"]` | the result, if no result closes the moves |
//! | `[Name "…"]` | any other tag, kept as it is |
//! | `7.`, `7)`, `7...` | the round; optional, and not checked |
//! | `a1-c3`, `a1c3`, `a1-c1-c3`, `g8`, `pass`, `salta` | a move; a spelt path is checked and kept |
//! | `resign=2`, `timeout=2` | side 2 withdraws |
//! | `draw` | the sides agree a draw |
//! | `{…}` | a comment on the ply before it; above the moves, on the start |
//! | `undone` | the record stands here, and [`redo`](Record::redo) brings back what follows |
//! | `*`, `1-0`, `0-1`, `1/2-1/2` | the result after the last ply; optional, but always written |
//!
//! `*` fits any game. The other results are for two sides: they must agree with a game that is over, and on one still
//! in play they stand for a resignation or an agreement.
//!
//! Where a `Result` tag and the closing result differ, the closing one holds. Unless that is `*`, the tag is then
//! written to agree with it. A `Result` tag is an ordinary tag if its value is no result, or does not fit the game.
//!
//! In a tag's value and in a comment, a backslash before one of `\ " { } [ ]` stands for that character, and `\u{a}`
//! for the character with that hexadecimal code. Any other backslash is itself, so `C:\new` reads as typed.
//!
//! # Text as people save it
//!
//! Reading accepts upper case, spaces around separators, commas between moves, CRLF and CR, UTF-8 and UTF-16 with a
//! byte-order mark (also in files joined end to end), no-break spaces, typographic dashes and quotes, `½-½`, marks such
//! as `!?`, and a title above the tags.
//!
//! Reading drops only move numbers, marks and titles. A title is text above a record's first tag that holds no result
//! and no move from cell to cell, and is not made of moves alone. Every other move and result is in a record that is
//! read, or in one that is refused.
//!
//! A colon after a tag's name is allowed: `[Rules: "…"]` is the rules, and `[Result: "…"]` the result.
//! `[Position: "…"]` is the start, unless the record has a `Position` tag or cannot be read from that start. Then it is
//! an ordinary tag.
//!
//! What is ambiguous is a [`ReadError`]:
//!
//! - bytes that are not UTF-8 or marked UTF-16, and letters that only look like Latin ones;
//! - a line of prose that holds a move or a result, such as `Result: 1-0`. Put it in braces to keep it as a comment;
//! - a title that could be moves, or that has no tags below it. After a record with no result, a title needs a blank
//!   line above it;
//! - a comment that holds a bare `{`, or a line that starts with a tag: it was probably never closed;
//! - two `Rules` tags with no move, result or blank line between them.
//!
//! # Where a record ends
//!
//! A bad record costs only itself: reading goes on at the next tags.
//!
//! | text | is read as |
//! |---|---|
//! | moves below a result and a blank line | another game, which is refused since it has no `Rules` |
//! | a tag that repeats a name from above a blank line | part of the next record. Only notes in a row, such as two `Note` tags, stay together |
//! | a comment below a result | a comment on that game. It is the next game's if it stands below a title or a line of dashes, or if a blank line parts it from the result and none from the next game |
//!
//! # Limits
//!
//! Time and memory grow in step with a record's length, however you edit it. Plain moves take at most 32 bytes a ply
//! without `repetition`. The rest of a bad record is skipped without reading its moves. In a release build, reading
//! needs about 8 KiB of stack on top of what building the rules needs.
//!
//! [`Limit`] lists the largest sizes, past which editing and reading are refused.

mod action;
mod error;
mod history;
mod limit;
mod line;
mod notes;

mod annotations;
mod repetition;
mod score;
mod text;

pub use action::Action;
pub use error::{Cause, ReadError, RecordError};
pub use history::Record;
pub use limit::Limit;
#[cfg(feature = "std")]
pub use text::Reader;
pub use text::Records;
