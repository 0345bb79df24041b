//! How a game ended.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;
use core::str::FromStr;

use super::Side;
use crate::board::text::{Joined, ParseError, Scanner, pad, serde_as_text};

const NO_RANKING: &str =
    "the places are no ranking of 1 to 8 sides: 1 is best, and a place is skipped only after a tie";

/// Each side's place, where 1 is best. Sides that tie share a place, and the next place is skipped, as in 1, 1, 3. It
/// derefs to a slice.
///
/// ```
/// use jumprace::{Places, Side};
///
/// let places = Places::ranking([30, 12, 12]).unwrap(); // the least is best
/// assert_eq!(*places, [3, 1, 1]);
/// assert_eq!(places.of(Side::new(0)), Some(3));
/// assert_eq!(Places::new(&[1, 1, 2]), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Places {
    places: [u8; Self::MAX_SIDES],
    sides: u8,
}

impl Places {
    /// The most sides that a game can have.
    pub const MAX_SIDES: usize = 8;

    /// Takes a place for each side, in the order of the sides. `None` if the places are not a valid ranking, or if
    /// there are not 1 to [`MAX_SIDES`](Self::MAX_SIDES) of them.
    pub fn new(places: &[u8]) -> Option<Self> {
        Self::ranking(places).filter(|ranked| **ranked == *places)
    }

    /// Takes a value for each side, and ranks the sides so that the smallest value is best. `None` if there are not 1
    /// to [`MAX_SIDES`](Self::MAX_SIDES) values.
    pub fn ranking<T: Ord>(figures: impl IntoIterator<Item = T>) -> Option<Self> {
        let (mut held, mut sides) = ([const { None }; Self::MAX_SIDES], 0);
        for figure in figures {
            *held.get_mut(sides)? = Some(figure);
            sides += 1;
        }
        Self::by_comparing(sides, &|one, other| held[one] < held[other])
    }

    #[inline(never)]
    fn by_comparing(sides: usize, is_better: &dyn Fn(usize, usize) -> bool) -> Option<Self> {
        let mut places = [0; Self::MAX_SIDES];
        for (side, place) in places[..sides].iter_mut().enumerate() {
            *place = 1 + (0..sides).filter(|&other| is_better(other, side)).count() as u8;
        }
        (sides > 0).then_some(Self { places, sides: sides as u8 })
    }

    /// The place of `side`, if the game has such a side.
    pub fn of(&self, side: Side) -> Option<u8> {
        self.get(side.index()).copied()
    }

    /// The side in first place. `None` if several sides share it.
    pub fn leader(&self) -> Option<Side> {
        let mut first = (0..self.sides).map(Side::new).filter(|&side| self.of(side) == Some(1));
        first.next().filter(|_| first.next().is_none())
    }

    /// Each side's reward: +1 for the first place, −1 for the last, and even steps between. Sides that tie share the
    /// rewards of the places that they fill, so the rewards sum to 0. A side that is alone gets 0.
    ///
    /// ```
    /// use jumprace::Places;
    ///
    /// assert!(Places::new(&[3, 1, 2]).unwrap().rewards().eq([-1.0, 1.0, 0.0]));
    /// assert!(Places::new(&[3, 1, 1]).unwrap().rewards().eq([-1.0, 0.5, 0.5]));
    /// ```
    pub fn rewards(&self) -> impl ExactSizeIterator<Item = f32> + Clone + use<> {
        let places = *self;
        (0..places.len()).map(move |side| {
            let lead: i8 = places.iter().map(|other| other.cmp(&places[side]) as i8).sum();
            f32::from(lead) / (places.len() - 1).max(1) as f32
        })
    }
}

impl Deref for Places {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.places[..usize::from(self.sides)]
    }
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}", Joined(self.iter(), " ")))
    }
}

impl fmt::Debug for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Places {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Places {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&Vec::<u8>::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom(NO_RANKING))
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A side brought all its men to their goal.
    Finished,
    /// All sides but one resigned or ran out of time.
    Withdrawal,
    /// A side still had a man at home after the round that `leave-home` names.
    LeaveHome,
    /// The last round that `limit` allows was played.
    Limit,
    /// Play could not go on.
    Stuck,
    /// The same position occurred as many times as the option `repetition` says. Only a record can end in this way.
    Repetition,
    /// The sides agreed a draw. Only a record can end in this way.
    Agreement,
    /// A [house rule](crate::house::HouseRule) ended the game.
    HouseRule,
}

