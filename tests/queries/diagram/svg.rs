use std::collections::BTreeSet;

use jumprace::{Board, Cell, CellSet, Diagram, Game, Grid, Point};
use roxmltree::{Document, Node};

use super::scenes;
use crate::common::game;
use crate::common::samples::samples;

fn elements<'a>(document: &'a Document<'_>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |node| node.has_tag_name(name))
}

fn number(node: Node<'_, '_>, attribute: &str) -> f32 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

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

    /// For each path whose data holds `shape` and that has the attribute, the cells that it is drawn on.
    fn stamps(&self, (name, value): (&str, &str), shape: &str) -> Vec<CellSet> {
        let paths = elements(&self.document, "path").filter(|path| path.attribute(name) == Some(value));
        let cells = |data: &str| data.split('M').skip(1).map(|part| self.cell_at(leading_point(part))).collect();
        paths.filter_map(|path| path.attribute("d")).filter(|data| data.contains(shape)).map(cells).collect()
    }

    /// The words of one size, each with the cell nearest to it.
    fn words(&self, size: &str) -> Vec<(Cell, &str)> {
        let texts = elements(&self.document, "text");
        let sized = texts.filter(|text| text.parent().unwrap().attribute("font-size") == Some(size));
        let at = |text| self.cell_at(Point { x: number(text, "x"), y: number(text, "y") - 5.0 });
        sized.map(|text| (at(text), text.text().unwrap())).collect()
    }
}

fn filled(sets: impl IntoIterator<Item = CellSet>) -> Vec<CellSet> {
    sets.into_iter().filter(|set| !set.is_empty()).collect()
}

#[test]
fn men_goals_shelters_highlights_and_the_path_are_on_their_cells() {
    for scene in scenes() {
        let (game, position, svg) = (scene.game, &scene.position, scene.diagram().svg());
        let picture = Picture { document: Document::parse(&svg).unwrap(), board: game.board() };
        let targets = Vec::from_iter(game.armies().flat_map(|army| game.targets(army)));
        let men = picture.stamps(("stroke-width", if targets.is_empty() { "32" } else { "36" }), "h0");
        assert_eq!(men, filled(game.armies().map(|army| game.men(position, army))), "{svg}");
        let dropped = scene.path.iter().copied().filter(|_| scene.path.len() == 1).collect();
        assert_eq!(picture.stamps(("stroke-width", "3"), "a18 18"), filled([scene.highlighted, dropped]), "{svg}");

        let mut outlines = BTreeSet::new();
        let goals = game.armies().flat_map(|army| game.goal(army) - game.occupied(position));
        picture.stamps(("stroke-width", "2"), "m").into_iter().for_each(|cells| outlines.extend(cells));
        assert_eq!(outlines, goals.filter(|_| targets.is_empty()).collect(), "{svg}");

        let symbol = |cell| match game.man_at(position, cell) {
            Some(man) => man.symbol(),
            None => targets.iter().find(|target| target.1 == cell).map(|target| target.0),
        };
        let numbers = game.board().cells().into_iter().filter_map(|cell| Some((cell, symbol(cell)?.number())));
        let drawn = picture.words("15").into_iter().map(|(cell, number)| (cell, number.parse().unwrap()));
        assert_eq!(BTreeSet::from_iter(drawn), numbers.collect(), "{svg}");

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
            let (corner, width) = (leading_point(rectangle), rectangle.rsplit_once("h-").unwrap().1);
            let first = picture.cell_at(Point { x: corner.x + 20.0, y: corner.y + 20.0 });
            (0..width.parse::<i32>().unwrap() / 40).map(move |files| first.offset(files as i8, 0).unwrap())
        };
        let paths = elements(&picture.document, "path").filter_map(|path| path.attribute("d"));
        let tints = paths.filter(|data| data.contains("v40h-"));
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
            let (label, center) = (picture.point(number(text, "x"), number(text, "y") - 5.0), board.center(named));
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
        assert!(svg.len() < 25_000, "{} bytes for {}", svg.len(), scene.game);
        assert_eq!(document.root_element().attribute("role"), Some("img"));
        let [title, description] = ["title", "desc"].map(|name| elements(&document, name).next().unwrap().text());
        assert_eq!(title, Some(&*scene.game.to_string()));
        assert!(description.unwrap().contains(&scene.game.setup(&scene.position).to_string()), "{svg}");
        for node in document.descendants().filter(Node::is_element) {
            assert!(["svg", "title", "desc", "path", "g", "text"].contains(&node.tag_name().name()), "{svg}");
            assert!(!["id", "class", "style"].iter().any(|&name| node.has_attribute(name)), "{svg}");
        }
    }
}

#[test]
fn words_on_the_page_stand_out_from_white_and_from_near_black() {
    // As WCAG defines it.
    let luminance = |color: &str| {
        let channel = |at: usize| f64::from(u8::from_str_radix(&color[at..at + 2], 16).unwrap()) / 255.0;
        let [red, green, blue] = [1, 3, 5].map(|at| ((channel(at) + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let game = game("halma");
    let svg = Diagram::new(&game, &game.start()).caption("Halma").svg();
    let document = Document::parse(&svg).unwrap();
    assert_eq!(elements(&document, "g").count(), 2);
    for ink in elements(&document, "g").map(|group| luminance(group.attribute("fill").unwrap())) {
        assert!(luminance("#ffffff") / ink > 4.0 && ink / luminance("#111111") > 4.0);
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
