//! A record's text: how it is written, what is read, and what is refused.

use std::io::{self, Read};

use jumprace::record::{Cause, Limit, ReadError, Reader, Records};
use jumprace::{Halma, Record, Variant};

const RULES: &str = "[Rules \"ugolki\"]\n";
const GOOD: &str = "[Event \"good\"]\n[Rules \"ugolki\"]\n\n1. c3-e3 {fine} *\n";

fn read(text: &str) -> Record<Variant> {
    text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// The canonical text of the moves of an Ugolki game.
fn rewritten(moves: &str) -> String {
    read(&format!("{RULES}\n{moves}")).to_string().split_once("\n\n").unwrap().1.trim_end().to_owned()
}

/// Each record of a file on one line, or the line of its error. Memory and a stream must agree.
pub fn outline(file: impl AsRef<[u8]>) -> Vec<String> {
    let records: Vec<Result<Record<Variant>, ReadError>> = Records::new(&file).collect();
    assert_eq!(records, Reader::new(file.as_ref()).collect::<Vec<_>>());
    let one_line = |record: Record<Variant>| record.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    records.into_iter().map(|record| record.map_or_else(|error| format!("line {}", error.line()), one_line)).collect()
}

fn utf16(text: &str, unit_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit_bytes).collect()
}

#[test]
fn canonical_text_is_written_back_as_it_is() {
    for text in [
        "[Rules \"ugolki\"]\n[Event \"Kitchen table\"]\n\n\
         1. c3-e3 e5-e4 {opens the diagonal} 2. a1-c3-e5 resign=2 1-0\n",
        "[Rules \"ugolki\"]\n\n*\n",
        "[Rules \"ugolki\"]\n[undone \"2\"]\n[A \"1\"]\n[A \"2\"]\n\n\
         {a} {} 1. c3-e3 {b} undone e5-e4 timeout=1 {c} 0-1\n",
        "[Rules \"ugolki\"]\n[Position \"d4/e5 2 7\"]\n\nundone 7... e5-e4 8. d4-d5 draw 1/2-1/2\n",
        "[Rules \"halma,players=4\"]\n\n1. d2-e2 resign=4 draw *\n",
        "[Rules \"salta,duty=called\"]\n\n1. e3-d4 d8-e7 2. d4-e5 e7-f6 3. a3-b4 salta e5-g7 *\n",
        "[Rules \"ugolki\"]\n[Note \"\\\"a\\\" \\\\ {b} “c”\\]\\u{a}\"]\n\n{\\{a\\}\\u{d}\n\\[Rules \"b\"]} *\n",
        "[Rules \"ugolki\"]\n[Note \"a [ b ] “c” \\]\"]\n\n{a [b]\nc [d]\n \\[e]} *\n",
        "[Rules \"ugolki\"]\n\n1. d4-d5 e5-e4 2. d5-d4 e4-e5 3. d4-d5 e5-e4 4. d5-d4 e4-e5 5. d4-d5 e5-e4\n\
         6. d5-d4 *\n",
    ] {
        assert_eq!(read(text).to_string(), text);
    }
}

#[test]
fn marks_after_a_move_are_dropped() {
    for mark in "$1 $14 $255 !?$3 ± ∓ ⩲ ⩱ ∞ □ +- -+ += =+ +/- -/+ +/= =/+".split(' ') {
        for space in ["", " ", "\n\n"] {
            let typed = format!("1. c3-e3{space}{mark} e5-e4{space}{mark} 2. a1-c3-e5 {{good}} {mark} 1-0");
            assert_eq!(rewritten(&typed), "1. c3-e3 e5-e4 2. a1-c3-e5 {good} resign=2 1-0", "{typed}");
        }
    }
    assert_eq!(outline(format!("{RULES}c3-e3 $ e5-e4")), ["line 2"]);
}

