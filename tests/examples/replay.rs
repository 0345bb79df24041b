//! The interface of `examples/replay`, which scripts rely on.

use crate::common::example;

const IN_PLAY: &str = "[Rules \"ugolki\"]\n[Position \"d4/e5 1 1\"]\n\nD4:D5\n";
const RESIGNED: &str = "[Rules \"ugolki\"]\n[Position \"a1/h8 2 7\"]\n\nh8-h7 0-1\n";
const ILLEGAL: &str = "[Rules \"ugolki\"]\n\n1. a1-a2\n";

/// The exit status, standard output and standard error.
fn replay(arguments: &[&str], input: &str) -> (i32, String, String) {
    example::run("replay", arguments, input)
}

#[test]
fn each_record_gives_two_lines() {
    let expected = "position d5/e5 2 1\nin play\nposition a1/h7 1 8 withdrawn=1\nplaces 2 1 (withdrawal)\n";
    assert_eq!(replay(&["-"], &[IN_PLAY, RESIGNED].concat()), (0, expected.into(), String::new()));
}

#[test]
fn a_bad_record_is_reported_and_the_rest_are_read() {
    let (out, error) = ("position d5/e5 2 1\nin play\n", "-:3:4: move 1, a1-a2 (ply 1), is illegal: a2 is taken\n");
    assert_eq!(replay(&["-"], &[ILLEGAL, IN_PLAY].concat()), (1, out.into(), error.into()));
}

#[test]
fn an_error_names_the_file() {
    let file = "tests/vectors/inputs/refused-line-5-off-the-board.txt";
    let (status, out, error) = replay(&[file], "");
    assert_eq!((status, &*out), (1, ""));
    assert!(error.starts_with(&format!("{file}:5:10: ")), "{error}");
}

#[test]
fn no_message_prints_a_control_character() {
    let titled = "[Rules \"ugolki,house-rule=\\u{1b}]0;hi\\u{7}\"]";
    for (_, _, error) in [replay(&["-"], titled), replay(&["\u{1b}]0;hi\u{7}"], "")] {
        assert!(!error.is_empty() && !error.trim_end().contains(char::is_control), "{error:?}");
    }
}

#[test]
fn canonical_prints_the_records() {
    let expected = "[Rules \"ugolki\"]\n[Position \"d4/e5 1 1\"]\n\n1. d4-d5 *\n\n\
        [Rules \"ugolki\"]\n[Position \"a1/h8 2 7\"]\n\n7... h8-h7 resign=1 0-1\n";
    for input in [&[IN_PLAY, RESIGNED].concat(), expected] {
        assert_eq!(replay(&["--canonical", "-"], input), (0, expected.into(), String::new()));
    }
}

#[test]
fn an_empty_file_is_an_error() {
    let (status, _, error) = replay(&["-"], "\n");
    assert_eq!(status, 1);
    assert!(error.starts_with("-:1:1: the file is empty"), "{error}");
}

#[test]
fn bad_arguments_give_status_2() {
    for (arguments, named) in [
        (&[][..], "FILE"),
        (&["--fast", "-"], "--fast"),
        (&["no-such-file"], "no-such-file"),
        (&["tests"], "directory"),
    ] {
        let (status, _, error) = replay(arguments, "");
        assert_eq!(status, 2);
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    assert_eq!(example::run_unread("replay", &["-"], IN_PLAY), "");
}
