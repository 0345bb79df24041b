//! Finding things in an SVG.

use jumprace::{Cell, Point};
use roxmltree::{Document, Node};

pub fn elements<'a>(document: &'a Document<'_>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |node| node.has_tag_name(name))
}

pub fn has_class(node: Node<'_, '_>, class: &str) -> bool {
    node.attribute("class").is_some_and(|classes| classes.split(' ').any(|own| own == class))
}

pub fn of_class<'a>(document: &'a Document<'_>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |&node| has_class(node, class))
}

pub fn number(node: Node<'_, '_>, attribute: &str) -> f32 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// An attribute of the node, or of the nearest element round it that has one.
pub fn inherited<'a>(node: Node<'a, '_>, attribute: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| node.attribute(attribute))
}

pub fn cell_of(node: Node<'_, '_>) -> Cell {
    node.attribute("data-cell").unwrap().parse().unwrap()
}

pub fn point(pair: &str) -> Point {
    let (x, y) = pair.split_once(' ').unwrap();
    Point { x: x.parse().unwrap(), y: y.parse().unwrap() }
}

pub fn translation(node: Node<'_, '_>) -> Point {
    point(node.attribute("transform").unwrap().strip_prefix("translate(").unwrap().strip_suffix(')').unwrap())
}
