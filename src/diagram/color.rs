//! A colour, which can hold nothing that a page would take for markup.

use core::fmt;
use core::str::FromStr;

use crate::board::text::{ParseError, pad};

/// A colour of a [`Theme`](super::Theme). It is read from `#rrggbb`, `#rgb` or `none`.
///
/// ```
/// use jumprace::diagram::Color;
///
/// assert_eq!("#F80".parse(), Ok(Color::rgb(255, 136, 0)));
/// assert_eq!(Color::rgb(255, 136, 0).to_string(), "#ff8800");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color(pub(super) Option<[u8; 3]>);

impl Color {
    /// No paint: what lies beneath shows through.
    pub const NONE: Self = Self(None);

    /// The colour with these amounts of red, green and blue.
    #[inline]
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(Some([red, green, blue]))
    }

    #[inline]
    pub(super) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self::rgb(red, green, blue)
    }
}

impl FromStr for Color {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(code))) => Ok(Self::hex(code)),
            Some((3, Ok(code))) => Ok(Self::hex(((code & 0xf00) << 8 | (code & 0xf0) << 4 | code & 0xf) * 0x11)),
            _ if text.eq_ignore_ascii_case("none") => Ok(Self::NONE),
            _ => Err(ParseError::new(0, "expected a colour such as `#1b7a45`, `#fff` or `none`")),
        }
    }
}

impl fmt::Display for Color {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some([red, green, blue]) => pad(f, format_args!("#{:06x}", u32::from_be_bytes([0, red, green, blue]))),
            None => f.pad("none"),
        }
    }
}

impl fmt::Debug for Color {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
