use alloc::format;
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::board::{Cell, CellSet};
use crate::text::{Joined, ParseError, Scanner, serde_as_text, spelt};

/// A type that an option's value has.
pub(crate) trait Value: Sized {
    /// The words that spell a value, for suggestions.
    const WORDS: &[&str] = &[];

    /// What an error offers in place of a bad value.
    fn choices() -> String {
        format!("one of {}", Joined(Self::WORDS, ", "))
    }

    /// Reads text that is plain already.
    fn read(text: &str) -> Option<Self>;

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl Value for $name {
            const WORDS: &[&str] = &[$($word),+];

            fn read(text: &str) -> Option<Self> {
                Self::WORDS.iter().position(|&word| word == text).map(|index| Self::ALL[index])
            }

            fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(Self::WORDS[*self as usize])
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.write(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                let scanner = Scanner::new(text)?;
                Self::read(&spelt(text)).ok_or_else(|| scanner.expected(Self::choices()))
            }
        }

        serde_as_text!("an option's value", $name);
    };
}

words! {
    /// One of the seven games. It prints as its name in a rules text.
    GameName {
        /// `chinese-checkers`
        ChineseCheckers = "chinese-checkers",
        /// `super-chinese-checkers`
        SuperChineseCheckers = "super-chinese-checkers",
        /// `halma`
        Halma = "halma",
        /// `ugolki`
        Ugolki = "ugolki",
        /// `pyramid`
        Pyramid = "pyramid",
        /// `salta`
        Salta = "salta",
        /// `conspirators`
        Conspirators = "conspirators",
    }
}

words! {
    /// The option `board`: what both Chinese Checkers are played on.
    BoardShape {
        /// The six-pointed star.
        Star = "star",
        /// A square grid with the star's six directions, for one or two armies.
        Diamond = "diamond",
    }
}

words! {
    /// The option `directions`: the ways that men move on a square board.
    Directions {
        /// All eight.
        All = "all",
        /// Along files and ranks.
        Orthogonal = "orthogonal",
        /// Along diagonals.
        Diagonal = "diagonal",
    }
}

words! {
    /// The option `jump-over`: the men that a hop may go over.
    JumpOver {
        /// Friends and enemies.
        Any = "any",
        /// Only men of other sides.
        Enemy = "enemy",
    }
}

words! {
    /// The option `corners`: what an army may do in a corner of the star that is neither its seat nor one it aims for.
    Corners {
        /// Anything.
        Open = "open",
        /// Hop through it, but not end a move there.
        Pass = "pass",
        /// Not land there at all.
        Closed = "closed",
    }
}

words! {
    /// The option `goal`: where three players on the star are going.
    Goal {
        /// To the opposite corner.
        Opposite = "opposite",
        /// To the home of either opponent.
        EitherOpponent = "either-opponent",
    }
}

words! {
    /// The option `goal-lock`: whether a man may leave its goal.
    GoalLock {
        /// It may.
        Off = "off",
        /// A man that starts a move in its goal must end it there.
        Move = "move",
        /// No step or hop leads out of the goal.
        Hop = "hop",
    }
}

words! {
    /// The option `finish`: when an army is finished.
    Finish {
        /// When all its men stand in its goal.
        All = "all",
        /// Also when its goal is full and holds one of its men, so that a man left at home cannot spoil the game.
        Full = "full",
    }
}

words! {
    /// The option `stuck`: what happens when the army to move has no move.
    Stuck {
        /// It passes.
        Pass = "pass",
        /// The game ends.
        End = "end",
    }
}

words! {
    /// The option `rank`: how sides that are still playing are placed.
    Rank {
        /// By their men in goal.
        Count = "count",
        /// By the steps that their men have left.
        Distance = "distance",
        /// They tie.
        Equal = "equal",
    }
}

words! {
    /// The option `duty`: how Salta's duty to jump is enforced.
    Duty {
        /// While a jump is due, no step is legal.
        Strict = "strict",
        /// A step is legal, but the opponent may call `salta` and have it taken back.
        Called = "called",
    }
}

words! {
    /// The option `shelters`: whether Conspirators' sheltered men may move.
    Shelters {
        /// They stay.
        Hold = "hold",
        /// They may move again.
        Free = "free",
    }
}

/// The option `camp`: a rectangular home at `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Camp {
    /// How many files wide it is.
    pub files: u8,
    /// How many ranks high it is.
    pub ranks: u8,
}

impl Value for Camp {
    fn choices() -> String {
        "files by ranks, such as 4x3".into()
    }

    fn read(text: &str) -> Option<Self> {
        let (files, ranks) = text.split_once('x')?;
        let side = |text: &str| u8::try_from(u32::read(text.trim())?).ok();
        Some(Self { files: side(files)?, ranks: side(ranks)? })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}

impl Value for CellSet {
    fn choices() -> String {
        "cells from a1 to q17, each once, such as a1+b1+a2".into()
    }

    fn read(text: &str) -> Option<Self> {
        let mut cells = Self::new();
        let mut names = text.split('+').map(|name| Scanner::read_all(name, Cell::scan));
        names.all(|cell| cell.is_ok_and(|cell| cells.insert(cell))).then_some(cells)
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Joined(self, "+"))
    }
}

impl Value for bool {
    const WORDS: &[&str] = &["false", "true"];

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl Value for u32 {
    fn choices() -> String {
        "a whole number in digits, and not a huge one".into()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok().filter(|_| !text.starts_with('+'))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl Value for Option<u32> {
    const WORDS: &[&str] = &["none"];

    fn choices() -> String {
        format!("none, or {}", u32::choices())
    }

    fn read(text: &str) -> Option<Self> {
        if text == "none" { Some(None) } else { u32::read(text).map(Some) }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Some(number) => number.write(f),
            None => f.write_str("none"),
        }
    }
}
