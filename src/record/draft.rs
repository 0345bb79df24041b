//! A record while it is read: what its tags and its words mean.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Display;
use core::str::FromStr;

use super::action::{Action, Score, UNDONE};
use super::error::{Cause, Limit, Location, ReadError, RecordError};
use super::history::Record;
use super::lex::{Kind, Token};
use super::notes::{Notes, POSITION_TAG, RULES_TAG, START_TAGS, means};
use super::words::{self, Word};
use crate::board::text::{ParseError, excerpt};
use crate::game::{Game, Move, SetupError};
use crate::options::error::RulesError;

/// Who may have written a text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    Anyone,
    /// The crate, which names a start only with `Position`. Earlier releases saved `FEN` as an ordinary tag.
    #[cfg(feature = "serde")]
    Crate,
}

pub(super) struct Draft<G: Game> {
    record: Record<G>,
    /// The tag that gave the start in place of `Position`.
    start_tag: Option<String>,
    /// The ply at the word `undone`.
    current_ply: Option<usize>,
    /// Whether a result has closed the moves.
    pub is_closed: bool,
}

#[derive(Clone)]
struct Tag {
    at: Location,
    name: String,
    value_at: Location,
    value: String,
}

impl<G: Game + FromStr<Err: Display + 'static>> Draft<G> {
    /// The record at its start, from the tags and comments that begin at `at`.
    pub fn new(header: Vec<Token>, at: Location, author: Author) -> Result<Self, ReadError> {
        let (mut tags, mut notes) = (Vec::new(), Notes::default());
        for Token { at, kind, .. } in header {
            match kind {
                Kind::Tag(name, value) => {
                    tags.push(value.map(|(value_at, value)| Tag { at, name, value_at, value })?)
                }
                Kind::Comment(comment) => notes.add_comment(0, comment).map_err(|limit| at.error(limit))?,
                Kind::Text(text) => return Err(words::stray(&text, at)),
                Kind::Fault(error) => return Err(error),
            }
        }
        let rules = take_tag(&mut tags, RULES_TAG, &[RULES_TAG])?.ok_or_else(|| at.error(Cause::MissingRules))?;
        let game = G::from_stored(&rules.value).map_err(|error| rules_error(&rules, error.to_string(), &error))?;

        let start = take_tag(&mut tags, POSITION_TAG, if author == Author::Anyone { &START_TAGS } else { &[] })?;
        let position = match &start {
            Some(tag) => game.parse_position(&tag.value).map_err(|error| position_error(tag, error))?,
            None => game.start(),
        };
        for Tag { at, name, value, .. } in tags {
            notes.push_tag(name, value).map_err(|limit| at.error(limit))?;
        }
        let mut record = Record::starting(game, position);
        record.notes = notes;
        let start_tag = start.map(|tag| tag.name).filter(|name| !name.eq_ignore_ascii_case(POSITION_TAG));
        Ok(Self { record, start_tag, current_ply: None, is_closed: false })
    }
}

impl<G: Game> Draft<G> {
    /// Plays the words of a text, or adds a comment.
    pub fn add(&mut self, token: &Token) -> Result<(), ReadError> {
        match &token.kind {
            Kind::Text(text) => words::split(text).try_for_each(|(offset, typed)| {
                let syntax =
                    |error: ParseError| token.at.within(text, offset + error.offset()).syntax(error.to_string());
                let word = words::parse(typed).map_err(syntax)?;
                self.word(word, typed).map_err(|cause| token.at.within(text, offset).error(cause))
            }),
            Kind::Comment(comment) => self.record.add_comment(comment).map_err(|error| token.at.error(error)),
            Kind::Tag(..) => Err(token.at.syntax("a tag cannot stand among the moves: write a note in {braces}")),
            Kind::Fault(error) => Err(error.clone()),
        }
    }

    pub fn finish(mut self) -> Record<G> {
        if self.is_closed {
            self.record.notes.agree_with(Score::of(self.record.ending));
        } else if let Some(score) = self.record.notes.tagged_score() {
            // A result that does not fit the game leaves it an ordinary tag.
            _ = self.close(score);
        }
        if let Some(ply) = self.current_ply {
            self.record.go_to(ply).expect("the record has passed that ply");
        }
        self.record
    }

