use std::collections::BTreeSet;

use jumprace::{Board, Cell, CellSet, Diagram, Game, Grid, Point};
use roxmltree::{Document, Node};

use super::markup::{elements, number, of_class};
use super::scenes;
use crate::common::game;
use crate::common::samples::samples;

fn leading_point(data: &str) -> Point {
    let mut numbers = data.split(|next: char| !next.is_ascii_digit()).map(|digits| digits.parse().unwrap());
    Point { x: numbers.next().unwrap(), y: numbers.next().unwrap() }
}

/// A picture without a caption, whose board is in the middle.
struct Picture<'a> {
    document: Document<'a>,
    board: &'a Board,
}

impl Picture<'_> {
    /// A pixel in the board's plane.
    fn point(&self, x: f32, y: f32) -> Point {
        let margin = number(self.document.root_element(), "width") / 40.0 / 2.0 - self.board.extent().x / 2.0;
        Point { x: x / 40.0 - margin, y: y / 40.0 - margin }
    }

    fn cell_at(&self, Point { x, y }: Point) -> Cell {
        self.board.nearest(self.point(x, y))
    }

    /// The cells that are marked by outlines, which stand at a point of their data or of their transform.
    fn outlined(&self) -> CellSet {
        let paths = elements(&self.document, "path").filter(|path| path.attribute("stroke-width") == Some("2"));
        let places = paths.flat_map(|path| match path.attribute("transform") {
            Some(transform) => transform.split("translate(").skip(1),
            None => path.attribute("d").unwrap().split("M").skip(1),
        });
        places.map(|place| self.cell_at(leading_point(place))).collect()
    }

    /// The words of one size, each with the cell nearest to it.
    fn words(&self, size: &str) -> Vec<(Cell, &str)> {
        let texts = elements(&self.document, "text");
        let sized = texts.filter(|text| text.ancestors().find_map(|node| node.attribute("font-size")) == Some(size));
        let at = |text| self.cell_at(Point { x: number(text, "x"), y: number(text, "y") });
        sized.map(|text| (at(text), text.text().unwrap())).collect()
    }
}

fn filled(sets: impl IntoIterator<Item = CellSet>) -> Vec<CellSet> {
    sets.into_iter().filter(|set| !set.is_empty()).collect()
}

#[test]
fn goals_shelters_targets_and_the_path_are_on_their_cells() {
    for scene in scenes() {
        let (game, svg) = (scene.game, scene.diagram().svg());
        let picture = Picture { document: Document::parse(&svg).unwrap(), board: game.board() };
        let targets = Vec::from_iter(game.armies().flat_map(|army| game.targets(army)));
        let goals = game.armies().flat_map(|army| game.goal(army) - game.options().holes());
        assert_eq!(picture.outlined(), goals.filter(|_| targets.is_empty()).collect(), "{svg}");

        let printed = of_class(&picture.document, "jr-fill-sign").filter(|g| g.attribute("font-size") == Some("15"));
        let drawn = printed.flat_map(|group| group.children()).map(|text| {
            let at = Point { x: number(text, "x"), y: number(text, "y") };
            (text.text().unwrap().parse().unwrap(), picture.cell_at(at))
        });
        assert!(drawn.eq(targets.iter().map(|&(symbol, cell)| (symbol.number(), cell))), "{svg}");

        let rings = elements(&picture.document, "path").filter_map(|path| path.attribute("d")?.split_once("m-18 0a18"));
        let ringed = CellSet::from_iter(rings.map(|(start, _)| picture.cell_at(leading_point(&start[1..]))));
        assert_eq!(ringed, scene.path.iter().copied().filter(|_| scene.path.len() == 1).collect(), "{svg}");

        let arrow =
            elements(&picture.document, "path").filter_map(|path| path.attribute("d")).find(|d| d.contains('Q'));
        let curves = arrow.into_iter().flat_map(|data| data[1..].split('M').next().unwrap().split('Q'));
        let ends = curves.enumerate().map(|(index, curve)| curve.splitn(if index == 0 { 1 } else { 3 }, ' ').last());
        let visited = Vec::from_iter(ends.map(|end| picture.cell_at(leading_point(end.unwrap()))));
        assert_eq!(visited, if scene.path.len() > 1 { &scene.path[..] } else { &[] }, "{svg}");
    }
}

