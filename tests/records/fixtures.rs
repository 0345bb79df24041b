//! Files that earlier releases wrote, which every later release must still open. They may be added to, never changed.

use std::fs;

use jumprace::{Game, Record, Variant};

/// What one game's files hold. The setup and the outcome are those of the record's last ply, which was undone.
struct Sample {
    rules: &'static str,
    first_move: &'static str,
    setup: &'static str,
    outcome: &'static str,
}

const SAMPLES: [Sample; 7] = [
    Sample {
        rules: "chinese-checkers,players=3",
        first_move: "k3-k5",
        setup: "m1,l2,m2,l3,m3,j4,k4,l4,m4,k6/d10,d11,e11,b12,c12,d12,a13,b13,c13,d13/- 2 2 withdrawn=3,1",
        outcome: "places 2 1 3 (withdrawal)",
    },
    Sample {
        rules: "super-chinese-checkers,players=1,size=2,home=e3,finish=full,stuck=end",
        first_move: "e3-e4",
        setup: "e7 1 5",
        outcome: "places 1 (finished)",
    },
    Sample { rules: "halma,size=6,men=1", first_move: "a1-b2", setup: "f6/c3 2 4", outcome: "places 1 2 (finished)" },
    Sample { rules: "ugolki", first_move: "a1-e5", setup: "b2,e5/d4,h6 1 10", outcome: "places 1 1 (agreement)" },
    Sample {
        rules: "pyramid,home=b2,goal-lock=hop,stuck=pass",
        first_move: "b2-c3",
        setup: "g7/d4 2 4",
        outcome: "places 1 2 (finished)",
    },
    Sample {
        rules: "salta,limit=100",
        first_move: "i7-h6",
        setup: "b8,d8,f8,h8,h6,a9,c9,e9,g9,i9,b10,d10,f10,h10,j10/i3,g3,e3,c3,a5,j2,h2,f2,d2,b2,i1,g1,e1,c1,a1 1 101",
        outcome: "places 1 2 (limit, 1 point)",
    },
    Sample { rules: "conspirators,men=1", first_move: "m11", setup: "q12/l3 2 6", outcome: "places 1 2 (finished)" },
];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

impl Sample {
    fn file(&self, extension: &str) -> Vec<u8> {
        fixture(&format!("{}.{extension}", self.rules.split(',').next().unwrap()))
    }

    fn assert_is(&self, mut record: Record<Variant>) {
        assert_eq!(record.game().to_string(), self.rules);
        assert_eq!(record.tags().collect::<Vec<_>>(), [("Event", "The \"Küche\" cup")]);
        assert_eq!(record.played_moves().next().unwrap().to_string(), self.first_move);
        assert_eq!(record.comments_at(record.ply()).collect::<Vec<_>>(), ["the {last} word,\nover two lines"]);
        assert_eq!((record.outcome(), record.undone().len()), (None, 1));
        record.redo();
        assert_eq!(record.game().setup(record.position()).to_string(), self.setup);
        assert_eq!(record.outcome().unwrap().to_string(), self.outcome);
    }
}

#[test]
fn records_open_and_are_written_as_they_were() {
    for sample in SAMPLES {
        let file = sample.file("record.txt");
        let record = Record::from_bytes(&file).unwrap();
        assert_eq!(record.to_string(), str::from_utf8(&file).unwrap());
        sample.assert_is(record);
    }
}

#[test]
fn setups_open() {
    for sample in SAMPLES {
        let game: Variant = sample.rules.parse().unwrap();
        let position = game.parse_position(str::from_utf8(&sample.file("setup.txt")).unwrap()).unwrap();
        assert_eq!(game.setup(&position).to_string(), sample.setup);
    }
}

#[cfg(feature = "serde")]
#[test]
fn json_and_postcard_open() {
    #[derive(serde::Deserialize)]
    struct Saved {
        rules: Variant,
        first_move: jumprace::Move,
        setup: jumprace::Setup,
        outcome: jumprace::Outcome,
        record: Record<Variant>,
    }
    for sample in SAMPLES {
        let from_json: Saved = serde_json::from_slice(&sample.file("json")).unwrap();
        for saved in [from_json, postcard::from_bytes(&sample.file("postcard")).unwrap()] {
            assert_eq!(saved.rules.to_string(), sample.rules);
            assert_eq!(saved.first_move.to_string(), sample.first_move);
            assert_eq!(saved.setup.to_string(), sample.setup);
            assert_eq!(saved.outcome.to_string(), sample.outcome);
            sample.assert_is(saved.record);
        }
    }
}

/// Games that ended at a `limit` in version 1 of the formats, which left `rank=count` out: the files' name, the rules,
/// the places by count, and the places that `progress` would give.
const AT_A_LIMIT: [(&str, &str, &[u8], &[u8]); 2] = [
    ("ugolki-limit", "ugolki,size=6,camp=2x2,limit=7", &[1, 2], &[2, 1]),
    ("chinese-checkers-limit", "chinese-checkers,players=3,size=2,limit=8", &[2, 2, 1], &[2, 1, 3]),
];

#[test]
fn a_game_that_ended_at_a_limit_keeps_its_winner() {
    for (name, rules, by_count, by_progress) in AT_A_LIMIT {
        let record = Record::<Variant>::from_bytes(&fixture(&format!("{name}.record.txt"))).unwrap();
        assert_eq!(record.game().to_string(), format!("{rules},rank=count"));
        assert_eq!(**record.outcome().unwrap().places(), *by_count);
        assert_eq!(record.to_string().parse().as_ref(), Ok(&record));

        // The same moves under the same rules, typed today, are ranked by progress, and stay so when saved.
        let mut today = Record::new(rules.parse::<Variant>().unwrap());
        record.played_moves().for_each(|mv| today.play(mv).unwrap());
        let opened: Record<Variant> = today.to_string().parse().unwrap();
        assert_eq!(**opened.outcome().unwrap().places(), *by_progress);
    }
}

#[cfg(feature = "serde")]
#[test]
fn it_keeps_its_winner_in_json_too() {
    #[derive(serde::Deserialize)]
    struct Saved {
        rules: Variant,
        setup: jumprace::Setup,
        record: Record<Variant>,
    }
    for (name, _, by_count, _) in AT_A_LIMIT {
        let Saved { rules, setup, record } = serde_json::from_slice(&fixture(&format!("{name}.json"))).unwrap();
        for outcome in [rules.outcome(&rules.position(&setup).unwrap()), record.outcome()] {
            assert_eq!(**outcome.unwrap().places(), *by_count);
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_fen_tag_that_was_stored_as_a_note_stays_one() {
    let record: Record<Variant> = serde_json::from_slice(&fixture("ugolki-fen.json")).unwrap();
    assert_eq!((record.tag("FEN"), *record.start(), record.ply()), (Some("W:W21,22:B1"), record.game().start(), 1));
}