    fn word(&mut self, word: Word, typed: &str) -> Result<(), Cause> {
        let (mv, played) = match word {
            _ if self.is_closed => return Err(Cause::Syntax("the record goes on after its closing result".into())),
            Word::Action(Action::Move(mv)) => (mv, self.record.play(mv)),
            Word::Path(path) => (Move::new(path[0], path[path.len() - 1]), self.record.play_path(&path)),
            Word::Action(action) => return Ok(self.act(action)?),
            Word::Result(score) => return self.close(score),
            Word::Undone => {
                let earlier = self.current_ply.replace(self.record.ply());
                return earlier.map_or(Ok(()), |_| Err(Cause::Syntax(format!("`{UNDONE}` is given twice"))));
            }
        };
        let Err(RecordError::Illegal(why)) = played else { return Ok(played?) };
        let (number, ply) = (self.record.game().round(self.record.position()), self.record.ply() + 1);
        Err(Cause::IllegalMove { number, ply, mv, typed: excerpt(typed, 200), why, start_tag: self.start_tag.take() })
    }

    fn act(&mut self, action: Action) -> Result<(), RecordError> {
        match action {
            Action::Move(mv) => self.record.play(mv),
            Action::Resign(side) => self.record.resign(side),
            Action::Timeout(side) => self.record.lose_on_time(side),
            Action::Draw => self.record.agree_draw(),
        }
    }

    fn close(&mut self, score: Score) -> Result<(), Cause> {
        self.is_closed = true;
        let Some(action) = score.implied_action() else { return Ok(()) };
        let sides = self.record.game().side_count();
        if sides != 2 {
            return Err(Cause::Syntax(format!(
                "the result {} is for two sides, but this game has {sides}",
                score.text()
            )));
        }
        if self.record.outcome().is_none() {
            self.act(action)?;
        }
        match self.record.outcome() {
            Some(outcome) if Score::of(Some(outcome)) != score => Err(Cause::WrongResult(outcome)),
            _ => Ok(()),
        }
    }
}

/// The tag named `name`, or else the first of its `stand_ins` that is there, with or without a colon. It is taken out
/// of `tags`, unless it is a `FEN`.
#[inline]
fn take_tag(tags: &mut Vec<Tag>, name: &str, stand_ins: &[&str]) -> Result<Option<Tag>, ReadError> {
    let all = |is_meant: &dyn Fn(&str) -> bool| Vec::from_iter((0..tags.len()).filter(|&i| is_meant(&tags[i].name)));
    let exact = all(&|own| own.eq_ignore_ascii_case(name));
    let others = stand_ins.iter().map(|stand_in| all(&|own| means(own, stand_in)));
    let tag = match [exact].into_iter().chain(others).find(|found| !found.is_empty()).as_deref() {
        Some(&[only]) if means(&tags[only].name, name) => tags.remove(only),
        Some(&[only]) => tags[only].clone(),
        Some(&[_, second, ..]) => {
            return Err(tags[second].at.syntax(format!("`{}` is given twice", tags[second].name)));
        }
        _ => return Ok(None),
    };
    Limit::RulesOrPosition.check(tag.value.len()).map_err(|limit| tag.value_at.error(limit))?;
    Ok(Some(tag))
}

/// The game may be a user's, whose error need not say where it is, and may quote anything.
#[inline]
fn rules_error(tag: &Tag, message: String, error: &dyn Any) -> ReadError {
    let offset = error.downcast_ref().and_then(RulesError::offset).or(error.downcast_ref().map(ParseError::offset));
    tag.value_at.within(&tag.value, offset.unwrap_or(0)).error(Cause::Rules(excerpt(&message, usize::MAX)))
}

#[inline]
fn position_error(Tag { name, value_at, value, .. }: &Tag, error: SetupError) -> ReadError {
    let at = value_at.within(value, if let SetupError::Syntax(syntax) = &error { syntax.offset() } else { 0 });
    if name.eq_ignore_ascii_case(POSITION_TAG) {
        return at.error(Cause::Position(error));
    }
    at.syntax(format!("bad position in the tag `{name}`: {error}. If that tag is not the start, rename it"))
}
