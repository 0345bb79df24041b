//! The serde forms that are more than text.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{Error, IgnoredAny, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Army, MoveError, Places, Player, Side};
use crate::board::Cell;
use crate::board::text::ParseError;
use crate::board::text::serial::{FieldName, from_text, object};

macro_rules! serde_as_numbered {
    ($($name:ident: $what:literal),+) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        /// A human-readable format may also give a number, counted from 1 like the text.
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if may_give_number(&deserializer) {
                    deserializer.deserialize_any(TextOrNumber($what, PhantomData))
                } else {
                    from_text(deserializer, $what)
                }
            }
        }
    )+};
}

serde_as_numbered!(Army: "an army", Player: "a player", Side: "a side");

/// Whether to ask a reader for a value of any type. `serde-xml-rs` refuses that, and serde has no way to ask first or to
/// try again, so it is known by its name.
fn may_give_number<'de, D: Deserializer<'de>>(deserializer: &D) -> bool {
    deserializer.is_human_readable() && !core::any::type_name::<D>().contains("serde_xml_rs::")
}

struct TextOrNumber<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err = ParseError>> TextOrNumber<T> {
    fn number<E: Error>(self, number: impl ToString, found: Unexpected<'_>) -> Result<T, E> {
        number.to_string().parse().map_err(|_| E::invalid_value(found, &self))
    }
}

impl<'de, T: FromStr<Err = ParseError>> Visitor<'de> for TextOrNumber<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} counted from 1, as text or as a number", self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.number(number, Unexpected::Unsigned(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.number(number, Unexpected::Signed(number))
    }

    /// JavaScript has no other numbers. A whole one prints with no point.
    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.number(number, Unexpected::Float(number))
    }

    /// Asked for a value of any type, `quick-xml` gives an element as a map, with its text under one of these keys.
    fn visit_map<A: MapAccess<'de>>(self, mut element: A) -> Result<T, A::Error> {
        let mut text = None::<String>;
        while let Some(key) = element.next_key_seed(FieldName(&["$text", "$value"]))? {
            match key {
                Some(_) => text = Some(element.next_value()?),
                None => _ = element.next_value::<IgnoredAny>()?,
            }
        }
        let text = text.ok_or_else(|| Error::invalid_type(Unexpected::Map, &self))?;
        self.visit_str(&text)
    }
}

impl Serialize for Places {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Places {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&Vec::<u8>::deserialize(deserializer)?).ok_or_else(|| {
            Error::custom(
                "the places are no ranking of 1 to 8 sides: 1 is best, and a place is skipped only after a tie",
            )
        })
    }
}

/// A struct such as `{"kind": "cell-taken", "cells": ["b1"], "message": "b1 is taken"}`. The kind is the variant's name
/// in lower case, with `-` between its words, and the cells are those that it holds. It cannot be read back.
impl Serialize for MoveError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, cells): (&str, &[Cell]) = match *self {
            Self::GameOver => ("game-over", &[]),
            Self::OffBoard(cell) => ("off-board", &[cell]),
            Self::LightCell(cell) => ("light-cell", &[cell]),
            Self::NoMan(cell) => ("no-man", &[cell]),
            Self::NotYourMan(cell) => ("not-your-man", &[cell]),
            Self::CellTaken(cell) => ("cell-taken", &[cell]),
            Self::GoesNowhere => ("goes-nowhere", &[]),
            Self::OutOfReach { from, to } => ("out-of-reach", &[from, to]),
            Self::IllegalHop { from, to } => ("illegal-hop", &[from, to]),
            Self::StepInChain { from, to } => ("step-in-chain", &[from, to]),
            Self::NotAnEnemy(cell) => ("not-an-enemy", &[cell]),
            Self::WrongDirection => ("wrong-direction", &[]),
            Self::NotForward => ("not-forward", &[]),
            Self::GoalLocked(cell) => ("goal-locked", &[cell]),
            Self::HomeLocked(cell) => ("home-locked", &[cell]),
            Self::ForeignCorner(cell) => ("foreign-corner", &[cell]),
            Self::Sheltered(cell) => ("sheltered", &[cell]),
            Self::JumpDue => ("jump-due", &[]),
            Self::Blockade => ("blockade", &[]),
            Self::DropDue => ("drop-due", &[]),
            Self::NothingToDrop => ("nothing-to-drop", &[]),
            Self::OutsideDropZone(cell) => ("outside-drop-zone", &[cell]),
            Self::NeedlessPass => ("needless-pass", &[]),
            Self::NothingToCall => ("nothing-to-call", &[]),
            Self::Other(_) => ("other", &[]),
            Self::Hole(cell) => ("hole", &[cell]),
            Self::MenInARow => ("men-in-a-row", &[]),
            Self::NoHops => ("no-hops", &[]),
            Self::OneHopOnly => ("one-hop-only", &[]),
            Self::Backward => ("backward", &[]),
            Self::BackwardJump => ("backward-jump", &[]),
            Self::NoSuchAction(_) => ("no-such-action", &[]),
            Self::OtherRules => ("other-rules", &[]),
        };
        object!(MoveError { kind: kind, cells: cells, message: self.to_string() }).serialize(serializer)
    }
}