#[test]
fn the_results_of_draughts_are_read() {
    for (typed, written) in [("2-0", "resign=2 1-0"), ("0 – 2", "resign=1 0-1"), ("1:1", "draw 1/2-1/2")] {
        assert_eq!(rewritten(&format!("1. c3-e3 {typed}")), format!("1. c3-e3 {written}"));
        assert_eq!(rewritten(typed), written);
        assert_eq!(outline(format!("Anna and Boris, {typed}\n{RULES}"))[0], "line 1", "a title holds no result");
    }
    let error = format!("{RULES}resign=1 2-0").parse::<Record<Variant>>().unwrap_err();
    assert!(matches!(error.cause(), Cause::WrongResult(_)), "{error}");
    for date in ["1-1-2025", "Club night, 2025-1-1", "Final, 1-12"] {
        assert_eq!(read(&format!("{date}\n{RULES}")), read(RULES));
    }
}

#[test]
fn a_variation_and_a_semicolon_are_named() {
    let (variation, semicolon) = (["variation", "{braces}"], ["{braces}", "spaces"]);
    for (moves, place, words) in [
        ("1. c3-e3 (1. d4-d5) e5-e4", (2, 10), variation),
        ("1. c3-e3(d4-d5)", (2, 9), variation),
        ("1. c3-e3\n\n( 1. d4-d5 )", (4, 1), variation),
        ("1. c3-e3\n\n(or any other)\n\ne5-e4", (4, 1), variation),
        ("1. c3-e3; e5-e4", (2, 9), semicolon),
        ("1. c3-e3 ; a good move", (2, 10), semicolon),
        ("\n; the opening\n1. c3-e3", (3, 1), semicolon),
        ("1. c3-e3 1-0;", (2, 13), semicolon),
        ("1. c3-e3 1-0\n; the end", (3, 1), semicolon),
    ] {
        let error = format!("{RULES}{moves}").parse::<Record<Variant>>().unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{moves}: {error}");
        assert!(words.iter().all(|word| error.to_string().contains(word)), "{moves}: {error}");
    }
}

