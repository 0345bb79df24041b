//! The seven games. Each has a sheet of facts, and belongs to one of three families: the races, Salta and
//! Conspirators. A family's file holds the rules that are its own.
//!
//! A new game is a file with its sheet, a line in [`game`], and a [`GameName`]. Its type is a line each in `kinds.rs`
//! and `definition.rs` of `rules`. The reference must learn it too.

#[cfg(all(test, vectors))]
mod backend_tests;
mod build;
mod builder;
mod chinese_checkers;
mod conspirators;
mod halma;
pub(crate) mod pyramid;
mod race;
mod salta;
mod settings;
mod text;
pub(crate) mod ugolki;

pub use builder::Builder;
pub use settings::Settings;

use alloc::boxed::Box;

use crate::options::{GameName, Seating, Sheet};
use crate::rules::Family;

type NewFamily = fn(&Seating) -> Box<dyn Family>;

/// A game's sheet, and how to make its family.
pub(crate) fn game(name: GameName) -> (&'static Sheet, NewFamily) {
    match name {
        GameName::ChineseCheckers => (&chinese_checkers::SHEET, race::family),
        GameName::SuperChineseCheckers => (&chinese_checkers::SUPER_SHEET, race::family),
        GameName::Halma => (&halma::SHEET, race::family),
        GameName::Ugolki => (&ugolki::SHEET, race::family),
        GameName::Pyramid => (&pyramid::SHEET, race::family),
        GameName::Salta => (&salta::SHEET, salta::family),
        GameName::Conspirators => (&conspirators::SHEET, conspirators::family),
    }
}
