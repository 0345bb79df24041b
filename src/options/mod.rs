//! The options of the seven games: the values that each takes, and [`Options`], which holds them all.
//!
//! To draw a form of them, start from [`Settings`](crate::Settings).

// A new option is a row in `table`, a sentence in `wording` and a row in the guide's page. What it does goes in `rules`
// (if it narrows the moves, in `seat.rs` there), and in the reference. A file imports only from those above it.
pub(crate) mod error;

mod value;

mod words;

mod sheet;

mod row;

mod table;

mod request;

mod seating;

mod wording;

mod form;

pub(crate) use form::Form;
pub use form::{Choice, Field, FieldKind};
pub(crate) use request::Request;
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
