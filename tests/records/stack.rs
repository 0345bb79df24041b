//! Reading a record on a small stack. An overflow aborts the tests.

use jumprace::record::{Reader, Records};
use jumprace::{Game, Record, Variant};

/// What the docs promise for a release build, in which CI runs this test too.
const STACK_KIB: usize = if cfg!(debug_assertions) { 128 } else { 32 };

fn read_on_a_small_stack<G>(text: &'static str)
where
    G: Game + std::str::FromStr<Err: std::fmt::Display + 'static> + std::fmt::Display,
{
    let read = move || {
        assert!(text.parse::<Record<G>>().is_ok_and(|record| record.ply() > 0 && !record.to_string().is_empty()));
        let file = format!("{text}\na1-q17\n{text}\n\n{text}");
        assert_eq!(Records::<G>::new(&file).flatten().count(), 2);
        assert_eq!(Reader::<G, _>::new(file.as_bytes()).flatten().count(), 2);
    };
    std::thread::Builder::new().stack_size(STACK_KIB << 10).spawn(read).unwrap().join().unwrap();
}

#[test]
fn records_are_read_on_a_small_stack() {
    read_on_a_small_stack::<crate::toads_and_frogs::ToadsAndFrogs>(
        "[Rules \"toads-and-frogs\"] 1. b1-c1 f2-e2 {even} 0-1",
    );
    for text in [
        "Title\n[Rules \"ugolki,repetition=3\"]\n\n1. c3-e3 e5-e4 {a} 2. a1-c3-e5 1-0",
        "[Rules \"halma,players=4\"]\n[Position: \"a1/a16/p16/p1 1\"]\n\n1. a1-b2 resign=3 draw *",
        "[Rules \"super-chinese-checkers\"] k3-k5 *",
        "[Rules \"salta,duty=called\"] 1. e3-d4 d8-e7 2. d4-e5 e7-f6 3. a3-b4 salta e5-g7 *",
        "[Rules \"conspirators\"] i9 h9 *",
    ] {
        read_on_a_small_stack::<Variant>(text);
    }
}
