//! Ugolki: Halma's moves on a chessboard, from a 4 × 4 corner. A player with no move ends the game, and more men in
//! goal wins.

use super::race::{SQUARE_SEATS, corner_triangle, triangle_rows};
use crate::board::Grid;
use crate::options::{Aim, Camp, GameName, HopRule, MenRule, Preset, Sheet, Stuck};

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Ugolki,
    grid: Grid::Square,
    usual_size: 8,
    sizes: 4..=16,
    army_counts: &[1, 2],
    seats: SQUARE_SEATS,
    men: MenRule { usual: |_, _| 16, allows: Some(|men, _, _| triangle_rows(men).is_some()) },
    home: |_, men| corner_triangle(men),
    usual_camp: Some(Camp { files: 4, ranks: 4 }),
    aim: Aim::Opposite,
    gain: (1, 1),
    hop: HopRule::Short,
    stuck: Stuck::End,
    diamond: None,
    presets: &[RUSSIAN],
};

pub(crate) const RUSSIAN: Preset = Preset {
    name: "ugolki-russian",
    title: "Russian Ugolki",
    options: &["camp=4x3", "directions=orthogonal", "reply=true", "leave-home=40", "limit=80", "rank=count"],
};
