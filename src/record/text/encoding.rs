//! The encodings, and telling where a file in one has been joined to a file in another.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// How many bytes [`starts_record`] looks at.
pub(super) const TAG_LEN: usize = "[Rules ".len();
/// How many bytes from a byte-order mark on are asked whether it is one.
pub(super) const SAMPLE_LEN: usize = 1024;

impl Encoding {
    pub fn unit_len(self) -> usize {
        if self == Self::Utf8 { 1 } else { 2 }
    }

    #[inline]
    pub fn first_unit(self, bytes: &[u8]) -> Option<u16> {
        match self {
            Self::Utf8 => bytes.first().map(|&byte| byte.into()),
            Self::Utf16Le => bytes.first_chunk().map(|&unit| u16::from_le_bytes(unit)),
            Self::Utf16Be => bytes.first_chunk().map(|&unit| u16::from_be_bytes(unit)),
        }
    }

    /// The length of the whole units at the start of `bytes` that can neither end a line nor begin a file.
    #[inline]
    pub fn ordinary_len(self, bytes: &[u8]) -> usize {
        let ends_utf8 = |byte| (byte == b'\n') | (byte == b'\r') | (byte >= 0xfe);
        match self {
            Self::Utf8 => position(bytes, ends_utf8).unwrap_or(bytes.len()),
            _ => position(bytes, |byte| ends_utf8(byte) | (byte == b'[') | (byte == 0xef)).unwrap_or(bytes.len()) & !1,
        }
    }

    /// How many bytes [`change`](Self::change) needs. `None` if the first unit shows that no file begins here.
    #[inline]
    pub fn evidence_len(self, bytes: &[u8]) -> Option<usize> {
        match (self, bytes) {
            (Self::Utf8, [0xfe | 0xff, ..]) => Some(SAMPLE_LEN),
            (Self::Utf8, _) => None,
            (_, [0xef, 0xbb, ..]) | (Self::Utf16Le, [0xfe, 0xff, ..]) | (Self::Utf16Be, [0xff, 0xfe, ..]) => {
                Some(SAMPLE_LEN)
            }
            (_, [b'[', 1..=0xff, ..]) => Some(TAG_LEN),
            _ => None,
        }
    }

    /// The other encoding in which a file begins at `bytes`, if one does.
    ///
    /// A mark alone is no proof: FF FE is `яю` in Windows-1251, and U+FFFE in UTF-16 of the other byte order. So the
    /// text after it must be like that encoding too, except at the very start.
    #[inline]
    pub fn change(self, bytes: &[u8], is_start: bool) -> Option<Self> {
        let (other, fits) = match &bytes[..bytes.len().min(SAMPLE_LEN)] {
            [0xff, 0xfe, text @ ..] => (Self::Utf16Le, is_start || is_like_utf16(text, [0xff, 0xfe])),
            [0xfe, 0xff, text @ ..] => (Self::Utf16Be, is_start || is_like_utf16(text, [0xfe, 0xff])),
            [0xef, 0xbb, 0xbf, text @ ..] => (Self::Utf8, is_like_utf8(text)),
            text => (Self::Utf8, starts_record(text)),
        };
        (fits && other != self).then_some(other)
    }
}

/// Whether a record in UTF-8 begins here with one of the usual tags.
#[inline]
pub(super) fn starts_record(bytes: &[u8]) -> bool {
    bytes
        .get(..TAG_LEN)
        .is_some_and(|start| [b"[Rules ", b"[Event "].iter().any(|tag| start.eq_ignore_ascii_case(*tag)))
}

/// A record is mostly ASCII, whose high bytes are zero.
#[inline]
fn is_like_utf16(text: &[u8], mark: [u8; 2]) -> bool {
    // Converting a file that has a mark gives it a second.
    let text = text.strip_prefix(&mark).unwrap_or(text);
    let len = text.windows(2).position(|pair| matches!(pair, [0xff, 0xfe] | [0xfe, 0xff])).unwrap_or(text.len());
    let zeros = |first: usize| text[..len].iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let high = usize::from(mark[0] == 0xff);
    text.is_empty() || zeros(high) > zeros(1 - high)
}

#[inline]
fn is_like_utf8(text: &[u8]) -> bool {
    let Some(chunk) = text.utf8_chunks().next() else { return true };
    let valid = chunk.valid();
    !valid.contains('\0') && (valid.len() >= TAG_LEN || matches!(chunk.invalid(), [] | [0xfe | 0xff]))
}

/// Where the first byte that is wanted is. Blocks are tested with no branch, so that the compiler uses vectors.
pub(super) fn position(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    let (blocks, _) = bytes.as_chunks::<16>();
    let has_none = |block: &&[u8; 16]| !block.iter().fold(false, |any, &byte| any | is_wanted(byte));
    let skipped = 16 * blocks.iter().take_while(has_none).count();
    bytes[skipped..].iter().position(|&byte| is_wanted(byte)).map(|index| skipped + index)
}
