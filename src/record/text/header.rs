//! What stands above a record's moves.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Display;
use core::str::FromStr;

use super::token::{Kind, Token};
use crate::board::text::ParseError;
use crate::game::{Game, SetupError};
use crate::options::error::RulesError;
use crate::record::error::Location;
use crate::record::notes::{Notes, POSITION_TAG, RESULT_TAG, RULES_TAG, START_TAGS, means};
use crate::record::{Cause, Limit, ReadError, Record};

/// Where a second record begins in a run of tags and comments, if the last tag shows that one does: it repeats a name
/// from above a blank line. `tags` are the places of the tags in the run.
#[inline]
pub(super) fn second_start(run: &[Token], tags: &[usize]) -> Option<usize> {
    let (&last, earlier) = tags.split_last()?;
    let last_gap = tags.iter().rposition(|&i| run[i].after_gap).filter(|&gap| gap > 0)?;
    let (first_name, name) = (run[tags[0]].tag_name()?, run[last].tag_name()?);
    let namesake = earlier.iter().rposition(|&i| run[i].means_tag(name)).filter(|&namesake| namesake < last_gap)?;
    // A record may have several notes in a row, and blank lines between its tags.
    let is_single = [first_name, RULES_TAG, POSITION_TAG, RESULT_TAG, "Event"].iter().any(|single| means(single, name));
    if namesake + 1 == earlier.len() && !is_single {
        return None;
    }
    // Among several blank lines, the records of one file most likely begin alike.
    let alike = tags[namesake + 1..].iter().find(|&&i| run[i].after_gap && run[i].means_tag(first_name));
    Some(*alike.unwrap_or(&tags[last_gap]))
}

/// A tag's value, and where it begins.
type Value = (Location, String);

/// The tags and comments of one record, up to the first fault in them.
pub(super) struct Header {
    /// Where a missing `Rules` tag is reported.
    at: Location,
    rules: Option<Value>,
    position: Option<Value>,
    tags: Vec<(Location, String, Value)>,
    comments: Vec<(Location, String)>,
    fault: Option<ReadError>,
}

impl Header {
    #[inline]
    pub fn new(run: Vec<Token>, at: Location) -> Self {
        let mut header = Self { at, rules: None, position: None, tags: Vec::new(), comments: Vec::new(), fault: None };
        let has_true_rules = run.iter().any(|token| token.is_tag(RULES_TAG));
        header.fault = run.into_iter().try_for_each(|token| header.add(token, has_true_rules)).err();
        header
    }

    #[inline]
    fn add(&mut self, token: Token, has_true_rules: bool) -> Result<(), ReadError> {
        let is_rules = token.is_tag(RULES_TAG) || !has_true_rules && self.rules.is_none() && token.means_tag(RULES_TAG);
        let is_position = token.is_tag(POSITION_TAG);
        match token.kind {
            Kind::Tag(tag) if is_rules => self.rules = Some(own_value(tag.value?)?),
            Kind::Tag(tag) if is_position && self.position.is_none() => self.position = Some(own_value(tag.value?)?),
            Kind::Tag(_) if is_position => return Err(token.at.syntax(format!("`{POSITION_TAG}` is given twice"))),
            Kind::Tag(tag) => self.tags.push((token.at, tag.name, tag.value?)),
            Kind::Comment(comment) => self.comments.push((token.at, comment)),
            Kind::Preface(comment) => self.comments.push((token.at, comment?)),
            Kind::Word(Err(error)) => return Err(error),
            Kind::Title(_) | Kind::Word(Ok(_)) => {}
        }
        Ok(())
    }

    /// Which of the tags are `Position:` and `FEN`, in a record with no true `Position`.
    #[inline]
    pub fn likely_positions(&self) -> impl Iterator<Item = usize> {
        let wanted = START_TAGS.into_iter().filter(|_| self.position.is_none());
        wanted.filter_map(|wanted| self.tags.iter().position(|(_, name, _)| means(name, wanted)))
    }

    /// The record at its start. `position_tag` is one of the tags, to be read as `Position`.
    pub fn record<G>(&self, position_tag: Option<usize>) -> Result<Record<G>, ReadError>
    where
        G: Game + FromStr<Err: Display + 'static>,
    {
        let game = self.rules.as_ref().map(parse_rules::<G>).transpose()?;
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let game = game.ok_or_else(|| self.at.error(Cause::MissingRules))?;
        let position = position_tag.map(|index| &self.tags[index].2).or(self.position.as_ref());
        let start = position.map_or_else(|| Ok(game.start()), |position| parse_position(&game, position))?;
        let mut record = Record::starting(game, start);
        self.annotate(&mut record.notes, position_tag)?;
        Ok(record)
    }

    #[inline]
    fn annotate(&self, notes: &mut Notes, position_tag: Option<usize>) -> Result<(), ReadError> {
        for (index, (at, name, (_, value))) in self.tags.iter().enumerate() {
            if Some(index) != position_tag || !means(name, POSITION_TAG) {
                notes.push_tag(name.clone(), value.clone()).map_err(|limit| at.error(limit))?;
            }
        }
        for (at, comment) in &self.comments {
            notes.add_comment(0, comment.clone()).map_err(|limit| at.error(limit))?;
        }
        Ok(())
    }
}

/// The value of `Rules` or `Position`.
#[inline]
fn own_value((at, text): Value) -> Result<Value, ReadError> {
    Limit::RulesOrPosition.check(text.len()).map_err(|limit| at.error(limit))?;
    Ok((at, text))
}

fn parse_rules<G: Game + FromStr<Err: Display + 'static>>((at, text): &Value) -> Result<G, ReadError> {
    G::from_stored(text).map_err(|error: G::Err| {
        let offset = offset_of(&error).unwrap_or(0);
        at.within(text, offset).error(Cause::Rules(error.to_string()))
    })
}

/// Where in the rules an error is, if it is of a type that says so.
#[inline]
fn offset_of(error: &dyn Any) -> Option<usize> {
    error.downcast_ref().and_then(RulesError::offset).or_else(|| error.downcast_ref().map(ParseError::offset))
}

fn parse_position<G: Game>(game: &G, (at, text): &Value) -> Result<G::Position, ReadError> {
    game.parse_position(text).map_err(|error| {
        let offset = if let SetupError::Syntax(syntax) = &error { syntax.offset() } else { 0 };
        at.within(text, offset).error(Cause::Position(error))
    })
}
