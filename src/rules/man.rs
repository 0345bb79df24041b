use core::fmt;
use core::str::FromStr;

use crate::board::text::{Joined, ParseError, Scanner, pad, serde_as_text};
use crate::game::Army;

const EMBLEMS: [&str; 3] = ["star", "moon", "sun"];

/// A man on the board. See [`Rules::man_at`](crate::Rules::man_at).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Man {
    pub(crate) army: Army,
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "stored_symbol"))]
    pub(crate) symbol: Option<Symbol>,
}

impl Man {
    /// Its army.
    pub fn army(self) -> Army {
        self.army
    }

    /// In Salta, which of its army's men it is.
    pub fn symbol(self) -> Option<Symbol> {
        self.symbol
    }
}

/// XML has no null, so there a man without a symbol has an empty one.
#[cfg(feature = "serde")]
fn stored_symbol<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Symbol>, D::Error> {
    let text: Option<alloc::string::String> = serde::Deserialize::deserialize(deserializer)?;
    text.filter(|text| !text.is_empty()).map(|text| text.parse()).transpose().map_err(serde::de::Error::custom)
}

/// The symbol that tells one of Salta's men from the others: a star, a moon or a sun, with a number from 1 to 5. Its
/// text is like `moon 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub(crate) u8);

/// The sign on one of Salta's men.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Emblem {
    /// Starts on the back rank.
    Star,
    /// Starts on the second rank.
    Moon,
    /// Starts on the third rank.
    Sun,
}

impl Symbol {
    /// Star, moon or sun.
    pub fn emblem(self) -> Emblem {
        [Emblem::Star, Emblem::Moon, Emblem::Sun][self.index() / 5]
    }

    /// Its number, from 1 to 5.
    pub fn number(self) -> u8 {
        self.0 % 5 + 1
    }

    /// Its place among its army's men in a [`Setup`](crate::Setup), from 0 to 14.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// As a diagram or a grid shows it after its army's sign, such as `1C3`.
    pub(crate) fn after(self, sign: impl fmt::Display) -> alloc::string::String {
        alloc::format!("{sign}{}{}", ['*', 'C', '@'][self.emblem() as usize], self.number())
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{} {}", EMBLEMS[self.emblem() as usize], self.number()))
    }
}

impl FromStr for Symbol {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, |scanner| {
            let Some(emblem) = EMBLEMS.iter().position(|emblem| scanner.eat_word(emblem)) else {
                return Err(scanner.expected(format_args!("one of {}", Joined(EMBLEMS, ", "))).offering(&EMBLEMS));
            };
            Ok(Self(5 * emblem as u8 + scanner.number("a number", 1, 5)? as u8 - 1))
        })
    }
}

serde_as_text!("a symbol", Symbol);
