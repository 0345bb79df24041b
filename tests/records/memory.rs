//! What a record, and a reader of records, keep in memory.

use allocation_counter::measure;
use jumprace::record::Reader;
use jumprace::{Move, Record, Ugolki};

#[test]
fn plain_moves_retain_at_most_32_bytes_a_ply() {
    let lap = ["d4-d5", "e5-e4", "d5-d4", "e4-e5"].map(|mv| mv.parse::<Move>().unwrap());
    let mut record = Record::<Ugolki>::default();
    let mut retained = 0;
    for (ply, &mv) in (1..=70_000).zip(lap.iter().cycle()) {
        retained += measure(|| record.play(mv).unwrap()).bytes_current;
        assert!(retained <= 32 * ply, "{retained} bytes at ply {ply}");
    }
    assert!(retained > 0);
}

#[test]
fn a_reader_holds_one_record_at_a_time() {
    let peak = |records| {
        let file = "Title\n[Rules \"ugolki\"]\n\n1. c3-e3 {fine} *\n[Rules \"ugolki\"]\n\n1. pass\n".repeat(records);
        measure(|| assert_eq!(Reader::<Ugolki, _>::new(file.as_bytes()).flatten().count(), records)).bytes_max
    };
    assert!(peak(600) <= peak(300));
}
