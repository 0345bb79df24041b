//! A game with its history, and the text that saves it.
//!
//! Write a [`Record`] with `Display` or serde. Read one with `FromStr`, [`Record::from_bytes`] or serde. To read a file
//! of many records, use [`Records`] if the bytes are in memory, or `Reader` for a stream (feature `std`).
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
//! | `[Rules "…"]` | the rules; required. They are read with [`Game::from_stored`](crate::Game::from_stored) |
//! | `[Position "…"]` | a start other than the usual one, as a [`Setup`](crate::Setup) |
//! | `[Result "…"]` | the result. It is used if no result follows the moves |
//! | `[Name "…"]` | any other tag, kept as it is |
//! | `7.`, `7)`, `7...` | the round; optional, and not checked |
//! | `a1-c3`, `a1c3`, `a1-c1-c3`, `g8`, `pass`, `salta` | a move. A path such as `a1-c1-c3` is checked and kept |
//! | `resign=2`, `timeout=2` | side 2 withdraws |
//! | `draw` | the sides agree a draw |
//! | `{…}` | a comment on the ply before it. A comment above the moves is on the starting position |
//! | `undone` | the current ply is here. What follows was undone, and [`redo`](Record::redo) brings it back |
//! | `*`, `1-0`, `0-1`, `1/2-1/2` | the result after the last ply; optional, but always written |
//!
//! `*` states no result, and is allowed in any game. The other results are only for games of two sides. If the game is
//! over, the result must agree with its outcome. If it is not over, `1-0` means that side 2 resigned, `0-1` that side 1
//! resigned, and `1/2-1/2` that they agreed a draw.
//!
//! If a `Result` tag differs from the result after the moves, the result after the moves is used. Unless that result is
//! `*`, the tag is changed to agree with it. If the value of a `Result` tag is not a result, or is not possible in the
//! game, the tag is kept as an ordinary tag.
//!
//! In a tag's value and in a comment, a backslash before one of `\ " { } [ ]` stands for that character. `\u{a}` stands
//! for the character with that hexadecimal code. Any other backslash is an ordinary character, so `C:\new` is read as
//! typed.
//!
//! # Text as people save it
//!
//! A file is UTF-8, or UTF-16 if it starts with a byte-order mark. Reading accepts upper case, spaces around
//! separators, commas between moves, CRLF and CR, no-break spaces, typographic dashes and quotes, `½-½`, the draughts
//! results `2-0`, `0-2` and `1-1`, marks such as `!?`, `±`, `+-` and `$1`, and a colon after a tag's name.
//!
//! Reading throws away only move numbers, marks and titles. A *title* is a line above a record's tags that holds no
//! result and no move from cell to cell, and is not made of moves alone. Every other move or result is either read, or
//! is part of a record that gives an error.
//!
//! In a record that has no `Position` tag, `[Position: "…"]` or else `[FEN "…"]` is the start, and is checked like
//! `Position`. A `FEN` tag is kept, and the record is then written with `Position` too. Serde reads only what the crate
//! wrote, so there both are ordinary tags.
//!
//! Text that could mean more than one thing gives a [`ReadError`]:
//!
//! - bytes of another encoding, and letters that only look like Latin ones;
//! - a line of prose that holds a move or a result, such as `Result: 1-0`, or that has no tags below it. Put it in
//!   braces to keep it as a comment;
//! - a line in square brackets that is not a tag;
//! - a comment that holds a `{` without a backslash, or holds a line that starts with a tag. Such a comment was
//!   probably never closed;
//! - a variation in parentheses, and `;`, which may begin a comment or separate moves.
//!
//! # Where a record ends
//!
//! A record ends at the next title or tags. A bad record does not affect the others in its file.
//!
//! - If a record has no result, the next title needs a blank line above it, and must not begin like a move.
//! - If a record has no moves either, the next begins at the blank line above a second `Rules`, `Position`, `Result` or
//!   `Event` tag.
//! - Moves below a result and a blank line are another game, which is refused since it has no `Rules`.
//! - A comment below a result is that game's, unless it is below a title, or a blank line parts it from that game and
//!   none from the next.
//!
//! # Limits
//!
//! Time and memory are proportional to a record's length, however you edit it. Without the option `repetition`, a move
//! with no path or comment takes at most 32 bytes. After an error, the rest of that record is skipped without reading
//! its moves. In a release build, reading needs about 8 KiB of stack on top of what building the rules needs.
//!
//! [`Limit`] lists the largest sizes. Editing or reading gives an error if a record would exceed one.

// A file imports only from those above it.
mod action;

mod error;

mod line;
mod notes;

mod history;

mod ending;
mod lex;
mod write;

mod words;

mod draft;

mod read;

pub use action::Action;
#[cfg(feature = "serde")]
pub(crate) use ending::Seating;
pub use ending::{AsRules, Ending};
pub use error::{Cause, Limit, ReadError, RecordError};
pub use history::{Ply, Record};
#[cfg(feature = "std")]
pub use read::Reader;
pub use read::Records;
