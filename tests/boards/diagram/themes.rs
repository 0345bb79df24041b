//! The SVG's colours.

use std::collections::BTreeSet;

use jumprace::diagram::{Color, Part, Theme};
use jumprace::{Army, Diagram, Game};
use roxmltree::Document;

use super::markup::{elements, has_class, inherited, of_class};
use crate::common::game;

const GAMES: [&str; 6] =
    ["chinese-checkers,players=6", "halma,players=4", "ugolki,holes=d5", "pyramid", "salta", "conspirators"];

/// A picture that has every part that its game can show.
fn busy(rules: &str, theme: Theme) -> String {
    let game = game(rules);
    let cells = Vec::from_iter(game.board().cells().iter().take(3));
    Diagram::new(&game, &game.start()).theme(theme).path(&cells).highlight(cells).caption("Words").svg()
}

/// As WCAG 2 defines it.
fn contrast(first: &str, second: &str) -> f64 {
    let [first, second] = [first, second].map(|color| {
        let [red, green, blue] = [1, 3, 5].map(|at| {
            let channel = f64::from(u8::from_str_radix(&color[at..at + 2], 16).unwrap()) / 255.0;
            if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    first.max(second) / first.min(second)
}

/// The colours of the parts whose names begin so.
fn colors<'a>(document: &'a Document<'_>, parts: &[&str]) -> BTreeSet<&'a str> {
    let color = |node: roxmltree::Node<'a, '_>| {
        let (property, part) = node.attribute("class")?.strip_prefix("jr-")?.split_once('-')?;
        node.attribute(property).filter(|_| parts.iter().any(|name| part.starts_with(name)))
    };
    document.descendants().filter_map(color).collect()
}

#[test]
fn words_and_rings_stand_out_from_all_that_they_can_lie_on() {
    assert!((contrast("#797979", "#ffffff") - 4.35).abs() < 0.01);
    for (theme, rules) in [Theme::LIGHT, Theme::DARK].into_iter().flat_map(|theme| GAMES.map(|rules| (theme, rules))) {
        let svg = busy(rules, theme);
        let document = Document::parse(&svg).unwrap();
        let check = |ink: &str, grounds: BTreeSet<&str>, least: f64| {
            assert!(!grounds.is_empty(), "{rules}");
            for ground in grounds {
                assert!(contrast(ink, ground) >= least, "{rules}: {ink} on {ground} has {}", contrast(ink, ground));
            }
        };
        let cells = || colors(&document, &["board", "dark-square", "pit", "drop-zone", "shelter", "home"]);
        let ring = elements(&document, "circle").find_map(|ring| ring.attribute("stroke")).unwrap();
        check(ring, cells(), 3.0);
        check(colors(&document, &["path"]).first().unwrap(), &cells() | &colors(&document, &["halo"]), 3.0);
        for text in elements(&document, "text") {
            let group = text.parent().unwrap();
            let grounds = if has_class(group, "jr-fill-label") {
                colors(&document, &["background"])
            } else if has_class(group, "jr-fill-sign") {
                cells()
            } else {
                let mut discs = group.prev_siblings().filter(|path| path.attribute("d") == Some("M0 0h0"));
                BTreeSet::from([discs.next().unwrap().attribute("stroke").unwrap()])
            };
            check(inherited(text, "fill").unwrap(), grounds, 4.5);
        }
        for men in colors(&document, &["men"]) {
            check(men, colors(&document, &["board", "emblem"]), 3.0);
        }
    }
}

#[test]
fn each_part_takes_its_colour_from_the_theme_and_from_the_variable_that_the_guide_names() {
    use Part::*;
    let parts = [
        (Background, "background"),
        (Label, "label"),
        (Rim, "rim"),
        (Board, "board"),
        (DarkSquare, "dark-square"),
        (Line, "line"),
        (Pit, "pit"),
        (Sign, "sign"),
        (DropZone, "drop-zone"),
        (Shelter, "shelter"),
        (Highlight, "highlight"),
        (Path, "path"),
        (Halo, "halo"),
        (Emblem, "emblem"),
        (Men(Army::new(0)), "men-1"),
        (Home(Army::new(8)), "home-1"),
    ];
    for (part, name) in parts {
        let theme = Theme::LIGHT.with(part, Color::rgb(1, 2, 3));
        assert_eq!(theme.color(part), Color::rgb(1, 2, 3));
        let pictures = String::from_iter(GAMES.map(|rules| busy(rules, theme)));
        assert!(pictures.contains("=\"#010203\"") && pictures.contains(&format!("var(--jr-{name},#010203)")), "{name}");
        assert!(include_str!("../../../src/guide/boards.md").contains(&format!("`--jr-{name}`")), "{name}");
    }
}

#[test]
fn the_style_sheet_agrees_with_the_attributes_and_reaches_no_picture_of_another_theme() {
    let mut scopes = BTreeSet::new();
    for theme in [Theme::LIGHT, Theme::DARK, Theme::DARK.with(Part::Background, Color::NONE)] {
        let svg = busy("salta", theme);
        let document = Document::parse(&svg).unwrap();
        let scope =
            of_class(&document, "jumprace").next().unwrap().attribute("class").unwrap().replace("jumprace ", ".");
        let sheet = elements(&document, "style").next().unwrap().text().unwrap();
        let rules = sheet.strip_prefix("@supports(--a:0){").unwrap().strip_suffix("}}").unwrap();
        for rule in rules.split('}') {
            let selectors = rule.strip_prefix(":where(").unwrap().split_once("){").unwrap().0;
            assert!(selectors.split(',').all(|selector| selector.starts_with(&scope)), "{rule}");
        }
        for (node, property) in document.descendants().flat_map(|node| [(node, "fill"), (node, "stroke")]) {
            let Some(color) = node.attribute(property).filter(|color| color.starts_with('#')) else { continue };
            let class = node.attribute("class").unwrap_or("jr-stroke-highlight");
            let name = class.strip_prefix(&format!("jr-{property}-")).unwrap();
            assert!(rules.contains(&format!("{{{property}:var(--jr-{name},{color})}}")), "{class}");
        }
        assert!(scopes.insert(scope));
    }
}

#[test]
fn a_colour_is_read_from_its_digits_and_from_nothing_else() {
    for (text, shown) in [("#1B7a45", "#1b7a45"), (" #0f8 ", "#00ff88"), ("None", "none")] {
        assert_eq!(text.parse::<Color>().unwrap().to_string(), shown);
    }
    for text in ["", "#", "red", "fff", "#ffff", "#+ff", "#ééé", "#fff\"/><b", "#fff}svg{", "#123456789abc"] {
        assert!(text.parse::<Color>().unwrap_err().to_string().contains("expected a colour"), "{text}");
    }
}
