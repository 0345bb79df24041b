//! Sides, goals, steps and distances that do not depend on a position.

use jumprace::options::{Directions, Duty, GameName};
use jumprace::{Army, Cell, CellSet, Game, Player, Setup, Side};

use crate::common::model::Model;
use crate::common::samples::{each_position, samples};

#[test]
fn sides_share_out_the_armies() {
    for game in samples().iter().map(|sample| &sample.game) {
        for side in (0..8).map(Side::new) {
            let expected = game.armies().filter(|&army| Model::new(game).side(army) == side.index());
            assert!(game.armies_of(side).eq(expected), "{game}");
        }
        for army in game.armies() {
            assert_eq!(game.side_of(army).map(Side::index), Some(Model::new(game).side(army)));
            assert_eq!(game.goal_choices(army).fold(CellSet::new(), |all, goal| all | goal), game.goal(army));
            assert_eq!(game.goal_choices(army).count(), 1 + usize::from(game.to_string().contains("either")));
        }
    }
}

#[test]
fn allowed_steps_are_the_listed_steps_where_there_is_room() {
    for (game, position, case) in each_position().filter(|(game, ..)| game.options().name() != GameName::Salta) {
        let (moves, army) = (game.moves(position), game.turn(position).army());
        if moves.is_empty() || game.men_to_drop(position, army) > 0 {
            continue;
        }
        for from in game.men(position, army) {
            let listed: CellSet = moves.iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect();
            let steps = game.allowed_steps(army, from) - game.occupied(position);
            assert_eq!(steps, listed & game.board().neighbors(from), "{case} | {from}");
        }
    }
}

#[test]
fn a_distance_is_the_fewest_steps() {
    let reaches_all = |game: &&jumprace::Variant| game.options().directions() != Directions::Diagonal;
    for game in samples().iter().map(|sample| &sample.game).filter(reaches_all) {
        let board = game.board();
        let from: Cell = board.cell(board.cell_count() / 3).unwrap();
        let (mut seen, mut ring, mut steps) = (CellSet::new(), CellSet::from([from]), 0);
        while !ring.is_empty() {
            assert!(ring.iter().all(|to| board.distance(from, to) == steps), "{game}");
            seen |= ring;
            (ring, steps) = (ring.iter().flat_map(|cell| board.neighbors(cell)).collect::<CellSet>() - seen, steps + 1);
        }
    }
}

#[test]
fn a_jump_is_due_when_one_is_listed() {
    let mut due = [false; 2];
    for (game, position, case) in each_position() {
        let mut ends = game.moves(position).into_iter().filter_map(|mv| mv.from().zip(mv.to()));
        let has_jump = game.options().name() == GameName::Salta && ends.any(|(a, b)| a.rank().abs_diff(b.rank()) == 2);
        assert_eq!(game.is_jump_due(position), has_jump, "{case}");
        due[usize::from(game.options().duty() == Duty::Called)] |= has_jump;
    }
    assert_eq!(due, [true; 2]);
}

#[test]
fn text_counts_from_one() {
    assert_eq!((" 2 ".parse(), "1".parse(), "6".parse()), (Ok(Army::new(1)), Ok(Player::new(0)), Ok(Side::new(5))));
    assert!("0".parse::<Side>().unwrap_err().to_string().contains("a side from 1"));
    assert_eq!("a1/h8 2".parse::<Setup>().unwrap().turn().to_string(), "2");
}
