//! The SVG as a web page uses it: its elements, its coordinates, and turning it.

use std::collections::BTreeSet;

use jumprace::{Army, CellSet, Diagram, Game, Point};
use roxmltree::{Document, Node};

use super::markup::{cell_of, elements, has_class, inherited, number, of_class, translation};
use super::scenes;
use crate::common::game;
use crate::common::samples::samples;

#[test]
fn each_cell_and_each_man_is_an_element_that_says_what_it_is() {
    for (count, scene) in scenes().enumerate() {
        let (game, position) = (scene.game, &scene.position);
        let diagram = scene.diagram().seat(Army::new((count % 7) as u8)).labels(count % 2 == 0).caption("A game");
        let svg = diagram.svg();
        let document = Document::parse(&svg).unwrap();
        let root = document.root_element();
        assert_eq!(diagram.svg_size(), Point { x: number(root, "width"), y: number(root, "height") });

        let cells = Vec::from_iter(of_class(&document, "jr-cell"));
        let indices = cells.iter().map(|&node| game.board().index(cell_of(node)).unwrap());
        assert!(indices.eq(0..game.board().cell_count()), "{game}");
        for &node in &cells {
            let center = Point { x: number(node, "data-x"), y: number(node, "data-y") };
            assert_eq!((translation(node), diagram.svg_center(cell_of(node))), (center, Some(center)), "{game}");
            assert_eq!(node.last_child().unwrap().has_attribute("stroke"), has_class(node, "jr-highlighted"));
        }
        for (class, expected) in [
            ("jr-hole", game.options().holes()),
            ("jr-shelter", game.shelters()),
            ("jr-drop-zone", game.drop_zone()),
            ("jr-highlighted", scene.highlighted),
            ("jr-on-path", scene.path.iter().copied().collect()),
        ] {
            assert_eq!(CellSet::from_iter(of_class(&document, class).map(cell_of)), expected, "{game}: {class}");
        }
        for army in game.armies() {
            let digits = army.to_string();
            let lists = |node: &&Node<'_, '_>, name| node.attribute(name).is_some_and(|list| list.contains(&digits));
            let area = |name| CellSet::from_iter(cells.iter().filter(|node| lists(node, name)).copied().map(cell_of));
            assert_eq!([area("data-home"), area("data-goal")], [game.home(army), game.goal(army) - game.shelters()]);
        }

        assert!(of_class(&document, "jr-man").map(cell_of).eq(game.occupied(position)), "{game}");
        for node in of_class(&document, "jr-man") {
            let man = game.man_at(position, cell_of(node)).unwrap();
            assert_eq!(node.attribute("data-army"), Some(&*man.army().to_string()));
            assert_eq!(node.attribute("data-symbol"), man.symbol().map(|symbol| symbol.to_string()).as_deref());
            let shown = node.descendants().find(Node::is_text).map(|text| text.text().unwrap().parse().unwrap());
            assert_eq!(shown, man.symbol().map(|symbol| symbol.number()));
            assert_eq!(Some(translation(node)), diagram.svg_center(cell_of(node)));
        }

        // Only cells take clicks, and nothing takes its paint from the root, which a page's rule for `svg` would set.
        for node in ["path", "circle", "rect", "text"].into_iter().flat_map(|name| elements(&document, name)) {
            let is_cell = has_class(node.parent().unwrap(), "jr-cell");
            assert_eq!(inherited(node, "pointer-events"), Some(if is_cell { "fill" } else { "none" }));
            assert!(inherited(node, "fill").is_some() && inherited(node, "stroke").is_some());
        }
        assert!(!root.has_attribute("fill") && !root.has_attribute("stroke"));
    }
}

