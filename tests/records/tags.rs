//! Tags that mean something: `Result`, `FEN`, and names that were typed with a colon.

use jumprace::record::Cause;
use jumprace::{Record, Side, Variant};

use crate::text::outline;

const RULES: &str = "[Rules \"ugolki\"]";

/// An Ugolki record as it is written back, on one line and without its rules. That text must read as the same record.
fn rewritten(text: &str) -> String {
    let record: Record<Variant> = format!("{RULES}\n{text}").parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(record.to_string().parse().as_ref(), Ok(&record));
    outline(record.to_string())[0].replace(RULES, "").trim_start().into()
}

#[test]
fn a_result_tag_stands_for_a_missing_result_and_yields_to_one_that_is_there() {
    for (tagged, moves, written_tag, written_moves) in [
        ("1-0", "c3-e3", "1-0", "1. c3-e3 resign=2 1-0"),
        ("0 : 1", "", "0 : 1", "resign=1 0-1"),
        ("½–½", "undone c3-e3", "½–½", "undone 1. c3-e3 draw 1/2-1/2"),
        ("1-0", "timeout=2", "1-0", "timeout=2 1-0"),
        ("*", "c3-e3", "*", "1. c3-e3 *"),
        ("1-0", "c3-e3 *", "1-0", "1. c3-e3 *"),
        ("1-0", "c3-e3 0-1", "0-1", "1. c3-e3 resign=1 0-1"),
        ("*", "c3-e3 1-0", "1-0", "1. c3-e3 resign=2 1-0"),
        ("1-0", "resign=1", "0-1", "resign=1 0-1"),
        ("Anna won", "c3-e3", "Anna won", "1. c3-e3 *"),
        ("3-0", "0-1", "3-0", "resign=1 0-1"),
        ("2-0", "c3-e3", "2-0", "1. c3-e3 resign=2 1-0"),
        ("2-0", "0-2", "0-1", "resign=1 0-1"),
    ] {
        for name in ["Result", "RESULT", "Result:"] {
            let written = rewritten(&format!("[{name} \"{tagged}\"]\n\n{moves}"));
            assert_eq!(written, format!("[{name} \"{written_tag}\"] {written_moves}"));
        }
    }
    let four_sides = "[Rules \"halma,players=4\"] [Result \"1-0\"]";
    assert_eq!(outline(four_sides), [format!("{four_sides} *")]);
    let moveless = outline(format!("{RULES}[Result \"1-0\"]\n\n{RULES}"));
    assert_eq!(moveless, [format!("{RULES} [Result \"1-0\"] resign=2 1-0"), format!("{RULES} *")]);
}

#[test]
fn a_result_tag_follows_the_game_that_is_played_on() {
    let mut record: Record<Variant> = format!("{RULES}[Result \"*\"] c3-e3 *").parse().unwrap();
    record.resign(Side::new(1)).unwrap();
    assert!(record.to_string().contains("[Result \"1-0\"]"));
    assert_eq!(record.to_string().parse(), Ok(record));
}

#[test]
fn position_with_a_colon_or_a_fen_tag_stands_for_a_missing_position_tag() {
    for (typed, written) in [
        (r#"[Position: "a1/h8 1"] a1-a2"#, r#"[Position "a1/h8 1 1"] 1. a1-a2 *"#),
        (r#"[position:"d4/e5 1"] d4-d5 {a}"#, r#"[Position "d4/e5 1 1"] 1. d4-d5 {a} *"#),
        (r#"[Position "d4/e5 1"] [Position: "second"]"#, r#"[Position "d4/e5 1 1"] [Position: "second"] *"#),
        (r#"[FEN "d4/e5 1"] 1. d4-d5"#, r#"[Position "d4/e5 1 1"] [FEN "d4/e5 1"] 1. d4-d5 *"#),
        (r#"[fen: "a1/h8 2 7"]"#, r#"[Position "a1/h8 2 7"] [fen: "a1/h8 2 7"] *"#),
        (r#"[FEN "W:W21,22:B1"] [Position "d4/e5 1"]"#, r#"[Position "d4/e5 1 1"] [FEN "W:W21,22:B1"] *"#),
        (r#"[FEN "a1/h8 1"] [Position: "d4/e5 1"]"#, r#"[Position "d4/e5 1 1"] [FEN "a1/h8 1"] *"#),
    ] {
        assert_eq!(rewritten(typed), written);
    }
}

/// A value for a tag that stands for `Position`, moves that are legal from the usual start, and what is wrong.
const BAD_STARTS: [(&str, &str, &str); 4] = [
    ("d4,b1/e5,h9 1", "*", "h9"),
    ("W:W21,22:B1", "c3-e3 *", "bad position"),
    ("d4/e5 1", "c3-e3 e5-e4 *", "no man on c3"),
    ("d4/e5 1", "d4-d5 e5-e4 c4-c5 *", "no man on c4"),
];

#[test]
fn a_tag_that_stands_for_the_start_is_never_passed_over() {
    for name in ["FEN", "fen:", "Position:"] {
        for (value, moves, why) in BAD_STARTS {
            let error = format!("{RULES}[{name} \"{value}\"] {moves}").parse::<Record<Variant>>().unwrap_err();
            assert!([&format!("`{name}`"), why].iter().all(|words| error.to_string().contains(words)), "{error}");
        }
        let twice = format!("{RULES}[{name} \"a1/h8 1\"][{name} \"d4/e5 1\"]").parse::<Record<Variant>>();
        assert!(twice.unwrap_err().to_string().contains(&format!("`{name}` is given twice")));
    }
    let error = format!(r#"{RULES}[FEN "a1/h8 1"] a1-a2 h8-h1"#).parse::<Record<Variant>>().unwrap_err();
    assert!(matches!(error.cause(), Cause::IllegalMove { ply: 2, .. }), "{error}");
}

#[cfg(feature = "serde")]
#[test]
fn through_serde_such_a_tag_is_an_ordinary_one() {
    for name in ["FEN", "Position:"] {
        for (value, moves, _) in BAD_STARTS {
            let stored = format!("{RULES}\n[{name} \"{value}\"]\n\n{moves}\n");
            let record: Record<Variant> = serde_json::from_value(stored.into()).unwrap();
            assert_eq!((*record.start(), record.tag(name)), (jumprace::Game::start(record.game()), Some(value)));
            assert_eq!(record.to_string().parse(), Ok(record));
        }
    }
}

#[test]
fn a_tag_that_was_set_is_never_taken_for_the_start() {
    for (name, value) in [("Position:", "a1/h8 1"), ("FEN", "a1/h8 1"), ("fen:", "none")] {
        let mut record: Record<Variant> = RULES.parse().unwrap();
        record.set_tag(name, value).unwrap();
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}

#[test]
fn rules_with_a_colon_are_the_rules_unless_the_record_has_others() {
    let file = "[Rules: \"ugolki\"]\n\n[Rules: \"halma\"]";
    assert_eq!(outline(file), ["[Rules \"ugolki\"] *", "[Rules \"halma\"] *"]);
    assert_eq!(rewritten("[Rules: \"ours\"]"), "[Rules: \"ours\"] *");
}
