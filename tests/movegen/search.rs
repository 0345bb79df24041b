//! The moves of an army off turn, and gaining ground.

use jumprace::options::Stuck;
use jumprace::{Army, Game, Move, MoveList, Position, Reason, Variant};

use crate::common::model::Model;
use crate::common::on_each_backend;
use crate::common::samples::{each_position, samples};
use crate::common::sorted;

/// The position with the turn handed over in its setup.
fn handed_to(game: &Variant, position: &Position, army: Army) -> Position {
    let mut setup = game.setup(position);
    if setup.turn() != army {
        setup.set_turn(army);
        setup.set_open_call(None);
        setup.set_jump_owed(false);
    }
    game.position(&setup).unwrap_or_else(|error| panic!("{game} | {setup}: {error}"))
}

#[test]
fn an_army_off_turn_has_the_moves_that_it_would_have_on_turn() {
    let mut moves = MoveList::new();
    for (game, position, case) in each_position() {
        for (game, army) in on_each_backend(game).iter().flat_map(|game| game.armies().map(move |army| (game, army))) {
            let case = format_args!("{case} | army {army} on {}", game.backend());
            moves.push(Move::PASS);
            game.army_moves_into(position, army, &mut moves);
            assert_eq!(game.count_army_moves(position, army), moves.len(), "{case}");
            if !game.is_playing(position, army) {
                assert!(moves.is_empty() && game.with_turn(position, army).is_none(), "{case}");
                continue;
            }
            let handed = handed_to(game, position, army);
            assert_eq!(game.with_turn(position, army), Some(handed), "{case}");
            match game.outcome(&handed).map(|outcome| outcome.reason()) {
                None => {
                    let listed = game.moves(&handed).into_iter().filter(|mv| mv.to().is_some());
                    assert_eq!(sorted(moves.iter().copied()), sorted(listed), "{case}");
                }
                Some(Reason::Stuck) if game.options().stuck() == Stuck::End && game.shelters().is_empty() => {
                    assert!(moves.is_empty(), "{case}");
                }
                Some(_) => assert!(moves.iter().all(|mv| mv.to().is_some()), "{case}"),
            }
        }
    }
}

#[test]
fn an_army_keeps_its_mobility_when_the_limit_ends_the_game() {
    let (mut moves, mut compared) = (MoveList::new(), 0);
    for (game, position, case) in each_position().filter(|(.., case)| !case.contains("duty=called")) {
        let Some(limit) = game.options().limit().filter(|_| game.outcome(position).is_none()) else { continue };
        let mut setup = game.setup(position);
        setup.set_round(limit + 1);
        let ended = game.position(&setup).unwrap();
        game.army_moves_into(&ended, setup.turn(), &mut moves);
        let listed = game.moves(position).into_iter().filter(|mv| mv.to().is_some());
        assert_eq!(sorted(moves.iter().copied()), sorted(listed), "{case}");
        compared += usize::from(game.outcome(&ended).is_some());
    }
    assert!(compared > 100);
}

#[test]
fn the_table_has_each_cells_steps_to_the_goal() {
    for game in samples().iter().map(|sample| &sample.game) {
        let model = Model::new(game);
        for army in game.armies() {
            let goal = Vec::from_iter(model.goals(army).into_iter().flatten());
            let steps = |cell| goal.iter().map(|&end| model.steps(cell, end) as u8).min().unwrap();
            assert_eq!(game.goal_distances(army), Vec::from_iter(model.cells().into_iter().map(steps)), "{game}");
        }
    }
}

#[test]
fn gain_is_the_fall_in_distance() {
    for (game, position, case) in each_position() {
        // `distance` has a test of its own.
        let distance = |at: &Position| game.distance(at, game.turn(position).army()) as i32;
        for mv in game.moves(position) {
            let fall = mv.from().map_or(0, |_| distance(position) - distance(&game.play_unchecked(position, mv)));
            assert_eq!(game.gain(position, mv), fall, "{case} | {mv}");
        }
    }
}
