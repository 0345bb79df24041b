//! The house rules: the values that each option takes, and [`Options`], which holds them all.

mod choices;
pub(crate) mod error;
mod parse;
mod resolve;
mod resolved;
mod sheet;
mod values;

pub(crate) use choices::{Choices, Key, Request};
pub use resolved::Options;
pub(crate) use sheet::{MenRule, Preset, Sheet};
pub use values::{
    BoardShape, Camp, Corners, Directions, Duty, Finish, GameName, Goal, GoalLock, JumpOver, Rank, Shelters, Stuck,
};
