//! What the players do, and the result that closes a record.

use core::fmt;
use core::str::FromStr;

use crate::board::text::{ParseError, Scanner, pad, plain, serde_as_text};
use crate::game::{Game, Move, Outcome, Side};

/// The word that marks the current ply in a record's text.
pub(super) const UNDONE: &str = "undone";

/// One ply of a record: a move, or something else that the players did.
///
/// It prints and reads as a record writes it: `a1-c3`, `resign=2`, `timeout=2` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The army to move moved.
    Move(Move),
    /// A side resigned.
    Resign(Side),
    /// A side ran out of time.
    Timeout(Side),
    /// The sides agreed a draw.
    Draw,
}

impl Action {
    /// The move, if this is one.
    #[inline]
    pub const fn as_move(self) -> Option<Move> {
        match self {
            Self::Move(mv) => Some(mv),
            _ => None,
        }
    }

    /// Reads any action but a move. Otherwise it takes nothing.
    #[inline]
    pub(super) fn scan_unless_move(scanner: &mut Scanner<'_>) -> Result<Option<Self>, ParseError> {
        let side = |scanner: &mut Scanner<'_>| scanner.expect('=').and_then(|()| Side::scan(scanner));
        Ok(if scanner.eat_word("resign") {
            Some(Self::Resign(side(scanner)?))
        } else if scanner.eat_word("timeout") {
            Some(Self::Timeout(side(scanner)?))
        } else {
            scanner.eat_word("draw").then_some(Self::Draw)
        })
    }

    /// The position after an action that a record has accepted before.
    pub(super) fn replay<G: Game>(self, game: &G, position: &G::Position) -> G::Position {
        match self {
            Self::Move(mv) => game.play_unchecked(position, mv),
            // Where positions cannot hold a withdrawal the record does, and the men stay as they are.
            Self::Resign(side) | Self::Timeout(side) => game.withdraw(position, side).unwrap_or(*position),
            Self::Draw => *position,
        }
    }
}

impl fmt::Display for Action {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Resign(side) => pad(f, format_args!("resign={side}")),
            Self::Timeout(side) => pad(f, format_args!("timeout={side}")),
            Self::Draw => pad(f, format_args!("draw")),
        }
    }
}

impl FromStr for Action {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let other = Scanner::read_all(text, |scanner| {
            let other = Self::scan_unless_move(scanner)?;
            if other.is_none() {
                scanner.take_while(|_| true);
            }
            Ok(other)
        })?;
        other.map_or_else(|| text.parse().map(Self::Move), Ok)
    }
}

serde_as_text!("an action", Action);

/// The result after the moves, such as `1-0`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Score {
    Unstated,
    FirstWins,
    SecondWins,
    Drawn,
}

/// The first four are the ones that are written. The last three are those of draughts.
const SPELLINGS: [(&str, Score); 10] = [
    ("*", Score::Unstated),
    ("1-0", Score::FirstWins),
    ("0-1", Score::SecondWins),
    ("1/2-1/2", Score::Drawn),
    ("½-½", Score::Drawn),
    ("½-1/2", Score::Drawn),
    ("1/2-½", Score::Drawn),
    ("2-0", Score::FirstWins),
    ("0-2", Score::SecondWins),
    ("1-1", Score::Drawn),
];

impl Score {
    #[inline]
    pub fn of(outcome: Option<Outcome>) -> Self {
        match outcome.as_ref().map(|outcome| &**outcome.places()) {
            Some([1, 2]) => Self::FirstWins,
            Some([2, 1]) => Self::SecondWins,
            Some([1, 1]) => Self::Drawn,
            _ => Self::Unstated,
        }
    }

    /// What the result stands for on a game still in play.
    #[inline]
    pub fn implied_action(self) -> Option<Action> {
        match self {
            Self::Unstated => None,
            Self::FirstWins => Some(Action::Resign(Side::new(1))),
            Self::SecondWins => Some(Action::Resign(Side::new(0))),
            Self::Drawn => Some(Action::Draw),
        }
    }

    pub fn text(self) -> &'static str {
        SPELLINGS[self as usize].0
    }

    /// The result that the whole of `text` spells.
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        let marks = text.chars().map(as_mark).filter(|&mark| mark != ' ');
        SPELLINGS.into_iter().find(|(spelling, _)| marks.clone().eq(spelling.chars())).map(|(_, score)| score)
    }

    /// What follows the result other than `*` that `text` starts with, if it does. `1-05` and the date
    /// `1-1-2025` start with none.
    #[inline]
    pub fn after_stated(text: &str) -> Option<&str> {
        let after = |spelling: &str| {
            spelling.chars().try_fold(text, |rest, mark| {
                rest.trim_start_matches(|typed| plain(typed) == ' ').strip_prefix(|typed| as_mark(typed) == mark)
            })
        };
        text.strip_prefix(['0', '1', '2', '½'])?;
        let after = SPELLINGS[1..].iter().find_map(|(spelling, _)| after(spelling))?;
        let goes_on = after.strip_prefix(|typed| as_mark(typed) == '-').unwrap_or(after);
        (!goes_on.starts_with(|next: char| next.is_ascii_digit())).then_some(after)
    }
}

#[inline]
fn as_mark(typed: char) -> char {
    if typed == ':' { '-' } else { plain(typed) }
}
