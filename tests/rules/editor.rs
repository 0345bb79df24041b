//! `Setup` as a board editor.

use std::collections::BTreeMap;

use fastrand::Rng;
use jumprace::{Army, Cell, Game, Setup};

use crate::common::samples::each_position;

#[test]
fn edits_do_what_they_do_to_a_map_and_the_text_keeps_them() {
    let mut random = Rng::with_seed(1);
    for _ in 0..100 {
        // Each man with its army, and the edit that made it, which orders an army's men.
        let (mut setup, mut men) = (Setup::new([[]]), BTreeMap::<Cell, (Army, u32)>::new());
        for edit in 0..60 {
            let [a, b] = [(); 2].map(|()| Cell::new(random.u8(13..17), random.u8(13..17)).unwrap());
            let army = Army::new(random.u8(..4));
            match random.u8(..10) {
                0 => {
                    setup.set_men(army, None);
                    men.retain(|_, man| man.0 != army);
                }
                1 | 2 => assert_eq!(setup.remove(a), men.remove(&a).map(|man| man.0)),
                3..=5 => {
                    setup.swap(a, b);
                    let moved = [men.remove(&a).map(|man| (b, man)), men.remove(&b).map(|man| (a, man))];
                    men.extend(moved.into_iter().flatten());
                }
                _ => {
                    setup.put(army, a);
                    men.insert(a, (army, edit));
                }
            }
            assert_eq!(setup.army_at(b), men.get(&b).map(|man| man.0));
            for army in (0..5).map(Army::new) {
                let mut cells = Vec::from_iter(men.keys().copied().filter(|cell| men[cell].0 == army));
                cells.sort_by_key(|cell| men[cell].1);
                assert_eq!(setup.men(army), cells);
            }
            assert_eq!(setup.to_string().parse().as_ref(), Ok(&setup));
        }
    }
}

#[test]
fn a_position_can_be_entered_man_by_man() {
    for (game, position, case) in each_position() {
        let (original, mut setup) = (game.setup(position), Setup::new(game.armies().map(|_| None)));
        for army in game.armies() {
            original.men(army).iter().for_each(|&cell| setup.put(army, cell));
        }
        setup.set_turn(original.turn());
        setup.set_round(original.round());
        setup.set_finished(original.finished().iter().copied());
        setup.set_withdrawn(original.withdrawn().iter().copied());
        setup.set_open_call(original.open_call());
        setup.set_jump_owed(original.is_jump_owed());
        assert_eq!(game.position(&setup), Ok(*position), "{case}");
    }
}

#[test]
fn dragging_a_man_places_the_men_as_playing_its_move_does() {
    let mut random = Rng::with_seed(2);
    for (game, position, case) in each_position() {
        for &mv in random.choose_multiple(game.moves(position).iter(), 4) {
            let (mut setup, played) = (game.setup(position), game.play_unchecked(position, mv));
            match (mv.from(), mv.to()) {
                (Some(from), Some(to)) => setup.swap(from, to),
                (None, Some(to)) => setup.put(setup.turn(), to),
                _ => continue,
            }
            for cell in game.board().cells() {
                let man = game.man_at(&played, cell);
                assert_eq!(setup.army_at(cell), man.map(|man| man.army()), "{case} | {mv}");
                if let Some((man, symbol)) = man.and_then(|man| Some((man, man.symbol()?))) {
                    assert_eq!(setup.men(man.army())[symbol.index()], cell, "{case} | {mv}");
                }
            }
        }
    }
}