#[test]
fn a_line_of_moves_holds_eighty_characters() {
    for (width, separator) in [(80, ' '), (81, '\n')] {
        let comment = format!("{{{}}}", "a".repeat(width - "{} *".len()));
        assert_eq!(rewritten(&comment), format!("{comment}{separator}*"));
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    for typed in [
        "c3-e3 e5-e4 a1-c3-e5 resign=2",
        "1.C3xE3!1...e5:e4?! 2.a1 x c3 × e5 RESIGN = 2 1 – 0",
        "1 . c3 — e3 !! 1. … e5-e4,\r2.\ta1\u{a0}-\u{a0}c3-e5+\r\n\r\n1:0\u{1a}",
        "1) c3e3 e5e4 2.) A1C3E5 1-0",
        "1)c3e3 e5e4\n\n2) a1c3-e5 resign=2",
        "c3-e3\n\ne5-e4\n\na1-c3-e5\n\n1-0\n-----\n",
    ] {
        assert_eq!(rewritten(typed), "1. c3-e3 e5-e4 2. a1-c3-e5 resign=2 1-0", "{typed}");
    }
    assert_eq!(rewritten("0-1 {too late}\n\n{to come}"), "resign=1 {too late} {to come} 0-1");
    assert_eq!(rewritten("½ - ½"), "draw 1/2-1/2");
    assert_eq!(rewritten("resign=1*"), "resign=1 0-1");
    assert_eq!(rewritten("{two\r\nlines in C:\\new}"), "{two\nlines in C:\\\\new} *");
}

#[test]
fn tags_are_read_as_people_type_them() {
    for (typed, value) in [
        ("[ Event\t\"a\" ]", "a"),
        ("[Event\"a\"]", "a"),
        ("[Event „a“]", "a"),
        ("[Event \"a”]", "a"),
        ("[Event “the “big” one”]", "the “big” one"),
        ("[Event 'Anna's']", "Anna's"),
        ("[Event \"C:\\users\\new [1]\"]", "C:\\users\\new [1]"),
    ] {
        assert_eq!(read(&format!("{typed} [rules \"Chinese Checkers\"] k3-k5")).tag("Event"), Some(value));
    }
}

#[test]
fn a_title_is_dropped_and_a_comment_above_the_tags_is_kept() {
    let titles = [
        "Salta",
        "Game 1",
        "1901.",
        "2. Runde",
        "[Draft] Anna's game",
        "Anna's game [draft]",
        "See [Anna's notes] on it",
        "Salta club night",
        "Draw in the a1 corner\n=====",
        "2021-01-10, 11:05, round 1/2",
        "U12-U14 cup, board B1",
        "U12",
        "*** Game 1 ***",
        "2) b2b4u",
        "Игра",
    ];
    for title in titles {
        assert_eq!(read(&format!("{title}\n{GOOD}")), read(GOOD), "{title}");
        assert_eq!(outline(format!("{GOOD}{title}\n{GOOD}")), outline(GOOD.repeat(2)), "{title}");
    }
    assert_eq!(read(&format!("Game 1 {GOOD}")), read(GOOD));
    assert_eq!(outline(format!("{RULES}c3-e3\n\n... and then\n{GOOD}")), outline(format!("{RULES}c3-e3\n{GOOD}")));
    assert_eq!(outline(format!("{RULES}c3-e3\n\nGame 2\nat home\n\n{GOOD}")).len(), 2);
    assert_eq!(
        outline(format!("{RULES}* {{a}}\n\n{{b}} Title\n[A \"\"] {{c}} {RULES}")),
        ["[Rules \"ugolki\"] {a} *", "[Rules \"ugolki\"] [A \"\"] {b} {c} *"]
    );
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused_where_it_stands() {
    for (text, line, column, words) in [
        ("", 1, 1, "expected a record"),
        ("Just prose\n", 1, 1, "found `Just`"),
        ("1. c3-e3\n@", 1, 4, "Rules"),
        ("{a} [Position d4/e5 1]\n@", 1, 5, "a whole tag"),
        ("[Draft]\n@", 1, 7, "in quotes"),
        ("c3-e3 e5-e4 oops\n@", 1, 1, "Rules"),
        ("pass\n@", 1, 1, "Rules"),
        ("Position \"d4/e5 1\"]\n@", 1, 1, "Rules"),
        ("[Position d4/e5 1]\n@", 1, 11, "in quotes"),
        ("[Event \"a\"]\n\nc3-e3", 1, 1, "Rules"),
        ("[Rules \"ugolki,cmap=3x3\"]", 1, 16, "cmap"),
        ("@@", 2, 1, "twice"),
        ("@[Position \"d4/e5 1\"]\n[Position \"d4/e5 2\"]", 3, 1, "twice"),
        ("@[Position \"d4/z5 1\"]", 2, 15, "a cell"),
        ("@[P\u{43e}sition \"d4/e5 1\"]", 2, 3, "U+043E"),
        ("@[Event \"a\" [Site \"b\"]", 2, 11, "expected `]`"),
        ("@[Event \"a\" b\"]", 2, 11, "expected `]`"),
        ("@[Event “a” [Site “b”]", 2, 11, "expected `]`"),
        ("@[Position d4/e5 1]", 2, 11, "in quotes"),
        ("@[Event a]\n@", 2, 8, "in quotes"),
        ("[Event a\n@", 1, 8, "in quotes"),
        ("@[Event \"a\nb\"]", 2, 8, "not closed"),
        ("@\n{a c3-e3 {b} e5-e4", 3, 1, "not closed"),
        ("@\nc3-e3 } e5-e4", 3, 7, "found `}`"),
        ("@\nc3-e3 [Note \"a\"] e5-e4", 3, 7, "among the moves"),
        ("@\nc3-e3 {a\nb} [Note \"a\"] e5-e4", 4, 4, "among the moves"),
        ("@\nc3-e3\n\n{a} [Note \"a\"] e5-e4", 5, 5, "among the moves"),
        ("@\nc3-e3 {a\0b\0}", 3, 9, "not UTF-8"),
        ("@\nc3-z9", 3, 4, "expected a cell"),
        ("@\nA1xC1 x d2-b2", 3, 1, "move 1, A1xC1 x d2-b2 (ply 1)"),
        ("@\n1. c3-e3 - e5-e4 2. a1-c3", 3, 4, "move 1, c3-e3 - e5-e4 (ply 1)"),
        ("@\nc3-e3 E5E6!", 3, 7, "move 1, E5E6 (ply 2)"),
        ("Anna v Boris 1-0\n@", 1, 14, "`1-0` would be lost"),
        ("Draw in the a1-c3 line\n@", 1, 13, "`a1-c3` would be lost"),
        ("@\nc3-e3 oops", 3, 7, "expected a move, a result"),
        ("@\nc3-e3 (c3-c5)", 3, 7, "variation"),
        ("@\nc3-e3 0", 3, 7, "move number"),
        ("@\nc3-e3 resign", 3, 13, "`=`"),
        ("@\nc3-e3 resign=3", 3, 7, "no side 3"),
        ("@\nc3-e3\n\nWhite resigns\n", 5, 1, "found `White`"),
        ("@\nc3-e3\n\n\u{440}ass\n", 5, 1, "U+0440"),
        ("@\nc3-e3\n\n\u{435}5-e4 was the reply\n@", 5, 1, "U+0435"),
        ("@\nc3-e3\n\nc3-z9\n@", 5, 4, "expected a cell"),
        ("@\nc3-e3\nresigns\n@", 4, 1, "found `resigns`"),
        ("@\nc3-e3\n\nsalta (a missed jump)\n@", 5, 1, "salta (ply 2)"),
        ("@\nc3-e3 *\nThe end\ne5-e4", 5, 1, "Rules"),
        ("@\nc3-e3 *\ne5-e4\n@", 4, 1, "after its closing result"),
        ("@\nc3-e3 *\n\ne5-e4\n@", 5, 1, "Rules"),
        ("@\nc3-e3 *\nThe end", 4, 1, "found `The`"),
        ("@\nundone c3-e3 undone", 3, 14, "twice"),
        ("@\nresign=1 1-0", 3, 10, "places 2 1 (withdrawal)"),
        ("@\ndraw c3-e3", 3, 6, "the game is over"),
        ("[Rules \"halma,players=4\"] 1-0", 1, 27, "two sides"),
        ("@*\n@", 3, 1, "one record"),
        ("\u{feff}[Rules \"ugolki\"] {é} a1-a2", 1, 22, "a2 is taken"),
        ("[\0R\0u\0", 1, 2, "UTF-16"),
    ] {
        let error = text.replace('@', RULES).parse::<Record<Variant>>().expect_err(text);
        assert_eq!((error.line(), error.column()), (line, column), "{text:?}: {error}");
        assert!(error.to_string().contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_record_of_one_game_is_not_read_as_another() {
    assert!(matches!(GOOD.parse::<Record<Halma>>().unwrap_err().cause(), Cause::Rules(_)));
}

#[test]
fn records_with_no_moves_keep_their_own_tags() {
    let expected = ["[Rules \"ugolki\"] [Event \"a\"] *", "[Rules \"halma\"] [Event \"b\"] *"];
    for file in [
        "[Rules \"ugolki\"]\n[Event \"a\"]\n\n[Rules \"halma\"]\n[Event \"b\"]",
        "[Rules \"ugolki\"]\n[Event \"a\"]\n\n[Event \"b\"]\n[Rules \"halma\"]",
        "[Event \"a\"]\n\n[Rules \"ugolki\"]\n\n[Event \"b\"]\n\n[Rules \"halma\"]",
        "[Rules \"ugolki\"]\n\n[Event \"a\"]\n\n[Rules \"halma\"]\n\n[Event \"b\"]",
        "[Rules \"ugolki\"]\n[Event \"a\"]\n\nNext\n[Event \"b\"]\n[Rules \"halma\"]",
        "[Rules \"ugolki\"][Event \"a\"]*[Event \"b\"][Rules \"halma\"]",
        "[Rules \"ugolki\"][Event \"a\"]\u{feff}[Event \"b\"][Rules \"halma\"]",
    ] {
        assert_eq!(outline(file), expected, "{file}");
    }
    assert_eq!(outline(" \n\u{feff}\r\n"), [""; 0]);
}

#[test]
fn a_bad_record_costs_only_itself() {
    let good = &*outline(GOOD)[0];
    let too_long = |limit: Limit| "n".repeat(limit.most() + 1);
    let bad_records: [(Vec<u8>, usize); 17] = [
        (format!("{RULES}\nc3-e3 {{never closed\ne5-e4\n").into(), 3),
        (format!("{RULES}\nc3-c8 {{a\nb}} e5-e4 1-0\n\nTitle\n").into(), 3),
        (format!("{RULES}\nc3-z9\n").into(), 3),
        (format!("{RULES}[Event \"open\n[Site \"b\"]\n\nc3-e3\n").into(), 2),
        (format!("{RULES}{{never closed\n").into(), 2),
        (format!("[Position \"d4/e5 1\"] stray text\n{RULES}\nd4-d5\n").into(), 1),
        (format!("{RULES}% stray text\n[Event \"a\"]\n\n").into(), 2),
        (b"[Rules ugolki]\n\nc3-e3\n".into(), 1),
        (b"[Rules \"ugolki]\n\n".into(), 1),
        (b"[Event \"no rules\"]\n\nc3-e3\n".into(), 1),
        ([RULES.as_bytes(), b"\nc3-e3 {K\xfcche\n[1]} e5-e4\n"].concat(), 3),
        ([RULES.as_bytes(), b"\n{\n\xff\n} c3-e3\n"].concat(), 4),
        ([RULES.as_bytes(), b"\n{\n\xfe\n} c3-e3\n"].concat(), 4),
        (b"K\xfcche\n\x80\x81\n".into(), 1),
        (format!("{RULES}{{{}}} c3-e3\n", too_long(Limit::Comment)).into(), 2),
        (format!("{RULES}[A \"{}\"]\nc3-e3\n", too_long(Limit::TagValue)).into(), 2),
        (format!("{RULES}{}c3-e3\n", "[A \"\"]".repeat(3 * Limit::Tags.most())).into(), 2),
    ];
    for (bad, line) in bad_records {
        let file = [GOOD.as_bytes(), &bad, GOOD.as_bytes()].concat();
        let error = format!("line {}", GOOD.lines().count() + line);
        assert_eq!(outline(file), [good, &error, good], "{:.80}", String::from_utf8_lossy(&bad));
    }
}

#[test]
fn a_second_rules_tag_is_refused() {
    assert_eq!(outline(format!("[Rules \"halma\"]\n{RULES}c3-e3\n{GOOD}")), ["line 2", &outline(GOOD)[0]]);
}

#[test]
fn files_of_one_encoding_are_read_and_joined_with_their_marks() {
    let text = GOOD.replace("fine", "naïve 上手 😀 \u{fffd}");
    let endings = ["\n", "\r\n", "\r"].map(|ending| text.replace('\n', ending));
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for saved in endings.iter().flat_map(|text| [text, text.trim_end()]) {
        for encode in encodings {
            assert_eq!(outline(encode(saved).repeat(2)), vec![outline(&text).remove(0); 2], "{saved:?}");
        }
    }
}

#[test]
fn bad_bytes_cost_their_record_and_a_true_replacement_character_nothing() {
    let good = GOOD.replace("fine", "\u{fffd}");
    // The last two are `яю` and `юя` in Windows-1251, and byte-order marks.
    for letters in [&b"\xfc"[..], b"\xff\xfe", b"\xfe\xff"] {
        let file = [good.as_bytes(), RULES.as_bytes(), b"c3-e3 {", letters, b"} *\n", good.as_bytes()].concat();
        assert_eq!(outline(file), [&outline(&good)[0], "line 6", &outline(&good)[0]]);
    }
}

#[test]
fn any_comment_survives_utf16() {
    for comment in
        ["\u{fffe}", "a\u{fffe}\u{fffe}b", "a\n\u{fffe}一", "\u{bbef}¿", "\u{bbef}\u{b8bf}", "\u{efbb}\u{bf00}"]
    {
        let text = GOOD.replace("fine", comment).repeat(2);
        for unit_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(outline(utf16(&text, unit_bytes)), outline(&text), "{comment:?}");
        }
    }
}

#[test]
fn a_change_of_encoding_within_a_file_is_an_error() {
    for text in [GOOD, GOOD.trim_end()] {
        let files = [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)];
        for (own, other) in files.iter().flat_map(|own| files.iter().map(move |other| (own, other))) {
            for file in [[&own[..], other].concat(), [&own[..], other, own].concat()] {
                let is_refused = Records::<Variant>::new(&file).any(|record| record.is_err());
                assert_eq!(is_refused, own != other, "{:?}", String::from_utf8_lossy(&file));
            }
        }
    }
}

#[test]
fn a_stream_may_come_a_byte_at_a_time_and_be_interrupted() {
    struct Trickle<'a>(&'a [u8], bool);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1 = !self.1;
            if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { self.0.read(&mut buffer[..1]) }
        }
    }
    let text = GOOD.replace('\n', "\r\n");
    for file in [utf16(&text, u16::to_be_bytes), text.clone().into(), utf16(&text, u16::to_le_bytes)] {
        let file = [&file[..], &file, &file[..file.len() / 2]].concat();
        assert_eq!(
            Vec::from_iter(Reader::<Variant, _>::new(Trickle(&file, false))),
            Vec::from_iter(Records::new(&file))
        );
        assert_eq!(Reader::new(Trickle(&file, false)).nth(1), Some(Ok(read(GOOD))));
    }
}

