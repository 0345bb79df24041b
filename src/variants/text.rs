//! Rules as text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::build::build;
use super::game;
use crate::board::text::spelt;
use crate::movegen::Processor;
use crate::options::error::{RulesError, RulesErrorKind};
use crate::options::{GameName, Request};
use crate::rules::kind::{self, Kind};
use crate::rules::{Hooks, Rules, Variant};

fn parse(text: &str, games: &[GameName], hooks: Option<&'static Hooks>) -> Result<Variant, RulesError> {
    let sheets = Vec::from_iter(games.iter().map(|&name| game(name).0));
    Request::parse(&without_name(text, hooks)?, &sheets, |request| build(request, Processor::fastest(), hooks))
}

impl<K: Kind> FromStr for Rules<K> {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        parse(text, kind::games::<K>(), kind::house_rule::<K>()).map(Rules::cast)
    }
}

impl<K: Kind> fmt::Display for Rules<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.house_rule() {
            Some(name) => write_name(f, self.options(), name),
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
        crate::Game::from_stored(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

const KEY: &str = "house-rule";

fn write_name(f: &mut fmt::Formatter<'_>, options: &dyn fmt::Display, name: &str) -> fmt::Result {
    crate::board::text::pad(f, format_args!("{options},{KEY}={name}"))
}

/// Checks that the text of some rules names the expected house rule and no other. Gives the text with that part
/// blanked out, so that the rest keeps its offsets.
fn without_name(text: &str, expected: Option<&Hooks>) -> Result<String, RulesError> {
    let refuse =
        |offset, message: fmt::Arguments<'_>| Err(RulesError::new(RulesErrorKind::HouseRule, None, message).at(offset));
    let (mut rest, mut missing) = (String::new(), expected.map(|hooks| hooks.name));
    for part in text.split_inclusive(',') {
        let option = part.trim_end_matches(',');
        match spelt(option).strip_prefix(KEY).and_then(|value| value.strip_prefix('=')) {
            None => rest += part,
            Some(name) if missing.take() == Some(name) => {
                rest.extend(part.bytes().map(|byte| if byte == b',' { ',' } else { ' ' }))
            }
            Some(name) => {
                let name = crate::options::error::quoted(name);
                return refuse(
                    rest.len(),
                    format_args!("these rules have the house rule {name}, which is not expected here"),
                );
            }
        }
    }
    missing.map_or(Ok(rest), |name| {
        refuse(text.len(), format_args!("these rules lack `{KEY}={name}`, which is expected here"))
    })
}
