//! Rules as text.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::build::build;
use super::game;
use crate::board::text::pad;
use crate::movegen::Processor;
use crate::options::error::RulesError;
use crate::options::{GameName, Request};
use crate::rules::kind::{self, Kind};
use crate::rules::{Hooks, Rules, Variant};

/// Reads the rules of one of `games`. It also gives what the text asks for, which may include defaults.
pub(super) fn parse(
    text: &str,
    games: &[GameName],
    hooks: Option<&'static Hooks>,
) -> Result<(Variant, Request), RulesError> {
    let sheets = Vec::from_iter(games.iter().map(|&name| game(name).0));
    Request::parse(text, &sheets, hooks.map(|hooks| hooks.name), |request| {
        Ok((build(request, Processor::fastest(), hooks)?, request.clone()))
    })
}

/// Reads text that a person has typed. For text that a program has stored, use
/// [`Game::from_stored`](crate::Game::from_stored).
impl<K: Kind> FromStr for Rules<K> {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        parse(text, kind::games::<K>(), kind::house_rule::<K>()).map(|(rules, _)| rules.cast())
    }
}

impl<K: Kind> fmt::Display for Rules<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.house_rule() {
            Some(name) => pad(f, format_args!("{},house-rule={name}", self.options())),
            None => self.options().fmt(f),
        }
    }
}

impl<K: Kind> fmt::Debug for Rules<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

#[cfg(feature = "serde")]
impl<K: Kind> serde::Serialize for Rules<K> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads the text as [`Game::from_stored`](crate::Game::from_stored) does.
#[cfg(feature = "serde")]
impl<'de, K: Kind> serde::Deserialize<'de> for Rules<K> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::Game::from_stored(&alloc::string::String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
