use core::fmt::Display;
use core::ops::RangeInclusive;

use super::NUMBERED_MEN;
use super::options::{Camp, Choices, GameName, Key, Stuck};
use crate::board::{Cell, CellSet, Grid};
use crate::text::Joined;

/// The facts that set one game apart. Seats, turns and endings follow from them.
pub(crate) struct Sheet {
    pub name: GameName,
    pub play: Play,
    pub grid: Grid,
    pub usual_size: u32,
    pub sizes: RangeInclusive<u32>,
    /// How many armies there may be in all.
    pub army_counts: &'static [u32],
    pub men: MenRule,
    /// The first army's home, by the board's size and the number of men.
    pub home: fn(u8, u32) -> CellSet,
    /// The home, in a game where it is a camp.
    pub usual_camp: Option<Camp>,
    /// What a step of one file, and of one rank, gains for the first army.
    pub gain: (i8, i8),
    pub stuck: Stuck,
    /// The options that fit the game, besides those that fit every game and those that its `play` brings.
    pub options: &'static [Key],
    /// The sheet for `board=diamond`.
    pub diamond: Option<&'static Sheet>,
    pub presets: &'static [Preset],
}

/// How men move, and where they are going.
#[derive(Clone, Copy)]
pub(crate) enum Play {
    /// Steps and chains of hops, to the opposite home.
    Race { long_hops: bool },
    /// Steps and single jumps, each man to a target of its own.
    Salta(&'static NumberedMen),
    /// Drops, then steps and chains of hops, to shelters that all share.
    Conspirators { shelters: fn() -> CellSet, drop_zone: fn() -> CellSet },
}

impl Play {
    #[inline]
    pub fn is_salta(self) -> bool {
        matches!(self, Self::Salta(_))
    }
}

/// The first army's men, in order.
pub(crate) struct NumberedMen {
    pub starts: [Cell; NUMBERED_MEN],
    pub targets: [Cell; NUMBERED_MEN],
}

/// How many men an army has, by the board's size and the number of armies.
pub(crate) struct MenRule {
    pub usual: fn(u32, u32) -> u32,
    /// Takes the number of men first.
    pub allows: fn(u32, u32, u32) -> bool,
}

impl MenRule {
    /// For a game without the option `men`.
    pub const fn fixed<const MEN: u32>() -> Self {
        Self { usual: |_, _| MEN, allows: |men, _, _| men == MEN }
    }
}

/// A name for a game with some options set.
pub(crate) struct Preset {
    pub name: &'static str,
    pub choices: fn() -> Choices,
}

impl Sheet {
    pub fn is_race(&self) -> bool {
        matches!(self.play, Play::Race { .. })
    }

    /// The options that fit, for a message.
    pub fn keys(&self) -> impl Display {
        Joined(Key::ALL.iter().filter(|&&key| self.fits(key)), ", ")
    }

    pub fn fits(&self, key: Key) -> bool {
        match key {
            Key::Players | Key::First | Key::Reply | Key::Limit | Key::Repetition => true,
            Key::Teams | Key::PlayOn => self.army_counts.iter().any(|&armies| armies > 2),
            Key::Home | Key::Forward | Key::GoalLock | Key::HomeLock | Key::Finish | Key::LeaveHome | Key::Rank => {
                self.is_race()
            }
            Key::JumpOver | Key::Stuck => !self.play.is_salta(),
            _ => self.options.contains(&key),
        }
    }
}
