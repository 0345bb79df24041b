//! Animated records, played here as SMIL defines it.

use std::collections::BTreeSet;
use std::time::Duration;

use jumprace::record::{Action, Records};
use jumprace::{Board, Cell, Diagram, Grid, Move, MoveKind, Record, Side, Variant};
use roxmltree::{Document, Node};

use super::markup::{cell_of, elements, of_class, point, translation};
use crate::common::game;
use crate::common::sketch::{Sketch, cells};

/// An element's animation of an attribute, as values at seconds.
fn keys<'a>(node: Node<'a, '_>, attribute: &str) -> Option<Vec<(f64, &'a str)>> {
    let animation = node.children().find(|child| child.attribute("attributeName") == Some(attribute))?;
    let seconds = animation.attribute("dur")?.strip_suffix("ms")?.parse::<f64>().unwrap() / 1000.0;
    let [times, values] =
        ["keyTimes", "values"].map(|name| Vec::from_iter(animation.attribute(name).unwrap().split(';')));
    let times = Vec::from_iter(times.iter().map(|time| time.parse::<f64>().unwrap() * seconds));
    assert!(times.is_sorted() && (times[0], times[times.len() - 1], times.len()) == (0.0, seconds, values.len()));
    Some(times.into_iter().zip(values).collect())
}

/// An attribute's value at a time when it must be at rest.
fn value_at<'a>(node: Node<'a, '_>, attribute: &str, time: f64) -> Option<&'a str> {
    let keys = keys(node, attribute)?;
    let next = keys.iter().position(|key| key.0 > time).unwrap();
    let is_discrete = |child: Node<'_, '_>| child.attribute("calcMode") == Some("discrete");
    assert!(keys[next - 1].1 == keys[next].1 || node.children().any(is_discrete), "{attribute} changes at {time}");
    Some(keys[next - 1].1)
}

fn words(node: Node<'_, '_>) -> String {
    let texts = node.descendants().filter(|node| node.has_tag_name("text"));
    Vec::from_iter(texts.map(|text| text.text().unwrap())).join(" ")
}

fn look(man: Node<'_, '_>) -> String {
    format!("{} {}", man.attribute("data-army").unwrap(), man.attribute("data-symbol").unwrap_or_default())
}

fn men_at(diagram: &Diagram, document: &Document<'_>, time: f64) -> Vec<(Cell, String)> {
    let seen = of_class(document, "jr-man").filter(|&man| value_at(man, "opacity", time) != Some("0"));
    let mut men = Vec::from_iter(seen.map(|man| {
        let at = value_at(man, "transform", time).map_or_else(|| translation(man), point);
        let cell = diagram.svg_cell_at(at).unwrap();
        assert_eq!(diagram.svg_center(cell), Some(at));
        (cell, look(man))
    }));
    men.sort();
    men
}

fn random_record(rules: &str, plies: usize) -> Record<Variant> {
    let (mut record, mut random) = (Record::new(game(rules)), fastrand::Rng::with_seed(3));
    while record.ply() < plies && record.outcome().is_none() {
        let moves = record.legal_moves();
        record
            .play(if moves.contains(&Move::SALTA) { Move::SALTA } else { moves[random.usize(..moves.len())] })
            .unwrap();
    }
    record
}

fn records() -> Vec<Record<Variant>> {
    let mut withdrawn = random_record("chinese-checkers,players=3", 9);
    withdrawn.resign(Side::new(1)).unwrap();
    withdrawn.play(withdrawn.legal_moves()[0]).unwrap();
    withdrawn.agree_draw().unwrap();
    let mut undone = random_record("halma", 9);
    undone.go_to(4).unwrap();
    let mut records = vec![withdrawn, undone, random_record("pyramid", 0), random_record("salta,duty=called", 150)];
    records.push(random_record("conspirators,men=4", 20));
    records.extend(Records::new("[Rules \"ugolki,pass=free\"] c3-e3 pass a3-c3 timeout=2").map(Result::unwrap));
    records
}

