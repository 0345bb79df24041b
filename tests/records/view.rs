//! The view for clients, and the serde forms of the values in it.

use std::collections::BTreeSet;
use std::fmt::Debug;

use crate::common::game;
use jumprace::options::{Camp, GameName};
use jumprace::record::Action;
use jumprace::reference::Reference;
use jumprace::{Army, CellSet, Game, Man, MoveError, Places, Player, Point, Record, Salta, Side, Turn, Variant, cell};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

fn view(rules: &str, tags_and_moves: &str) -> Value {
    let record: Record<Variant> = format!("[Rules \"{rules}\"] {tags_and_moves}").parse().unwrap();
    to_value(record.view()).unwrap()
}

#[test]
fn a_view_has_its_documented_shape() {
    let view = view("ugolki,size=4,men=1,holes=b2", "1. a1-b1 d4-d3 undone 2. b1-c1");
    let names = (1..=4).flat_map(|rank| (0..4).map(move |file| (file, rank)));
    let cells = names.map(|(file, rank)| {
        json!({"cell": format!("{}{rank}", char::from(b'a' + file)), "x": f64::from(file) + 0.5, "y": 4.5 - f64::from(rank)})
    });
    let army = |number, home, goal| {
        json!({
            "army": number, "player": number, "side": number, "home": [home], "goal": [goal],
            "men_in_goal": 0, "men_to_drop": 0, "finished": false, "withdrawn": false,
        })
    };
    let player = |number| json!({"player": number, "side": number, "place": null, "message": null});
    let expected = json!({
        "rules": "ugolki,size=4,men=1,holes=b2", "game": "ugolki", "title": "Ugolki", "grid": "square",
        "extent": {"x": 4.0, "y": 4.0}, "cells": Vec::from_iter(cells), "holes": ["b2"], "drop_zone": [],
        "armies": [army("1", "a1", "d4"), army("2", "d4", "a1")],
        "men": [
            {"cell": "b1", "army": "1", "symbol": null, "target": null, "destinations": ["a1", "c1", "a2", "c2"]},
            {"cell": "d3", "army": "2", "symbol": null, "target": null, "destinations": []},
        ],
        "position": "b1/d3 1 2", "round": 2, "ply": 2, "last_ply": 3,
        "turn": {"army": "1", "player": "1", "side": "1"}, "drops": [], "other_moves": [], "jump_due": false,
        "last_action": "d4-d3", "last_move": {"text": "d4-d3", "ply": 2, "army": "2", "path": ["d4", "d3"]},
        "standings": [1, 1], "outcome": null, "players": [player("1"), player("2")], "reply_due": false,
    });
    assert_eq!(view, expected);
}

#[test]
fn a_game_that_only_the_record_ends_offers_no_move() {
    let drawn = view("ugolki,pass=free", "1. c3-e3 draw");
    let ending = json!({
        "cause": "agreement", "players": [], "round": 0, "verdict": "draw", "winners": [],
        "message": "The players agreed to stop, and the game is a draw.",
    });
    let outcome = json!({
        "text": "places 1 1 (agreement)", "places": [1, 1], "reason": "agreement", "winner": null, "points": null,
        "ending": ending,
    });
    assert_eq!([&drawn["outcome"], &drawn["turn"], &drawn["other_moves"]], [&outcome, &Value::Null, &json!([])]);
    assert!(drawn["men"].as_array().unwrap().iter().all(|man| man["destinations"] == json!([])));
    assert_eq!([&drawn["last_action"], &drawn["last_move"]["text"]], ["draw", "c3-e3"]);

    let resigned = view("ugolki", "resign=1");
    assert_eq!([&resigned["outcome"]["winner"], &resigned["armies"][0]["withdrawn"]], [&json!("2"), &json!(true)]);
    assert_eq!(resigned["last_move"], Value::Null);
}