#[test]
fn broken_utf16_is_refused() {
    let whole = utf16(&format!("{RULES}{{😀}}"), u16::to_le_bytes);
    let half_a_pair = [&whole[..whole.len() - 4], b"}\0"].concat();
    for bytes in [&whole[..whole.len() - 1], &half_a_pair, &whole[2..]] {
        assert_eq!(Record::<Variant>::from_bytes(bytes).unwrap_err().cause(), &Cause::Encoding);
    }
}

#[test]
fn an_endless_stream_is_refused_at_a_limit() {
    let error = Reader::<Variant, _>::new(io::repeat(b' ')).next().unwrap().unwrap_err();
    assert_eq!(error.cause(), &Limit::Line.into());
}

#[test]
fn a_stream_gives_its_records_as_they_come_and_then_its_failure() {
    struct Unplugged;
    impl Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::new(io::ErrorKind::TimedOut, "unplugged"))
        }
    }
    let at_once = Reader::<Variant, _>::new(Unplugged).next().unwrap().unwrap_err();
    assert_eq!((at_once.line(), at_once.column()), (1, 1));
    let cut_short = format!("{GOOD}{RULES}c3-e3\n");
    let mut reader = Reader::<Variant, _>::new(cut_short.as_bytes().chain(Unplugged));
    assert_eq!(reader.next(), Some(Ok(read(GOOD))));
    let error = reader.next().unwrap().unwrap_err();
    assert!(matches!(error.cause(), Cause::Io { kind: io::ErrorKind::TimedOut, .. }), "{error}");
    assert_eq!(reader.next(), None);
}

