//! The facts that set one game apart. They decide which options it has, and what their defaults are.

use core::ops::RangeInclusive;

use super::value::Camp;
use super::words::{GameName, Seat, Stuck};
use crate::board::{Cell, CellSet, Grid};

/// One game on one kind of board.
pub(crate) struct Sheet {
    pub name: GameName,
    pub grid: Grid,
    pub usual_size: u32,
    pub sizes: RangeInclusive<u32>,
    /// How many armies there may be in all.
    pub army_counts: &'static [u32],
    /// What the option `seats` chooses from, clockwise from the usual first seat. Empty without that option.
    pub seats: &'static [Seat],
    pub men: MenRule,
    /// The home at the usual first seat, by the board's size and the number of men.
    pub home: fn(u8, u32) -> CellSet,
    /// The home, in a game where it is a camp.
    pub usual_camp: Option<Camp>,
    pub aim: Aim,
    /// What a step of one file, and of one rank, gains from the usual first seat.
    pub gain: (i8, i8),
    pub hop: HopRule,
    pub stuck: Stuck,
    /// The sheet for `board=diamond`.
    pub diamond: Option<&'static Sheet>,
    pub presets: &'static [Preset],
}

/// Where the men are going.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    /// To their home, turned half way round. That makes the game a race.
    Opposite,
    /// Each to a cell of its own. These are the first army's.
    Targets(&'static [Cell]),
    /// To cells that all armies share.
    Shelters(fn() -> CellSet),
}

/// How men hop, unless an option says otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HopRule {
    /// In chains, over any neighbour.
    Short,
    /// In chains, over a man at any distance.
    Long,
    /// Once, forward and over an enemy. A man that can hop must, and no option changes how.
    Compulsory,
}

/// How many men an army has, by the board's size and the number of armies.
pub(crate) struct MenRule {
    pub usual: fn(u32, u32) -> u32,
    /// Whether the option `men` may have a value, which comes first. `None` in a game without that option.
    pub allows: Option<fn(u32, u32, u32) -> bool>,
}

/// A game with some of its options set, under a name of its own. See [`GameName::presets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Preset {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    /// As they stand in a rules text. With none, the preset is only another name for the game.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) options: &'static [&'static str],
}

impl Preset {
    /// Its name in a rules text, such as `ugolki-russian`. Parse it to get the rules.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its name in English, such as `Russian Ugolki`.
    pub fn title(&self) -> &'static str {
        self.title
    }
}

/// Where an army sits unless `seats` says otherwise, as an index into the board's places, which run clockwise.
pub(super) fn usual_place(army: usize, armies: usize, places: usize) -> usize {
    // Rounding down seats four on the star at S, SW, N and NE, five at all but SE, and three on a square at all but SE.
    army * places / armies
}

impl Sheet {
    pub fn is_race(&self) -> bool {
        matches!(self.aim, Aim::Opposite)
    }

    pub fn is_square_race(&self) -> bool {
        self.is_race() && self.grid == Grid::Square
    }

    pub fn is_star(&self) -> bool {
        self.grid == Grid::Star
    }

    pub fn is_multiplayer(&self) -> bool {
        self.army_counts.iter().any(|&armies| armies > 2)
    }

    pub fn is_resizable(&self) -> bool {
        self.sizes.start() != self.sizes.end()
    }

    pub fn has_chains(&self) -> bool {
        self.hop != HopRule::Compulsory
    }

    pub fn has_shelters(&self) -> bool {
        matches!(self.aim, Aim::Shelters(_))
    }
}
