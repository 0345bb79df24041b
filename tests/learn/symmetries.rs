//! The symmetries: that each is one, and that none is missed.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use jumprace::options::GameName;
use jumprace::{Army, Cell, Game, MoveList, Perspective, Position, Setup, Variant};

use crate::common::game;
use crate::common::model::{Model, Motion, way};
use crate::common::samples::{Sample, each_position, samples};
use crate::common::sorted;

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
    let (model, options, armies) = (Model::new(game), game.options(), game.armies().len());
    let is_salta = model.is(GameName::Salta);
    let opener_is_special = options.limit().is_some() || options.leave_home().is_some() || options.reply() || is_salta;
    let mapping = |motion| model.cells().into_iter().map(|cell| Some((cell, model.moved(cell, motion)?))).collect();
    let is_respected = |mapping: &Mapping| {
        let heir = |army: Army, shift| Army::new(((army.index() + shift) % armies) as u8);
        let mut shifts = 0..if opener_is_special { 1 } else { armies };
        let partners =
            |army| game.armies().filter(move |&other| Model::new(game).side(other) == Model::new(game).side(army));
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

#[test]
fn a_permutation_takes_the_actions_of_a_position_to_those_of_its_image() {
    // This home has three mirrors, so the second army sees a symmetry as another mirror than the first does.
    let three_tips = game("chinese-checkers,size=2,seats=s+sw,home=g1+a7+g7");
    let start = three_tips.start();
    let second = three_tips.with_turn(&start, Army::new(1)).unwrap();
    let extra = Sample { game: three_tips, positions: vec![start, second] };
    let mut moves = MoveList::new();
    for Sample { game, positions } in samples().iter().chain([&extra]) {
        for symmetry in game.symmetries() {
            for perspective in [Perspective::Fixed, Perspective::Mover] {
                let mut by_mover = BTreeMap::new();
                for position in positions.iter().rev().take(3) {
                    let case = format!("{game} | {} | {symmetry:?} | {perspective:?}", game.setup(position));
                    let mover = game.turn(position).army();
                    let permutation = by_mover.entry(mover).or_insert_with(|| {
                        let permutation = game.action_permutation(symmetry, perspective, mover);
                        let mut is_hit = vec![false; game.action_count()];
                        permutation.iter().for_each(|&action| is_hit[usize::from(action)] = true);
                        assert!(permutation.len() == is_hit.len() && !is_hit.contains(&false), "{case}");
                        permutation
                    });
                    let image = game.apply_symmetry(position, symmetry);
                    for (mv, action) in game.legal_actions(position, perspective, &mut moves) {
                        let found = game.decode_action(&image, perspective, permutation[usize::from(action)]);
                        assert_eq!(found, Some(symmetry.apply_to_move(mv)), "{case}");
                    }
                }
            }
        }
    }
    let seen_by = |symmetry, army| extra.game.action_permutation(symmetry, Perspective::Mover, Army::new(army));
    assert!(extra.game.symmetries().into_iter().any(|symmetry| seen_by(symmetry, 0) != seen_by(symmetry, 1)));
}

#[test]
fn a_symmetry_of_other_rules_gives_indices_in_range() {
    let games = ["chinese-checkers,players=6", "ugolki", "salta", "conspirators"].map(game);
    for (game, other) in games.iter().flat_map(|game| games.iter().map(move |other| (game, other))) {
        let permutation =
            game.action_permutation(*other.symmetries().last().unwrap(), Perspective::Mover, Army::new(9));
        assert_eq!(permutation.len(), game.action_count());
        assert!(permutation.iter().all(|&action| usize::from(action) < game.action_count()), "{game} | {other}");
    }
}
