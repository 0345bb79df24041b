//! Pyramid: Ugolki's rules, from a pyramid on the dark cells of the first four ranks, straight up the board.

use super::race::cells;
use super::ugolki;
use crate::board::Cell;
use crate::options::{GameName, MenRule, Preset, Sheet};

const HOME: [Cell; 10] = cells!(a1 c1 e1 g1 b2 d2 f2 c3 e3 d4);

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Pyramid,
    sizes: 8..=8,
    seats: &[],
    men: MenRule { usual: |_, _| 10, allows: None },
    home: |_, _| HOME.into(),
    usual_camp: None,
    gain: (0, 1),
    presets: &[DRAUGHTS],
    ..ugolki::SHEET
};

pub(crate) const DRAUGHTS: Preset = Preset {
    name: "pyramid-draughts",
    title: "Pyramid with draughts moves",
    options: &["directions=diagonal", "forward=true", "jump-over=enemy", "stuck=pass"],
};