#[test]
fn after_each_ply_the_men_stand_as_in_the_record_and_the_still_picture_is_the_last() {
    let mut kinds = BTreeSet::new();
    for record in records() {
        let (game, diagram) = (record.game(), Diagram::animation(&record).seat(jumprace::Army::new(1)));
        let svg = diagram.svg();
        let document = Document::parse(&svg).unwrap();
        let shown = |time| {
            let seen =
                of_class(&document, "jr-ply").filter(|&ply| value_at(ply, "visibility", time) == Some("visible"));
            Vec::from_iter(seen.map(words))
        };
        let mut expected = Vec::new();
        for (ply, position) in record.positions().enumerate() {
            let man = |cell| {
                let man = game.man_at(&position, cell).unwrap();
                (cell, format!("{} {}", man.army(), man.symbol().map_or(String::new(), |symbol| symbol.to_string())))
            };
            expected = Vec::from_iter(game.occupied(&position).iter().map(man));
            expected.sort();
            let time = ply as f64 + 0.9;
            assert_eq!(men_at(&diagram, &document, time), expected, "{record} at {ply}");
            assert!(of_class(&document, "jr-flyer").all(|flyer| value_at(flyer, "opacity", time) == Some("0")));
            let action = record.actions()[..ply].last().map_or(String::new(), |action| format!(": {action}"));
            assert_eq!(shown(time), [format!("{ply}/{}{action}", record.ply())]);
        }
        let end = shown(record.ply() as f64 + 3.9);
        assert!(record.outcome().is_none_or(|outcome| end == [outcome.to_string()]), "{end:?}");

        let still = of_class(&document, "jr-man").filter(|man| !man.has_attribute("opacity"));
        let mut still = Vec::from_iter(still.map(|man| (cell_of(man), look(man))));
        still.sort();
        assert_eq!(still, expected, "{record}");
        assert!(of_class(&document, "jr-ply").filter(|ply| !ply.has_attribute("visibility")).map(words).eq(end));
        assert_eq!(diagram.to_string(), Diagram::new(game, record.position()).to_string());
        assert!(!svg.contains("<script") && !svg.contains(" id="));

        kinds.extend(record.actions().iter().map(|action| match action.as_move().map(Move::kind) {
            Some(MoveKind::Travel { .. }) => "travel",
            Some(MoveKind::Drop(_)) => "drop",
            Some(MoveKind::Pass) => "pass",
            Some(_) => "call",
            None if *action == Action::Draw => "draw",
            None => "withdrawal",
        }));
    }
    assert_eq!(Vec::from_iter(kinds), ["call", "draw", "drop", "pass", "travel", "withdrawal"]);
}

#[test]
fn a_man_lands_on_each_cell_of_the_path_that_was_spelt() {
    for path in ["a1-c1-c3", "a1-a3-c3"] {
        let text = format!("[Rules \"ugolki,camp=3x1\"] [Position \"a1,b1,a2/c2,b3,h1 1\"] {path}");
        let diagram = Diagram::animation(&text.parse::<Record<Variant>>().unwrap());
        let svg = diagram.svg();
        let document = Document::parse(&svg).unwrap();
        for class in ["jr-man", "jr-flyer"] {
            let keys = of_class(&document, class).find_map(|man| keys(man, "transform")).unwrap();
            let landing = |at| diagram.svg_cell_at(at).filter(|&cell| diagram.svg_center(cell) == Some(at));
            let mut landings = Vec::from_iter(keys.iter().filter_map(|key| Some(landing(point(key.1))?.to_string())));
            landings.dedup();
            assert_eq!(landings.join("-"), path);
        }
    }
}

#[test]
fn in_a_game_of_ones_own_a_move_may_do_anything() {
    let mut game = Sketch::new(Board::from_cells(Grid::Square, cells("a1+b1+c1")).unwrap(), &[cells("a1")], &[]);
    // Its moves change nothing.
    game.moves.push("a1-c1".parse().unwrap());
    let mut record = Record::new(game);
    record.play("a1-c1".parse().unwrap()).unwrap();
    let diagram = Diagram::animation(&record);
    let svg = diagram.svg();
    assert_eq!(men_at(&diagram, &Document::parse(&svg).unwrap(), 1.9), [("a1".parse().unwrap(), "1 ".to_string())]);
}

#[test]
fn the_size_grows_in_step_with_the_record() {
    let [none, short, long] = [0, 200, 2000].map(|plies| {
        let record = random_record("halma", plies);
        assert_eq!(record.ply(), plies);
        Diagram::animation(&record).svg().len()
    });
    assert!(long - none < (short - none) * 11 && long - none < 2000 * 1200, "{none} {short} {long}");
}

#[test]
fn the_pace_and_repeating_hold_for_every_animation() {
    // A record may borrow its rules.
    let game = game("ugolki");
    let mut record = Record::new(&game);
    record.play_text("c3-e3").unwrap();
    for (pace, repeat, timing) in [(250, true, ["1250ms", "indefinite"]), (0, false, ["5ms", "1"])] {
        let svg = Diagram::animation(&record).pace(Duration::from_millis(pace)).repeat(repeat).svg();
        let document = Document::parse(&svg).unwrap();
        let animations = document.descendants().filter(|node| node.has_attribute("attributeName"));
        let timings = animations.map(|node| ["dur", "repeatCount"].map(|name| node.attribute(name).unwrap()));
        assert_eq!(BTreeSet::from_iter(timings), BTreeSet::from([timing]));
    }
    Document::parse(&Diagram::animation(&record).pace(Duration::MAX).svg()).unwrap();
}

#[test]
fn tags_stay_text() {
    let mut record = random_record("ugolki", 2);
    record.set_tag("Event", "<b>&\"</title>").unwrap();
    record.set_tag("Site", "</desc>\u{1b}").unwrap();
    let svg = Diagram::animation(&record).svg();
    let document = Document::parse(&svg).unwrap();
    let [title, description] = ["title", "desc"].map(|name| elements(&document, name).next().unwrap().text().unwrap());
    assert_eq!(title, "<b>&\"</title>");
    assert!(description.ends_with("; Event: <b>&\"</title>; Site: </desc>\\u{1b}"), "{description}");
}
