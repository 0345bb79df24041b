//! Chinese Checkers: up to six armies race across a star, by steps and chains of short hops in six directions. In
//! Super Chinese Checkers a hop may be long, with as many empty cells behind the man as before it.

use super::race::{corner_triangle, triangle_rows};
use crate::board::{CellSet, Grid};
use crate::options::{Aim, GameName, HopRule, MenRule, Preset, Seat, Sheet, Stuck};

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::ChineseCheckers,
    grid: Grid::Star,
    usual_size: 4,
    sizes: 1..=4,
    army_counts: &[1, 2, 3, 4, 5, 6],
    seats: Seat::ALL,
    men: MenRule {
        usual: |size, _| size * (size + 1) / 2,
        // The row before a corner touches the next corners' rows, and of four armies two are neighbours.
        allows: Some(|men, size, armies| {
            triangle_rows(men).is_some_and(|rows| u32::from(rows) <= size + u32::from(armies <= 3))
        }),
    },
    home: south_triangle,
    usual_camp: None,
    aim: Aim::Opposite,
    gain: (0, 1),
    hop: HopRule::Short,
    stuck: Stuck::Pass,
    diamond: Some(&DIAMOND),
    presets: &[Preset { name: "sternhalma", title: "Sternhalma", options: &[] }],
};

/// The same game on a square grid, from `a1` to the far corner.
const DIAMOND: Sheet = Sheet {
    name: GameName::ChineseCheckers,
    grid: Grid::Diamond,
    usual_size: 9,
    sizes: 4..=16,
    army_counts: &[1, 2],
    seats: &[],
    men: MenRule { usual: |_, _| 10, allows: Some(|men, _, _| triangle_rows(men).is_some()) },
    home: |_, men| corner_triangle(men),
    usual_camp: None,
    aim: Aim::Opposite,
    gain: (1, 1),
    hop: HopRule::Short,
    stuck: Stuck::Pass,
    diamond: None,
    presets: &[],
};

pub(crate) const SUPER_SHEET: Sheet = Sheet { diamond: Some(&SUPER_DIAMOND), ..with_long_hops(SHEET) };

const SUPER_DIAMOND: Sheet = with_long_hops(DIAMOND);

const fn with_long_hops(sheet: Sheet) -> Sheet {
    Sheet { name: GameName::SuperChineseCheckers, hop: HopRule::Long, presets: &[], ..sheet }
}

/// Rows of 1, 2, 3 and so on from the south tip, which is on file `3 * size`.
fn south_triangle(size: u8, men: u32) -> CellSet {
    let (rows, tip) = (triangle_rows(men).unwrap_or(0), 3 * size);
    CellSet::matching(tip + 1, |file, rank| rank < rows && file + rank >= tip)
}
