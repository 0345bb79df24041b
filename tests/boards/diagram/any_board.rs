//! Diagrams of a game of one's own.

use std::collections::BTreeSet;

use fastrand::Rng;
use jumprace::{Army, Board, Cell, CellSet, Diagram, Grid, Setup};
use roxmltree::Document;

use super::markup::{number, of_class, translation};
use crate::common::sketch::{GRIDS, Sketch, any_board, cells, some_of};

fn sketch(grid: Grid, board: &str, men: &[&str], goals: &[&str]) -> Sketch {
    let sets = |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| cells(text)));
    Sketch::new(Board::from_cells(grid, cells(board)).unwrap(), &sets(men), &sets(goals))
}

fn lines(game: &Sketch, position: usize) -> Vec<String> {
    Diagram::new(game, &position).to_string().lines().map(String::from).collect()
}

#[test]
fn squares_keep_their_gaps_and_lose_the_files_and_ranks_around_them() {
    let mut game = sketch(Grid::Square, "c8+d8+f8+d9+c11+f11", &["c8", "f11"], &["c11", "none"]);
    game.setups.push(Setup::new([cells("d9"), cells("f11")]));
    let files = "    c  d  e  f";
    let ranks = ["11  +        2  11", "10              10", " 9     1        9", " 8  :  .     .  8"];
    assert_eq!(lines(&game, 1), [&[files][..], &ranks, &[files]].concat());
}

#[test]
fn a_honeycomb_keeps_its_gaps() {
    let game = sketch(Grid::Diamond, "c2+e2+c3+b5", &["c2", "b5"], &["e2"]);
    assert_eq!(lines(&game, 0), ["   b5  2  b5", "", "   c3  .  c3", " c2  1       +  e2"]);
}

#[test]
fn dark_squares_are_not_taken_for_salta() {
    let game = sketch(Grid::DarkSquares, "a1+c1+b2", &["a1"], &["b2"]);
    assert_eq!(lines(&game, 0), ["    a  b  c", " 2     +     2", " 1  1     .  1", "    a  b  c"]);
}

#[test]
fn armies_past_the_ninth_are_letters() {
    let all = Vec::from_iter(crate::common::model::named_cells());
    let men = Vec::from_iter(all.iter().take(256).map(|&cell| CellSet::from([cell])));
    let game = Sketch::new(Board::from_cells(Grid::Square, all.into_iter().collect()).unwrap(), &men, &men);
    let diagram = Diagram::new(&game, &0).labels(false);
    let signs = String::from_iter(diagram.to_string().lines().rev()).replace(' ', "");
    assert_eq!(signs, format!("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ{}{}", "?".repeat(221), ".".repeat(33)));

    let svg = diagram.svg();
    let document = Document::parse(&svg).unwrap();
    let colors = of_class(&document, "jr-man").map(|man| man.first_child().unwrap().attribute("stroke").unwrap());
    assert_eq!(BTreeSet::from_iter(colors.take(8)).len(), 8);
}

#[test]
fn light_squares_are_named_and_words_are_hidden_from_screen_readers() {
    let svg = Diagram::new(&sketch(Grid::DarkSquares, "a1+c1+b2", &["a1"], &["b2"]), &0).svg();
    let document = Document::parse(&svg).unwrap();
    let lights = document.descendants().filter_map(|node| node.attribute("data-light-square"));
    assert_eq!(Vec::from_iter(lights), ["b1", "a2", "c2"]);
    let words = Vec::from_iter(document.descendants().filter(|node| node.has_tag_name("text")));
    assert_eq!(words.len(), 10);
    assert!(words.iter().all(|word| word.ancestors().any(|node| node.attribute("aria-hidden") == Some("true"))));
}

#[test]
fn a_goal_of_many_armies_is_a_shelter() {
    let huts = |goals: &[&str]| {
        let game = sketch(Grid::Square, "a1+b1+c1", &vec!["none"; goals.len()], goals);
        Diagram::new(&game, &0).svg().matches("m-9 9v-11").count()
    };
    assert_eq!([huts(&["a1"]), huts(&["a1", "a1+b1"]), huts(&["a1", "a1", "b1"]), huts(&["a1"; 3])], [0, 1, 0, 1]);
}

