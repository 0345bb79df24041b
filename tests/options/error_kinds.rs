//! What an error tells a program that translates it.

use std::str::FromStr;

use crate::common::game;
use jumprace::options::Corners;
use jumprace::record::Action;
use jumprace::{
    Army, Cell, CellSet, Halma, Move, Outcome, ParseError, ParseErrorKind, Reason, RulesError, RulesErrorKind, Setup,
    Symbol, Variant,
};

/// The option, the other option and the choices, with `-` for no option.
fn details(error: &RulesError) -> String {
    let options = [error.option(), error.other_option()].map(|key| key.unwrap_or("-").to_string());
    [&options, error.choices()].concat().join(" ")
}

#[test]
fn refused_rules_have_a_kind_options_and_choices() {
    use RulesErrorKind::*;
    for (rules, kind, expected) in [
        ("players=4", Syntax, "- -"),
        ("hаlma", Syntax, "- -"),
        ("halma,home=a1,b1", Syntax, "home -"),
        ("salta,colour=red", UnknownOption, "- - players first reply limit repetition duty"),
        ("salta,men=3", NotInGame, "men - players first reply limit repetition duty"),
        ("halma,limit=5,limit=5", Repeated, "limit -"),
        ("halma,goal-lock=true", BadValue, "goal-lock - off move hop"),
        ("chinese-checkers,players=3,armies=3", OutOfRange, "armies - 1 2"),
        ("halma,seats=n+s", OutOfRange, "seats - sw nw ne se"),
        ("halma,limit=0", OutOfRange, "limit -"),
        ("halma,players=4,reply=true", WrongPlayers, "reply players"),
        ("halma,armies=2,reply=true", WrongPlayers, "reply armies"),
        ("chinese-checkers,players=6,teams=3,leave-home=30", WrongPlayers, "leave-home teams"),
        ("chinese-checkers,players=3,goal=either-opponent,finish=full", Clash, "finish goal"),
        ("halma,men=3,camp=2x2", Clash, "camp men"),
        ("halma,players=4,teams=2,sides=1+2+2+1", Clash, "sides teams"),
        ("chinese-checkers,players=3,goal=either-opponent,backward=false", Clash, "backward goal"),
        ("halma,directions=diagonal,forward=true", Clash, "forward directions"),
        ("pyramid-draughts,directions=orthogonal", Clash, "forward directions"),
        ("ugolki-russian,players=1", WrongPlayers, "reply players"),
        ("ugolki,size=6", HomesOverlap, "camp size"),
        ("ugolki,camp=9x1", HomeOffBoard, "camp size"),
        ("pyramid,players=1,home=a1+h8", HomeInGoal, "home -"),
        ("ugolki,camp=8x4", NoEmptyCell, "camp size"),
        ("ugolki,holes=a1", MisplacedHole, "holes -"),
    ] {
        let error = rules.parse::<Variant>().unwrap_err();
        assert_eq!((error.kind(), &*details(&error)), (kind, expected), "{rules}");
    }
    for name in ["", "helma", "salta"] {
        let error = name.parse::<Halma>().unwrap_err();
        assert_eq!((error.kind(), &*details(&error)), (UnknownGame, "- - halma"));
    }
    let error = game("chinese-checkers,men=15").to_builder().players(6).build().unwrap_err();
    assert_eq!((error.kind(), &*details(&error)), (OutOfRange, "men - 1 3 6 10"));
}

fn refusal<T: FromStr<Err = ParseError> + std::fmt::Debug>(text: &str) -> (ParseErrorKind, String) {
    let error = text.parse::<T>().unwrap_err();
    (error.kind(), error.choices().join(" "))
}

#[test]
fn refused_text_has_a_kind_and_choices() {
    use ParseErrorKind::*;
    for (found, kind, choices) in [
        (refusal::<Cell>(&" ".repeat(20_000)), TooLong, ""),
        (refusal::<Cell>("с3"), BadCharacter('с'), ""),
        (refusal::<Cell>("r1"), NotACell, ""),
        (refusal::<Cell>("a1 a2"), ExtraText, ""),
        (refusal::<Move>("a1 c3"), MissingMark('-'), ""),
        (refusal::<Move>("a1-c1-c3"), NotAMove, ""),
        (refusal::<CellSet>("a1+a1"), Repeated, ""),
        (refusal::<Army>("0"), NotANumber { least: 1, most: 256 }, ""),
        (refusal::<Setup>("a1/h8 1 7 won=1"), NotAChoice, "finished withdrawn call jump tally"),
        (refusal::<Corners>("shut"), NotAChoice, "open pass closed"),
        (
            refusal::<Reason>("bored"),
            NotAChoice,
            "finished withdrawal leave-home limit stuck repetition agreement house-rule",
        ),
        (refusal::<Outcome>("places 1 1 2 (limit)"), Other, ""),
        (refusal::<Symbol>("comet 1"), NotAChoice, "star moon sun"),
        (refusal::<Symbol>("moon 6"), NotANumber { least: 1, most: 5 }, ""),
        (refusal::<Action>("resign 2"), MissingMark('='), ""),
        (refusal::<Action>("draw a1"), ExtraText, ""),
    ] {
        assert_eq!(found, (kind, choices.to_string()));
    }
}

#[cfg(feature = "serde")]
#[test]
fn an_error_in_the_rules_serialises() {
    let error = "salta,first=3".parse::<Variant>().unwrap_err();
    let expected = serde_json::json!({
        "kind": "out-of-range", "option": "first", "other_option": null, "choices": ["1", "2"], "offset": 6,
        "message": error.to_string(),
    });
    assert_eq!(serde_json::to_value(&error).unwrap(), expected);
}
