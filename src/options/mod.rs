//! The house rules: the values that each option takes, and [`Options`], which holds them all.
//!
//! To draw a form of them, start from [`Settings`](crate::Settings).

// A file imports only from those above it.
pub(crate) mod error;

mod value;

mod words;

mod sheet;

mod row;

mod expand;

mod table;

mod resolved;

mod request;

mod resolve;

mod seating;

mod parse;

mod change;

mod wording;

mod field;

mod how_to_play;

pub(crate) use change::Chosen;
pub use field::{Choice, Field, FieldKind};
pub(crate) use request::{Choices, Request};
pub(crate) use seating::{Placement, Seating};
pub use sheet::Preset;
pub(crate) use sheet::{Aim, HopRule, MenRule, Sheet};
pub use table::Options;
pub(crate) use table::{Key, for_each_setter};
pub use value::Camp;
pub(crate) use value::Typed;
pub(crate) use wording::in_words;
pub use words::{
    BoardShape, Corners, Directions, Duty, Finish, GameName, Goal, GoalLock, Hops, JumpOver, Pass, Rank, Seat,
    Shelters, Stuck,
};