#[test]
fn every_point_between_neighbours_hits_a_cell_and_none_off_the_board_does() {
    for rules in ["chinese-checkers,players=6,size=2", "chinese-checkers,board=diamond,size=5,men=3", "ugolki"] {
        let game = game(rules);
        for army in game.armies() {
            let diagram = Diagram::new(&game, &game.start()).seat(army);
            for cell in game.board().cells() {
                let center = diagram.svg_center(cell).unwrap();
                let neighbors = game.board().neighbors(cell);
                // Where three cells meet is farthest from them all.
                for (second, third) in neighbors.iter().flat_map(|next| {
                    (game.board().neighbors(next) & neighbors).into_iter().map(move |third| (next, third))
                }) {
                    let [a, b] = [second, third].map(|cell| diagram.svg_center(cell).unwrap());
                    let hit =
                        diagram.svg_cell_at(Point { x: (center.x + a.x + b.x) / 3.0, y: (center.y + a.y + b.y) / 3.0 });
                    assert!([cell, second, third].map(Some).contains(&hit), "{rules}: {cell} {second} {third}");
                }
                assert_eq!(diagram.svg_cell_at(Point { x: center.x + 13.0, y: center.y - 13.0 }), Some(cell));
            }
            for x in [1.0, -500.0, f32::NAN, f32::INFINITY] {
                assert_eq!(diagram.svg_cell_at(Point { x, y: 100.0 }), None);
            }
            assert_eq!(diagram.svg_center("q17".parse().unwrap()), None);
        }
    }
}

#[test]
fn a_seat_turns_the_board_without_mirroring_it_and_brings_its_home_down() {
    for game in samples().iter().map(|sample| &sample.game) {
        let (plain, cells) = (Diagram::new(game, &game.start()), Vec::from_iter(game.board().cells()));
        // Twice the signed area of a triangle of cells, which only a turn keeps.
        let area = |diagram: &Diagram| {
            let [a, b, c] = [0, cells.len() / 2 - 1, cells.len() - 1].map(|at| diagram.svg_center(cells[at]).unwrap());
            (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
        };
        for army in game.armies() {
            let (turned, home) = (plain.clone().seat(army), game.home(army));
            assert!((area(&turned) - area(&plain)).abs() < 700.0, "{game}");
            let depth: f32 =
                home.iter().map(|cell| turned.svg_center(cell).unwrap().y - turned.svg_size().y / 2.0).sum();
            assert!(if home.is_empty() { turned.svg() == plain.svg() } else { depth > 0.0 }, "{game}: {army}");
            assert_eq!(turned.to_string(), plain.to_string());
        }
        assert_eq!(plain.clone().seat(Army::new(200)).svg(), plain.svg());
    }
}

#[test]
fn every_seat_sees_its_home_where_the_first_army_sees_its_own() {
    for rules in ["chinese-checkers,players=6", "halma,players=4", "ugolki", "pyramid", "salta"] {
        let game = game(rules);
        let plain = Diagram::new(&game, &game.start());
        let home = |diagram: &Diagram, army| {
            BTreeSet::from_iter(game.home(army).iter().map(|cell| format!("{:?}", diagram.svg_center(cell))))
        };
        for army in game.armies() {
            assert_eq!(home(&plain.clone().seat(army), army), home(&plain, Army::new(0)), "{rules}: {army}");
        }
    }
}

#[test]
fn labels_turn_with_the_board() {
    for rules in ["chinese-checkers,players=6", "halma,players=4"] {
        let game = game(rules);
        for army in game.armies() {
            let diagram = Diagram::new(&game, &game.start()).seat(army);
            let svg = diagram.svg();
            let document = Document::parse(&svg).unwrap();
            let labels = Vec::from_iter(of_class(&document, "jr-fill-label").flat_map(|group| group.children()));
            assert_eq!(labels.len(), if game.board().grid().is_hexagonal() { 34 } else { 64 });
            for label in labels {
                let (word, x, y) = (label.text().unwrap(), number(label, "x"), number(label, "y") - 4.0);
                let mut named = game.board().cells().into_iter().filter(|cell| {
                    let name = cell.to_string();
                    [&name, &name[..1], &name[1..]].contains(&word)
                });
                let is_near = |center: Point| (center.x - x).hypot(center.y - y) < 51.0;
                assert!(named.any(|cell| is_near(diagram.svg_center(cell).unwrap())), "{rules}: {word}");
                assert_eq!(diagram.svg_cell_at(Point { x, y }), None, "{rules}: {word}");
            }
        }
    }
}

#[test]
fn a_description_replaces_the_usual_one_and_stays_text() {
    let game = game("ugolki");
    let svg = Diagram::new(&game, &game.start()).description("</desc><b x=\"1\">&amp; ]]>\0\ntwo").svg();
    let document = Document::parse(&svg).unwrap();
    assert_eq!(elements(&document, "desc").next().unwrap().text(), Some("</desc><b x=\"1\">&amp; ]]>\\u{0} two"));
}
