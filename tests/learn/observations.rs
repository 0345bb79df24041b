//! Observation planes, and the viewpoint that they are seen from.

use jumprace::options::GameName;
use jumprace::{Army, Backend, Cell, Game, Perspective, Position, Variant};

use crate::common::game;
use crate::common::model::{Model, Motion};
use crate::common::samples::{each_position, samples};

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

fn numbers(planes: &[Vec<Cell>], span: usize) -> Vec<u8> {
    let mut all = vec![0; planes.len() * span * span];
    for (numbers, cells) in all.chunks_mut(span * span).zip(planes) {
        cells.iter().for_each(|cell| numbers[usize::from(cell.rank()) * span + usize::from(cell.file())] = 1);
    }
    all
}

#[test]
fn planes_are_as_documented_from_both_perspectives() {
    const UNTOUCHED: u8 = 7;
    for ((game, position, case), backend) in each_position().zip(Backend::ALL.iter().cycle()) {
        let game = &game.with_backend(*backend).unwrap_or_else(|_| game.clone());
        let (span, mover) = (Model::new(game).span(), game.turn(position).army());
        for (perspective, viewer) in [(Perspective::Fixed, Army::new(0)), (Perspective::Mover, mover)] {
            let planes = documented(game, position, viewer);
            assert_eq!(game.observation_shape(), [planes.len(), span, span], "{case}");
            let mut expected = numbers(&planes, span);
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
fn any_army_can_look_at_the_board() {
    for (game, position, case) in each_position().step_by(5) {
        let span = Model::new(game).span();
        let stranger = (Army::new(9), Army::new(0));
        for (army, viewer) in game.armies().map(|army| (army, army)).chain([stranger]) {
            let expected = numbers(&documented(game, position, viewer), span);
            let mut found = vec![7; expected.len()];
            game.army_observation_into(position, army, &mut found);
            assert!(found == expected, "{case} | army {army}");
        }
    }
}

#[test]
fn the_turn_in_the_round_tells_apart_what_the_planes_do_not() {
    let replying = game("ugolki,reply=true");
    let seen = ["d5/e4 1", "d5/e4 2"].map(|text| {
        let (position, mut planes) = (replying.parse_position(text).unwrap(), [0_u8; 384]);
        replying.observation_into(&position, Perspective::Mover, &mut planes);
        let wins = |&mv| replying.outcome(&replying.play_unchecked(&position, mv)).is_some();
        (planes, (replying.turn_in_round(&position), replying.moves(&position).iter().any(wins)))
    });
    assert!(seen[0].0 == seen[1].0);
    assert_eq!(seen.map(|(_, facts)| facts), [(0, false), (1, true)]);

    let game = game("halma,players=4,first=3");
    let turn = |army| game.turn_in_round(&game.parse_position(&format!("a1/a16/p16/p1 {army}")).unwrap());
    assert_eq!([1, 2, 3, 4].map(turn), [2, 3, 0, 1]);
}

#[test]
fn every_drop_lowers_the_distance_to_go_until_it_is_the_distance() {
    let game = game("conspirators,men=3");
    let mut position = game.start();
    for _ in 0..6 {
        let army = game.turn(&position).army();
        let reached = Vec::from_iter(game.moves(&position).iter().map(|&mv| game.play(&position, mv).unwrap()));
        let nearer = reached.iter().map(|next| game.distance_to_go(next, army)).max();
        assert_eq!(nearer, Some(game.distance_to_go(&position, army) - 1));
        position = reached[0];
    }
    assert!(game.armies().all(|army| game.distance_to_go(&position, army) == game.distance(&position, army)));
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
