//! Reading a record at each of its largest sizes, and just past it.

use std::io::Cursor;

use jumprace::record::{Cause, Limit, ReadError, Reader, Records};
use jumprace::{Record, Variant};

const RULES: &str = "[Rules \"ugolki\"]\n";

fn read(text: &str) -> Result<Record<Variant>, ReadError> {
    format!("{RULES}{text}").parse()
}

#[test]
fn the_longest_line_is_read() {
    assert_eq!(read(&format!("c3-e3{}", " ".repeat(Limit::Line.most() - "c3-e3".len()))).unwrap().ply(), 1);
}

#[test]
fn a_line_that_is_too_long_spoils_no_record_around_it() {
    let file = format!("{RULES}*\n{}\n{RULES}*\n", " ".repeat(Limit::Line.most() + 1));
    let faults = Records::<Variant>::new(&file).map(|record| record.err().map(|error| error.cause().clone()));
    assert_eq!(Vec::from_iter(faults), [None, Some(Cause::from(Limit::Line)), None]);
}

#[test]
fn the_most_comments_are_read_above_the_moves() {
    let most = "{}".repeat(Limit::Comments.most());
    assert_eq!(read(&most).unwrap().comments_at(0).count(), Limit::Comments.most());
    assert_eq!(read(&format!("{most}{{}}")).unwrap_err().cause(), &Limit::Comments.into());
}

#[test]
fn too_many_tags_are_refused_before_the_rest_is_read() {
    let mut stream = Cursor::new(format!("{RULES}{}", "[A \"\"]\n".repeat(100 * Limit::Tags.most())));
    let error = Reader::<Variant, _>::new(&mut stream).next().unwrap().unwrap_err();
    assert_eq!(error.cause(), &Limit::Tags.into());
    assert!(stream.position() < stream.get_ref().len() as u64 / 2);
}

#[test]
fn the_rest_of_a_bad_record_is_skipped_up_to_the_next_tags() {
    let rest = "2. d4-d5 e5–e4 ！ 3. d5-d4 {a [Rules \"halma\"] b} [Note \"c\"] e4-e5\n".repeat(10_000);
    for end in ["", "\n", "1-0 ", "½ - ½!\n\nTitle\n", "* ", "a1-c3\u{feff}"] {
        let file = format!("{RULES}1. a1-a8\n{rest}{end}[Event \"next\"]\n{RULES}c3-e3 oops");
        let lines = Records::<Variant>::new(&file).map(|item| item.unwrap_err().line());
        assert_eq!(Vec::from_iter(lines), [2, file.lines().count()], "{end}");
        let next = Records::<Variant>::new(file.trim_end_matches("oops")).last().unwrap().unwrap();
        assert_eq!(Vec::from_iter(next.tags()), [("Event", "next")], "{end}");
    }
}

#[test]
fn a_move_that_is_too_long_is_refused_and_not_cut_short() {
    let longest = format!("a1{}-c3", " ".repeat(16 * 1024 - "a1-c3".len()));
    let opening = format!("c3-e3 e5-e4 {longest}");
    assert_eq!(read(&opening).unwrap().ply(), 3);
    let error = read(&format!("{opening}-e5")).unwrap_err();
    assert!(error.to_string().contains("limit of 16384 bytes"), "{error}");
}
