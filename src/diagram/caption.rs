//! Anyone's words, made fit to show.

use alloc::string::String;
use alloc::vec::Vec;

/// The lines of a caption, free of all that a terminal would obey or XML cannot hold.
#[inline]
pub(super) fn lines(caption: &str) -> Vec<String> {
    caption.replace("\r\n", "\n").split_terminator(['\n', '\r', '\u{2028}', '\u{2029}']).map(printable).collect()
}

#[inline]
fn printable(line: &str) -> String {
    let mut shown = String::new();
    for character in line.chars() {
        match character {
            '\t' => shown.push(' '),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}
