//! Nothing that a search calls allocates.

use std::hint::black_box;

use allocation_counter::measure;
use fastrand::Rng;
use jumprace::bitvec::vec::BitVec;
use jumprace::{CellSet, Game, Generator, Move, MoveList, MoveSet, Perspective, Position, Setup, Variant};

use crate::common::samples::{Sample, samples};
use crate::common::sketch::{GRIDS, any_board, some_of};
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
    let mut random = Rng::with_seed(1);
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
                game.action_index(mv).and_then(|index| game.decode_action(position, Perspective::Fixed, index));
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
                (game.turn_of(army), game.shelters(), game.drop_zone());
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
        let mut mask = BitVec::<u8>::repeat(false, game.action_count());
        let mut planes = vec![0.0_f32; game.observation_shape().iter().product()];
        assert_none_allocates! { game, position:
            game.legal_bits_into(position, Perspective::Fixed, &mut mask);
            game.observation_into(position, Perspective::Fixed, &mut planes);
            game.observation_into(position, Perspective::Mover, &mut planes);
            game.viewpoint(game.turn(position).army());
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
    let mut moves = MoveList::new();
    assert!(measure(|| game.moves_into(position, &mut moves)).count_total > 0, "{} moves fit", moves.len());
    assert_none_allocates! { game, position:
        game.moves_into(position, &mut moves);
        game.count_moves(position);
        game.play(position, moves[0]);
    }
}

#[test]
fn best_first_allocates_no_more_than_a_set() {
    let assert_no_more = |game: &Variant, position: &Position| {
        let set = measure(|| _ = black_box(game.move_set(position)));
        let ordered = measure(|| _ = black_box(game.best_first(position).last()));
        assert!(
            ordered.count_total <= set.count_total && ordered.bytes_total <= set.bytes_total,
            "{game} | {position:?}"
        );
    };
    for_each_position(assert_no_more);
    on_each_backend(&game("halma,camp=7x7")).iter().for_each(|game| assert_no_more(game, &game.start()));
}

/// A set of more men allocates.
const MOST_MEN: usize = 24;

fn use_every_method(set: MoveSet<'_>, cells: CellSet, moves: &mut MoveList) {
    let last = set.nth(set.len().saturating_sub(1));
    black_box((set.is_empty(), set.best(), set.iter().last(), set.with_gains().last()));
    black_box(last.map(|mv| (set.contains(mv), mv.from().map(|from| set.destinations(from)))));
    black_box(set.clone().best_first().last());
    let mut narrowed = [set.clone(), set.clone(), set.clone(), set];
    narrowed[0].retain_gaining();
    narrowed[1].retain_origins(cells);
    narrowed[2].retain_destinations(cells);
    narrowed.iter().for_each(|set| set.write_to(black_box(moves)));
}

#[test]
fn sets_in_the_seven_games() {
    let (mut random, mut moves) = (Rng::with_seed(1), MoveList::new());
    for Sample { game, positions } in samples() {
        let cells = some_of(game.board().cells(), 50, &mut random);
        for game in on_each_backend(game) {
            for position in positions.iter().filter(|at| game.men(at, game.turn(at).army()).len() <= MOST_MEN) {
                let count = measure(|| use_every_method(game.move_set(position), cells, &mut moves)).count_total;
                assert_eq!(count, 0, "{game} on {} | {}", game.backend(), game.setup(position));
            }
        }
    }
}

#[test]
fn sets_on_any_board() {
    let (mut random, mut moves) = (Rng::with_seed(2), MoveList::new());
    for grid in GRIDS.repeat(50) {
        let board = any_board(grid, &mut random);
        let [occupied, goal] = [30, 10].map(|percent| some_of(board.cells(), percent, &mut random));
        let men = CellSet::from_iter(random.choose_multiple(board.cells(), MOST_MEN));
        let generator = Generator::new(&board).with_long_hops(random.bool()).with_goal(goal);
        // The list may need more room, which it then keeps.
        generator.move_set(men, occupied).write_to(&mut moves);
        let count = measure(|| use_every_method(generator.move_set(men, occupied), goal, &mut moves)).count_total;
        assert_eq!(count, 0, "{grid:?} {} | {men} | {occupied}", board.cells());
    }
}
