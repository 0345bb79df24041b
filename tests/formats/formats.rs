//! Every type that serde can read comes back from JSON, postcard, XML and TOML, and from CSV if it fits a row.

use std::fmt::Debug;
use std::str::FromStr;

use jumprace::options::{self, Camp, GameName};
use jumprace::record::Action;
use jumprace::{
    Army, Cell, CellSet, Game, Halma, Man, Move, Outcome, Path, Places, Player, Point, Reason, Record, Salta, Setup,
    Side, Symbol, Turn, Variant, cell,
};
use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize};

trait Stored: Serialize + DeserializeOwned + PartialEq + Debug + Clone {}
impl<T: Serialize + DeserializeOwned + PartialEq + Debug + Clone> Stored for T {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Save<T> {
    value: T,
    seconds: u32,
}

fn assert_nests<T: Stored>(value: T) {
    let save = Save { value, seconds: 90 };
    let (json, bytes) = (serde_json::to_string(&save).unwrap(), postcard::to_allocvec(&save).unwrap());
    let (xml, toml) = (quick_xml::se::to_string(&save).unwrap(), toml::to_string(&save).unwrap());
    assert_eq!(serde_json::from_str::<Save<T>>(&json).expect(&json), save);
    assert_eq!(postcard::from_bytes::<Save<T>>(&bytes).unwrap(), save);
    assert_eq!(quick_xml::de::from_str::<Save<T>>(&xml).expect(&xml), save);
    assert_eq!(serde_xml_rs::from_str::<Save<T>>(&xml).expect(&xml), save);
    assert_eq!(toml::from_str::<Save<T>>(&toml).expect(&toml), save);
}

fn assert_is_a_row<T: Stored>(row: T) {
    for has_headers in [true, false] {
        let mut writer = csv::WriterBuilder::new().has_headers(has_headers).from_writer(Vec::new());
        writer.serialize(&row).unwrap();
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let mut reader = csv::ReaderBuilder::new().has_headers(has_headers).from_reader(text.as_bytes());
        assert_eq!(reader.deserialize::<T>().next().unwrap().expect(&text), row);
    }
}

fn assert_is_a_field<T: Stored>(value: T) {
    assert_is_a_row(Save { value: value.clone(), seconds: 90 });
    assert_nests(value);
}

fn assert_texts_are_fields<T: Stored + FromStr<Err: Debug>>(texts: &[&str]) {
    texts.iter().for_each(|text| assert_is_a_field(text.parse::<T>().unwrap()));
}

#[test]
fn text_comes_back() {
    assert_texts_are_fields::<Army>(&["1", "256"]);
    assert_texts_are_fields::<Player>(&["3"]);
    assert_texts_are_fields::<Side>(&["2"]);
    assert_texts_are_fields::<Cell>(&["e1", "q17"]);
    assert_texts_are_fields::<Move>(&["a1-c3", "g8", "pass", "salta"]);
    assert_texts_are_fields::<Path>(&["a1-c1-c3", ""]);
    assert_texts_are_fields::<Action>(&["resign=2", "draw"]);
    assert_texts_are_fields::<Symbol>(&["moon 3"]);
    assert_texts_are_fields::<Reason>(&["leave-home"]);
    assert_texts_are_fields::<Outcome>(&["places 2 1 (finished, 25 points)"]);
    assert_texts_are_fields::<Setup>(&["a1,b1/h8/- 2 7 finished=1 withdrawn=3"]);
    assert_texts_are_fields::<Variant>(&["halma,players=4,teams=2"]);
    assert_texts_are_fields::<Halma>(&["halma,men=13"]);
    assert_texts_are_fields::<Record<Variant>>(&["[Rules \"ugolki\"][A \"<b> & \\\"ü\\\"\"] c3-e3 { a,\n  b } 1-0"]);
}

#[test]
fn the_values_of_options_come_back() {
    macro_rules! every_value_of {
        ($($name:ident)+) => { $(options::$name::ALL.iter().copied().for_each(assert_is_a_field);)+ };
    }
    every_value_of!(Seat BoardShape Directions Hops JumpOver Corners Goal GoalLock Finish Pass Stuck Rank Duty Shelters);
    GameName::ALL.iter().copied().for_each(assert_is_a_field);
    assert_texts_are_fields::<Camp>(&["4x3"]);
}

#[test]
fn structs_and_lists_come_back() {
    fn assert_is_a_struct<T: Stored>(value: T) {
        assert_is_a_row(value.clone());
        assert_nests(value);
    }
    let (halma, salta) = (Halma::default(), Salta::default());
    assert_is_a_struct(Point { x: 0.5, y: 7.866_025_4 });
    assert_is_a_struct(Turn::new(Army::new(3), Player::new(1), Side::new(0)));
    assert_is_a_struct::<Man>(halma.man_at(&halma.start(), cell!("p16")).unwrap());
    assert_is_a_struct::<Man>(salta.man_at(&salta.start(), cell!("d2")).unwrap());
    assert_nests(CellSet::from([cell!("a1"), cell!("q17")]));
    assert_nests(Places::new(&[2, 1, 2]).unwrap());
}

#[test]
fn seats_open_from_the_xml_of_the_first_release() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Seats {
        #[serde(rename = "@player")]
        player: Player,
        side: Side,
        winner: Option<Side>,
        army: Vec<Army>,
    }
    let xml = r#"<Seats player="3"><side>2</side><winner>1</winner><army>4</army><army>1</army></Seats>"#;
    let army = vec![Army::new(3), Army::new(0)];
    let seats = Seats { player: Player::new(2), side: Side::new(1), winner: Some(Side::new(0)), army };
    assert_eq!(quick_xml::se::to_string(&seats).unwrap(), xml);
    assert_eq!(quick_xml::de::from_str::<Seats>(xml).unwrap(), seats);
    assert_eq!(serde_xml_rs::from_str::<Seats>(xml).unwrap(), seats);

    let side = |xml| quick_xml::de::from_str::<Side>(xml).map_err(|error| error.to_string());
    assert_eq!(side("<side colour=\"red\">\n  2\n</side>"), Ok(Side::new(1)));
    for bad in ["<side/>", "<side>0</side>"] {
        assert!(side(bad).unwrap_err().contains("a side"), "{bad}");
    }
    assert!(side("<side><number>2</number></side>").is_err());
}

/// Packed CBOR writes a struct like this.
#[test]
fn a_field_may_be_named_by_its_index() {
    let fields = MapDeserializer::<_, serde::de::value::Error>::new([(1_u64, 7.5_f32), (2, 9.0), (0, 0.5)].into_iter());
    assert_eq!(Point::deserialize(fields), Ok(Point { x: 0.5, y: 7.5 }));
}
