//! A `MoveSet` of up to 24 men allocates nothing.

use std::hint::black_box;

use allocation_counter::measure;
use fastrand::Rng;
use jumprace::{CellSet, Game, Generator, MoveList, MoveSet};

use crate::common::on_each_backend;
use crate::common::samples::{Sample, samples};
use crate::common::sketch::{GRIDS, any_board, some_of};

const MOST_MEN: usize = 24;

fn use_every_method(set: MoveSet<'_>, cells: CellSet, moves: &mut MoveList) {
    let last = set.nth(set.len().saturating_sub(1));
    black_box((set.is_empty(), set.best(), set.iter().last(), set.with_gains().last()));
    black_box(last.map(|mv| (set.contains(mv), mv.from().map(|from| set.destinations(from)))));
    let mut narrowed = [set.clone(), set.clone(), set.clone(), set];
    narrowed[0].retain_gaining();
    narrowed[1].retain_origins(cells);
    narrowed[2].retain_destinations(cells);
    narrowed.iter().for_each(|set| set.write_to(black_box(moves)));
}

#[test]
fn in_the_seven_games() {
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
fn on_any_board() {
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
