//! Rules and fast move generation for the jumping-race games.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// A module imports only from those above it.
mod text;

mod board;

mod jump;

mod game;

mod rules;

mod variants;

mod engine;

pub mod record;

mod diagram;

#[cfg(feature = "reference")]
pub mod reference;

#[cfg(feature = "proptest")]
#[path = "reference/strategy/mod.rs"]
pub mod strategy;

#[cfg(feature = "proptest")]
#[path = "reference/conformance/mod.rs"]
pub mod conformance;

pub mod guide;

pub use board::{Board, Cell, CellSet, Cells, Grid, Point, Transform};
pub use diagram::Diagram;
pub use engine::{
    Builder, ChineseCheckers, Conspirators, Emblem, Halma, Man, NextHops, Perspective, Pyramid, Rules, Salta,
    SuperChineseCheckers, Symbol, Symmetry, Ugolki, Variant, kind,
};
pub use game::{
    Army, Game, Move, MoveError, MoveKind, MoveList, Moves, Outcome, ParseMoveError, Path, Places, Player, Reason,
    Setup, SetupError, Side, Turn, WithdrawError, perft, perft_divide,
};
pub use jump::{Backend, BackendError};
pub use record::Record;
pub use rules::options::error::RulesError;
pub use rules::{Position, options};
pub use text::ParseError;
