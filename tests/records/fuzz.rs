//! Arbitrary and mutated input for every parser and deserializer: none panics or hangs, and whatever parses is written
//! as text that reads back the same.
//!
//! For a long run: `PROPTEST_CASES=300000 PROPTEST_RNG_SEED=7 cargo test --test records fuzz`.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use crate::common::rows;
use jumprace::record::{Reader, Records};
use jumprace::{Cell, Game, Halma, Move, Outcome, Path, Record, Setup, Variant};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Pieces that mean something to one parser or another, between the bars.
const PIECES: &str = " |\n|\r|\n\n|\t|\0|\u{feff}|\u{a0}|-|–|x|:|,|/|=|+|.|...|!|*|(|)|[|]|{|}|\"|“|”|'|\\|\\u{|\\u{a}|\
    ½|é|а|😀|0|1|2|3|4|6|16|17|255|256|65536|4294967295|4294967296|99999999999999999999|a1|b2|d4|e5|i9|q17|pass|salta|\
    draw|undone|resign=1|timeout=2|1-0|0-1|1/2-1/2|[Rules \"ugolki\"]|[Position \"|[Event \"a\"]|Title| finished=1|\
    points| withdrawn=2| call=a3-b4| jump=owed|,players=|,size=|,men=|,camp=|,home=|,limit=|,repetition=2|\
    ,duty=called|true|none";

const MOVES: [&str; 7] = ["a1", "q17", "a1-c3", "pass", "salta", "a1-c1-c3", "c3xe3!?"];
const OUTCOMES: [&str; 3] = ["places 1 (stuck)", "places 2 1 (finished, 25 points)", "places 1 1 4 3 (leave-home)"];

fn config() -> ProptestConfig {
    let asked = ProptestConfig::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { asked.cases } else { 3000 };
    let rng_seed = if asked.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { asked.rng_seed };
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..asked }
}

fn piece() -> impl Strategy<Value = String> {
    let meaningful = select(Vec::from_iter(PIECES.split('|'))).prop_map(String::from);
    prop_oneof![4 => meaningful, 1 => any::<char>().prop_map(String::from)]
}

fn arbitrary_text() -> impl Strategy<Value = String> {
    vec(piece(), 0..16).prop_map(|pieces| pieces.concat())
}

/// One of `samples` with a few stretches replaced, or now and then any text at all.
fn mutated(samples: impl Strategy<Value = impl AsRef<str> + Debug>) -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..4usize, prop::option::weighted(0.8, piece()));
    let edited = (samples, vec(edit, 0..4)).prop_map(|(sample, edits)| {
        let mut text: Vec<char> = sample.as_ref().chars().collect();
        for (at, len, piece) in edits {
            let start = at.index(text.len() + 1);
            text.splice(start..text.len().min(start + len), piece.unwrap_or_default().chars());
        }
        String::from_iter(text)
    });
    prop_oneof![7 => edited, 1 => arbitrary_text()]
}

fn rules_text() -> impl Strategy<Value = String> {
    let rows = [
        rows(concat!(include_str!("../vectors/rules.txt"), include_str!("../more-rules/rules.txt"))),
        rows(concat!(include_str!("../vectors/rules-refused.txt"), include_str!("../more-rules/rules-refused.txt"))),
    ]
    .concat();
    mutated(select(rows).prop_map(|[rules, _]| rules))
}

/// A game, and text near one of its positions.
fn game_and_position_text() -> impl Strategy<Value = (Variant, String)> {
    let with_game = |[rules, position, _]: [&str; 3]| {
        let game = common::game(rules);
        let text = game.setup(&common::position(&game, position)).to_string();
        (game, text)
    };
    let samples = Vec::from_iter(
        rows(concat!(include_str!("../vectors/moves.txt"), include_str!("../more-rules/moves.txt")))
            .into_iter()
            .map(with_game),
    );
    select(samples).prop_flat_map(|(game, text)| (Just(game), mutated(Just(text))))
}

fn record_text() -> impl Strategy<Value = String> {
    let games = concat!(include_str!("../vectors/games.txt"), include_str!("../more-rules/games.txt"))
        .split("[Rules")
        .skip(1)
        .filter(|game| game.len() < 600);
    let mut samples: Vec<_> = games.map(|game| format!("[Rules{game}")).collect();
    let annotated = "Title\n{a}\n[Rules “ugolki”]\n[A \"\\\"\"]\n\n1. c3-e3 {b\nc} undone e5-e4 2. a1-c3-e5! 1-0\n";
    samples.extend(vec![annotated.to_owned(); samples.len() / 2]);
    mutated(select(samples))
}

/// A few records in a row, in any encoding, with a few bytes changed.
fn file() -> impl Strategy<Value = Vec<u8>> {
    let encoded = (record_text(), 0..4).prop_map(|(text, encoding)| match encoding {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    });
    (vec(encoded, 0..4), vec(any::<(Index, u8)>(), 0..3)).prop_map(|(records, insertions)| {
        let mut file = records.concat();
        insertions.into_iter().for_each(|(at, byte)| file.insert(at.index(file.len() + 1), byte));
        file
    })
}

