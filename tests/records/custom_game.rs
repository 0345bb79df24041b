//! A game from outside the crate has records too.

use crate::toads_and_frogs::ToadsAndFrogs;
use jumprace::record::Cause;
use jumprace::{MoveError, Record, Side};

const SAVED: &str = "[Rules \"toads-and-frogs\"]\n\n1. b1-c1 f2-e2 {even} undone resign=1 0-1\n";

#[test]
fn it_is_played_saved_and_opened() {
    let mut record = Record::new(ToadsAndFrogs);
    record.play_text("b1-c1").unwrap();
    record.play_text("f2-e2").unwrap();
    record.add_comment("even").unwrap();
    record.resign(Side::new(0)).unwrap();
    record.undo();
    assert_eq!(record.to_string(), SAVED);

    let mut opened: Record<ToadsAndFrogs> = SAVED.parse().unwrap();
    assert_eq!((&opened, opened.outcome()), (&record, None));
    opened.redo();
    assert_eq!(opened.outcome().unwrap().to_string(), "places 2 1 (withdrawal)");
}

#[test]
fn its_bad_records_are_refused() {
    let cause = |from, to| SAVED.replace(from, to).parse::<Record<ToadsAndFrogs>>().unwrap_err().cause().clone();
    assert_eq!(cause("toads-and-frogs", "halma"), Cause::Rules("expected `toads-and-frogs`".into()));
    assert!(matches!(cause("f2-e2", "f2-d2"), Cause::IllegalMove { ply: 2, why: MoveError::OutOfReach { .. }, .. }));
    assert!(matches!(cause("0-1", "1-0"), Cause::WrongResult(_)));
}

#[cfg(feature = "serde")]
#[test]
fn it_needs_no_serde_of_its_own() {
    let record: Record<ToadsAndFrogs> = serde_json::from_value(SAVED.into()).unwrap();
    assert_eq!(serde_json::to_value(&record).unwrap(), SAVED);
}
