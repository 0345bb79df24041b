//! A record as text. Reading goes from bytes to lines (`decode`), to tokens (`lex`), which `parse` deals out to records
//! (`header`, `draft`).

mod decode;
mod draft;
mod encoding;
mod escape;
mod header;
mod lex;
mod parse;
mod read;
mod title;
mod token;
mod word;
mod write;

pub(super) use escape::is_quote;
#[cfg(feature = "std")]
pub use read::Reader;
pub use read::Records;

#[inline]
fn is_space(typed: char) -> bool {
    // Ctrl-Z ends a file that DOS saved.
    crate::board::text::plain(typed) == ' ' || typed == '\u{1a}'
}
