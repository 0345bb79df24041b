//! The interface of `examples/vectors`, which other engines' test scripts rely on.

use jumprace::Game;
use jumprace::reference::Reference;
use serde_json::{Value, json};

use crate::common::example;

/// The exit status, and standard output followed by standard error.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String) {
    let (status, out, error) = example::run("vectors", &Vec::from_iter(arguments.split(' ')), input);
    (status, out + &error)
}

fn print(arguments: &str) -> Vec<Value> {
    let (status, text) = run(&format!("print {arguments}"), "");
    assert_eq!(status, 0, "{text}");
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A line about a man on `a1` that can step to two cells, and hop over `b2` to `c3` and on over `d4` to `e5`.
fn claim(fields: Value) -> String {
    let mut line = json!({"rules": "ugolki", "position": "a1/h1,b2,d4 1"});
    line.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    format!("{line}\n")
}

const MOVES: [&str; 4] = ["a1-a2", "a1-b1", "a1-c3", "a1-e5"];

#[test]
fn printed_vectors_are_what_the_reference_says_and_pass_the_check() {
    let vectors = print("--count 200 --withdrawals");
    for vector in &vectors {
        let game: Reference = vector["rules"].as_str().unwrap().parse().unwrap();
        let position = game.parse_position(vector["position"].as_str().unwrap()).unwrap();
        let mut moves = Vec::from_iter(game.moves(&position).iter().map(ToString::to_string));
        moves.sort();
        assert_eq!(vector["moves"], json!(moves), "{vector}");
        assert_eq!(vector["outcome"], json!(game.outcome(&position).map(|outcome| outcome.to_string())), "{vector}");
    }
    assert!(vectors.iter().any(|vector| vector["outcome"].as_str().is_some_and(|text| text.contains("withdrawal"))));
    assert_eq!(vectors.iter().filter(|vector| vector["played"] == true).count(), 100);
    let lines: String = vectors.iter().map(|vector| format!("{vector}\n")).collect();
    assert_eq!(
        run("check --count 200", lines),
        (0, "no difference: positions 200, move lists 200, outcomes 200\n".into())
    );
}

#[test]
fn the_rules_and_the_seed_decide_what_is_printed() {
    let vectors = print("ugolki-russian --seed 7 --played");
    assert_eq!(vectors, print("ugolki-russian --seed 7 --played"));
    assert_ne!(vectors, print("ugolki-russian --seed 8 --played"));
    for vector in vectors {
        assert_eq!(
            vector["rules"],
            "ugolki,camp=4x3,directions=orthogonal,reply=true,leave-home=40,limit=80,rank=count"
        );
        assert_eq!(vector["played"], true);
        assert!(!vector["position"].as_str().unwrap().contains("withdrawn"), "{vector}");
    }
}

#[test]
fn the_first_difference_is_reported_with_its_board() {
    let wrong = claim(json!({"moves": ["a1-a2", "a1-c3-e5", "a1-e5", "a1-b2"], "outcome": "places 1 2 (stuck)"}));
    let (status, report) = run("check", claim(json!({"moves": MOVES})) + "\n" + &wrong + "not even read");
    assert_eq!(status, 1);
    let game: jumprace::Ugolki = Default::default();
    let board = jumprace::Diagram::new(&game, &game.parse_position("a1/h1,b2,d4 1").unwrap()).to_string();
    for part in [
        "line 3 differs\n'ugolki' --position 'a1/h1,b2,d4 1 1'\n",
        &board,
        "listed twice: a1-e5",
        "not legal: a1-b2 (b2 is taken)",
        "missing: a1-b1 a1-c3\n",
        "outcome: given places 1 2 (stuck), expected in play\n",
    ] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
}

#[test]
fn a_field_that_is_left_out_is_not_compared_but_null_is() {
    let (status, summary) =
        run("check --count 2", claim(json!({"outcome": null, "move": []})) + &claim(json!({"moves": MOVES})));
    assert_eq!(
        (status, &*summary),
        (0, "no difference: positions 2, move lists 1, outcomes 1\nnot compared: the field \"move\"\n")
    );
    let over = |mut fields: Value| {
        fields["position"] = "h8/a1 2".into();
        run("check --count 1", claim(fields)).0
    };
    assert_eq!((over(json!({"moves": []})), over(json!({"outcome": null}))), (0, 1));
}

#[test]
fn a_file_saved_on_windows_reads_as_the_clean_one() {
    let clean = claim(json!({"moves": MOVES})).repeat(2);
    let windows = format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n"));
    let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [clean.as_bytes(), windows.as_bytes(), &utf_16] {
        assert_eq!(run("check --count 2", input), (0, "no difference: positions 2, move lists 2, outcomes 0\n".into()));
    }
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    for (input, words) in [
        (String::new(), "nothing to compare"),
        (claim(json!({})), "nothing to compare"),
        ("\n{\"rules\": \"halma\"}".into(), "line 2: missing field `position`"),
        ("{\"rules\": ".into(), "line 1: EOF"),
        (claim(json!({"rules": "chess"})), "line 1: rules \"chess\""),
        (claim(json!({"position": "a1/i9 1"})), "i9 is off the board"),
        (claim(json!({"moves": ["a1-"]})), "line 1: move \"a1-\""),
        (claim(json!({"moves": null})), "line 1: invalid type: null"),
        (claim(json!({"outcome": "won"})), "line 1: outcome \"won\""),
    ] {
        let (status, message) = run("check", &input);
        assert!(status == 2 && message.contains(words), "{input} gives {status}: {message}");
    }
    for arguments in ["print chess", "print --count many", "check no-such-file"] {
        assert_eq!(run(arguments, "").0, 2, "{arguments}");
    }
}

#[test]
fn a_missing_chain_is_shown_with_its_path() {
    let (status, report) = run("check", claim(json!({"moves": ["a1-a2"]})));
    assert_eq!(status, 1);
    assert!(report.ends_with("missing: a1-b1 a1-c3 a1-e5\nthe path of a1-e5 is a1-c3-e5\n"), "{report}");
}

#[test]
fn an_engine_that_stops_early_does_not_pass() {
    let lines = Vec::from_iter(print("ugolki --count 20").iter().map(|vector| format!("{vector}\n")));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lines.concat()).unwrap();
    let check =
        |answers: String| example::run("vectors", &["check", "--asked", file.path().to_str().unwrap()], answers);
    let backwards = String::from_iter(lines.iter().rev().map(|line| line.replace("ugolki", "Ugolki")));
    assert_eq!(check(backwards).0, 0);
    let echoed = lines[19].replace("\"moves\"", "\"m\"").replace("\"outcome\"", "\"o\"");
    for (answers, words) in [
        (lines[0].clone(), "no answer to 19 of 20 positions; the first is on line 2 of "),
        (String::new(), "no answer to 20 of 20 positions; the first is on line 1 of "),
        (lines[1].repeat(20), "no answer to 19 of 20 positions; the first is on line 1 of "),
        (lines[..19].concat() + &echoed, "no answer to 1 of 20 positions; the first is on line 20 of "),
    ] {
        let (status, report, _) = check(answers);
        assert!(status == 1 && report.starts_with(words), "{words}: {status}, {report}");
    }
    let (status, message) = run("check", lines[..10].concat());
    assert!(status == 2 && message.contains("may have stopped after 10") && message.contains("--asked"), "{message}");
    assert_eq!(run("check --count 20", lines.concat()).0, 0);
    assert_eq!(run("check --count 20", &lines[0]), (1, "the number of answers is 1, not 20\n".into()));

    std::fs::write(&file, "\n{").unwrap();
    let (status, _, error) = check(lines.concat());
    assert!(status == 2 && error.contains(&format!("{}: line 2", file.path().display())), "{error}");
    example::assert_refuses(
        "vectors",
        &[(&["check", "--asked", "-"], "--asked"), (&["check", "--asked", "nowhere"], "nowhere")],
    );
}

