//! Armies and sides that a game does not have, and positions of other rules. `tests/rules/misuse.rs` plays on from such.

use fastrand::Rng;
use jumprace::{Army, Game, Move, MoveList, Perspective, Side};

use crate::common::model::named_cells;
use crate::common::samples::{Sample, samples};

#[test]
fn an_army_or_side_that_is_not_there_gets_an_empty_answer() {
    for Sample { game, positions } in samples() {
        let position = &positions[positions.len() / 2];
        for army in (game.armies().len() as u8..=u8::MAX).map(Army::new) {
            let sets = [game.home(army), game.goal(army), game.men(position, army)];
            assert!(sets.iter().all(|set| set.is_empty()) && game.goal_distances(army).is_empty(), "{game} | {army}");
            let figures =
                [game.men_to_drop(position, army), game.men_in_goal(position, army), game.distance(position, army)];
            assert_eq!((figures, game.count_army_moves(position, army)), ([0; 3], 0), "{game} | {army}");
            assert!(!game.is_playing(position, army) && !game.has_finished(position, army), "{game} | {army}");
            assert!(game.turn_of(army).is_none() && game.targets(army).next().is_none(), "{game} | {army}");
            assert_eq!(game.with_turn(position, army), None, "{game} | {army}");
            assert_eq!(game.viewpoint(army), game.symmetries()[0].transform(), "{game} | {army}");
            let mut moves = MoveList::from_iter([Move::PASS]);
            game.army_moves_into(position, army, &mut moves);
            assert!(moves.is_empty(), "{game} | {army}");
        }
        for side in (game.sides().len() as u8..=u8::MAX).map(Side::new) {
            assert!(!game.has_withdrawn(position, side) && game.withdraw(position, side).is_err(), "{game} | {side}");
            assert_eq!(game.standings(position).of(side), None, "{game} | {side}");
        }
    }
}

#[test]
fn a_position_of_other_rules_gets_answers_of_the_right_shape() {
    let mut random = Rng::with_seed(1);
    for game in samples().iter().map(|sample| &sample.game).cycle().take(10 * samples().len()) {
        let other = random.choice(samples()).unwrap();
        let position = random.choice(&other.positions).unwrap();
        let case = format!("{game} is given {} | {}", other.game, other.game.setup(position));
        assert_eq!(game.standings(position).len(), game.sides().len(), "{case}");
        assert_eq!(game.action_mask(position).len(), game.action_count(), "{case}");
        for perspective in [Perspective::Fixed, Perspective::Mover] {
            let mut planes = vec![2_u8; game.observation_shape().iter().product()];
            game.observation_into(position, perspective, &mut planes);
            assert!(planes.iter().all(|&number| number < 2), "{case}");
        }
        game.for_each_origin(position, |from, destinations| {
            for mv in destinations.iter().map(|to| Move::new(from, to)) {
                _ = (game.path(position, mv), game.gain(position, mv));
            }
        });
        for cell in named_cells() {
            _ = (game.man_at(position, cell), game.destinations(position, cell), game.next_hops(position, &[cell]));
        }
        for army in (0..7).map(Army::new) {
            _ = (game.men(position, army), game.men_in_goal(position, army), game.distance(position, army));
            _ = (
                game.men_to_drop(position, army),
                game.count_army_moves(position, army),
                game.with_turn(position, army),
            );
        }
        for symmetry in game.symmetries().into_iter().chain(other.game.symmetries()) {
            _ = game.apply_symmetry(position, symmetry);
        }
    }
}