#[test]
fn debug_output_says_how_far_the_reading_has_come() {
    let (mut records, mut reader) = (Records::<Variant>::new(GOOD), Reader::<Variant, _>::new(GOOD.as_bytes()));
    assert_eq!(records.next(), reader.next());
    assert_eq!(format!("{records:?} {reader:?}"), "Records { line: 4, .. } Reader { line: Some(4), .. }");
}

#[test]
fn no_message_prints_a_control_character() {
    let places = [
        "[Rules \"ugolki,house-rule=#\"]",
        "[Rules \"#\"]",
        "[Rules \"ugolki,#=1\"]",
        "[Rules \"ugolki,camp=#\"]",
        "@[Position \"a1/# 1\"]",
        "@[FEN \"#\"]",
        "@[A# \"\"]",
        "@a1#-#a8",
        "@\n1-#",
        "@\nresign=#",
        "@\n\n#Title",
        "Then c3#-#e3\n@",
    ];
    for place in places {
        for control in
            ["\u{1b}]0;hi\u{7}", "\\u{1b}]0;hi\\u{7}", "\u{b}", "\u{1a}", "\u{85}", "\u{9b}", "\u{202e}", "\\u{a}"]
        {
            let text = place.replace('@', RULES).replace('#', control);
            for error in Records::<Variant>::new(&text).filter_map(Result::err).map(|error| error.to_string()) {
                assert!(!error.contains(|next: char| next.is_control() || next == '\u{202e}'), "{text:?}: {error:?}");
            }
        }
        assert!(
            place.replace('@', RULES).replace('#', "\u{1b}").parse::<Record<Variant>>().is_err()
                || place.starts_with("Then")
        );
    }
}