#[test]
fn the_positions_of_the_benchmarks_are_printed() {
    let game = "pyramid".parse().unwrap();
    let timed = jumprace::bench::positions(&game, 4096).unwrap();
    let printed = print("pyramid --bench");
    assert!(printed.iter().map(|vector| game.parse_position(vector["position"].as_str().unwrap()).unwrap()).eq(timed));
    assert_eq!(print("salta --bench --count 3").len(), 3);
    example::assert_refuses(
        "vectors",
        &[
            (&["print", "--bench"], "RULES"),
            (&["print", "halma", "--bench", "--seed", "1"], "--seed"),
            (&["print", "ugolki,size=4,camp=1x1", "--bench"], "gives only"),
        ],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_does_not_change_the_status() {
    let full = || std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let closed = || std::io::pipe().unwrap().1;
    for arguments in [&["print"][..], &["check", "no-such-file"]] {
        let status = |error: std::process::Stdio| {
            example::command("vectors").args(arguments).stdout(full()).stderr(error).status()
        };
        assert_eq!([full().into(), closed().into()].map(|error| status(error).unwrap().code()), [Some(2); 2]);
    }
}

#[test]
fn a_closed_pipe_ends_the_printing_quietly() {
    assert_eq!(example::run_unread("vectors", &["print", "--count", "1000000000"], ""), "");
}