#[test]
fn a_player_is_told_their_place_once_it_is_settled() {
    let places = |view: Value| {
        let told = |player: &Value| format!("{} {}", player["place"], player["message"].as_str().unwrap_or("-"));
        Vec::from_iter(view["players"].as_array().unwrap().iter().map(told))
    };
    // Player 3 has finished, and player 1 is about to.
    let race = "[Rules \"halma,players=4\"] [Position \"l12/h8/a1/j8 1\"] l12-m13 h8-h9 j8-j9 m13-n14";
    let mut record: Record<Variant> = race.parse().unwrap();
    assert_eq!(record.outcome(), None);
    let expected = ["2 Player 1 came second.", "null -", "1 Player 3 came first.", "null -"];
    assert_eq!(places(to_value(record.view()).unwrap()), expected);

    record.resign(Side::new(1)).unwrap();
    let named = to_value(record.view().with_names(["Anna", "Boris", "Chen"])).unwrap();
    assert!(named["outcome"]["ending"]["message"].as_str().unwrap().starts_with("Boris resigned. Chen finished first"));
    let expected = ["2 Anna came second.", "4 Boris came fourth.", "1 Chen came first.", "3 Player 4 came third."];
    assert_eq!(places(named), expected);
    assert_eq!(places(view("halma,players=3", "timeout=1")), ["3 Player 1 came third.", "null -", "null -"]);
}

#[test]
fn a_reply_is_announced_and_leaves_the_places_open() {
    for (rules, moves, is_due, place) in [
        ("ugolki,reply=true", "", false, json!(null)),
        ("ugolki,reply=true", "d5-e5", true, json!(null)),
        ("ugolki,reply=true", "d5-e5 e4-e3", false, json!(1)),
        ("ugolki", "d5-e5", false, json!(1)),
    ] {
        let view = view(rules, &format!("[Position \"d5/e4 1\"] {moves}"));
        assert_eq!([&view["reply_due"], &view["players"][0]["place"]], [&json!(is_due), &place], "{rules}: {moves}");
    }
}

#[test]
fn a_record_that_borrows_or_shares_its_rules_has_the_same_view() {
    fn seen(rules: impl jumprace::record::AsRules) -> (Value, String) {
        let mut record = Record::new(rules);
        record.play_text("c3-e3").and_then(|()| record.resign(Side::new(0))).unwrap();
        (to_value(record.view()).unwrap(), record.ending().unwrap().to_string())
    }
    let (game, expected) = (jumprace::Ugolki::default(), view("ugolki", "c3-e3 resign=1"));
    let shared = std::sync::Arc::new(game.clone());
    for found in [seen(&game), seen(&shared), seen(Box::new(&game)), seen(std::rc::Rc::new(&game)), seen(shared)] {
        assert_eq!(found, (expected.clone(), "Player 1 resigned, so player 2 wins.".into()));
    }
}

#[test]
fn salta_and_conspirators_show_what_is_their_own() {
    let salta = view("salta,duty=called", "1. e3-d4 f8-e7 2. d4-e5 e7-f6");
    assert_eq!(
        salta["men"][0],
        json!({"cell": "a1", "army": "1", "symbol": "star 1", "target": "b8", "destinations": []})
    );
    assert_eq!([&salta["jump_due"], &salta["grid"]], [&json!(true), &json!("dark-squares")]);
    assert_eq!(view("salta,duty=called", "1. e3-d4 f8-e7 2. d4-e5 e7-f6 3. a3-b4")["other_moves"], json!(["salta"]));

    let dropped = view("conspirators", "1. i9");
    assert_eq!(["drop_zone", "drops"].map(|list| dropped[list].as_array().unwrap().len()), [45, 44]);
    assert_eq!([&dropped["last_move"]["path"], &dropped["armies"][0]["men_to_drop"]], [&json!(["i9"]), &json!(19)]);
}

#[test]
fn the_moves_that_a_client_spells_from_a_view_are_the_legal_ones() {
    let mut random = fastrand::Rng::with_seed(3);
    let further = ["conspirators,men=3", "salta,duty=called", "halma,players=4,teams=2,pass=free"].map(String::from);
    for rules in GameName::ALL.iter().map(GameName::to_string).chain(further) {
        let (mut record, reference) = (Record::new(game(&rules)), rules.parse::<Reference>().unwrap());
        for _ in 0..40 {
            let view = to_value(record.view()).unwrap();
            assert!(postcard::to_allocvec(&record.view()).is_ok());
            let texts = |list: &Value| from_value::<Vec<String>>(list.clone()).unwrap();
            let mut offered = BTreeSet::from_iter([texts(&view["drops"]), texts(&view["other_moves"])].concat());
            for man in view["men"].as_array().unwrap() {
                offered.extend(
                    texts(&man["destinations"]).iter().map(|to| format!("{}-{to}", man["cell"].as_str().unwrap())),
                );
            }
            let position = reference.parse_position(view["position"].as_str().unwrap()).unwrap();
            assert_eq!(offered, BTreeSet::from_iter(reference.moves(&position).iter().map(ToString::to_string)));
            let Some(mv) = random.choice(&offered) else { break };
            record.play_text(mv).unwrap();
        }
    }
}

fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, expected: Value) {
    assert_eq!(to_value(&value).unwrap(), expected);
    assert_eq!(serde_json::from_str::<T>(&expected.to_string()).unwrap(), value);
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_allocvec(&value).unwrap()).unwrap(), value);
}

#[test]
fn small_values_are_stored_and_read_back() {
    assert_stored_as(Point { x: 0.5, y: 7.0 }, json!({"x": 0.5, "y": 7.0}));
    assert_stored_as(CellSet::from([cell!("q17"), cell!("a1")]), json!(["a1", "q17"]));
    assert_stored_as(CellSet::new(), json!([]));
    assert_stored_as(
        Turn::new(Army::new(3), Player::new(1), Side::new(0)),
        json!({"army": "4", "player": "2", "side": "1"}),
    );
    assert_stored_as(Camp { files: 4, ranks: 3 }, json!("4x3"));
    assert_stored_as(Places::new(&[3, 1, 1]).unwrap(), json!([3, 1, 1]));
    assert_stored_as(Action::Resign(Side::new(1)), json!("resign=2"));
    assert_stored_as(Action::Timeout(Side::new(0)), json!("timeout=1"));
    assert_stored_as(Action::Draw, json!("draw"));
    for mv in ["a1-c3", "d4", "pass", "salta"] {
        assert_stored_as(Action::Move(mv.parse().unwrap()), json!(mv));
    }
    let (salta, ugolki) = (Salta::default(), game("ugolki"));
    assert_stored_as(salta.man_at(&salta.start(), cell!("f2")).unwrap(), json!({"army": "1", "symbol": "moon 3"}));
    let plain = ugolki.man_at(&ugolki.start(), cell!("h8")).unwrap();
    assert_stored_as(plain, json!({"army": "2", "symbol": null}));
    assert_eq!(from_value::<Man>(json!({"cell": "h8", "army": "2"})).unwrap(), plain);
}

#[test]
fn bad_data_is_refused_with_its_cause() {
    fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string()
    }
    for (message, cause) in [
        (refusal::<Point>(r#"{"x": 1}"#), "missing field `y`"),
        (refusal::<Point>(r#"{"x": 1, "x": 2, "y": 3}"#), "duplicate field `x`"),
        (refusal::<Turn>(r#"{"army": "1", "side": "1"}"#), "missing field `player`"),
        (refusal::<CellSet>(r#"["a1", "A1"]"#), "a1 is named twice"),
        (refusal::<Places>("[1, 1, 2]"), "no ranking"),
        (refusal::<Places>("[]"), "no ranking"),
        (refusal::<Man>(r#"{"army": "1", "symbol": "sun 6"}"#), "from 1 to 5"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal::<Army>("2").contains("an army as text"));
}

#[test]
fn seats_are_written_as_text() {
    assert_stored_as((Army::new(1), Player::new(2), Side::new(255)), json!(["2", "3", "256"]));
    let scores: std::collections::BTreeMap<Side, u8> = serde_json::from_str(r#"{"2": 7}"#).unwrap();
    assert_eq!(scores[&Side::new(1)], 7);
    assert_eq!(postcard::to_allocvec(&Army::new(1)).unwrap(), b"\x012");
    assert_eq!(postcard::from_bytes(b"\x012"), Ok(Army::new(1)));
}

#[test]
fn a_refusal_serialises_with_its_kind_and_its_cells() {
    for (error, kind, cells) in [
        (MoveError::CellTaken(cell!("b1")), "cell-taken", json!(["b1"])),
        (MoveError::OutOfReach { from: cell!("h8"), to: cell!("a1") }, "out-of-reach", json!(["h8", "a1"])),
        (MoveError::MenInARow, "men-in-a-row", json!([])),
        (MoveError::Other("no"), "other", json!([])),
    ] {
        assert_eq!(to_value(error).unwrap(), json!({"kind": kind, "cells": cells, "message": error.to_string()}));
    }
}
