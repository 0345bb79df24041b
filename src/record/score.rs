//! The result that closes a record.

use super::Action;
use crate::board::text::plain;
use crate::game::{Outcome, Side};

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
        SPELLINGS.into_iter().find(|(spelling, _)| marks(text).eq(spelling.chars())).map(|(_, score)| score)
    }

    /// Whether `text` ends with a result.
    #[inline]
    pub fn ends(text: &str) -> bool {
        let last = marks(text).next_back();
        SPELLINGS.into_iter().filter(|(spelling, _)| spelling.chars().next_back() == last).any(|(spelling, _)| {
            let mut typed = marks(text).rev();
            spelling.chars().rev().all(|mark| typed.next() == Some(mark))
        })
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

#[inline]
fn marks(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().map(as_mark).filter(|&mark| mark != ' ')
}
