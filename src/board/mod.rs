//! Cells, directions and geometry. Knows no rules.

mod cell;
mod cell_set;
mod direction;
mod geometry;
#[cfg(feature = "serde")]
mod serial;
pub(crate) mod text;
mod transform;

pub use cell::Cell;
pub(crate) use cell::{CELLS, SPAN};
pub use cell_set::{CellSet, Cells};
pub use direction::Direction;
pub(crate) use direction::DirectionSet;
pub(crate) use geometry::Metric;
pub use geometry::{Board, BoardError, Grid, Point};
pub use text::{ParseError, ParseErrorKind};
pub use transform::Transform;
