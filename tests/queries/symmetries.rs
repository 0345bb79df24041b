//! The symmetries: that each is one, and that none is missed.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use jumprace::options::GameName;
use jumprace::{Army, Cell, Game, Position, Setup, Variant};

use crate::common::game;
use crate::common::samples::{each_position, samples};
use crate::model::{Model, Motion, way};
use crate::sorted;

type Mapping = BTreeMap<Cell, Cell>;

/// Whether a mapping takes all that the rules say of one army to what they say of another.
fn carries(model: &Model<'_>, mapping: &Mapping, army: Army, heir: Army) -> bool {
    let (game, ways, heirs_ways) = (model.game, model.ways_of(army), model.ways_of(heir));
    let goal = |army| BTreeSet::from_iter(model.goals(army).into_iter().flatten());
    let (goal, heirs_goal) = (goal(army), goal(heir));
    mapping.iter().all(|(&cell, &image)| {
        let keeps_step = |to: Cell| ways.contains(&way(cell, to)) == heirs_ways.contains(&way(image, mapping[&to]));
        game.home(army).contains(cell) == game.home(heir).contains(image)
            && goal.contains(&cell) == heirs_goal.contains(&image)
            && game.drop_zone().contains(cell) == game.drop_zone().contains(image)
            && game.options().holes().contains(cell) == game.options().holes().contains(image)
            && model.is_foreign(army, cell) == model.is_foreign(heir, image)
            && game.board().neighbors(cell).iter().all(keeps_step)
    })
}

/// Tries every turn and mirroring with every change of armies that keeps the order of play.
fn found_by_search(game: &Variant) -> BTreeSet<Mapping> {
    let (model, options, armies) = (Model { game }, game.options(), game.armies().len());
    let is_salta = model.is(GameName::Salta);
    let opener_is_special = options.limit().is_some() || options.leave_home().is_some() || options.reply() || is_salta;
    let mapping = |motion| model.cells().into_iter().map(|cell| Some((cell, model.moved(cell, motion)?))).collect();
    let is_respected = |mapping: &Mapping| {
        let heir = |army: Army, shift| Army::new(((army.index() + shift) % armies) as u8);
        let mut shifts = 0..if opener_is_special { 1 } else { armies };
        let partners =
            |army| game.armies().filter(move |&other| Model { game }.side(other) == Model { game }.side(army));
        let keeps_side =
            |army, shift| partners(army).all(|other| model.side(heir(other, shift)) == model.side(heir(army, shift)));
        shifts.any(|shift| {
            game.armies().all(|army| keeps_side(army, shift) && carries(&model, mapping, army, heir(army, shift)))
        })
    };
    let motions = (0..360).step_by(30).flat_map(|degrees| [false, true].map(|mirrored| Motion { mirrored, degrees }));
    motions.filter_map(mapping).filter(is_respected).collect()
}

#[test]
fn none_is_missed_or_given_twice_and_the_identity_is_first() {
    for game in samples().iter().map(|sample| &sample.game) {
        let (cells, symmetries) = (game.board().cells(), game.symmetries());
        let mappings = symmetries.iter().map(|each| cells.iter().map(|cell| (cell, each.transform().apply(cell))));
        let mut mappings = Vec::from_iter(mappings.map(Mapping::from_iter));
        assert!(mappings[0].iter().all(|(cell, image)| cell == image), "{game}");
        assert!(game.armies().all(|army| symmetries[0].apply_to_army(army) == army), "{game}");
        mappings.sort();
        let found = Vec::from_iter(found_by_search(game));
        assert!(mappings == found, "{game} gives {}, and the search finds {}", mappings.len(), found.len());
    }
}

#[test]
fn the_usual_games_have_so_many() {
    let counts = [
        ("chinese-checkers", 4),
        ("chinese-checkers,players=1", 2),
        ("chinese-checkers,players=3", 3),
        ("chinese-checkers,players=4", 2),
        ("chinese-checkers,players=5", 1),
        ("chinese-checkers,players=6", 6),
        ("chinese-checkers,board=diamond", 4),
        ("super-chinese-checkers", 4),
        ("halma", 4),
        ("halma,limit=100", 2),
        ("halma,players=4", 4),
        ("ugolki", 4),
        ("ugolki,camp=4x3", 2),
        ("ugolki-russian", 1),
        ("pyramid", 2),
        ("salta", 1),
        ("conspirators", 2),
    ];
    for (rules, count) in counts {
        assert_eq!(game(rules).symmetries().len(), count, "{rules}");
    }
}

fn without_round(game: &Variant, position: &Position) -> Setup {
    let mut setup = game.setup(position);
    setup.set_round(1);
    setup
}

#[test]
fn an_image_has_the_images_of_the_men_moves_outcome_and_successors() {
    let mut random = Rng::with_seed(1);
    for (game, position, case) in each_position() {
        let moves = game.moves(position);
        for symmetry in game.symmetries() {
            let (image, case) = (game.apply_symmetry(position, symmetry), format!("{case} | {symmetry:?}"));
            assert_eq!(game.position(&game.setup(&image)), Ok(image), "{case}");
            assert_eq!(game.apply_symmetry(&image, symmetry.inverse()), *position, "{case}");
            assert_eq!(game.round(&image), game.round(position), "{case}");
            assert_eq!(game.turn(&image).army(), symmetry.apply_to_army(game.turn(position).army()), "{case}");
            for (army, heir) in game.armies().map(|army| (army, symmetry.apply_to_army(army))) {
                let men = game.men(position, army).into_iter().map(|cell| symmetry.transform().apply(cell));
                assert_eq!(game.men(&image, heir), men.collect(), "{case}");
                let side = |army| game.turn_of(army).unwrap().side();
                assert_eq!(symmetry.apply_to_side(side(army)), side(heir), "{case}");
            }
            for side in game.sides() {
                let result = |at, side| game.outcome(at).map(|end| (end.reason(), end.places().of(side), end.points()));
                assert_eq!(result(&image, symmetry.apply_to_side(side)), result(position, side), "{case}");
            }
            let images = moves.iter().map(|&mv| symmetry.apply_to_move(mv));
            assert_eq!(sorted(game.moves(&image)), sorted(images), "{case}");

            for &mv in random.choose_multiple(moves.iter(), 8) {
                let expected = game.apply_symmetry(&game.play_unchecked(position, mv), symmetry);
                let successor = game.play_unchecked(&image, symmetry.apply_to_move(mv));
                assert_eq!(without_round(game, &successor), without_round(game, &expected), "{case} | {mv}");
                assert_eq!(game.outcome(&successor), game.outcome(&expected), "{case} | {mv}");
                if symmetry.apply_to_army(Army::new(0)) == Army::new(0) {
                    assert_eq!(successor, expected, "{case} | {mv}");
                }
            }
        }
    }
}
