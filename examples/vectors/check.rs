//! Reads another engine's vectors, and finds the first that differs.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

use jumprace::{Diagram, Game, Outcome, ParseMoveError, Position, Variant};

use crate::asked::Asked;
use crate::claims::{self, Claim, Stop, unreadable};

#[derive(clap::Args)]
pub struct Request {
    /// The file to read [default: standard input]
    file: Option<PathBuf>,
    /// The lines that the engine was given. Each must have an answer, in any order
    #[arg(long, value_name = "FILE")]
    asked: Option<PathBuf>,
    /// How many answers there must be, if the engine chose the positions itself
    #[arg(long)]
    count: Option<u64>,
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

pub fn check(request: &Request) -> Result<Tally, Stop> {
    let file = request.file.clone().unwrap_or("-".into());
    if request.asked.as_ref() == Some(&file) {
        return Err(Stop::Unreadable("--asked names the input that the answers are read from".into()));
    }
    let mut asked = request.asked.as_deref().map(Asked::read).transpose()?;
    let (mut tally, mut answers) = (Tally::default(), 0);
    claims::for_each(claims::open(&file)?, |_, game, position, claim| {
        compare(game, &position, &claim)?;
        if claim.moves.is_some() || claim.outcome.is_some() {
            answers += 1;
            asked.iter_mut().for_each(|asked| asked.answer(game, position));
        }
        tally.positions += 1;
        tally.move_lists += u64::from(claim.moves.is_some());
        tally.outcomes += u64::from(claim.outcome.is_some());
        tally.ignored.extend(claim.others.into_keys().filter(|field| field != "played"));
        Ok(())
    })?;
    asked.as_ref().map_or(Ok(()), Asked::all_answered)?;
    match request.count {
        Some(count) if count != answers => {
            Err(Stop::Difference(format!("the number of answers is {answers}, not {count}")))
        }
        _ if answers == 0 => {
            Err(Stop::Unreadable("there is nothing to compare: no line has `moves` or `outcome`".into()))
        }
        None if asked.is_none() => Err(Stop::Unreadable(format!(
            "no answer differs, but the engine may have stopped after {answers}: say what it had to answer with \
             --asked FILE or --count N"
        ))),
        _ => Ok(tally),
    }
}

fn compare(game: &Variant, position: &Position, claim: &Claim) -> Result<(), Stop> {
    let mut differences = Vec::new();
    if let Some(moves) = &claim.moves {
        differences.extend(move_differences(game, position, moves)?);
    }
    if let Some(outcome) = &claim.outcome {
        differences.extend(outcome_difference(game, position, outcome.as_deref())?);
    }
    if differences.is_empty() {
        return Ok(());
    }
    let (setup, board) = (game.setup(position), Diagram::new(game, position));
    Err(Stop::Difference(format!("'{game}' --position '{setup}'\n\n{board}\n{}", differences.join("\n"))))
}

fn move_differences(game: &Variant, position: &Position, claimed: &[String]) -> Result<Vec<String>, Stop> {
    let (mut differences, mut seen) = (Vec::new(), BTreeSet::new());
    for text in claimed {
        match game.parse_move(position, text) {
            Ok(mv) if seen.insert(mv) => {}
            Ok(mv) => differences.push(format!("listed twice: {mv} (a move is its two ends, whatever its path)")),
            Err(ParseMoveError::Illegal(reason)) => {
                differences.push(format!("not legal: {} ({reason})", text.escape_debug()))
            }
            Err(error) => return Err(unreadable("move", text)(error)),
        }
    }
    let mut missing = Vec::from_iter(game.moves(position).into_iter().filter(|mv| !seen.contains(mv)));
    missing.sort_by_cached_key(ToString::to_string);
    if !missing.is_empty() {
        differences.push(format!("missing: {}", Vec::from_iter(missing.iter().map(ToString::to_string)).join(" ")));
    }
    let chains =
        missing.iter().filter_map(|&mv| Some((mv, game.path(position, mv).ok().filter(|path| path.len() > 2)?)));
    differences.extend(chains.map(|(mv, path)| format!("the path of {mv} is {path}")));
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
