use std::collections::BTreeMap;

use jumprace::{Cell, Diagram, Game, Grid};

use super::{Scene, scenes};
use crate::common::{game, position};

/// The words of a line, brackets aside, each with the column of its middle.
fn words(line: &str) -> Vec<(usize, &str)> {
    let words = line.split([' ', '[', ']', '(', ')']).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - line.as_ptr().addr() + word.len() / 2, word)).collect()
}

/// Each cell's face and brackets, with the cell's name taken from the labels alone.
fn read(text: &str, is_hexagonal: bool) -> BTreeMap<Cell, String> {
    let (files, mut cells) = (words(text.lines().next().unwrap()), BTreeMap::new());
    let mut slants = Vec::new();
    for line in text.lines().filter(|line| line.contains(char::is_numeric)) {
        let [(_, left), ref faces @ .., (_, right)] = words(line)[..] else { panic!("{line}") };
        for (count, &(column, face)) in (0..).zip(faces) {
            let cell: Cell = if is_hexagonal {
                assert_eq!(left.parse::<Cell>().unwrap().offset(faces.len() as i8 - 1, 0), right.parse().ok());
                left.parse::<Cell>().unwrap().offset(count, 0).unwrap()
            } else {
                assert_eq!(left, right);
                format!("{}{left}", files.iter().find(|file| file.0 == column).unwrap().1).parse().unwrap()
            };
            slants.push(column as i32 - 4 * i32::from(cell.file()) - 2 * i32::from(cell.rank()));
            let reach = if faces.len() < files.len() && !is_hexagonal { 2 } else { 1 };
            let [open, close] = [column - reach, column + reach].map(|column| line[column..=column].trim());
            cells.insert(cell, format!("{open}{face}{close}"));
        }
    }
    assert!(!is_hexagonal || slants.iter().all(|&slant| slant == slants[0]), "the honeycomb is crooked:\n{text}");
    cells
}

/// A cell as the documentation's table gives it.
fn documented(Scene { game, position, path, highlighted }: &Scene, cell: Cell) -> String {
    let symbol = |index: usize| format!("{}{}", ["*", "C", "@"][index / 5], index % 5 + 1);
    let target = game.armies().flat_map(|army| game.targets(army)).find(|&(_, target)| target == cell);
    let face = if let Some(man) = game.man_at(position, cell) {
        format!("{}{}", man.army(), man.symbol().map_or(String::new(), |own| symbol(own.index())))
    } else if game.options().holes().contains(cell) {
        "#".to_string()
    } else if game.armies().any(|army| game.goal(army).contains(cell)) {
        format!("+{}", target.map_or(String::new(), |(owner, _)| symbol(owner.index())))
    } else if game.armies().any(|army| game.home(army).contains(cell)) || game.drop_zone().contains(cell) {
        ":".to_string()
    } else {
        ".".to_string()
    };
    match (highlighted.contains(cell), path.contains(&cell)) {
        (true, _) => format!("[{face}]"),
        (false, true) => format!("({face})"),
        (false, false) => face,
    }
}

#[test]
fn every_cell_can_be_read_off_by_its_labels() {
    for scene in scenes() {
        let (text, board) = (scene.diagram().to_string(), scene.game.board());
        let expected = BTreeMap::from_iter(board.cells().iter().map(|cell| (cell, documented(&scene, cell))));
        assert_eq!(read(&text, board.grid().is_hexagonal()), expected, "{}\n{text}", scene.game);
        assert!(text.is_ascii() && !text.ends_with('\n'), "{text}");
        // Only a large diamond is too wide for a terminal.
        let columns = if board.grid() == Grid::Diamond && board.span() > 12 { 102 } else { 80 };
        assert!(text.lines().all(|line| line.len() <= columns && !line.ends_with(' ')), "{text}");
    }
}

#[test]
fn colour_adds_only_escape_codes_and_the_honeycombs_letters() {
    for scene in scenes() {
        let (colored, board) = (scene.diagram().ansi(true).to_string(), scene.game.board());
        let is_reset = |line: &str| line.rsplit_once("\x1b[").is_none_or(|(_, last)| last.starts_with("0m"));
        assert!(colored.contains('\x1b') && colored.lines().all(is_reset), "{colored}");
        let marked = format!("m{colored}");
        let stripped = String::from_iter(marked.split('\x1b').map(|piece| piece.split_once('m').unwrap().1));
        if !board.grid().is_hexagonal() {
            assert_eq!(stripped, scene.diagram().to_string());
            continue;
        }
        let lettered = |cell: Cell| (cell, documented(&scene, cell).replace('.', &cell.to_string()[..1]));
        assert_eq!(read(&stripped, true), board.cells().iter().map(lettered).collect(), "{stripped}");
    }
}

#[test]
fn with_cell_letters_every_cell_of_a_honeycomb_names_itself_within_80_columns() {
    for scene in scenes() {
        let (diagram, board) = (scene.diagram().cell_letters(true), scene.game.board());
        let text = diagram.to_string();
        if !board.grid().is_hexagonal() {
            assert_eq!(text, scene.diagram().to_string());
            continue;
        }
        let mut cells = BTreeMap::new();
        for line in text.lines() {
            let [(_, rank), ref faces @ .., (_, again)] = words(line)[..] else { panic!("{line}") };
            assert!(rank == again && line.len() <= 80, "{text}");
            for &(column, face) in faces {
                let (sign, letter) = face.split_at(1);
                assert_eq!(sign.parse::<u8>().is_ok(), letter == letter.to_uppercase(), "{text}");
                let open = line[column - 2..column - 1].trim_matches([' ', ']', ')']);
                cells.insert(format!("{letter}{rank}").parse::<Cell>().unwrap(), format!("{open}{sign}"));
            }
        }
        let expected = |cell| (cell, documented(&scene, cell).trim_end_matches([']', ')']).to_string());
        assert_eq!(cells, board.cells().iter().map(expected).collect(), "{text}");

        let colored = format!("m{}", diagram.ansi(true));
        assert_eq!(String::from_iter(colored.split('\x1b').map(|piece| piece.split_once('m').unwrap().1)), text);
    }
}

#[test]
fn a_small_star_with_labels_and_without() {
    let game = game("chinese-checkers,players=1,size=1");
    let diagram = Diagram::new(&game, &position(&game, "c3 1"));
    let labelled = ["       b5  +  b5", " a4  .   .   .   .  d4", "   b3  .   1   .  d3", " b2  .   .   .   .  e2"];
    assert_eq!(diagram.to_string(), labelled.join("\n") + "\n       d1  :  d1");
    let bare = ["       +", " .   .   .   .", "   .   1   .", " .   .   .   .", "       :"];
    assert_eq!(diagram.labels(false).to_string(), bare.join("\n"));
}

#[test]
fn a_caption_cannot_command_the_terminal() {
    let game = game("ugolki");
    let diagram = Diagram::new(&game, &game.start());
    let captioned = diagram.clone().caption("Zoë\t<b>\x1b[2J\x07\u{9b}\r\ntwo\rthree\n");
    assert_eq!(captioned.to_string(), format!("{diagram}\nZoë <b>\\u{{1b}}[2J\\u{{7}}\\u{{9b}}\ntwo\nthree"));
    assert_eq!(captioned.caption("").to_string(), diagram.to_string());
}
