//! Nothing that a search calls allocates.

use std::hint::black_box;

use allocation_counter::measure;
use jumprace::{Game, Move, MoveList, Perspective, Position, Setup, Variant};

use crate::common::samples::{Sample, samples};
use crate::common::{game, on_each_backend};

/// Fails, naming the call, if any of the calls allocates.
macro_rules! assert_none_allocates {
    ($game:ident, $position:ident: $($call:expr;)+) => {$(
        let count = measure(|| _ = black_box($call)).count_total;
        let (call, backend) = (stringify!($call), $game.backend());
        assert_eq!(count, 0, "`{call}` in {} on {backend} | {}", $game, $game.setup($position));
    )+};
}

fn for_each_position(mut test: impl FnMut(&Variant, &Position)) {
    for Sample { game, positions } in samples() {
        for game in on_each_backend(game) {
            positions.iter().for_each(|position| test(&game, position));
        }
    }
}

#[test]
fn the_counter_sees_an_allocation() {
    let game = game("halma");
    assert!(measure(|| _ = black_box(game.setup(&game.start()))).count_total > 0);
}

#[test]
fn generating_and_judging() {
    let mut moves = MoveList::new();
    for_each_position(|game, position| {
        assert_none_allocates! { game, position:
            game.moves_into(position, &mut moves);
            game.moves(position);
            game.count_moves(position);
            game.gaining_moves_into(position, &mut moves);
            game.for_each_origin(position, |from, destinations| _ = black_box((from, destinations)));
            game.outcome(position);
            game.standings(position);
            game.position_hash(position);
            game.turn(position);
            game.round(position);
            game.side_count();
            game.occupied(position);
        }
    });
}

#[test]
fn playing_legal_and_illegal_moves() {
    let mut random = fastrand::Rng::with_seed(1);
    for_each_position(|game, position| {
        game.action_count(); // builds the tables
        let mut tried = random.choose_multiple(game.moves(position), 6);
        for &mv in &tried {
            assert_none_allocates! { game, position:
                game.play_unchecked(position, mv);
                game.gain(position, mv);
                game.path(position, mv).map(|path| (game.check_path(position, &path), game.next_hops(position, &path)));
            }
        }
        let (men, cells) = (game.occupied(position), game.board().cells());
        tried.extend((0..6).filter_map(|_| Some(Move::new(random.choice(men)?, random.choice(cells)?))));
        for mv in tried.into_iter().chain([Move::PASS, Move::SALTA]) {
            assert_none_allocates! { game, position:
                game.play(position, mv);
                game.check_move(position, mv);
                game.action_index(mv).and_then(|index| game.action_move(index));
                mv.from().map(|from| (game.destinations(position, from), game.man_at(position, from)));
                mv.to().map(|to| (game.board().index(to), game.board().neighbors(to)));
            }
        }
    });
}

#[test]
fn asking_about_armies_and_sides() {
    let mut moves = MoveList::new();
    for_each_position(|game, position| {
        for army in game.armies() {
            assert_none_allocates! { game, position:
                game.army_moves_into(position, army, &mut moves);
                game.count_army_moves(position, army);
                game.with_turn(position, army);
                game.distance(position, army);
                game.men_in_goal(position, army);
                (game.men(position, army), game.men_to_drop(position, army));
                (game.is_playing(position, army), game.has_finished(position, army));
                (game.home(army), game.goal(army), game.goal_distances(army), game.targets(army).last());
                (game.turn_of(army), game.viewpoint(army), game.shelters(), game.drop_zone());
            }
        }
        for side in game.sides() {
            assert_none_allocates! { game, position:
                (game.has_withdrawn(position, side), game.withdraw(position, side));
            }
        }
    });
}

#[test]
fn feeding_a_network() {
    for_each_position(|game, position| {
        let (mut mask, symmetries) = (game.action_mask(&game.start()), game.symmetries());
        let mut planes = vec![0.0_f32; game.observation_shape().iter().product()];
        assert_none_allocates! { game, position:
            game.action_mask_into(position, &mut mask);
            game.observation_into(position, Perspective::Fixed, &mut planes);
            game.observation_into(position, Perspective::Mover, &mut planes);
            symmetries.iter().for_each(|&symmetry| _ = black_box(game.apply_symmetry(position, symmetry)));
        }
    });
}

#[test]
fn a_list_that_has_spilled_keeps_its_room() {
    // The second army is a chequerboard of stepping stones, between two full ranks of the first at each edge.
    let cells = game("halma").board().cells();
    let home = Vec::from_iter(cells.iter().filter(|cell| cell.rank() < 6).map(|cell| cell.to_string()));
    let game = game(&format!("halma,home={}", home.join("+")));
    let (middle, edges): (Vec<_>, Vec<_>) = cells.iter().partition(|cell| (2..14).contains(&cell.rank()));
    let stones = middle.into_iter().filter(|cell| (cell.file() + cell.rank()) % 2 == 1);
    let setup = Setup::new([edges, stones.collect()]);
    let (game, position) = (&game, &game.position(&setup).unwrap());
    let (mut moves, mut mask) = (MoveList::new(), game.action_mask(position));
    assert!(measure(|| game.moves_into(position, &mut moves)).count_total > 0, "{} moves fit", moves.len());
    assert_none_allocates! { game, position:
        game.moves_into(position, &mut moves);
        game.gaining_moves_into(position, &mut moves);
        game.count_moves(position);
        game.play(position, moves[0]);
        game.action_mask_into(position, &mut mask);
    }
}
