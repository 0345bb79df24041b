//! The board, and the cells that the rules single out.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use jumprace::options::GameName;
use jumprace::{Army, Board, Cell, CellSet, Direction, Game, Grid, Point, Variant};

use crate::common::game;
use crate::common::model::{Model, Motion, named_cells, way};
use crate::common::samples::samples;

/// A game on every board that there is.
fn boards() -> impl Iterator<Item = Variant> {
    let stars = (1..=4).map(|size| format!("chinese-checkers,size={size}"));
    let squares =
        ["chinese-checkers,board=diamond", "halma", "halma,directions=orthogonal", "halma,directions=diagonal"];
    let squares = (4..=16).flat_map(move |size| squares.map(|rules| format!("{rules},size={size},men=1")));
    stars.chain(squares).chain(["pyramid", "salta", "conspirators"].map(String::from)).map(|rules| game(&rules))
}

fn gap(a: Point, b: Point) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

#[test]
fn cells_indices_and_neighbors_are_as_specified() {
    for game in &Vec::from_iter(boards()) {
        let (board, model) = (game.board(), Model::new(game));
        let (cells, ways) = (model.cells(), model.ways());
        assert_eq!((board.cell_count(), usize::from(board.span())), (cells.len(), model.span()), "{game}");
        assert_eq!(board.cells(), cells.iter().copied().collect(), "{game}");
        assert_eq!(Vec::from_iter((0..).map_while(|index| board.cell(index))), cells, "{game}");
        assert_eq!(board.cell(usize::MAX), None);
        assert_eq!(board.grid().is_hexagonal(), ways.len() == 6, "{game}");
        for cell in named_cells() {
            let index = cells.iter().position(|&other| other == cell);
            assert_eq!((board.index(cell), board.contains(cell)), (index, index.is_some()), "{game} | {cell}");
            let neighbors = cells.iter().copied().filter(|&to| index.is_some() && ways.contains(&way(cell, to)));
            assert_eq!(board.neighbors(cell), neighbors.collect(), "{game} | {cell}");
        }
    }
}

#[test]
fn a_cell_goes_to_and_from_its_file_and_rank() {
    for (file, rank) in (0..=u8::MAX).flat_map(|file| (0..=u8::MAX).map(move |rank| (file, rank))) {
        let expected =
            (file < 17 && rank < 17).then(|| (file, rank, format!("{}{}", char::from(b'a' + file), rank + 1)));
        assert_eq!(Cell::new(file, rank).map(|cell| (cell.file(), cell.rank(), cell.to_string())), expected);
    }
}

#[test]
fn centres_are_regular_and_fill_the_extent() {
    for game in &Vec::from_iter(boards()) {
        let (board, model, extent) = (game.board(), Model::new(game), game.board().extent());
        let (mut least, mut most) = ([f32::MAX; 2], [0.0_f32; 2]);
        for cell in board.cells() {
            let ((x, y), center) = (model.point(cell), board.center(cell));
            let expected = Point { x: extent.x / 2.0 + x as f32, y: extent.y / 2.0 - y as f32 };
            assert!(gap(center, expected) < 1e-4, "{game} | {cell}");
            least = [least[0].min(center.x), least[1].min(center.y)];
            most = [most[0].max(center.x), most[1].max(center.y)];
        }
        let spare = [least[0], least[1], extent.x - most[0], extent.y - most[1]];
        assert!(spare.iter().all(|spare| (spare - 0.5).abs() < 1e-4), "{game} | {spare:?}");
    }
}

#[test]
fn the_star_is_regular_and_numbered_as_other_programs_do() {
    let game = game("chinese-checkers");
    let (board, cell) = (game.board(), |name: &str| name.parse::<Cell>().unwrap());
    let tips = ["m1", "e5", "a13", "e17", "m13", "q5"].map(cell);
    assert_eq!(tips.map(|tip| board.index(tip).unwrap()), [120, 98, 10, 0, 22, 110]);
    for (index, &tip) in tips.iter().enumerate() {
        for other in [cell("i9"), tips[(index + 1) % 6]] {
            assert!((gap(board.center(tip), board.center(other)) - 48_f32.sqrt()).abs() < 1e-4, "{tip} to {other}");
        }
    }
}

#[test]
fn no_cell_is_nearer_than_the_nearest() {
    let mut random = Rng::with_seed(1);
    for game in boards() {
        let board = game.board();
        assert!(board.cells().iter().all(|cell| board.nearest(board.center(cell)) == cell), "{game}");
        for _ in 0..200 {
            let [x, y] = [board.extent().x, board.extent().y].map(|length| random.f32() * (length + 8.0) - 4.0);
            let gap_to = |cell| gap(board.center(cell), Point { x, y });
            let least = gap_to(board.nearest(Point { x, y }));
            assert!(board.cells().iter().all(|cell| gap_to(cell) > least - 1e-4), "{game} | {x} {y}");
        }
        for wild in [f32::NAN, f32::INFINITY, f32::MIN] {
            assert!(board.contains(board.nearest(Point { x: wild, y: wild })), "{game} | {wild}");
        }
    }
}

#[test]
fn homes_goals_shelters_and_the_drop_zone_are_as_specified() {
    for game in samples().iter().map(|sample| &sample.game) {
        let (model, start) = (Model::new(game), game.setup(&game.start()));
        for army in game.armies() {
            let turned = |&cell: &Cell| model.moved(cell, Motion::turn(model.seat_from_first(army))).unwrap();
            assert_eq!(game.home(army), start.men(Army::new(0)).iter().map(turned).collect(), "{game} | {army}");
            assert_eq!(game.goal(army), model.goals(army).into_iter().flatten().collect(), "{game} | {army}");
            let targets = game.targets(army).map(|(symbol, cell)| (symbol.index(), cell));
            assert!(targets.eq(model.targets(army).into_iter().enumerate()), "{game} | {army}");
        }
        let (mut shelters, mut zone) = (BTreeSet::new(), CellSet::new());
        if model.is(GameName::Conspirators) {
            shelters = model.goals(Army::new(0)).remove(0);
            zone.extend(named_cells().filter(|cell| matches!((cell.file(), cell.rank()), (4..=12, 6..=10))));
        }
        assert_eq!((BTreeSet::from_iter(game.shelters()), game.drop_zone()), (shelters, zone), "{game}");
    }
}

#[test]
fn a_board_needs_cells_of_its_grid() {
    let board = |grid, cells: &str| Board::from_cells(grid, cells.parse().unwrap());
    assert_eq!(board(Grid::Star, "none"), None);
    assert_eq!(board(Grid::DarkSquares, "a1+b2+c2"), None);
    assert_eq!(board(Grid::DarkSquares, "a1+b2").unwrap().cell_count(), 2);
}

#[test]
fn each_direction_has_its_step_and_its_opposite() {
    for direction in Direction::ALL {
        let has = |part| i8::from(format!("{direction:?}").contains(part));
        let (files, ranks) = (has("East") - has("West"), has("North") - has("South"));
        assert_eq!((direction.delta(), direction.opposite().delta()), ((files, ranks), (-files, -ranks)));
    }
    assert_eq!(HashSet::from(Direction::ALL).len(), 8);
}
