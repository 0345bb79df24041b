//! Reads another engine's vectors, and finds the first that differs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use jumprace::{Diagram, Game, Outcome, ParseMoveError, Position, Variant};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

/// Why checking stops early.
pub enum Stop {
    Difference(String),
    Unreadable(String),
}

/// What another engine says of one position.
#[derive(Deserialize)]
#[serde(expecting = "an object with `rules` and `position`")]
struct Claim {
    rules: String,
    position: String,
    #[serde(default, deserialize_with = "given")]
    moves: Option<Vec<String>>,
    /// `null` claims that the game is in play, which is not the same as leaving the field out.
    #[serde(default, deserialize_with = "given")]
    outcome: Option<Option<String>>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// What was compared. It names the other fields, since one of them may be a misspelt `moves` or `outcome`.
#[derive(Default)]
pub struct Tally {
    positions: u64,
    move_lists: u64,
    outcomes: u64,
    ignored: BTreeSet<String>,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { positions, move_lists, outcomes, ignored } = self;
        write!(f, "no difference: positions {positions}, move lists {move_lists}, outcomes {outcomes}")?;
        ignored.iter().try_for_each(|field| write!(f, "\nnot compared: the field {field:?}"))
    }
}

pub fn check(file: Option<&Path>) -> Result<Tally, Stop> {
    let input: Box<dyn Read> = match file.filter(|&path| path != Path::new("-")) {
        Some(path) => {
            Box::new(File::open(path).map_err(|error| Stop::Unreadable(format!("{}: {error}", path.display())))?)
        }
        None => Box::new(io::stdin()),
    };
    // PowerShell writes UTF-16, and Notepad a byte-order mark.
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut checker = Checker::default();
    for (number, line) in (1_u64..).zip(BufReader::new(text).lines()) {
        let line = line.map_err(|error| Stop::Unreadable(error.to_string()));
        line.and_then(|line| checker.line(&line)).map_err(|stop| match stop {
            Stop::Difference(report) => Stop::Difference(format!("line {number} differs\n{report}")),
            Stop::Unreadable(cause) => Stop::Unreadable(format!("line {number}: {cause}")),
        })?;
    }
    if checker.tally.move_lists + checker.tally.outcomes == 0 {
        return Err(Stop::Unreadable("there is nothing to compare: no line has `moves` or `outcome`".into()));
    }
    Ok(checker.tally)
}

#[derive(Default)]
struct Checker {
    tally: Tally,
    /// The last line's rules, which are most often the next line's too.
    rules: Option<(String, Variant)>,
}

impl Checker {
    fn line(&mut self, line: &str) -> Result<(), Stop> {
        serde_json::Deserializer::from_str(line).into_iter().try_for_each(|claim| {
            self.claim(claim.map_err(|error| {
                // The parser sees one line at a time, so its own line number is always 1.
                let cause = error.to_string().replace(" at line 1 column ", " at column ");
                Stop::Unreadable(format!("{cause} (each line must be one JSON object)"))
            })?)
        })
    }

    fn claim(&mut self, claim: Claim) -> Result<(), Stop> {
        let known = self.rules.take().filter(|(text, _)| *text == claim.rules);
        let game = known.map_or_else(|| claim.rules.parse(), |(_, game)| Ok(game));
        let game = &self.rules.insert((claim.rules.clone(), game.map_err(unreadable("rules", &claim.rules))?)).1;
        let position = match claim.position.trim() {
            start if start.eq_ignore_ascii_case("start") => game.start(),
            text => game.parse_position(text).map_err(unreadable("position", text))?,
        };

        let mut differences = Vec::new();
        if let Some(moves) = &claim.moves {
            differences.extend(move_differences(game, &position, moves)?);
        }
        if let Some(outcome) = &claim.outcome {
            differences.extend(outcome_difference(game, &position, outcome.as_deref())?);
        }
        if !differences.is_empty() {
            let (setup, board) = (game.setup(&position), Diagram::new(game, &position));
            return Err(Stop::Difference(format!(
                "'{game}' --position '{setup}'\n\n{board}\n{}",
                differences.join("\n")
            )));
        }
        self.tally.positions += 1;
        self.tally.move_lists += u64::from(claim.moves.is_some());
        self.tally.outcomes += u64::from(claim.outcome.is_some());
        self.tally.ignored.extend(claim.others.into_keys().filter(|field| field != "played"));
        Ok(())
    }
}

fn unreadable<E: fmt::Display>(field: &str, text: &str) -> impl FnOnce(E) -> Stop {
    move |error| Stop::Unreadable(format!("{field} {text:?}: {error}"))
}

fn move_differences(game: &Variant, position: &Position, claimed: &[String]) -> Result<Vec<String>, Stop> {
    let (mut differences, mut seen) = (Vec::new(), BTreeSet::new());
    for text in claimed {
        match game.parse_move(position, text) {
            Ok(mv) if seen.insert(mv) => {}
            Ok(mv) => differences.push(format!("listed twice: {mv} (a move is its two ends, whatever its path)")),
            Err(ParseMoveError::Illegal(reason)) => differences.push(format!("not legal: {text} ({reason})")),
            Err(error) => return Err(unreadable("move", text)(error)),
        }
    }
    let mut missing: Vec<_> =
        game.moves(position).iter().filter(|mv| !seen.contains(mv)).map(ToString::to_string).collect();
    missing.sort();
    if !missing.is_empty() {
        differences.push(format!("missing: {}", missing.join(" ")));
    }
    Ok(differences)
}

fn outcome_difference(game: &Variant, position: &Position, claimed: Option<&str>) -> Result<Option<String>, Stop> {
    const IN_PLAY: &str = "in play";
    let claimed = claimed.filter(|text| !text.trim().eq_ignore_ascii_case(IN_PLAY));
    let theirs = claimed.map(|text| text.parse().map_err(unreadable("outcome", text))).transpose()?;
    let ours = game.outcome(position);
    let text = |outcome: Option<Outcome>| outcome.map_or(IN_PLAY.into(), |outcome| outcome.to_string());
    Ok((theirs != ours).then(|| format!("outcome: given {}, expected {}", text(theirs), text(ours))))
}
