//! The numbering of actions.

use std::collections::{HashMap, HashSet};

use jumprace::options::GameName;
use jumprace::{Game, Move, Perspective, Variant};

use crate::common::game;
use crate::common::model::{Model, named_cells, way};
use crate::common::samples::samples;

/// The actions in the order that the documentation gives.
pub fn documented(game: &Variant) -> Vec<Move> {
    let model = Model::new(game);
    let (cells, ways, is_salta) = (model.cells(), model.ways(), model.is(GameName::Salta));
    let mut actions = vec![Move::PASS];
    actions.extend(is_salta.then_some(Move::SALTA));
    actions.extend(cells.iter().filter(|&&cell| game.drop_zone().contains(cell)).map(|&cell| Move::drop(cell)));
    for &from in &cells {
        let steps = cells.iter().filter(|&&to| ways.contains(&way(from, to)));
        let is_jump = |to| is_salta && matches!(way(from, to), (-2 | 2, -2 | 2));
        let chains = cells.iter().filter(|&&to| to != from && model.is_chain(from, to) || is_jump(to));
        actions.extend(steps.chain(chains).map(|&to| Move::new(from, to)));
    }
    actions
}

fn decoded(game: &Variant, index: u16) -> Option<Move> {
    game.decode_action(&game.start(), Perspective::Fixed, index)
}

#[test]
fn indices_are_dense_in_the_documented_order_and_round_trip() {
    let mut boards = HashSet::new();
    for game in samples().iter().map(|sample| &sample.game) {
        let actions = documented(game);
        assert!(game.action_count() == actions.len() && actions.len() < 23_000, "{game}");
        for (index, &mv) in (0..).zip(&actions) {
            assert_eq!((decoded(game, index), game.action_index(mv)), (Some(mv), Some(index)), "{game}");
        }
        if boards.insert(actions.clone()) {
            assert!((actions.len() as u16..=u16::MAX).all(|index| decoded(game, index).is_none()), "{game}");
            let indices = HashMap::<Move, u16>::from_iter(actions.into_iter().zip(0..));
            let travels = named_cells().flat_map(|from| named_cells().map(move |to| Move::new(from, to)));
            for mv in travels.chain(named_cells().map(Move::drop)).chain([Move::SALTA]) {
                assert_eq!(game.action_index(mv), indices.get(&mv).copied(), "{game} | {mv}");
            }
        }
    }
}

/// Stored indices rely on these counts and checksums. They were worked out from the documented order, not by the crate.
#[test]
fn indices_never_change() {
    let pinned = [
        ("chinese-checkers", 4225, 0xdb90ed2f),
        ("super-chinese-checkers", 4225, 0xdb90ed2f),
        ("chinese-checkers,size=2", 493, 0x0051638d),
        ("chinese-checkers,board=diamond", 2017, 0x4344e071),
        ("halma", 17989, 0xb2fbdced),
        ("ugolki", 1381, 0x92e1f525),
        ("ugolki-russian", 1185, 0x32c3b431),
        ("pyramid", 1381, 0x92e1f525),
        ("pyramid-draughts", 1157, 0xc42f5f45),
        ("salta", 292, 0xcbe3e8ca),
        ("conspirators", 22894, 0x60316c6d),
    ];
    for (rules, count, checksum) in pinned {
        let game = game(rules);
        let moves = Vec::from_iter((0..).map_while(|index| decoded(&game, index)).map(|mv| mv.to_string()));
        let sum = moves.join(" ").bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!((game.action_count(), sum), (count, checksum), "{rules}");
    }
}
