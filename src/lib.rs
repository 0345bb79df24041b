//! The rules of the jumping-race games: [`ChineseCheckers`], [`SuperChineseCheckers`], [`Halma`], [`Ugolki`],
//! [`Pyramid`], [`Salta`] and [`Conspirators`]. All implement the [`Game`] trait, and share a fast move generator.
//!
//! ```
//! use jumprace::{ChineseCheckers, Game, MoveList, Variant};
//!
//! let game = ChineseCheckers::default();          // the rules: build them once
//! let position = game.start();                    // a small Copy value
//! let mut moves = MoveList::new();
//! game.moves_into(&position, &mut moves);         // reuses the list; game.moves(&position) returns a new one
//! assert_eq!(game.count_moves(&position), moves.len());
//! let position = game.play(&position, "k3-k5".parse()?)?;   // an illegal move gives an error with the reason
//! assert!(game.outcome(&position).is_none());
//!
//! let game: Variant = "halma,players=4,teams=2".parse()?;   // any of the games, chosen at run time
//! let position = game.parse_position("a1/a16/p16/p1 1")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Build the rules once, and pass positions to their methods. Each game's type is an alias of [`Rules`], whose page lists
//! the queries that they all share. To keep a game's history, use a [`Record`]. The [`guide`] is the manual, and begins
//! with a whole game against the computer.
//!
//! # Features
//!
//! | feature | default | what it adds |
//! |---|---|---|
//! | `std` | yes | asking the CPU for its fastest [`Backend`], and reading records from a stream. Without it the crate is `no_std`, and needs `alloc` |
//! | `serde` | yes | `Serialize` and `Deserialize`, and a `View` of a game for a client to draw |
//! | `bot` | yes | the module `bot`: a computer player |
//! | `learn` | no | batches of games for reinforcement learning, in the module `learn` |
//! | `reference` | no | the module `reference`: a slow model of all the rules |
//! | `proptest` | no | the modules `strategy` and `conformance`; it turns on `reference` and `std` |
//! | `bench` | no | the module `bench`: positions, a baseline and a timer for move generators; it turns on `std` |
//!
//! On a target that has no atomic pointers, such as `thumbv6m` or `riscv32imc`, rules are neither `Send` nor `Sync`. The
//! crate does not build for a 32-bit target that `radium`, a dependency of `bitvec`, wrongly believes to have 64-bit
//! atomics, such as `riscv32imafc`.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(feature = "bot"), allow(rustdoc::broken_intra_doc_links, reason = "some links need the feature"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// A module imports only from those above it.
//
// Records, diagrams, grids, settings, tables, and all of the bot but its searches mark their functions `#[inline]`, but
// not for speed. Such a function is compiled only in a program that calls it, and that shortens the library's
// build.
mod board;

mod game;

mod movegen;

pub mod options;

mod rules;

mod variants;

mod tables;

pub mod house {
    //! A built-in game with a rule of your own. [The guide](crate::guide::house_rules) shows how to write one.

    pub use crate::game::moves::Hop;
    pub use crate::rules::{HouseGame, HouseRule, LegalMoves, Men, Verdict};
}

pub mod record;

#[cfg(feature = "serde")]
mod view;

pub mod diagram;

mod grid;

#[cfg(feature = "bot")]
pub mod bot;

pub mod learn;

#[cfg(any(feature = "reference", feature = "bench"))]
mod testing;

pub mod guide;

/// The version of `bitvec` whose types the action masks and bit views have.
#[doc(no_inline)]
pub use bitvec;
pub use board::{Board, Cell, CellSet, Cells, Direction, Grid, ParseError, ParseErrorKind, Point, Transform};
pub use diagram::Diagram;
pub use game::{
    Army, BoardGame, Game, Move, MoveError, MoveKind, MoveList, Moves, Outcome, ParseMoveError, Path, Places, Player,
    Reason, Setup, SetupError, Side, Turn, WithdrawError, perft, perft_divide,
};
pub use grid::{GridCorner, GridError, GridFormat};
pub use learn::encoding::Perspective;
pub use learn::symmetry::Symmetry;
pub use movegen::{Backend, BackendError, Generator, MoveSet, MoveSetIter};
pub use options::error::{RulesError, RulesErrorKind};
pub use record::Record;
pub use rules::{
    BestFirst, ChineseCheckers, Conspirators, Emblem, Halma, Man, NextHops, Position, Pyramid, Rules, Salta,
    SuperChineseCheckers, Symbol, Ugolki, Unplayable, Variant, kind,
};
pub use tables::{Neighborhood, Placements, Retrograde, TooManyPlacements, Unmove};
#[cfg(feature = "bench")]
pub use testing::bench;
#[cfg(feature = "reference")]
pub use testing::reference;
#[cfg(feature = "proptest")]
pub use testing::{conformance, strategy};
pub use variants::{Builder, Settings};
#[cfg(feature = "serde")]
pub use view::View;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
