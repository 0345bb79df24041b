//! The README's picture of the seven games.

use jumprace::{Diagram, Game, Path};

use crate::common::{after, game};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/diagram/boards.svg");
const WIDTH: f32 = 880.0;
const BOARD_HEIGHT: f32 = 200.0;
const ROW_HEIGHT: f32 = 240.0;

/// A game's name, its rules, the moves so far, and the next one.
type Panel = [&'static str; 4];

const ROWS: [&[Panel]; 2] = [
    &[
        [
            "Chinese Checkers",
            "chinese-checkers,players=6",
            "l4-k5 f6-f8 c12-e12 f15-f13 m11-k11 o7-m11 l3-l5 g5-e9 c13-e13 e14-g12 k13-i13 o6-m6",
            "m3-m5-m7-o7-m9",
        ],
        [
            "Super Chinese Checkers",
            "super-chinese-checkers",
            "k4-k5 g15-i13 k3-k7 e17-g15 m3-i9 e15-e13 k5-k11 f15-b13",
            "m1-m3-k5-k9-k13-g13-e15-e17",
        ],
        [
            "Halma",
            "halma,players=4",
            "b2-d4 c16-e14 n15-l15 o2-m4 a4-e4 a15-c13 p14-n12 o1-m3 d1-f5 a13-b12 p13-o12 m4-l5 \
             f5-g6 d16-f14 o12-m12 p4-l2",
            "b1-d3-f5-h7",
        ],
        [
            "Conspirators",
            "conspirators,men=8",
            "e11 k10 l11 g9 m7 h11 i8 h10 k7 m8 m9 l7 j9 i7 i9 g10",
            "j9-h9-f11-d11",
        ],
    ],
    &[
        ["Ugolki", "ugolki", "a3-e3 g6-e4 e3-f4 g5-c5 b3-d5 e8-g6", "c1-e3-g5"],
        ["Pyramid", "pyramid", "f2-f3 c7-c6 d2-b4 d6-d2", "c1-a3-c5-c7"],
        ["Salta", "salta", "e3-f4 f8-e7 c3-d4 h8-g7 f4-e5 e7-d6", "e5-c7"],
    ],
];

fn panel(&[name, rules, moves, next]: &Panel, middle: f32, top: f32) -> String {
    let game = game(rules);
    let (position, path) = (after(&game, game.start(), moves), next.parse::<Path>().unwrap());
    game.check_path(&position, &path).unwrap_or_else(|error| panic!("{name}: {error}"));
    let svg = Diagram::new(&game, &position).labels(false).path(&path).svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let [width, height] = ["width", "height"].map(|name| document.root_element().attribute(name).unwrap());
    // The whole picture has one title.
    let lines = svg.lines().filter(|line| !line.starts_with("<title>") && !line.starts_with("<desc>"));
    let svg = Vec::from_iter(lines).join("\n");
    let scale = BOARD_HEIGHT / height.parse::<f32>().unwrap();
    let (left, baseline) = (middle - width.parse::<f32>().unwrap() * scale / 2.0, top + BOARD_HEIGHT + 20.0);
    format!(
        "<g transform=\"translate({left:.0} {top})scale({scale:.3})\">{svg}</g>\n\
         <text x=\"{middle}\" y=\"{baseline}\">{name}</text>\n"
    )
}

fn picture() -> String {
    let (pitch, height, mut panels) =
        (WIDTH / ROWS[0].len() as f32, ROW_HEIGHT * ROWS.len() as f32 - 10.0, String::new());
    for (row, games) in ROWS.iter().enumerate() {
        for (column, game) in games.iter().enumerate() {
            let middle = WIDTH / 2.0 + pitch * (column as f32 - (games.len() - 1) as f32 / 2.0);
            panels += &panel(game, middle, ROW_HEIGHT * row as f32);
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" fill=\"#797979\" font-family=\"sans-serif\" font-size=\"16\" \
         text-anchor=\"middle\">\n<title>The boards of the seven games</title>\n{panels}</svg>\n"
    )
}

#[test]
fn the_picture_of_the_seven_boards_is_up_to_date() {
    if std::env::var_os("REDRAW").is_some() {
        std::fs::write(FILE, picture()).unwrap();
    }
    let is_current = std::fs::read_to_string(FILE).unwrap().lines().eq(picture().lines());
    assert!(
        is_current,
        "{FILE} is out of date: run `REDRAW=1 cargo test --test boards diagram::boards`, and look at it"
    );
}
