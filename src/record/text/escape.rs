//! How any text stands in a tag's value or a comment.

use core::fmt::{self, Write};

use super::decode::BYTE_ORDER_MARK;
use super::is_space;

/// Whether a tag's value may stand in this kind of quote.
#[inline]
pub(in crate::record) fn is_quote(typed: char) -> bool {
    is_double_quote(typed) || matches!(typed, '\'' | '‘' | '’' | '‚')
}

#[inline]
pub(super) fn is_double_quote(typed: char) -> bool {
    matches!(typed, '"' | '“' | '”' | '„' | '«' | '»')
}

/// The first character that `text` stands for, and how many bytes spell it.
#[inline]
pub(super) fn unescape_first(text: &str) -> Option<(char, usize)> {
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

/// Displays a tag's value, in its quotes.
pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        // A curly quote and then a bracket would close the tag.
        let mut after_quote = false;
        for next in self.0.chars() {
            write_char(f, next, next == '"' || next == ']' && after_quote)?;
            after_quote = is_double_quote(next) || after_quote && is_space(next);
        }
        f.write_char('"')
    }
}

/// Displays a comment, in its braces.
pub(super) struct Braced<'a>(pub &'a str);

impl fmt::Display for Braced<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('{')?;
        // A line that starts with a tag would begin the next record.
        let mut starts_line = false;
        for next in self.0.chars() {
            match next {
                '\n' => f.write_char(next)?,
                _ => write_char(f, next, matches!(next, '{' | '}') || next == '[' && starts_line)?,
            }
            starts_line = next == '\n' || starts_line && is_space(next);
        }
        f.write_char('}')
    }
}

#[inline]
fn write_char(f: &mut fmt::Formatter<'_>, next: char, is_special: bool) -> fmt::Result {
    if is_special || next == '\\' {
        write!(f, "\\{next}")
    } else if next.is_control() && next != '\t' || next == BYTE_ORDER_MARK {
        write!(f, "{}", next.escape_unicode())
    } else {
        f.write_char(next)
    }
}
