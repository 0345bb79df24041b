//! Tags that mean something: `Result`, `FEN`, and names that were typed with a colon.

use jumprace::record::Cause;
use jumprace::{Game, Record, Side, Variant};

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
fn position_with_a_colon_is_the_start_unless_the_record_then_fails() {
    for (typed, written) in [
        ("[Position: \"a1/h8 1\"] a1-a2", "[Position \"a1/h8 1 1\"] 1. a1-a2 *"),
        ("[position:\"d4/e5 1\"] d4-d5 {a}", "[Position \"d4/e5 1 1\"] 1. d4-d5 {a} *"),
        ("[Position: \"second\"] c3-e3 *", "[Position: \"second\"] 1. c3-e3 *"),
        ("[Position \"d4/e5 1\"] [Position: \"a1/h8 1\"]", "[Position \"d4/e5 1 1\"] [Position: \"a1/h8 1\"] *"),
    ] {
        assert_eq!(rewritten(typed), written);
    }
    let plain: Record<Variant> = format!("{RULES}[Position: \"d4/e5 1\"] d4-d5 e5-e4 c4-c5 *").parse().unwrap();
    assert_eq!((plain.ply(), plain.tag("Position:")), (3, Some("d4/e5 1")));

    let error = |text: &str| format!("{RULES}{text}").parse::<Record<Variant>>().unwrap_err().cause().clone();
    assert!(matches!(error("[Position: \"a1/h8 1\"] a1-a2 h8-h1"), Cause::IllegalMove { ply: 2, .. }));
    assert!(matches!(error("[Position: \"a1/h9 1\"] a1-a2"), Cause::Position(_)));
}

#[test]
fn a_fen_tag_that_holds_a_position_stands_for_a_missing_position_tag() {
    for (typed, written) in [
        (r#"[FEN "d4/e5 1"] 1. d4-d5"#, r#"[Position "d4/e5 1 1"] [FEN "d4/e5 1"] 1. d4-d5 *"#),
        (r#"[fen: "a1/h8 2 7"]"#, r#"[Position "a1/h8 2 7"] [fen: "a1/h8 2 7"] *"#),
        (r#"[FEN "a1/h8 1"] [Position "d4/e5 1"]"#, r#"[Position "d4/e5 1 1"] [FEN "a1/h8 1"] *"#),
        (r#"[FEN "a1/h8 1"] [Position: "d4/e5 1"]"#, r#"[Position "d4/e5 1 1"] [FEN "a1/h8 1"] *"#),
        (r#"[Position: "second"] [FEN "a1/h8 1"]"#, r#"[Position "a1/h8 1 1"] [Position: "second"] [FEN "a1/h8 1"] *"#),
        (r#"[FEN "W:W21,22:B1"] c3-e3"#, r#"[FEN "W:W21,22:B1"] 1. c3-e3 *"#),
    ] {
        assert_eq!(rewritten(typed), written);
    }
    let error = format!(r#"{RULES}[FEN "a1/h8 1"] a1-a2 h8-h1"#).parse::<Record<Variant>>().unwrap_err();
    assert!(matches!(error.cause(), Cause::IllegalMove { ply: 2, .. }), "{error}");
}

#[test]
fn a_game_that_a_release_saved_with_some_other_position_in_a_fen_tag_opens() {
    let record: Record<Variant> = format!("{RULES}\n[FEN \"d4/e5 1\"]\n\n1. c3-e3 e5-e4 *\n").parse().unwrap();
    assert_eq!((record.ply(), record.tag("FEN")), (2, Some("d4/e5 1")));
    assert_eq!(*record.start(), record.game().start());
}

#[test]
fn a_tag_that_was_set_is_never_taken_for_the_start() {
    for name in ["Position:", "FEN", "fen:"] {
        let mut record: Record<Variant> = RULES.parse().unwrap();
        record.set_tag(name, "a1/h8 1").unwrap();
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}

#[test]
fn rules_with_a_colon_are_the_rules_unless_the_record_has_others() {
    let file = "[Rules: \"ugolki\"]\n\n[Rules: \"halma\"]";
    assert_eq!(outline(file), ["[Rules \"ugolki\"] *", "[Rules \"halma\"] *"]);
    assert_eq!(rewritten("[Rules: \"ours\"]"), "[Rules: \"ours\"] *");
}