#[test]
fn on_any_board_the_men_stand_on_their_cells_and_the_picture_fits() {
    let mut random = Rng::with_seed(1);
    for grid in GRIDS.repeat(60) {
        let board = any_board(grid, &mut random);
        let mut men = vec![CellSet::new(); random.usize(1..=9)];
        for cell in some_of(board.cells(), 30, &mut random) {
            let army = random.usize(..men.len());
            men[army].insert(cell);
        }
        let goals =
            Vec::from_iter(men.iter().map(|_| some_of(crate::common::model::named_cells().collect(), 5, &mut random)));
        let (all, path) = (board.cells(), random.choose_multiple(board.cells(), 3));
        let diagram = Diagram::new(&Sketch::new(board, &men, &goals), &0).path(&path);
        let context = format!("{grid:?} {all}");

        // Cells from the top left, in the plane: a cell of a rank is 1 wide.
        let place = |cell: Cell| {
            let (file, rank) = (f32::from(cell.file()), f32::from(cell.rank()));
            if grid.is_hexagonal() { [file + rank / 2.0, -rank * 0.75_f32.sqrt()] } else { [file, -rank] }
        };
        let least = [0, 1].map(|axis| all.iter().map(|cell| place(cell)[axis]).fold(f32::MAX, f32::min));
        let from_corner = |cell| [0, 1].map(|axis| place(cell)[axis] - least[axis]);
        let placed = || men.iter().enumerate().flat_map(|(army, men)| men.iter().map(move |cell| (army, cell)));

        let (text, top) = (diagram.clone().labels(false).to_string(), all.iter().last().unwrap().rank());
        assert_eq!(text.chars().filter(|sign| !" \n()".contains(*sign)).count(), all.len(), "{context}");
        for (army, cell) in placed() {
            let column = 1.0 + from_corner(cell)[0] * if grid.is_hexagonal() { 4.0 } else { 3.0 };
            let line = text.lines().nth(usize::from(top - cell.rank())).unwrap();
            assert_eq!(line.as_bytes()[column as usize], b'1' + army as u8, "{cell} in\n{text}");
        }
        assert!(diagram.clone().ansi(true).to_string().lines().count() >= text.lines().count());

        let svg = diagram.svg();
        let document = Document::parse(&svg).unwrap();
        let size = ["width", "height"].map(|name| number(document.root_element(), name));
        for axis in [0, 1] {
            let far = all.iter().map(|cell| from_corner(cell)[axis]).fold(0.0, f32::max);
            assert!((size[axis] - (far * 40.0 + 144.0)).abs() <= 1.0, "{context}");
        }
        assert_eq!(of_class(&document, "jr-man").count(), placed().count(), "{context}");
        for man in of_class(&document, "jr-man") {
            let (cell, at) = (man.attribute("data-cell").unwrap().parse().unwrap(), translation(man));
            assert!(men[number(man, "data-army") as usize - 1].contains(cell), "{context}");
            let mut axes = [at.x, at.y].into_iter().zip(from_corner(cell));
            assert!(axes.all(|(at, far)| (at - far * 40.0 - 72.0).abs() <= 1.0), "{context}");
        }
        let lettered = diagram.clone().cell_letters(true).to_string();
        assert!(!grid.is_hexagonal() || lettered.lines().all(|line| line.len() <= 80), "{lettered}");
        for svg in [&svg, &diagram.seat(Army::new(0)).svg()] {
            let document = Document::parse(svg).unwrap();
            let size = ["width", "height"].map(|name| number(document.root_element(), name));
            for word in document.descendants().filter(|node| node.has_tag_name("text")) {
                let [x, y] = ["x", "y"].map(|name| number(word, name));
                assert!((10.0..size[0] - 10.0).contains(&x) && (10.0..size[1]).contains(&y), "{context}");
            }
        }
    }
}

#[test]
fn the_picture_labels_only_the_files_and_ranks_that_the_board_spans() {
    let svg = Diagram::new(&sketch(Grid::Square, "c8+e8+d9", &["c8"], &[]), &0).svg();
    let document = Document::parse(&svg).unwrap();
    let words = document.descendants().filter(|node| node.has_tag_name("text"));
    let labels = words.map(|word| (word.text().unwrap(), number(word, "x") as i32 / 40, number(word, "y") as i32 / 40));
    let files = [("c", 1), ("d", 2), ("e", 3)].into_iter().flat_map(|(file, x)| [(file, x, 0), (file, x, 3)]);
    let ranks = [("9", 1), ("8", 2)].into_iter().flat_map(|(rank, y)| [(rank, 0, y), (rank, 4, y)]);
    assert_eq!(BTreeSet::from_iter(labels), files.chain(ranks).collect());
}
