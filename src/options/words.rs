//! The options whose values are words, each as an enum.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::value::{Control, Notation, Typed, Value};
use crate::board::text::{ParseError, serde_as_text};

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ })+) => {$(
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

        impl Typed for $name {
            const NOTATION: Notation = Notation::words(&[$($word),+]);

            fn into_value(self) -> Value {
                Value::Word(Self::NOTATION.words[self as usize])
            }

            fn from_value(value: &Value) -> Self {
                Self::ALL[value.index_in(Self::NOTATION.words).unwrap_or(0)]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                crate::board::text::pad(f, format_args!("{}", Self::NOTATION.words[*self as usize]))
            }
        }

        impl FromStr for $name {
            type Err = ParseError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, ParseError> {
                Self::NOTATION.parse(text).map(|value| Self::from_value(&value))
            }
        }

        serde_as_text!("an option's value", $name);
    )+};
}

words! {
    /// One of the seven games. It prints as the name that begins a rules text, such as `halma`.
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

    /// A corner of the board, for the option `seats`. The star has all six. A square board has no `South` or `North`.
    Seat {
        /// `s`: the bottom of the star.
        South = "s",
        /// `sw`: the bottom left, which is `a1` on a square board.
        SouthWest = "sw",
        /// `nw`: the top left.
        NorthWest = "nw",
        /// `n`: the top of the star.
        North = "n",
        /// `ne`: the top right.
        NorthEast = "ne",
        /// `se`: the bottom right.
        SouthEast = "se",
    }

    /// The option `board`: the board of Chinese Checkers and Super Chinese Checkers.
    BoardShape {
        /// The six-pointed star.
        Star = "star",
        /// A square grid with the star's six directions, for one or two armies.
        Diamond = "diamond",
    }

    /// The options `directions` and `hop-directions`: the ways that men move on a square board.
    Directions {
        /// All eight.
        All = "all",
        /// Along files and ranks.
        Orthogonal = "orthogonal",
        /// Along diagonals.
        Diagonal = "diagonal",
    }

    /// The option `hops`: how many hops one move may have.
    Hops {
        /// Any number.
        Chain = "chain",
        /// One. A move is a step or a single hop.
        Single = "single",
        /// Men only step.
        None = "none",
    }

    /// The option `jump-over`: the men that a hop may go over.
    JumpOver {
        /// Friends and enemies.
        Any = "any",
        /// Only men of other sides.
        Enemy = "enemy",
    }

    /// The option `corners`: what an army may do in a corner of the star that is neither its seat nor its goal.
    Corners {
        /// It may use the corner like any other cells.
        Open = "open",
        /// It may hop through the corner, but may not end a move there.
        Pass = "pass",
        /// It may not land in the corner at all.
        Closed = "closed",
    }

    /// The option `goal`: where three players on the star are going.
    Goal {
        /// To the opposite corner.
        Opposite = "opposite",
        /// To the home of either opponent.
        EitherOpponent = "either-opponent",
    }

    /// The option `goal-lock`: whether a man may leave its goal.
    GoalLock {
        /// A man may leave its goal.
        Off = "off",
        /// A man that starts a move in its goal must end it there.
        Move = "move",
        /// No step or hop leads out of the goal.
        Hop = "hop",
    }

    /// The option `finish`: when an army is finished.
    Finish {
        /// When all its men stand in its goal.
        All = "all",
        /// Also when its goal is full, at least one man there is its own, and none belongs to another army of its side.
        Full = "full",
    }

    /// The option `pass`: when an army may pass.
    Pass {
        /// Only when it has no other move.
        Forced = "forced",
        /// On any turn.
        Free = "free",
    }

    /// The option `stuck`: what happens when the army to move has no move.
    Stuck {
        /// It passes.
        Pass = "pass",
        /// The game ends.
        End = "end",
    }

    /// The option `rank`: how sides that are still playing are placed.
    Rank {
        /// By their men in goal. It is the default without a `limit`.
        Count = "count",
        /// By the steps that their men have left.
        Distance = "distance",
        /// They tie.
        Equal = "equal",
        /// By the steps that their men have left, but a side that still has a man at home ranks below the others. It
        /// is the default in a race with a `limit`.
        Progress = "progress",
    }

    /// The option `duty`: how Salta's duty to jump is enforced.
    Duty {
        /// While a jump is due, no step is legal.
        Strict = "strict",
        /// A step is legal, but the opponent may call `salta` and have it taken back.
        Called = "called",
    }

    /// The option `shelters`: whether Conspirators' sheltered men may move.
    Shelters {
        /// They stay.
        Hold = "hold",
        /// They may move again.
        Free = "free",
    }
}

impl GameName {
    /// The game's name in English, such as `Chinese Checkers`.
    pub fn title(self) -> &'static str {
        match self {
            Self::ChineseCheckers => "Chinese Checkers",
            Self::SuperChineseCheckers => "Super Chinese Checkers",
            Self::Halma => "Halma",
            Self::Ugolki => "Ugolki",
            Self::Pyramid => "Pyramid",
            Self::Salta => "Salta",
            Self::Conspirators => "Conspirators",
        }
    }
}

impl Typed for Option<Vec<Seat>> {
    const NOTATION: Notation = Notation {
        words: &["usual"],
        pattern: "a seat for each army, out of s, sw, nw, n, ne and se, such as sw+nw",
        read_pattern: |text| Value::read_list(text, &Seat::NOTATION),
        control: Control::Seats,
    };

    fn into_value(self) -> Value {
        self.map_or(Value::Word("usual"), |seats| Value::List(seats.iter().map(|seat| seat.into_value()).collect()))
    }

    fn from_value(value: &Value) -> Self {
        matches!(value, Value::List(_)).then(|| value.items().iter().map(Seat::from_value).collect())
    }
}

impl Typed for Option<BoardShape> {
    const NOTATION: Notation = BoardShape::NOTATION;

    fn into_value(self) -> Value {
        self.map_or(Value::NONE, Typed::into_value)
    }

    fn from_value(value: &Value) -> Self {
        (*value != Value::NONE).then(|| Typed::from_value(value))
    }
}

impl Typed for Option<Directions> {
    const NOTATION: Notation = Notation::words(&["same", "all", "orthogonal", "diagonal"]);

    fn into_value(self) -> Value {
        self.map_or(Value::Word("same"), Typed::into_value)
    }

    fn from_value(value: &Value) -> Self {
        value.index_in(Directions::NOTATION.words).map(|index| Directions::ALL[index])
    }
}
