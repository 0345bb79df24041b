//! Observation planes, and the viewpoint that they are seen from.

use jumprace::options::GameName;
use jumprace::{Army, Cell, Game, Perspective, Position, Variant};

use crate::common::game;
use crate::common::samples::{each_position, samples};
use crate::model::{Model, Motion};

/// The cells of each plane, as the documentation gives them.
fn documented(game: &Variant, position: &Position, viewer: Army) -> Vec<Vec<Cell>> {
    let (model, setup) = (Model::new(game), game.setup(position));
    let mut armies = Vec::from_iter(game.armies());
    armies.rotate_left(viewer.index());
    let mut planes = Vec::new();
    for men in armies.iter().map(|&army| setup.men(army)) {
        if model.is(GameName::Salta) {
            planes.extend(men.iter().map(|&man| vec![man]));
        } else {
            planes.push(men.to_vec());
        }
    }
    planes.extend(armies.iter().map(|&army| if army == setup.turn() { model.cells() } else { Vec::new() }));
    let in_play = model.cells().into_iter().filter(|&cell| !game.options().holes().contains(cell));
    planes.extend([model.goals(setup.turn()).into_iter().flatten().collect(), in_play.collect()]);
    let back = Motion::turn(360 - model.seat_from_first(viewer));
    planes.iter_mut().flatten().for_each(|cell| *cell = model.moved(*cell, back).unwrap());
    planes
}

#[test]
fn planes_are_as_documented_from_both_perspectives() {
    const UNTOUCHED: u8 = 7;
    for (game, position, case) in each_position() {
        let (span, mover) = (Model::new(game).span(), game.turn(position).army());
        for (perspective, viewer) in [(Perspective::Fixed, Army::new(0)), (Perspective::Mover, mover)] {
            let planes = documented(game, position, viewer);
            assert_eq!(game.observation_shape(), [planes.len(), span, span], "{case}");
            let mut expected = vec![0; planes.len() * span * span];
            for (numbers, cells) in expected.chunks_mut(span * span).zip(&planes) {
                cells.iter().for_each(|cell| numbers[usize::from(cell.rank()) * span + usize::from(cell.file())] = 1);
            }
            let mut floats = vec![f32::NAN; expected.len()];
            game.observation_into(position, perspective, &mut floats);
            assert!(floats.into_iter().eq(expected.iter().copied().map(f32::from)), "{case} | {perspective:?}");

            expected.push(UNTOUCHED);
            let mut bytes = vec![UNTOUCHED; expected.len()];
            game.observation_into(position, perspective, &mut bytes);
            assert!(bytes == expected, "{case} | {perspective:?}");
        }
    }
}

#[test]
fn a_viewpoint_turns_an_army_to_the_first_seat() {
    for game in samples().iter().map(|sample| &sample.game) {
        let model = Model::new(game);
        for (army, cell) in game.armies().flat_map(|army| model.cells().into_iter().map(move |cell| (army, cell))) {
            let (view, at_seat) =
                (game.viewpoint(army), model.moved(cell, Motion::turn(model.seat_from_first(army))).unwrap());
            assert_eq!((view.apply(at_seat), view.inverse().apply(cell)), (cell, at_seat), "{game} | army {army}");
        }
    }
}

#[test]
#[should_panic(expected = "the slice has 383 numbers, but an observation has 384")]
fn a_short_slice_is_refused() {
    let game = game("ugolki");
    game.observation_into(&game.start(), Perspective::Fixed, &mut [0_u8; 383]);
}