#[test]
fn homes_shelters_and_the_drop_zone_are_tinted_on_square_boards() {
    for game in samples().iter().map(|sample| &sample.game).filter(|game| game.board().grid() == Grid::Square) {
        let svg = Diagram::new(game, &game.start()).svg();
        let picture = Picture { document: Document::parse(&svg).unwrap(), board: game.board() };
        let squares = |rectangle: &str| {
            let (corner, right) = (leading_point(rectangle), rectangle.split(['H', 'V']).nth(1).unwrap());
            let first = picture.cell_at(Point { x: corner.x + 20.0, y: corner.y + 20.0 });
            let width = right.parse::<f32>().unwrap() - corner.x;
            (0..(width / 40.0) as i8).map(move |files| first.offset(files, 0).unwrap())
        };
        let is_tint = |class: &str| {
            ["drop-zone", "shelter", "home", "rim"].iter().any(|part| class.starts_with(&format!("jr-fill-{part}")))
        };
        let paths = elements(&picture.document, "path").filter(|path| path.attribute("class").is_some_and(is_tint));
        let tints = paths.map(|path| path.attribute("d").unwrap());
        let tinted = tints.map(|data| data.split('M').skip(1).flat_map(squares).collect::<CellSet>());
        let areas = [game.drop_zone(), game.shelters()].into_iter().chain(game.armies().map(|army| game.home(army)));
        let areas = areas.chain([game.options().holes()]);
        assert_eq!(Vec::from_iter(tinted), filled(areas), "{game}");
    }
}

#[test]
fn labels_name_the_cells_beside_them() {
    for rules in ["chinese-checkers", "chinese-checkers,size=1", "chinese-checkers,board=diamond", "conspirators"] {
        let game = game(rules);
        let (diagram, board) = (Diagram::new(&game, &game.start()), game.board());
        let svg = diagram.svg();
        let picture = Picture { document: Document::parse(&svg).unwrap(), board };
        let (labels, letters) = (picture.words("14"), picture.words("12"));
        let is_hexagonal = board.grid().is_hexagonal();
        assert_eq!(labels.len(), usize::from(board.span()) * if is_hexagonal { 2 } else { 4 }, "{rules}");
        assert_eq!(letters.is_empty(), !is_hexagonal, "{rules}");
        for (cell, word) in letters.into_iter().chain(labels.into_iter().filter(|_| !is_hexagonal)) {
            let name = cell.to_string();
            assert!([&name[..1], &name[1..]].contains(&word), "{rules}: {word} at {cell}");
        }
        // A whole name stands level with its cell, at the end of the rank.
        let names = elements(&picture.document, "text").filter_map(|text| Some((text, text.text()?.parse().ok()?)));
        for (text, named) in names {
            let (label, center) = (picture.point(number(text, "x"), number(text, "y")), board.center(named));
            let outwards = if label.x < center.x { -1 } else { 1 };
            assert!((label.y - center.y).abs() < 0.1 && (label.x - center.x).abs() < 1.5, "{rules}: {named}");
            assert!(!named.offset(outwards, 0).is_some_and(|next| board.contains(next)), "{rules}: {named}");
        }
        assert!(!diagram.labels(false).svg().contains("<text"), "{rules}");
    }
}

#[test]
fn armies_differ_in_shape_and_in_colour() {
    let game = game("chinese-checkers,players=6");
    let svg = Diagram::new(&game, &game.start()).svg();
    let document = Document::parse(&svg).unwrap();
    let discs = elements(&document, "path").filter(|path| path.attribute("stroke-width") == Some("32"));
    let (mut colors, mut shapes) = (BTreeSet::new(), BTreeSet::new());
    for disc in discs {
        let marks = disc.next_sibling_element().unwrap().attribute("d").unwrap();
        colors.insert(disc.attribute("stroke").unwrap());
        shapes.insert(marks.split('M').nth(1).unwrap().split_once('m').unwrap().1);
    }
    assert_eq!((colors.len(), shapes.len()), (6, 6));
}

#[test]
fn a_picture_is_small_titled_and_shares_no_name_with_a_page() {
    for scene in scenes() {
        let svg = scene.diagram().svg();
        let document = Document::parse(&svg).unwrap();
        assert!(svg.len() < 90_000, "{} bytes for {}", svg.len(), scene.game);
        assert_eq!(document.root_element().attribute("role"), Some("img"));
        let [title, description] = ["title", "desc"].map(|name| elements(&document, name).next().unwrap().text());
        assert_eq!(title, Some(&*scene.game.to_string()));
        assert!(description.unwrap().contains(&scene.game.setup(&scene.position).to_string()), "{svg}");
        for node in document.descendants().filter(Node::is_element) {
            assert!(
                ["svg", "title", "desc", "style", "rect", "circle", "path", "g", "text"]
                    .contains(&node.tag_name().name()),
                "{svg}"
            );
            assert!(!["id", "style"].iter().any(|&name| node.has_attribute(name)), "{svg}");
            let mut classes = node.attribute("class").unwrap_or_default().split_whitespace();
            assert!(classes.all(|class| class == "jumprace" || class.starts_with("jr-")), "{svg}");
        }
    }
}

