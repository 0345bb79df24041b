//! Reads lines of vectors.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use jumprace::{Game, Position, Variant};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

/// Why checking stops early.
pub enum Stop {
    Difference(String),
    Unreadable(String),
}

/// What a line says of one position.
#[derive(Deserialize)]
#[serde(expecting = "an object with `rules` and `position`")]
pub struct Claim {
    rules: String,
    position: String,
    #[serde(default, deserialize_with = "given")]
    pub moves: Option<Vec<String>>,
    /// `null` claims that the game is in play, which is not the same as leaving the field out.
    #[serde(default, deserialize_with = "given")]
    pub outcome: Option<Option<String>>,
    #[serde(flatten)]
    pub others: BTreeMap<String, IgnoredAny>,
}

fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

pub fn unreadable<E: fmt::Display>(field: &str, text: &str) -> impl FnOnce(E) -> Stop {
    move |error| Stop::Unreadable(format!("{field} {text:?}: {error}"))
}

/// A file, or for `-` standard input.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Stop> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Stop::Unreadable(format!("{}: {error}", path.display())))?))
}

/// Gives `visit` each claim, with the number of its line, its rules and its position.
pub fn for_each(
    input: impl Read,
    mut visit: impl FnMut(u64, &Variant, Position, Claim) -> Result<(), Stop>,
) -> Result<(), Stop> {
    // The last line's rules, which are most often the next line's too.
    let mut last: Option<(String, Variant)> = None;
    let mut read = |number, line: &str| {
        serde_json::Deserializer::from_str(line).into_iter().try_for_each(|claim| {
            let claim: Claim = claim.map_err(not_json)?;
            let known = last.take().filter(|(text, _)| *text == claim.rules);
            let game = known.map_or_else(|| claim.rules.parse(), |(_, game)| Ok(game));
            let game = &last.insert((claim.rules.clone(), game.map_err(unreadable("rules", &claim.rules))?)).1;
            let position = match claim.position.trim() {
                start if start.eq_ignore_ascii_case("start") => game.start(),
                text => game.parse_position(text).map_err(unreadable("position", text))?,
            };
            visit(number, game, position, claim)
        })
    };
    // PowerShell writes UTF-16, and Notepad a byte-order mark.
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    for (number, line) in (1_u64..).zip(BufReader::new(text).lines()) {
        let line = line.map_err(|error| Stop::Unreadable(error.to_string()));
        line.and_then(|line| read(number, &line)).map_err(|stop| match stop {
            Stop::Difference(report) => Stop::Difference(format!("line {number} differs\n{report}")),
            Stop::Unreadable(cause) => Stop::Unreadable(format!("line {number}: {cause}")),
        })?;
    }
    Ok(())
}

fn not_json(error: serde_json::Error) -> Stop {
    // The parser sees one line at a time, so its own line number is always 1.
    let cause = error.to_string().replace(" at line 1 column ", " at column ");
    Stop::Unreadable(format!("{cause} (each line must be one JSON object)"))
}
