//! The colours of the SVG. A colour can hold nothing that a page would take for markup.

use core::fmt;
use core::str::FromStr;

use crate::board::text::{ParseError, pad};
use crate::game::Army;

/// A colour of a [`Theme`]. It is read from `#rrggbb`, `#rgb` or `none`.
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
    const fn hex(code: u32) -> Self {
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

/// Colours and shapes repeat after so many armies.
pub(super) const LIVERIES: usize = 8;

/// Each part's name in CSS, its light colour and its dark one, in the order of [`Part::index`].
pub(super) const PARTS: [(&str, u32, u32); 14 + 2 * LIVERIES] = [
    ("background", 0xffffff, 0x181715),
    ("label", 0x595959, 0xc4bfb5),
    ("rim", 0x8a6d43, 0x7d6a4a),
    ("board", 0xf3e6c8, 0x453d31),
    ("dark-square", 0xdfc79a, 0x2b261e),
    ("line", 0xd3bc8f, 0x5c5140),
    ("pit", 0xd9c090, 0x28231c),
    ("sign", 0x5c4522, 0xdccfb2),
    ("drop-zone", 0xd5e3df, 0x2c4442),
    ("shelter", 0xcdb17c, 0x614f2c),
    ("highlight", 0xa83800, 0xffab3d),
    ("path", 0x111111, 0xffffff),
    ("halo", 0xffffff, 0x111111),
    ("emblem", 0xffffff, 0x15130f),
    ("men-1", 0x1b7a45, 0x5fd08e),
    ("men-2", 0xc4342b, 0xff8577),
    ("men-3", 0x2260b8, 0x7fb2ff),
    ("men-4", 0xa86400, 0xf0d050),
    ("men-5", 0x8440a8, 0xcf9bf0),
    ("men-6", 0x333c44, 0xd5dae0),
    ("men-7", 0x00777f, 0x4fd1d9),
    ("men-8", 0xc2307f, 0xff8cc6),
    ("home-1", 0xbcdcb0, 0x1f4d31),
    ("home-2", 0xf5c0ae, 0x632a22),
    ("home-3", 0xbfd3ea, 0x243f66),
    ("home-4", 0xf7d77e, 0x5e4c10),
    ("home-5", 0xdfc4e2, 0x4c3063),
    ("home-6", 0xc9cbc6, 0x484e55),
    ("home-7", 0xb2e0dc, 0x154c50),
    ("home-8", 0xf7c6dc, 0x622847),
];

/// A part of the SVG that has a colour of its own. [`guide::boards`](crate::guide::boards) gives its name in CSS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// What lies behind the labels and the caption. A picture with no labels and no caption has no background.
    Background,
    /// The labels round the board, and the caption.
    Label,
    /// The board's edge, and its holes.
    Rim,
    /// The board's surface.
    Board,
    /// The dark squares of Pyramid and Salta, and the cross on a hole.
    DarkSquare,
    /// The lines between the cells.
    Line,
    /// A plain cell of the star or the diamond.
    Pit,
    /// What is printed on the board: file letters, the huts of shelters, and the numbers of Salta's targets.
    Sign,
    /// The cells on which men are dropped.
    DropZone,
    /// The cells that are shelters.
    Shelter,
    /// The ring round a highlighted cell.
    Highlight,
    /// The arrow of a path.
    Path,
    /// The edge of that arrow.
    Halo,
    /// The shape or the symbol on a man.
    Emblem,
    /// An army's men, and the marks on its goal. The ninth army shares the colour of the first, and so on.
    Men(Army),
    /// An army's home. The ninth army shares the colour of the first, and so on.
    Home(Army),
}

impl Part {
    #[inline]
    pub(super) const fn index(self) -> usize {
        match self {
            Self::Background => 0,
            Self::Label => 1,
            Self::Rim => 2,
            Self::Board => 3,
            Self::DarkSquare => 4,
            Self::Line => 5,
            Self::Pit => 6,
            Self::Sign => 7,
            Self::DropZone => 8,
            Self::Shelter => 9,
            Self::Highlight => 10,
            Self::Path => 11,
            Self::Halo => 12,
            Self::Emblem => 13,
            Self::Men(army) => 14 + army.index() % LIVERIES,
            Self::Home(army) => 14 + LIVERIES + army.index() % LIVERIES,
        }
    }
}

/// A colour for each [`Part`] of the SVG. The default is [`LIGHT`](Self::LIGHT).
///
/// In both themes that come with the crate, text has a contrast ratio of at least 4.5 to 1, and the rings round
/// highlighted cells have at least 3 to 1.
///
/// ```
/// use jumprace::diagram::{Part, Theme};
/// use jumprace::{Army, Diagram, Game, Halma};
///
/// let theme = Theme::DARK.with(Part::Men(Army::new(0)), "#ffd700".parse()?);
/// let game = Halma::default();
/// assert!(Diagram::new(&game, &game.start()).theme(theme).svg().contains("#ffd700"));
/// # Ok::<(), jumprace::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Theme(pub(super) [Color; PARTS.len()]);

impl Theme {
    /// Dark men on pale wood.
    pub const LIGHT: Self = Self::listed(false);

    /// Bright men on dark wood.
    pub const DARK: Self = Self::listed(true);

    #[inline]
    const fn listed(is_dark: bool) -> Self {
        let (mut colors, mut index) = ([Color::NONE; PARTS.len()], 0);
        while index < PARTS.len() {
            colors[index] = Color::hex(if is_dark { PARTS[index].2 } else { PARTS[index].1 });
            index += 1;
        }
        Self(colors)
    }

    /// The colour of a part. With it a page can show a player's name in the colour of their men.
    #[inline]
    pub const fn color(&self, part: Part) -> Color {
        self.0[part.index()]
    }

    /// This theme with another colour for one part.
    #[must_use]
    #[inline]
    pub const fn with(mut self, part: Part, color: Color) -> Self {
        self.0[part.index()] = color;
        self
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::LIGHT
    }
}