#[cfg(feature = "serde")]
use serde::de::DeserializeOwned;
#[cfg(not(feature = "serde"))]
use std::marker::Sized as DeserializeOwned;

use crate::common;

fn assert_round_trips<T: FromStr<Err: Display> + Display + PartialEq + Debug>(value: &T) {
    let text = value.to_string();
    let read = text.parse::<T>().unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!((&read, read.to_string()), (value, text));
}

/// Gives `text` to a type's parser and to its deserializer, and as raw input to both formats.
fn check<T: FromStr<Err: Display> + Display + PartialEq + Debug + DeserializeOwned>(text: &str) {
    let parsed = text.parse::<T>().inspect_err(|error| assert!(!error.to_string().is_empty())).ok();
    parsed.iter().for_each(assert_round_trips);
    #[cfg(feature = "serde")]
    {
        let stored = serde_json::from_str::<T>(&serde_json::to_string(text).unwrap()).ok();
        assert_eq!(postcard::from_bytes::<T>(&postcard::to_allocvec(text).unwrap()).ok(), stored);
        stored.iter().for_each(assert_round_trips);
        // Stored text keeps the meaning that these had in earlier releases.
        if !["limit", "position:"].iter().any(|word| text.to_lowercase().contains(word)) {
            assert_eq!(stored, parsed);
        }
        serde_json::from_str::<T>(&format!("\"{text}\"")).iter().for_each(assert_round_trips);
        postcard::from_bytes::<T>(text.as_bytes()).iter().for_each(assert_round_trips);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn cells_moves_and_paths(text in mutated(select(&MOVES[..]))) {
        check::<Cell>(&text);
        check::<Move>(&text);
        check::<Path>(&text);
    }

    #[test]
    fn outcomes(text in mutated(select(&OUTCOMES[..]))) {
        check::<Outcome>(&text);
    }

    #[test]
    fn rules(text in rules_text()) {
        check::<Variant>(&text);
        check::<Halma>(&text);
        match text.parse::<Variant>() {
            Ok(game) => assert_eq!(game.position(&game.setup(&game.start())), Ok(game.start())),
            Err(error) => assert!(text.is_char_boundary(error.offset().unwrap_or(0))),
        }
    }

    #[test]
    fn setups_positions_and_their_moves(
        (game, text) in game_and_position_text(),
        typed in mutated(select(&MOVES[..])),
        choice: Index,
    ) {
        check::<Setup>(&text);
        if let Ok(position) = game.parse_position(&text) {
            assert_eq!(game.parse_position(&game.setup(&position).to_string()), Ok(position));
            let moves = game.moves(&position);
            assert!(game.parse_move(&position, &typed).ok().is_none_or(|mv| moves.contains(&mv)));

            let mut record = Record::try_from_position(game, position).unwrap();
            if !moves.is_empty() {
                record.play_text(&choice.get(&moves).to_string()).unwrap();
            }
            assert_round_trips(&record);
        }
    }

    #[test]
    fn records(text in record_text()) {
        check::<Record<Variant>>(&text);
    }

    #[test]
    fn files_of_records(file in file()) {
        // Each item takes at least a byte, so a reader that is stuck gives too many.
        let items: Vec<_> = Records::<Variant>::new(&file).take(file.len() + 1).collect();
        assert!(items.len() <= file.len());
        assert_eq!(Reader::new(&file[..]).collect::<Vec<_>>(), items);
        assert!(items.iter().filter_map(|item| item.as_ref().err()).all(|error| error.line().min(error.column()) > 0));

        let records: Vec<_> = items.into_iter().flatten().collect();
        let rewritten: String = records.iter().map(Record::to_string).collect();
        assert_eq!(Records::new(&rewritten).collect::<Result<Vec<_>, _>>(), Ok(records));
    }

    #[test]
    fn a_good_record_is_found_after_any_other(text in record_text()) {
        let good = "[Rules \"pyramid\"]\n[Event \"good\"]\n\n1. d4-d5 {fine} *\n";
        let last = Records::<Variant>::new(&format!("{text}\n*\n\n{good}")).last().unwrap().unwrap();
        assert_eq!((last.tags().collect::<Vec<_>>(), last.ply()), (vec![("Event", "good")], 1));
    }

    #[test]
    fn any_tag_or_comment_survives_saving(notes in vec((arbitrary_text(), arbitrary_text(), 0..3usize), 1..4)) {
        let mut record: Record<Variant> = "[Rules \"ugolki\"] c3-e3 e5-e4".parse().unwrap();
        for (name, text, ply) in notes {
            record.set_tag(&name, &*text).or_else(|_| record.set_tag("Note", &*text)).unwrap();
            record.go_to(ply).unwrap();
            record.add_comment(text).unwrap();
        }
        assert_round_trips(&record);
    }
}
