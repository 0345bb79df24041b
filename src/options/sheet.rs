use core::fmt::Display;
use core::ops::RangeInclusive;

use super::{Camp, Choices, GameName, JumpOver, Key, Rank, Stuck};
use crate::board::{CellSet, Grid};
use crate::text::Joined;

/// The facts that set one game apart. Seats, turns and endings follow from them.
pub(crate) struct Sheet {
    pub name: GameName,
    pub is_race: bool,
    pub long_hops: bool,
    pub jump_over: JumpOver,
    pub rank: Rank,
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
    /// The options that fit the game, besides those that fit every game or every race.
    pub options: &'static [Key],
    /// The sheet for `board=diamond`.
    pub diamond: Option<&'static Sheet>,
    pub presets: &'static [Preset],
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
    /// The options that fit, for a message.
    pub fn keys(&self) -> impl Display {
        Joined(Key::ALL.iter().filter(|&&key| self.fits(key)), ", ")
    }

    pub fn fits(&self, key: Key) -> bool {
        match key {
            Key::Players | Key::First | Key::Reply | Key::Limit | Key::Repetition => true,
            Key::Teams | Key::PlayOn => self.army_counts.iter().any(|&armies| armies > 2),
            Key::Home | Key::Forward | Key::GoalLock | Key::HomeLock | Key::Finish | Key::LeaveHome | Key::Rank => {
                self.is_race
            }
            Key::JumpOver | Key::Stuck => self.jump_over == JumpOver::Any,
            _ => self.options.contains(&key),
        }
    }
}
