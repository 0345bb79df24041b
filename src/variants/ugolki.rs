//! Ugolki: Halma's moves on a chessboard, from a 4 × 4 corner. A player with no move ends the game, and more men in
//! goal wins.

use crate::board::{CellSet, Grid};
use crate::options::{Camp, Choices, Directions, GameName, JumpOver, Key, Rank, Stuck};
use crate::options::{MenRule, Preset, Sheet};

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Ugolki,
    is_race: true,
    long_hops: false,
    jump_over: JumpOver::Any,
    rank: Rank::Count,
    grid: Grid::Square,
    usual_size: 8,
    sizes: 4..=16,
    army_counts: &[1, 2],
    men: MenRule::fixed::<16>(),
    home: |_, _| CellSet::new(),
    usual_camp: Some(Camp { files: 4, ranks: 4 }),
    gain: (1, 1),
    stuck: Stuck::End,
    options: &[Key::Size, Key::Camp, Key::Directions],
    diamond: None,
    presets: &[RUSSIAN],
};

pub(crate) const RUSSIAN: Preset = Preset {
    name: "ugolki-russian",
    choices: || Choices {
        camp: Some(Camp { files: 4, ranks: 3 }),
        directions: Some(Directions::Orthogonal),
        reply: Some(true),
        leave_home: Some(Some(40)),
        limit: Some(Some(80)),
        ..Choices::default()
    },
};
