//! What stands above a record's moves.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Display;
use core::str::FromStr;

use super::token::{Kind, Tag, Token};
use crate::game::{Game, SetupError};
use crate::options::error::RulesError;
use crate::record::error::Location;
use crate::record::notes::{POSITION_TAG, RULES_TAG};
use crate::record::{Cause, Limit, ReadError, Record};
use crate::text::ParseError;

/// Where the second record begins, in a run of tags and comments that ends with a second `Rules` tag. `None` if no
/// blank line says so.
pub(super) fn second_start(run: &[Token]) -> Option<usize> {
    let first_name = run.iter().find_map(Token::tag_name)?;
    let first_rules = run.iter().position(|token| token.is_tag(RULES_TAG))?;
    let mut gaps = (first_rules + 1..run.len()).filter(|&i| run[i].after_gap && run[i].tag_name().is_some());
    // Among several blank lines, the records of one file most likely begin alike.
    gaps.clone().find(|&i| run[i].is_tag(first_name)).or_else(|| gaps.next_back())
}

/// The record that a run of tags and comments begins. `at` is where a missing `Rules` tag is reported.
pub(super) fn begin<G>(run: Vec<Token>, at: Location) -> Result<Record<G>, ReadError>
where
    G: Game + FromStr<Err: Display + 'static>,
{
    let (mut rules, mut position) = (None, None);
    let (mut tags, mut comments) = (Vec::new(), Vec::new());
    for token in run {
        let (is_rules, is_position) = (token.is_tag(RULES_TAG), token.is_tag(POSITION_TAG));
        match token.kind {
            Kind::Tag(tag) if is_rules => rules = Some(parse_rules::<G>(own_value(tag)?)?),
            Kind::Tag(tag) if is_position && position.is_none() => position = Some(own_value(tag)?),
            Kind::Tag(_) if is_position => return Err(token.at.syntax(format!("`{POSITION_TAG}` is given twice"))),
            Kind::Tag(tag) => tags.push((token.at, tag.name, tag.value?.1)),
            Kind::Comment(comment) => comments.push((token.at, comment)),
            Kind::Preface(comment) => comments.push((token.at, comment?)),
            Kind::Word(Err(error)) => return Err(error),
            Kind::Title(_) | Kind::Word(Ok(_)) => {}
        }
    }
    let game = rules.ok_or_else(|| at.error(Cause::MissingRules))?;
    let start = position.map_or_else(|| Ok(game.start()), |position| parse_position(&game, position))?;
    let mut record = Record::from_position(game, start);
    for (at, name, value) in tags {
        record.notes.push_tag(name, value).map_err(|limit| at.error(limit))?;
    }
    for (at, comment) in comments {
        record.add_comment(comment).map_err(|error| at.error(error))?;
    }
    Ok(record)
}

/// The value of `Rules` or `Position`.
fn own_value(tag: Tag) -> Result<(Location, String), ReadError> {
    let (at, text) = tag.value?;
    Limit::RulesOrPosition.check(text.len()).map_err(|limit| at.error(limit))?;
    Ok((at, text))
}

fn parse_rules<G: FromStr<Err: Display + 'static>>((at, text): (Location, String)) -> Result<G, ReadError> {
    text.parse().map_err(|error: G::Err| {
        let offset = offset_of(&error).unwrap_or(0);
        at.within(&text, offset).error(Cause::Rules(error.to_string()))
    })
}

/// Where in the rules an error is, if it is of a type that says so.
fn offset_of(error: &dyn Any) -> Option<usize> {
    error.downcast_ref().and_then(RulesError::offset).or_else(|| error.downcast_ref().map(ParseError::offset))
}

fn parse_position<G: Game>(game: &G, (at, text): (Location, String)) -> Result<G::Position, ReadError> {
    game.parse_position(&text).map_err(|error| {
        let offset = if let SetupError::Syntax(syntax) = &error { syntax.offset() } else { 0 };
        at.within(&text, offset).error(Cause::Position(error))
    })
}