#[test]
fn pyramid_and_salta_have_dark_squares() {
    for (rules, count) in [("pyramid", 32), ("pyramid-draughts", 32), ("salta", 50), ("ugolki", 0)] {
        let game = game(rules);
        let svg = Diagram::new(&game, &game.start()).svg();
        let picture = Picture { document: Document::parse(&svg).unwrap(), board: game.board() };
        let squares = of_class(&picture.document, "jr-fill-dark-square").map(|path| path.attribute("d").unwrap());
        let dark = squares.flat_map(|data| data.split('M').skip(1)).map(|at| picture.cell_at(leading_point(at)));
        let dark = CellSet::from_iter(dark);
        assert_eq!(dark.len(), count, "{rules}");
        assert!(dark.iter().all(|cell| (cell.file() + cell.rank()) % 2 == 0), "{rules}");
    }
}

#[test]
fn the_arrow_covers_no_number_in_salta() {
    let game = game("salta");
    let diagram = Diagram::new(&game, &game.start());
    for path in ["e5-f6", "e5-d6", "e5-f4", "e5-d4", "e5-g7", "e5-c7", "e5-g3", "e5-c3"] {
        // The first cell has a man in this position.
        let path = Vec::from_iter(path.split('-').map(|name| name.parse::<Cell>().unwrap().offset(0, -2).unwrap()));
        let svg = diagram.clone().path(&path).svg();
        let document = Document::parse(&svg).unwrap();
        let halo = of_class(&document, "jr-path").flat_map(|group| group.children()).next().unwrap();
        let numbers = halo.attribute("d").unwrap().split(['M', 'Q', ' ']).skip(1).map(|digits| digits.parse().unwrap());
        let numbers: Vec<f32> = numbers.collect();
        let [start, control, tip, barb, _, other_barb] = Vec::from_iter(numbers.chunks(2))[..] else { panic!("{svg}") };
        for share in (0..=50).map(|fiftieths| fiftieths as f32 / 50.0) {
            let between = |from: &[f32], to: &[f32]| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
            let shaft = between(&between(start, control), &between(control, tip));
            for [x, y] in [shaft, between(tip, barb), between(tip, other_barb)] {
                for center in game.board().cells().iter().map(|cell| diagram.svg_center(cell).unwrap()) {
                    // A digit is 9 by 11 pixels, and stands 8 to the right.
                    let clear = [(x - center.x - 8.0).abs() - 4.5, (y - center.y).abs() - 5.5].map(|gap| gap.max(0.0));
                    assert!(clear[0].hypot(clear[1]) >= number(halo, "stroke-width") / 2.0, "{path:?} at {x} {y}");
                }
            }
        }
    }
}

#[test]
fn a_caption_stays_text_and_inside_the_picture() {
    let game = game("ugolki,size=4,camp=1x1");
    let long = "W".repeat(100);
    let captions = [
        ("</text><b class=\"x\">bold</b> &amp; ]]> <!--", None),
        ("Zoë beat 王小明, and then Ярослав 🎲, in a very long game indeed", None),
        (&long, None),
        ("nul\0 escape\x1b \u{ffff}", Some("nul\\u{0} escape\\u{1b} \\u{ffff}")),
        ("one\r\ntwo\tthree", Some("one two three")),
    ];
    for (caption, shown) in captions {
        let (svg, shown) =
            (Diagram::new(&game, &game.start()).labels(false).caption(caption).svg(), shown.unwrap_or(caption));
        let document = Document::parse(&svg).unwrap();
        assert_eq!(elements(&document, "title").next().unwrap().text(), Some(shown));
        let lines = Vec::from_iter(elements(&document, "text").map(|line| line.text().unwrap()));
        assert_eq!(lines.concat().replace(' ', ""), shown.replace(' ', ""));
        // A `W` is about as wide as the font's size, 20, and the picture is 184 wide.
        assert!(lines.len() > 1 && lines.iter().all(|line| line.matches('W').count() <= 9), "{lines:?}");
        let height = number(document.root_element(), "height");
        assert!(elements(&document, "text").all(|line| (184.0..height - 4.0).contains(&number(line, "y"))), "{svg}");
    }
}
