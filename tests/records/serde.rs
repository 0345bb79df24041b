//! Everything is serialized as its text, in a format that describes itself and in one that does not.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use jumprace::{Cell, Halma, Move, Outcome, Path, Record, Setup, Ugolki, Variant};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const RECORD: &str = "[Rules \"ugolki\"]\n[Event \"Küche\"]\n\n1. c3-e3 e5-e4 {a} undone 2. a1-c3-e5 resign=2 1-0\n";

fn assert_stored_as<T>(text: &str)
where
    T: FromStr<Err: Debug> + Serialize + DeserializeOwned + PartialEq + Debug,
{
    let value: T = text.parse().unwrap();
    let (json, bytes) = (serde_json::to_string(text).unwrap(), postcard::to_allocvec(text).unwrap());
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(postcard::to_allocvec(&value).unwrap(), bytes);
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value);
    assert_eq!(serde_json::from_reader::<_, T>(json.as_bytes()).unwrap(), value);
    assert_eq!(serde_json::from_value::<T>(text.into()).unwrap(), value);
    assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
}

fn assert_refused<T: DeserializeOwned + Display>(text: &str, words: &str) {
    let error = serde_json::from_value::<T>(text.into()).err().expect(text);
    assert!(error.to_string().contains(words), "{error}");
    assert!(postcard::from_bytes::<T>(&postcard::to_allocvec(text).unwrap()).is_err());
    assert!(serde_json::from_str::<T>("7").is_err_and(|error| error.to_string().contains("invalid type")));
}

#[test]
fn each_type_is_stored_as_its_text() {
    assert_stored_as::<Variant>("halma,players=4,teams=2");
    assert_stored_as::<Halma>("halma,men=13");
    assert_stored_as::<Cell>("q17");
    for mv in ["a1-c3", "g8", "pass", "salta"] {
        assert_stored_as::<Move>(mv);
    }
    assert_stored_as::<Path>("a1-c1-c3");
    assert_stored_as::<Setup>("a1,b1/h8/- 2 4294967295 finished=1 withdrawn=3");
    assert_stored_as::<Outcome>("places 2 1 (finished, 25 points)");
    assert_stored_as::<Record<Variant>>(RECORD);
    assert_stored_as::<Record<Ugolki>>(RECORD);
}

#[test]
fn what_is_not_valid_does_not_deserialize() {
    assert_refused::<Variant>("halma,players=5", "players");
    assert_refused::<Halma>("ugolki", "ugolki");
    assert_refused::<Move>("a1-z9", "a cell");
    assert_refused::<Setup>("a1/h8", "army to move");
    assert_refused::<Outcome>("places 2 2 (limit)", "ranking");
    assert_refused::<Record<Variant>>(&RECORD.replace("e5-e4", "e5-e2"), "line 4, column 10: move 1, e5-e2");
    assert_refused::<Record<Variant>>(&RECORD.repeat(2), "one record");
}

#[test]
fn a_record_works_inside_a_derive() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct SavedGame {
        record: Record<Variant>,
        earlier: Vec<Record<Ugolki>>,
        hint: Option<Move>,
        seconds_left: [u32; 2],
    }
    let (record, earlier) = (RECORD.parse().unwrap(), vec![Record::default(), RECORD.parse().unwrap()]);
    let saved = SavedGame { record, earlier, hint: Some(Move::PASS), seconds_left: [90, 45] };

    let from_json: SavedGame = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    let from_bytes: SavedGame = postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap();
    for mut opened in [from_json, from_bytes] {
        assert_eq!(opened, saved);
        assert_eq!(opened.record.redo().unwrap().to_string(), "a1-e5");
    }
}