const REASONS: [(Reason, &str); 8] = [
    (Reason::Finished, "finished"),
    (Reason::Withdrawal, "withdrawal"),
    (Reason::LeaveHome, "leave-home"),
    (Reason::Limit, "limit"),
    (Reason::Stuck, "stuck"),
    (Reason::Repetition, "repetition"),
    (Reason::Agreement, "agreement"),
    (Reason::HouseRule, "house-rule"),
];

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}", REASONS[*self as usize].1))
    }
}

impl Reason {
    fn scan(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        let found = REASONS.into_iter().find(|(_, name)| scanner.eat_word(name)).map(|(reason, _)| reason);
        let names = REASONS.map(|(_, name)| name);
        found.ok_or_else(|| scanner.expected(format_args!("one of {}", Joined(names, ", "))).offering(&names))
    }
}

impl FromStr for Reason {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, Self::scan)
    }
}

serde_as_text!("a reason", Reason);

/// How a game ended: each side's place, the reason, and the winner's score if the game keeps one, as Salta does.
///
/// ```
/// use jumprace::{Outcome, Side};
///
/// let outcome: Outcome = "places 2 1 (finished, 25 points)".parse()?;
/// assert_eq!(outcome.winner(), Some(Side::new(1)));
/// assert_eq!((outcome.reason(), outcome.points()), ("finished".parse()?, Some(25)));
/// # Ok::<(), jumprace::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    places: Places,
    reason: Reason,
    points: Option<u16>,
}

impl Outcome {
    /// An outcome with no score.
    pub const fn new(places: Places, reason: Reason) -> Self {
        Self { places, reason, points: None }
    }

    /// The same outcome, with the winner's score.
    #[must_use]
    pub const fn with_points(self, points: u16) -> Self {
        Self { points: Some(points), ..self }
    }

    /// Each side's place.
    pub const fn places(&self) -> &Places {
        &self.places
    }

    /// Why the game ended.
    pub const fn reason(&self) -> Reason {
        self.reason
    }

    /// The winner's score, in a game that keeps one.
    pub const fn points(&self) -> Option<u16> {
        self.points
    }

    /// The side in first place. `None` if several sides share it, or if a game for one player ended before that player
    /// finished.
    pub fn winner(&self) -> Option<Side> {
        self.places.leader().filter(|_| self.places.len() > 1 || self.reason == Reason::Finished)
    }

    /// Each side's reward, as [`Places::rewards`] gives it. A solitaire has no places to compare, so there the reward
    /// is +1 for finishing and −1 for any other ending.
    pub fn rewards(&self) -> impl ExactSizeIterator<Item = f32> + Clone + use<> {
        let alone = (self.places().len() == 1).then(|| if self.reason() == Reason::Finished { 1.0 } else { -1.0 });
        self.places().rewards().map(move |reward| alone.unwrap_or(reward))
    }

    fn scan(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        if !scanner.eat_word("places") {
            return Err(scanner.expected("`places`").offering(&["places"]));
        }
        let start = scanner.offset();
        let mut places = Vec::new();
        while !scanner.eat('(') {
            places.push(scanner.number("`(` or a place", 1, Places::MAX_SIDES as u32)? as u8);
        }
        let places = Places::new(&places).ok_or_else(|| ParseError::new(start, NO_RANKING))?;
        let mut outcome = Self::new(places, Reason::scan(scanner)?);
        if scanner.eat(',') {
            outcome = outcome.with_points(scanner.number("a score", 0, u16::MAX.into())? as u16);
            if !scanner.eat_word("points") && !scanner.eat_word("point") {
                return Err(scanner.expected("`points`").offering(&["points"]));
            }
        }
        scanner.expect(')')?;
        Ok(outcome)
    }
}

impl FromStr for Outcome {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, Self::scan)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { places, reason, points } = self;
        match points {
            None => pad(f, format_args!("places {places} ({reason})")),
            Some(1) => pad(f, format_args!("places {places} ({reason}, 1 point)")),
            Some(points) => pad(f, format_args!("places {places} ({reason}, {points} points)")),
        }
    }
}

serde_as_text!("an outcome", Outcome);
