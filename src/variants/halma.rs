//! Halma: up to four armies race from corner to corner of a 16 × 16 board, in eight directions.

use super::race::{SQUARE_SEATS, corner_triangle, triangle_rows};
use crate::board::{CellSet, Grid};
use crate::options::{Aim, GameName, HopRule, MenRule, Sheet, Stuck};

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Halma,
    grid: Grid::Square,
    usual_size: 16,
    sizes: 4..=16,
    army_counts: &[1, 2, 3, 4],
    seats: SQUARE_SEATS,
    men: MenRule {
        usual: |_, armies| if armies >= 3 { 13 } else { 19 },
        allows: Some(|men, _, _| matches!(men, 13 | 19) || triangle_rows(men).is_some()),
    },
    home: |_, men| match men {
        19 => rows(&[5, 5, 4, 3, 2]),
        13 => rows(&[4, 4, 3, 2]),
        _ => corner_triangle(men),
    },
    usual_camp: None,
    aim: Aim::Opposite,
    gain: (1, 1),
    hop: HopRule::Short,
    stuck: Stuck::Pass,
    diamond: None,
    presets: &[],
};

/// So many men on each rank, from `a1`.
fn rows(lengths: &[u8]) -> CellSet {
    CellSet::matching(lengths.len() as u8, |file, rank| file < lengths[usize::from(rank)])
}
