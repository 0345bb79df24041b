//! What a message makes of a user's text, and the serde form of a refused move.

use jumprace::diagram::Color;
use jumprace::{
    Army, Cell, CellSet, GridCorner, GridFormat, Move, MoveError, Outcome, ParseError, Path, Reason, Setup, cell,
};
use serde_json::{json, to_value};

use crate::common::game;

/// Commands to a terminal, line breaks, and characters that reorder the text.
const UNPRINTABLE: &str = "\0\x07\x08\t\n\r\x1b\x7f\u{85}\u{9b}\u{61c}\u{200f}\u{2028}\u{202e}\u{2066}";

#[test]
fn no_message_prints_a_control_character() {
    let game = game("ugolki,size=4,camp=2x1");
    let grid = |symbols: &str| GridFormat::new(&game, symbols, GridCorner::TopLeft);
    for bad in UNPRINTABLE.chars() {
        let mut messages = vec![grid(&format!(". x{bad}y x{bad}y x x")).unwrap_err().to_string()];
        messages.extend(grid(&format!(". x{bad} x{bad}")).err().map(|error| error.to_string()));
        messages.extend(grid(&format!(". x{bad} o")).map(|format| format.read("?").unwrap_err().to_string()));
        for start in ["", "a1", "a1-", "a1/h8 1 1 call=", "places 1 (", "#"] {
            let text = format!("{start}{bad}~{bad}");
            let errors = [
                text.parse::<Army>().unwrap_err(),
                text.parse::<Cell>().unwrap_err(),
                text.parse::<CellSet>().unwrap_err(),
                text.parse::<Color>().unwrap_err(),
                text.parse::<Move>().unwrap_err(),
                text.parse::<Outcome>().unwrap_err(),
                text.parse::<Path>().unwrap_err(),
                text.parse::<Reason>().unwrap_err(),
                text.parse::<Setup>().unwrap_err(),
            ];
            messages.extend(errors.map(|error| error.to_string()));
            messages.push(grid(".xo").unwrap().read(&text).unwrap_err().to_string());
        }
        for message in messages {
            assert!(!message.contains(|next| UNPRINTABLE.contains(next)), "{message:?}");
        }
    }
}

#[test]
fn a_message_of_ones_own_keeps_all_that_can_be_printed() {
    let error = ParseError::new(0, "`\x1b]0;hi\x07` \u{202e}is \"Küche\\שלום\"");
    assert_eq!(error.to_string(), r#"`\u{1b}]0;hi\u{7}` \u{202e}is "Küche\שלום""#);
}

#[test]
fn a_refused_move_is_serialised_with_its_kind_and_its_cells() {
    use MoveError::*;
    let (from, to) = (cell!("a1"), cell!("c3"));
    let one_cell = [
        (OffBoard(from), "off-board"),
        (LightCell(from), "light-cell"),
        (NoMan(from), "no-man"),
        (NotYourMan(from), "not-your-man"),
        (CellTaken(from), "cell-taken"),
        (NotAnEnemy(from), "not-an-enemy"),
        (GoalLocked(from), "goal-locked"),
        (HomeLocked(from), "home-locked"),
        (ForeignCorner(from), "foreign-corner"),
        (Sheltered(from), "sheltered"),
        (OutsideDropZone(from), "outside-drop-zone"),
        (Hole(from), "hole"),
    ];
    let others = [
        (OutOfReach { from, to }, "out-of-reach", json!(["a1", "c3"])),
        (IllegalHop { from, to }, "illegal-hop", json!(["a1", "c3"])),
        (StepInChain { from, to }, "step-in-chain", json!(["a1", "c3"])),
        (MenInARow, "men-in-a-row", json!([])),
        (Blockade, "blockade", json!([])),
        (Other("Not Today"), "other", json!([])),
        (NoSuchAction(7), "no-such-action", json!([])),
        (OtherRules, "other-rules", json!([])),
    ];
    for (error, kind, cells) in one_cell.map(|(error, kind)| (error, kind, json!(["a1"]))).into_iter().chain(others) {
        assert_eq!(to_value(error).unwrap(), json!({"kind": kind, "cells": cells, "message": error.to_string()}));
    }
}
