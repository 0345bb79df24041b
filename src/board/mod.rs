//! Cells, sets of them, a board's geometry, and the scanner of text. It knows no rules.

mod cell;
mod cell_set;
mod geometry;
pub(crate) mod text;

pub(crate) use cell::{CELLS, DirectionSet, SPAN};
pub use cell::{Cell, Direction};
pub use cell_set::{CellSet, Cells};
pub use geometry::{Board, Grid, Point, Transform};
pub(crate) use geometry::{HEXAGONAL_PITCH, Metric};
pub use text::{ParseError, ParseErrorKind};
